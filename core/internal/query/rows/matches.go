package rows

import (
	"context"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
)

// Matches is what a search found.
type Matches struct {
	Results []Match `json:"results"`
}

// Match is one resource of [Matches].
type Match struct {
	ID   rrid.ID `json:"id"`
	Type string  `json:"type"`
	// Path is the Resource ID if Verified is true, else a hint or "".
	Path     string `json:"path"`
	Verified bool   `json:"verified"`
}

// NeedText refuses a search for nothing.
func NeedText(typed string) error {
	if searchText(typed) == "" {
		return fault.New(fault.ErrUsage, "Give an RRID, a type or part of a path.", "there is nothing to search for")
	}
	return nil
}

// Search finds the resources that any open package holds, loaded or not, each once.
func Search(ctx context.Context, g *game.Game, typed string) (Matches, error) {
	if err := g.NeedGlacier("RRIDs to search"); err != nil {
		return Matches{}, err
	}
	listed := map[rrid.ID]bool{}
	in := &glacierRows{game: g.Glacier, names: g.Names}
	return matches(ctx, in, typed, func(row int) (text string, verified, wanted bool) {
		id := in.id(row)
		wanted = !listed[id]
		listed[id] = true
		text, verified = g.Names.Name(id)
		return text, verified, wanted
	})
}

// SearchList finds entries of a hash list, in its order.
func SearchList(ctx context.Context, list *hashlist.List, typed string) (Matches, error) {
	return matches(ctx, &listRows{list: list}, typed, func(row int) (text string, verified, wanted bool) {
		entry := list.At(row)
		return entry.Text, entry.Verified(), list.Find(entry.ID) == row
	})
}

func matches(
	ctx context.Context, in searchable, typed string, name func(row int) (text string, verified, wanted bool),
) (Matches, error) {
	if err := NeedText(typed); err != nil {
		return Matches{}, err
	}
	kept, err := rowsMeeting(ctx, in.count(), search(ctx, in, typed))
	if err != nil {
		return Matches{}, err
	}
	found := Matches{Results: []Match{}}
	for _, number := range kept {
		row := int(number)
		if text, verified, wanted := name(row); wanted {
			found.Results = append(found.Results, Match{in.id(row), in.kind(row), text, verified})
		}
	}
	return found, nil
}

// listRows is a hash list, which may be any game's.
type listRows struct {
	list  *hashlist.List
	types typeNames
}

func (l *listRows) count() int           { return l.list.Len() }
func (l *listRows) id(row int) rrid.ID   { return l.list.At(row).ID }
func (l *listRows) kind(row int) string  { return l.types.of(l.list.At(row).Type) }
func (*listRows) schemes() []rrid.Scheme { return rrid.Schemes() }

func (l *listRows) kinds() (map[string]int, []int32) { return numberKinds(l) }

func (l *listRows) containing(ctx context.Context, text string, _ int) test {
	has := make([]bool, l.list.Len())
	for row := range l.list.Search(ctx, text) {
		has[row] = true
	}
	return each(func(row int) bool { return has[row] })
}
