package findpaths

import (
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/fault"
)

// The IDs that a file asks for are chosen again from the way that Packice spells them.
func FuzzChoose(f *testing.F) {
	f.Add("# mine\n0056778EFC29F027.GFXI\n0x56778efc29f028\n24338220931674151\n0056778EFC29F029.TEXT,[a:/b].pc_tex")
	f.Fuzz(func(t *testing.T, file string) {
		_, _ = ReadWords([]byte(file)) // It may refuse the file, and must not panic.
		chosen, err := Choose(strings.Split(file, "\n"), nil, nil)
		if err != nil {
			if fault.In("", err).Fix == "" {
				t.Errorf("%v has no fix", err)
			}
			return
		}
		for _, entry := range slices.Concat(chosen.Targets, chosen.Known) {
			again, err := Choose([]string{entry.ID.String()}, nil, nil)
			if err != nil || again.Targets[0].ID != entry.ID {
				t.Fatalf("%s comes back as %v, %v", entry.ID, again, err)
			}
		}
	})
}
