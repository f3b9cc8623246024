package workspace_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/internal/base/property"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/workspace"
)

func TestHashLinesAgreesWithHash(t *testing.T) {
	line := rapid.SampledFrom([]string{"[assembly:/A.prim].PC_prim", ` "[a:/b c.d].e" `, "", " \t", "hello", "[a:/É.b].ps5_c", "[x", "[a:/b].c'"})
	property.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOf(line).Draw(t, "lines")
		scheme := rapid.SampledFrom([]*rrid.Scheme{nil, {Game: rrid.Hitman, Platform: "ios"}, {Game: rrid.FirstLight, Platform: "pc"}}).Draw(t, "scheme")
		text := rapid.SampledFrom([]string{"", "\ufeff"}).Draw(t, "mark") + strings.Join(lines, rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "ending"))
		var got, want strings.Builder
		for _, typed := range lines {
			if h := workspace.Hash(typed, scheme); h.Hashed != "" {
				want.WriteString(h.ID.String() + "," + h.Hashed + "\n")
			}
		}
		count, err := workspace.HashLines(t.Context(), &got, []byte(text), scheme, nil)
		if err != nil || !strings.EqualFold(got.String(), want.String()) || count != strings.Count(want.String(), "\n") {
			t.Fatalf("got %d, %v:\n%s\nwant:\n%s", count, err, &got, &want)
		}
	})
}
