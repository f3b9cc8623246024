// Package rows lists every copy of every resource, and is the one place that searches, sorts and groups them.
package rows

import (
	"context"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/game"
)

// columns is what each engine tells of its rows, which count from 0.
type columns interface {
	searchable
	// name is a path or, if hint is true, a guess. lowerName is the same in lower case, and is quick enough to ask of
	// every row.
	name(row int) (text string, hint bool)
	lowerName(row int) string
	size(row int) int64
	state(row int, from *mount.Partition) mount.State
	// source is an index into the table's sources.
	source(row int) int
	// numberFolders gives each row's folder a number in f. It stops early if ctx ends.
	numberFolders(ctx context.Context, f *folders) []int32
}

// Table is the rows of one game with one set of names. It keeps what it has worked out.
type Table struct {
	game    *game.Game
	columns columns
	sources []game.Source
	// rootsOnly is true when the rows are a lone definition's roots, which have no copy, size or state.
	rootsOnly bool

	folders *folders
	// recent holds the last selections: the table, the size map and the folder tree each ask their own.
	recent []*Selection
}

// New returns a game's table. It does no work until it is asked for rows.
func New(g *game.Game) *Table {
	t := &Table{game: g, sources: g.Sources()}
	switch {
	case g.C4 != nil:
		t.columns = newC4Rows(g.C4)
	case len(t.sources) > 0:
		t.columns = &glacierRows{game: g.Glacier, names: g.Names}
	default:
		t.columns, t.sources = newRootRows(g.Glacier)
		t.rootsOnly = true
	}
	return t
}

// For returns the table of a what-if of the same game. It reuses the names, types and folders of the rows if those are
// still the same.
func (t *Table) For(g *game.Game) *Table {
	changed := New(g)
	old, hadPackages := t.columns.(*glacierRows)
	fresh, hasPackages := changed.columns.(*glacierRows)
	if hadPackages && hasPackages && g.SameCopies(t.game) && g.Names.List == old.names.List {
		fresh.joined, fresh.typed = old.joined, old.typed
		changed.folders = t.folders
	}
	return changed
}

// Game is the game that the rows are of.
func (t *Table) Game() *game.Game { return t.game }

// Row is one copy of a resource.
type Row struct {
	Choice game.Choice `json:"choice"`
	// ID is empty for C4.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Short is the innermost path of the name, for a narrow column.
	Short string `json:"short"`
	// Hint is true when the name is the hash list's guess, not the path.
	Hint   bool   `json:"hint"`
	Type   string `json:"type"`
	Size   *int64 `json:"size"`
	Source string `json:"source"`
	State  string `json:"state"`
}

// Row is the row at a position of the selection.
func (s *Selection) Row(position int) Row {
	c := s.table.columns
	at := s.At(position)
	row := Row{Type: c.kind(at), Source: s.table.game.SourceLabel(s.table.sources[c.source(at)].Name)}
	row.Name, row.Hint = c.name(at)
	row.Short = row.Name
	if hasIDs(c) {
		row.ID = c.id(at).String()
		row.Short = sourcePath(row.Name)
	}
	if s.table.rootsOnly {
		row.Choice = game.Choice{Name: row.ID, From: s.query.From}
		return row
	}
	row.Choice = s.table.game.ChoiceOf(at, s.query.From)
	row.Size = new(c.size(at))
	row.State = c.state(at, s.from).String()
	return row
}

// sourcePath returns the innermost path of a Resource ID. Any other text is returned as it is.
func sourcePath(name string) string {
	end := strings.IndexByte(name, ']')
	if end < 0 || name[0] != '[' {
		return name
	}
	return strings.TrimLeft(name[:end], "[")
}
