package idnames_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/packice/packice/core/glacier/hashlist/listfile"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/game/idnames"
)

func TestTypeOfPath(t *testing.T) {
	for path, want := range map[string]string{
		"[a:/b.prim].pc_prim":                                     "PRIM",
		"[A:/B.PNG].GFX":                                          "GFXI",
		"[modules:/zdoor.class].ps5_entitytype":                   "CPPT",
		"[modules:/zdoor.class].entityblueprint":                  "CBLU",
		"[a:/b.aspect]([modules:/z.class].entitytype).entitytype": "ASET",
		"[a:/b.wwiseevent].pc_wwisebank":                          "",
		"[a:/b.strange].pc_entitytype":                            "",
		"a hint that ends in .prim":                               "",
		"":                                                        "",
	} {
		if got := idnames.TypeOfPath(path).String(); got != want {
			t.Errorf("%q has the type %q, not %q", path, got, want)
		}
	}
}

func TestTypeOfPathAgreesWithRealLists(t *testing.T) {
	paths, agreed := 0, 0
	for _, name := range []string{"hitman.txt.gz", "first-light.txt.gz", "mod-paths/aspect.txt"} {
		data, err := os.ReadFile(realfiles.Path(t, "names/"+name))
		if err != nil {
			t.Fatal(err)
		}
		list, err := listfile.Read(t.Context(), bytes.NewReader(data), int64(len(data)))
		if err != nil {
			t.Fatal(err)
		}
		for i := range list.Len() {
			entry := list.At(i)
			if !entry.Verified() {
				continue
			}
			paths++
			switch got := idnames.TypeOfPath(entry.Text); {
			case got == entry.Type:
				agreed++
			// One JSON file is listed as a BLOB, among more than 3,000 that are listed as JSON.
			case got != 0 && entry.Type.String() != "BLOB":
				t.Fatalf("%s was given the type %s", entry, got)
			}
		}
	}
	t.Logf("%d of %d paths were given their types", agreed, paths)
	if agreed < paths*9/10 {
		t.Error("that is fewer than nine in ten")
	}
}
