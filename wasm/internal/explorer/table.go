package explorer

import (
	"context"
	"strings"

	"github.com/packice/packice/core/glacier/resid"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/workspace"
)

// table is every copy of every resource, read column by column through handles
// that count from 0. Glacier, C4 and a lone definition's roots meet here as rows.
type table struct {
	count int
	// id is nil for C4.
	id func(row int) rrid.ID
	// name is a path or, if hint is true, a guess. folded is the same in lower case, and quick over all rows.
	name   func(row int) (text string, hint bool)
	folded func(row int) string
	size   func(row int) int64
	state  func(row int, from *mount.Partition) mount.State
	// kind and source index into kinds and sources.
	kind    func(row int) int
	kinds   labels
	source  func(row int) int
	sources []tableSource
	// nameHas prepares a test for a lower-case text within a row's name.
	nameHas func(ctx context.Context, text string) func(row int) bool
	// findFolders numbers each row's folder in folders; see folderNumbers.
	findFolders func() []int32
	folders     *folders
	folderOf    []int32
	// rootsOnly is true when the rows are a definition's roots, which have no size or state.
	rootsOnly bool

	sorted map[string][]uint32
	// recent holds the last selections: the table, the treemap and the folder tree each ask their own.
	recent []*selection
}

type tableSource struct {
	name      string
	partition *mount.Partition
}

// labels numbers texts in the order that they are met.
type labels struct {
	texts   []string
	numbers map[string]int
}

func (l *labels) number(text string) int {
	n, met := l.numbers[text]
	if !met {
		if l.numbers == nil {
			l.numbers = map[string]int{}
		}
		n, l.numbers[text], l.texts = len(l.texts), len(l.texts), append(l.texts, text)
	}
	return n
}

func newTable(w *workspace.Workspace) *table {
	t := &table{sorted: map[string][]uint32{}}
	t.folded = func(row int) string {
		name, _ := t.name(row)
		return resid.Lower(name)
	}
	t.nameHas = func(_ context.Context, text string) func(int) bool {
		return func(row int) bool { return strings.Contains(t.folded(row), text) }
	}
	t.findFolders = func() []int32 {
		numbers := make([]int32, t.count)
		for row := range numbers {
			numbers[row] = int32(t.folders.of(t.folded(row), t.id == nil))
		}
		return numbers
	}
	switch {
	case w.C4 != nil:
		t.showC4(w)
	case len(w.Glacier.Packages) == 0:
		t.showRoots(w)
	default:
		t.showGlacier(w)
	}
	return t
}

func (t *table) showGlacier(w *workspace.Workspace) {
	g := w.Glacier
	t.count = g.Len()
	t.id = func(row int) rrid.ID { return g.ID(mount.Copy(row)) }
	t.name = func(row int) (string, bool) {
		text, verified := w.Name(g.ID(mount.Copy(row)))
		return text, text != "" && !verified
	}
	// The join waits for the first search, to keep it out of the time to the first rows.
	var joined *rowNames
	names := func() *rowNames {
		if joined == nil {
			joined = newRowNames(w)
		}
		return joined
	}
	t.folded = func(row int) string { return names().folded(row) }
	t.findFolders = func() []int32 { return names().folders(t.folders) }
	t.nameHas = func(ctx context.Context, text string) func(int) bool { return names().have(ctx, text) }
	t.state = func(row int, from *mount.Partition) mount.State { return g.State(mount.Copy(row), from) }
	t.size = func(row int) int64 {
		p, i := g.Locate(mount.Copy(row))
		return int64(p.Size(i))
	}
	// Games have a hundred types, so a small cache spares nearly every look-up.
	var recent [1024]struct {
		kind   rpkg.Type
		number int
		set    bool
	}
	t.kind = func(row int) int {
		p, i := g.Locate(mount.Copy(row))
		kind := p.Type(i)
		slot := &recent[kind*0x9E3779B1>>22]
		if !slot.set || slot.kind != kind {
			slot.kind, slot.number, slot.set = kind, t.kinds.number(kind.String()), true
		}
		return slot.number
	}
	for _, p := range g.Packages {
		t.sources = append(t.sources, tableSource{p.File, p.Partition})
	}
	t.source = func(row int) int {
		p, _ := g.Locate(mount.Copy(row))
		return p.Order()
	}
}

func (t *table) showC4(w *workspace.Workspace) {
	copies := w.C4.Copies
	var order labels
	for _, s := range w.C4.Sources {
		order.number(s.Name)
		t.sources = append(t.sources, tableSource{name: s.Name})
	}
	t.count = len(copies)
	t.name = func(row int) (string, bool) { return copies[row].Path(), false }
	t.size = func(row int) int64 { return copies[row].Size }
	t.kind = func(row int) int { return t.kinds.number(strings.ToLower(copies[row].Type)) }
	t.source = func(row int) int { return order.number(copies[row].Source.Name) }
	t.state = func(row int, _ *mount.Partition) mount.State {
		if copies[row].Wins {
			return mount.Wins
		}
		return mount.Overridden
	}
}

func (t *table) showRoots(w *workspace.Workspace) {
	var texts []string
	var ids []rrid.ID
	var owners []int
	for i, p := range w.Glacier.Partitions {
		t.sources = append(t.sources, tableSource{p.String(), p})
		for _, root := range p.Roots {
			texts, ids, owners = append(texts, root.Text), append(ids, w.Glacier.Scheme.ID(root.Text)), append(owners, i)
		}
	}
	t.count, t.rootsOnly = len(texts), true
	t.id = func(row int) rrid.ID { return ids[row] }
	t.name = func(row int) (string, bool) { return texts[row], false }
	t.size = func(int) int64 { return 0 }
	t.kind = func(int) int { return t.kinds.number("root") }
	t.source = func(row int) int { return owners[row] }
	t.state = func(row int, from *mount.Partition) mount.State {
		if from != nil && !from.Sees(t.sources[owners[row]].partition) {
			return mount.Unreachable
		}
		return mount.Wins
	}
}
