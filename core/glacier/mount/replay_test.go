package mount_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/property"
)

const chunks, highestPatch, distinctIDs = 4, 3, 3

func fileName(chunk, patch int) string {
	if patch == 0 {
		return fmt.Sprintf("chunk%d.rpkg", chunk)
	}
	return fmt.Sprintf("chunk%dpatch%d.rpkg", chunk, patch)
}

// model is a game as the rules speak of it.
type model struct {
	parents, levels []int
	// packages is keyed by the name that each is mounted under.
	packages map[string]modelPackage
}

type modelPackage struct {
	onDisk        string
	adds, deletes []int
}

type entry struct {
	onDisk string
	index  int
}

// load replays one partition as the engine would, noting what becomes of each entry.
func (m model) load(chunk int, fates map[entry]mount.State) map[int]entry {
	table := map[int]entry{}
	for patch := 0; patch <= m.levels[chunk]; patch++ {
		p := m.packages[fileName(chunk, patch)]
		for _, id := range p.deletes {
			if old, held := table[id]; held {
				fates[old] = mount.Deleted
				delete(table, id)
			}
		}
		for i, id := range p.adds {
			if old, held := table[id]; held {
				fates[old] = mount.Overridden
			}
			table[id] = entry{p.onDisk, i}
			fates[table[id]] = mount.Wins
		}
	}
	return table
}

// drawGame returns a model and the same game mounted, often under a what-if.
func drawGame(t *rapid.T) (model, *mount.Game) {
	m := model{packages: map[string]modelPackage{}}
	var definition, contents strings.Builder
	for chunk := range chunks - 1 { // The last chunk is undeclared.
		parent, parentName := -1, "none"
		if chunk > 0 {
			parent = rapid.IntRange(0, chunk-1).Draw(t, "parent")
			parentName = fmt.Sprint("p", parent)
		}
		m.parents, m.levels = append(m.parents, parent),
			append(m.levels, highestPatch-rapid.IntRange(0, highestPatch).Draw(t, "patches unloaded"))
		fmt.Fprintf(&definition, "@partition name=p%d parent=%s type=standard patchlevel=%d\n", chunk, parentName,
			m.levels[chunk])
	}
	names := []string{"mod patch.rpkg"}
	for n := range chunks * (highestPatch + 1) {
		names = append(names, fileName(n%chunks, n/chunks))
	}
	mountedAs, rename := names, map[string]string{}
	if rapid.Bool().Draw(t, "what-if") {
		mountedAs = rapid.Permutation(names).Draw(t, "renames")
	}
	someIDs := rapid.SliceOfN(rapid.IntRange(1, distinctIDs), 0, 3)
	for i, name := range names {
		p := modelPackage{onDisk: name, adds: someIDs.Draw(t, "adds")}
		if strings.Contains(name, "patch") {
			p.deletes = someIDs.Draw(t, "deletes")
		}
		fmt.Fprintln(&contents, name)
		for _, id := range p.adds {
			fmt.Fprintln(&contents, "adds", rrid.ID(id))
		}
		for _, id := range p.deletes {
			fmt.Fprintln(&contents, "deletes", rrid.ID(id))
		}
		rename[name] = ""
		if rapid.IntRange(0, 4).Draw(t, "switch") < 4 {
			rename[name], m.packages[mountedAs[i]] = mountedAs[i], p
		}
	}
	return m, open(files(definition.String(), contents.String())...).With(mount.Changes{Rename: rename})
}

func entryOf(g *mount.Game, c mount.Copy) entry {
	p, i := g.Locate(c)
	return entry{p.OnDisk, i}
}

func TestAgreesWithANaiveReplay(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		m, g := drawGame(t)
		fates := map[entry]mount.State{}
		var tables []map[int]entry
		for chunk := range m.levels {
			tables = append(tables, m.load(chunk, fates))
		}
		for c := range mount.Copy(g.Len()) {
			want, loaded := fates[entryOf(g, c)]
			if !loaded {
				want = mount.NotLoaded
			}
			if got := g.State(c, nil); got != want {
				t.Fatalf("%v is %s, want %s", entryOf(g, c), got, want)
			}
		}
		for id := 1; id <= distinctIDs; id++ {
			for chunk, from := range g.Partitions {
				var got, want entry
				for at := chunk; at >= 0 && want == (entry{}); at = m.parents[at] {
					want = tables[at][id]
				}
				if winner, found := g.Winner(rrid.ID(id), from); found {
					got = entryOf(g, winner)
				}
				if got != want {
					t.Fatalf("ID %d from %s: %v wins, want %v", id, from, got, want)
				}
			}
		}
	})
}

func TestEveryChainIsWholeAndExplained(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		_, g := drawGame(t)
		if rapid.Bool().Draw(t, "clash") {
			g = g.With(mount.Changes{Rename: map[string]string{"chunk1patch1.rpkg": "chunk0patch1.rpkg"}})
		}
		for id := rrid.ID(1); id <= distinctIDs; id++ {
			involved := map[*mount.Package]bool{}
			for c := range g.Copies(id) {
				holder, _ := g.Locate(c)
				involved[holder] = true
			}
			for _, p := range g.Deleters(id) {
				involved[p] = true
			}
			for _, from := range append([]*mount.Partition{nil}, g.Partitions...) {
				chain := g.Resolve(id, from)
				if len(chain) != len(involved) {
					t.Fatalf("%d links for %d packages", len(chain), len(involved))
				}
				for _, link := range chain {
					if !strings.HasSuffix(link.Reason, ".") || strings.ContainsAny(link.Reason, "%<") {
						t.Fatalf("%s is %s because %q", link.Package.File, link.State, link.Reason)
					}
				}
				first := slices.IndexFunc(chain, func(l mount.Link) bool { return l.State == mount.Wins })
				if winner, found := g.Winner(id, from); found != (first >= 0) || found && chain[first].Copy != winner {
					t.Fatalf("the chain and Winner disagree about %s from %v", id, from)
				}
			}
		}
	})
}
