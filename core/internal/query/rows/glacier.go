package rows

import (
	"context"
	"strings"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/idnames"
)

// glacierRows has a row for each copy.
type glacierRows struct {
	game  *mount.Game
	names idnames.Names
	types typeNames
	// joined and typed are made on first use, so that opening a game shows its first rows sooner.
	joined *rowNames
	typed  *rowTypes
}

func (g *glacierRows) count() int             { return g.game.Len() }
func (g *glacierRows) id(row int) rrid.ID     { return g.game.ID(mount.Copy(row)) }
func (g *glacierRows) schemes() []rrid.Scheme { return []rrid.Scheme{g.game.Scheme} }

func (g *glacierRows) name(row int) (string, bool) {
	text, verified := g.names.Name(g.id(row))
	return text, text != "" && !verified
}

func (g *glacierRows) kind(row int) string {
	p, i := g.game.Locate(mount.Copy(row))
	return g.types.of(p.Type(i))
}

func (g *glacierRows) size(row int) int64 {
	p, i := g.game.Locate(mount.Copy(row))
	return int64(p.Size(i))
}

func (g *glacierRows) source(row int) int {
	p, _ := g.game.Locate(mount.Copy(row))
	return p.Order()
}

func (g *glacierRows) state(row int, from *mount.Partition) mount.State {
	return g.game.State(mount.Copy(row), from)
}

func (g *glacierRows) lowerName(row int) string {
	n := g.join()
	return n.numbered(int(n.of[row]))
}

// rowTypes caches the result of kinds, which goes through all the tables.
type rowTypes struct {
	numbers map[string]int
	ofRow   []int32
}

func (g *glacierRows) kinds() (numbers map[string]int, ofRow []int32) {
	if g.typed == nil {
		g.typed = &rowTypes{map[string]int{}, make([]int32, g.count())}
		var met typeNumbers
		for _, p := range g.game.Packages {
			met.fill(g.typed.ofRow[p.Copy(0):][:p.Len()], p, g.typed.numbers)
		}
	}
	return g.typed.numbers, g.typed.ofRow
}

// typeNumbers is a small cache of each type's number, which saves a map look-up for each row.
type typeNumbers [1024]struct {
	kind   rpkg.Type
	number int32
}

func (n *typeNumbers) fill(ofRow []int32, p *mount.Package, numbers map[string]int) {
	for i := range ofRow {
		kind := p.Type(i)
		slot := &n[slotOf(kind)]
		if slot.kind != kind || kind == 0 {
			slot.kind = kind
			slot.number = numberFor(numbers, kind.String())
		}
		ofRow[i] = slot.number
	}
}

// slotOf hashes a type to one of 1,024 slots. It multiplies by 2^32 over the golden ratio and keeps the top ten bits.
func slotOf(kind rpkg.Type) rpkg.Type { return kind * 0x9E3779B1 >> 22 }

// typeNames is a small cache of each type's name, which saves allocating a string for each row. A game has about a
// hundred types, so nearly every look-up hits.
type typeNames [1024]struct {
	kind rpkg.Type
	name string
}

func (n *typeNames) of(kind rpkg.Type) string {
	slot := &n[slotOf(kind)]
	if slot.kind != kind || slot.name == "" {
		slot.kind = kind
		slot.name = kind.String()
	}
	return slot.name
}

// rowNames joins the rows to their names once, so that searching, sorting and grouping need no look-up by ID.
type rowNames struct {
	list *hashlist.List
	// own is the paths that are known without the list. They are numbered after its entries.
	own []string
	// of holds each row's name's number, or -1.
	of []int32
	// found remembers the last few searches, since typing changes one word at a time.
	found map[string][]bool
}

func (g *glacierRows) join() *rowNames {
	if g.joined != nil {
		return g.joined
	}
	n := &rowNames{list: g.names.List, of: make([]int32, g.count())}
	for row := range n.of {
		n.of[row] = int32(n.list.Find(g.id(row)))
	}
	for id, path := range g.names.Own {
		for c := range g.game.Copies(id) {
			n.of[c] = int32(n.list.Len() + len(n.own))
		}
		n.own = append(n.own, resid.Lower(path))
	}
	g.joined = n
	return n
}

func (n *rowNames) numbered(number int) string {
	switch {
	case number < 0:
		return ""
	case number < n.list.Len():
		return n.list.Folded(number)
	default:
		return n.own[number-n.list.Len()]
	}
}

func (g *glacierRows) containing(ctx context.Context, text string, rows int) test {
	// Testing one row by itself takes about as long as scanning this many names of the list. So a few rows are
	// tested one by one, and for more, the whole list is searched once.
	const rowCost = 16
	n := g.join()
	has := n.found[text]
	if has == nil && rows*rowCost < n.list.Len() {
		return containingByScan(g.lowerName, text)
	}
	if has == nil {
		// The index is a name's number plus one, because a row with no name has the number -1.
		has = make([]bool, 1+n.list.Len()+len(n.own))
		for number := range n.list.Search(ctx, text) {
			has[1+number] = true
		}
		for i, path := range n.own {
			has[1+n.list.Len()+i] = strings.Contains(path, text)
		}
		if len(n.found) >= 8 || n.found == nil {
			n.found = map[string][]bool{}
		}
		if ctx.Err() == nil {
			n.found[text] = has
		}
	}
	return func(rows []uint32, passes []bool) {
		for i, row := range rows {
			if has[1+n.of[row]] {
				passes[i] = true
			}
		}
	}
}

// numberFolders goes through the names in the list's order, and not the rows', so that it reads memory in sequence.
func (g *glacierRows) numberFolders(ctx context.Context, f *folders) []int32 {
	n := g.join()
	byName := make([]int32, 1+n.list.Len()+len(n.own))
	f.begin(min(len(byName), len(n.of)), n.numbered)
	for _, number := range n.of {
		byName[1+number] = -1
	}
	for i, used := range byName {
		if game.StoppedAt(ctx, i) != nil {
			return nil
		}
		if used != 0 {
			byName[i] = f.ofResourceID(i - 1)
		}
	}
	byRow := make([]int32, len(n.of))
	for row, number := range n.of {
		byRow[row] = byName[1+number]
	}
	return byRow
}
