package workspace_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/workspace"
)

// FuzzOpen lays two files of any name and content over a good game, and then asks what users ask.
func FuzzOpen(f *testing.F) {
	games := map[bool][]filetree.File{
		false: glacier(threePartitions, "chunk0.rpkg\nadds "+crate+"\nneeds "+crane+"\nadds "+crane),
		true:  c4("Demo/\n  Sky.tex\nA.pak\n  Sky.tex"),
	}
	mods := glacier("",
		"chunk0patch10.rpkg\nadds "+crate+"\nneeds "+crane+"\nchunk2patch11.rpkg\ndeletes "+crate+"\nadds "+crane)
	pack := c4("B.pak\n  Sky.tex\n  Forest/Wood.tex")
	f.Add(false, mods[0].Path, contentOf(mods[0]), mods[1].Path, contentOf(mods[1]))
	f.Add(false, mods[0].Path, contentOf(mods[0]), "chunk0patch12.rpkg", contentOf(mods[0]))
	f.Add(false, "packagedefinition.txt", []byte(threePartitions), "mod.zip", contentOf(zipped("z", mods)))
	f.Add(false, "packagedefinition.txt", []byte("#chunk patchlevel=1\n#dlc patchlevel=2\n#langdlc jp\n"),
		"dlc0langjp.rpkg", contentOf(mods[0]))
	f.Add(false, "chunk1.rpkg", contentOf(mods[0])[:40], "chunk1overflow0.rpkg", contentOf(mods[0])[40:])
	f.Add(true, "B.pak", contentOf(pack[0]), "mod.zip",
		contentOf(zipped("z", append(tree("Data/Mod/Sky.tex"), pack...))))
	f.Fuzz(func(t *testing.T, isC4 bool, name1 string, data1 []byte, name2 string, data2 []byte) {
		w := open(t, folder("Game", games[isC4]), loose(filetree.Bytes(name1, data1), filetree.Bytes(name2, data2)))
		for _, problem := range w.Problems {
			if problem.File == "" || problem.Cause == "" || problem.Fix == "" {
				t.Errorf("a problem lacks its file, cause or fix: %#v", problem)
			}
		}
		if good := map[bool]string{false: "chunk0.rpkg",
			true: "a.pak"}[isC4]; !strings.Contains(strings.ToLower(sources(w)), good) &&
			!strings.Contains(strings.ToLower(strings.Join(w.Notes, " ")), good) {
			t.Errorf("%s is neither mounted nor replaced: %v", good, w.Problems)
		}
		must(w.Check(t.Context(), workspace.CheckOptions{All: true}))
		explained := func(_ any, err error) {
			if known := (*fault.Error)(nil); err != nil && (!errors.As(err, &known) || known.Fix == "") {
				t.Errorf("an error has no fix: %v", err)
			}
		}
		explained(w.Conflicts(t.Context(), nil))
		explained(w.Partitions())
		explained(w.Resolve(map[bool]string{false: crate, true: "Sky.tex"}[isC4], ""))
		explained(w.Refs(t.Context(), crate, "", true))
		if chosen, err := w.Choose(t.Context(), workspace.Choice{}); err == nil {
			explained(w.ExtractZip(t.Context(), io.Discard, chosen.Copies,
				workspace.ExtractOptions{Packages: chosen.Packages}))
		}
	})
}
