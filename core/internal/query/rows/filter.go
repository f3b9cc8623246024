package rows

import (
	"cmp"
	"context"

	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game/idnames"
)

// Item is a resource among some results, such as a conflict or a difference.
type Item struct {
	// Name is an RRID or a C4 name. Path may be empty, even where the table knows one.
	Name, Path, Type string
}

// Naming is how results are named. Schemes is nil where they have no RRIDs.
type Naming struct {
	Names   idnames.Names
	Schemes []rrid.Scheme
}

// Naming is that of the table's game.
func (t *Table) Naming() Naming { return Naming{t.game.Names, t.columns.schemes()} }

// Filter keeps the results that a table's search would find.
func Filter[T any](ctx context.Context, n Naming, typed string, results []T, item func(T) Item) ([]T, error) {
	in := items{Naming: n, length: len(results), at: func(row int) Item { return item(results[row]) }}
	kept, err := rowsMeeting(ctx, len(results), search(ctx, in, typed))
	found := make([]T, len(kept))
	for i, row := range kept {
		found[i] = results[row]
	}
	return found, err
}

type items struct {
	Naming
	length int
	at     func(row int) Item
}

func (l items) count() int             { return l.length }
func (l items) kind(row int) string    { return l.at(row).Type }
func (l items) schemes() []rrid.Scheme { return l.Schemes }

func (l items) kinds() (map[string]int, []int32) { return numberKinds(l) }

func (l items) id(row int) rrid.ID {
	id, _ := rrid.Parse(l.at(row).Name)
	return id
}

func (l items) containing(_ context.Context, text string, _ int) test {
	if !hasIDs(l) {
		return containingByScan(func(row int) string { return resid.Lower(l.at(row).Name) }, text)
	}
	return containingByScan(func(row int) string {
		name, _ := l.Names.Name(l.id(row))
		return resid.Lower(cmp.Or(l.at(row).Path, name))
	}, text)
}
