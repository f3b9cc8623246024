package rows

import (
	"cmp"
	"context"

	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
)

// Item is a resource among some results, such as a conflict or a difference.
type Item struct {
	// Name is an RRID or a C4 name. Path may be empty, even where the table knows one.
	Name, Path, Type string
}

// Filter keeps the results that the table's search would find. They need not be in the table.
func Filter[T any](ctx context.Context, t *Table, typed string, results []T, item func(T) Item) ([]T, error) {
	in := items{table: t, length: len(results), at: func(row int) Item { return item(results[row]) }}
	kept, total, err := passing(ctx, len(results), search(ctx, in, typed))
	found := make([]T, 0, total)
	for row, keep := range kept {
		if keep {
			found = append(found, results[row])
		}
	}
	return found, err
}

type items struct {
	table  *Table
	length int
	at     func(row int) Item
}

func (l items) count() int             { return l.length }
func (l items) kind(row int) string    { return l.at(row).Type }
func (l items) schemes() []rrid.Scheme { return l.table.columns.schemes() }

func (l items) id(row int) rrid.ID {
	id, _ := rrid.Parse(l.at(row).Name)
	return id
}

func (l items) containing(_ context.Context, text string) test {
	if !hasIDs(l) {
		return scanning(func(row int) string { return resid.Lower(l.at(row).Name) }, text)
	}
	return scanning(func(row int) string {
		name, _ := l.table.game.Names.Name(l.id(row))
		return resid.Lower(cmp.Or(l.at(row).Path, name))
	}, text)
}
