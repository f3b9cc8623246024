package workspace_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/workspace"
)

func harbourGame(t *testing.T) *workspace.Workspace {
	return open(t, folder("Runtime", glacier(threePartitions, `
chunk0.rpkg
  adds [assembly:/boot.entity].entitytemplate
  adds [assembly:/crate.prim].prim
  adds [assembly:/old.prim].prim
  adds [assembly:/both.prim].prim
chunk0patch2.rpkg
  deletes [assembly:/old.prim].prim
chunk0patch10.rpkg
  adds [assembly:/crate.prim].prim
chunk2.rpkg
  adds [assembly:/crane.prim].prim
  adds [assembly:/both.prim].prim
chunk2patch3.rpkg
  adds [assembly:/crane.prim].prim`)))
}

func TestPartitions(t *testing.T) {
	equal(t, "with a definition", string(must(json.Marshal(must(harbourGame(t).Partitions()).Partitions[1:]))),
		`[{"id":"chunk1","name":"base","parent":"chunk0","patchLevel":10,"roots":[],"packages":[],"notLoaded":[]},`+
			`{"id":"chunk2","name":"harbour","parent":"chunk1","patchLevel":2,`+
			`"roots":["[assembly:/harbour.entity].entitytemplate"],`+
			`"packages":["chunk2.rpkg"],"notLoaded":["chunk2patch3.rpkg"]}]`)

	byName := must(open(t, loose(tree("chunk0.rpkg chunk5patch900.rpkg chunk5patch99.rpkg")...)).Partitions())
	last := byName.Partitions[len(byName.Partitions)-1]
	equal(t, "by file name", []any{byName.Dialect == nil, last.PatchLevel == nil, *last.Parent, last.Packages},
		[]any{true, true, "chunk0", []string{"chunk5patch99.rpkg", "chunk5patch900.rpkg"}})
}

func TestLocate(t *testing.T) {
	w, id := harbourGame(t), workspace.Hash("[assembly:/harbour.entity].pc_entitytemplate", nil).ID
	for _, level := range []string{
		"assembly:/Harbour.entity", "[assembly:/harbour.entity].entitytemplate", w.Path(id), id.String(),
	} {
		found := must(w.Locate(level))
		equal(t, level, []any{found.Partition, found.Ancestors}, []any{new("chunk2"), []string{"chunk1", "chunk0"}})
	}
	missing := must(w.Locate("assembly:/moon.entity"))
	equal(t, "an unknown level", []any{missing.Partition == nil, missing.Ancestors}, []any{true, []string{}})
	_, err := open(t, loose(tree("chunk0.rpkg")...)).Locate("assembly:/harbour.entity")
	fails(t, err, fault.ErrUsage, "packagedefinition.txt")
}

func chain(r workspace.Resolution) string {
	var links []string
	for _, link := range r.Chain {
		links = append(links, link.Source+" "+link.State)
	}
	return strings.Join(links, ", ")
}

func TestResolveGlacier(t *testing.T) {
	w := harbourGame(t)
	for _, c := range []struct{ name, from, chain, summary string }{
		{crate, "", "chunk0patch10.rpkg wins, chunk0.rpkg overridden", "The game loads it from chunk0patch10.rpkg."},
		{crate, "assembly:/harbour.entity", "chunk0patch10.rpkg wins, chunk0.rpkg overridden",
			"loads it from chunk0patch10.rpkg."},
		{crane, "harbour", "chunk2patch3.rpkg not-loaded, chunk2.rpkg wins", "loads it from chunk2.rpkg."},
		{crane, "chunk1", "chunk2patch3.rpkg not-loaded, chunk2.rpkg unreachable", "cannot load"},
		{"[assembly:/both.prim].prim", "chunk2", "chunk2.rpkg wins, chunk0.rpkg overridden",
			"loads it from chunk2.rpkg."},
		{"[assembly:/both.prim].prim", "", "chunk0.rpkg wins, chunk2.rpkg wins", "2 partitions each"},
		{"[assembly:/old.prim].prim", "", "chunk0patch2.rpkg deletes, chunk0.rpkg deleted", "No copy"},
		{"00123456789ABCDE", "", "", "No open package"},
	} {
		r := must(w.Resolve(c.name, c.from))
		equal(t, c.name+" from "+c.from, chain(r), c.chain)
		if !strings.Contains(r.Summary, c.summary) || r.Found != strings.Contains(c.chain, "wins") ||
			r.Found != (r.Winner != nil) ||
			r.Found && !strings.Contains(c.chain, *r.Winner+" wins") || r.Chain == nil {
			t.Errorf("%s from %s: %+v", c.name, c.from, r)
		}
		equal(t, "by ID", must(w.Resolve(strings.ToLower(r.Name), c.from)), r)
	}
	_, err := w.Resolve(crate, "moon")
	fails(t, err, fault.ErrUsage, "harbour")
}

func TestATypedPathIsHashedByTheGamesRule(t *testing.T) {
	for _, game := range []string{"first-light", "hitman ps5"} {
		w := open(t, folder("Runtime", glacier(threePartitions,
			"game "+game+"\nchunk0.rpkg\nadds [assembly:/boot.entity].entitytemplate\nadds "+crate)))
		equal(t, game, must(w.Resolve("[assembly:/Crate.prim].pc_prim", "")).Found, true)
		equal(t, "a root has a name", must(w.Resolve("[assembly:/boot.entity].entitytemplate", "")).Path != "", true)
		equal(t, "a mod from 1", w.FirstMod() == 1, w.Glacier.Scheme.Game == rrid.FirstLight)
	}
}

func TestIsMod(t *testing.T) {
	w := harbourGame(t)
	for from, want := range map[int][]string{
		0: {"chunk0patch10.rpkg"}, 3: {"chunk0patch10.rpkg", "chunk2patch3.rpkg"}, 11: nil,
	} {
		var mods []string
		w.ModsFrom = from
		for _, p := range w.Glacier.Packages {
			if w.IsMod(p) {
				mods = append(mods, p.File)
			}
		}
		equal(t, "mods", mods, want)
	}
}

func TestResolveC4(t *testing.T) {
	w := open(t, folder("Data", c4("Demo/\n  Sky.tex\n  Wood.tex\nA.pak\n  Sky.tex\n  Wood.mtl\nB.pak\n  Sky.tex")))
	for name, want := range map[string]string{
		"Sky": "B.pak wins, A.pak overridden, Demo overridden", "wood.TEX": "Demo wins", "Demo/Sky.tex": "",
	} {
		r := must(w.Resolve(name, ""))
		equal(t, name, []any{chain(r), r.Found}, []any{want, want != ""})
	}
	_, err := w.Resolve("Wood", "")
	fails(t, err, fault.ErrUsage, "Wood.mtl, Wood.tex")
	_, err = w.Resolve("Sky", "chunk0")
	fails(t, err, fault.ErrUsage, "no partitions")
	_, err = w.Partitions()
	fails(t, err, fault.ErrUsage, "no partitions")
	_, err = w.Locate("Clearing")
	fails(t, err, fault.ErrUsage, "no levels")
}
