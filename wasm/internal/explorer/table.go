package explorer

import (
	"strings"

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
	id    func(row int) rrid.ID
	name  func(row int) string
	size  func(row int) int64
	state func(row int, from *mount.Partition) mount.State
	// kind and source index into kinds and sources.
	kind    func(row int) int
	kinds   labels
	source  func(row int) int
	sources []tableSource
	// nameHas prepares a test for a lower-case text within a row's name.
	nameHas func(text string) func(row int) bool
	// rootsOnly is true when the rows are a definition's roots, which have no size or state.
	rootsOnly bool

	sorted   map[string][]uint32
	selected *selection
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
	t.nameHas = func(text string) func(int) bool {
		return func(row int) bool { return strings.Contains(strings.ToLower(t.name(row)), text) }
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
	t.name = func(row int) string { return w.Path(g.ID(mount.Copy(row))) }
	t.state = func(row int, from *mount.Partition) mount.State { return g.State(mount.Copy(row), from) }
	t.size = func(row int) int64 {
		p, i := g.Locate(mount.Copy(row))
		return int64(p.Size(i))
	}
	kinds := map[rpkg.Type]int{}
	t.kind = func(row int) int {
		p, i := g.Locate(mount.Copy(row))
		n, met := kinds[p.Type(i)]
		if !met {
			n = t.kinds.number(p.Type(i).String())
			kinds[p.Type(i)] = n
		}
		return n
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
	t.name = func(row int) string { return copies[row].Path() }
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
	t.name = func(row int) string { return texts[row] }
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
