package mount_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/sample"
)

// Adding a package without reading must decide every copy's fate as opening all the files does.
func TestWithPackageAgreesWithOpening(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		names := rapid.SampledFrom([]string{
			"chunk0.rpkg", "chunk0patch1.rpkg", "chunk0patch2.rpkg", "chunk1.rpkg", "chunk1patch1.rpkg",
		})
		draw := func() filetree.File {
			name := names.Draw(t, "name")
			text := name
			if strings.Contains(name, "patch") {
				text += fmt.Sprintf("\ndeletes %016X", rapid.IntRange(1, 20).Draw(t, "deleted"))
			}
			for _, id := range rapid.SliceOfNDistinct(rapid.IntRange(1, 20), 0, 12, rapid.ID).Draw(t, "ids") {
				text += fmt.Sprintf("\nadds %016X", id)
			}
			return sample.Game{System: sample.Glacier, Contents: text}.Build().Files[0]
		}
		open := func(files ...filetree.File) *mount.Game {
			g, err := mount.Open(t.Context(), filetree.New(files...), mount.Options{})
			if err != nil {
				t.Fatal(err)
			}
			return g
		}
		winners := func(g *mount.Game) (all []string) {
			for _, from := range g.Partitions {
				for id := range rrid.ID(21) {
					if c, loads := g.Winner(id, from); loads {
						p, _ := g.Locate(c)
						all = append(all, fmt.Sprint(from, id, p.File))
					}
				}
			}
			return all
		}
		files := []filetree.File{draw(), draw(), draw(), draw()}
		added := draw()
		before := open(files...)
		untouched := winners(before)
		after, p := before.WithPackage(added.Path, open(added).Packages[0].Reader)
		if want := winners(open(append(files, added)...)); !slices.Equal(winners(after), want) || p.File != added.Path {
			t.Fatalf("got %v, want %v", winners(after), want)
		}
		if !slices.Equal(winners(before), untouched) {
			t.Fatal("the game beneath has changed")
		}
	})
}
