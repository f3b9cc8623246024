package explorer

import (
	"context"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"

	"github.com/packice/packice/core/glacier/mount"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/workspace"
)

// rowNames joins a Glacier game's rows to their names once, so that searching,
// sorting and grouping need no look-up by ID.
type rowNames struct {
	list *hashlist.List
	// own is the paths that are known without the list. They are numbered after its entries.
	own []string
	// of holds each row's name's number, or -1.
	of []int32
	// found remembers the last few searches, since typing changes one word at a time.
	found map[string][]bool
}

func newRowNames(w *workspace.Workspace) *rowNames {
	g := w.Glacier
	n := &rowNames{list: w.Names, of: make([]int32, g.Len())}
	for row := range n.of {
		n.of[row] = int32(n.list.Find(g.ID(mount.Copy(row))))
	}
	for id, path := range w.Paths() {
		for c := range g.Copies(id) {
			n.of[c] = int32(n.list.Len() + len(n.own))
		}
		n.own = append(n.own, resid.Lower(path))
	}
	return n
}

// folded is a row's path or hint in lower case.
func (n *rowNames) folded(row int) string { return n.numbered(int(n.of[row])) }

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

func (n *rowNames) have(ctx context.Context, text string) func(row int) bool {
	has := n.found[text]
	if has == nil {
		// Shifted by one, so that a row with no name has a place.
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
	return func(row int) bool { return has[1+n.of[row]] }
}

// folders goes through the names in their own order, which is the order of memory.
func (n *rowNames) folders(f *folders) []int32 {
	byName := make([]int32, 1+n.list.Len()+len(n.own))
	for _, number := range n.of {
		byName[1+number] = -1
	}
	for i, used := range byName {
		if used != 0 {
			byName[i] = int32(f.of(n.numbered(i-1), false))
		}
	}
	byRow := make([]int32, len(n.of))
	for row, number := range n.of {
		byRow[row] = byName[1+number]
	}
	return byRow
}

// AddPaths names resources of the open game, and reports whether there is one.
func (s *Session) AddPaths(paths map[rrid.ID]string) bool {
	if s.Game() == nil {
		return false
	}
	s.onDisk.AddPaths(paths)
	s.open.AddPaths(paths)
	s.table = newTable(s.open)
	return true
}
