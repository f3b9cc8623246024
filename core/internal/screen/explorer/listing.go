package explorer

import (
	"cmp"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/words"
)

// mostListed is how many items a list shows at first. The main table is paged instead.
const mostListed = 200

// Extent is how much of each list to show.
type Extent struct {
	// Further counts the times that the user has asked for more.
	Further int `json:"further"`
}

func (e Extent) most() int { return mostListed * (1 + max(0, e.Further)) }

func first[T any](all []T) []T { return FirstOf(all, Extent{}) }

// FirstOf is as much of a list as is shown.
func FirstOf[T any](all []T, e Extent) []T { return all[:min(len(all), e.most())] }

// More is the note under a list that was cut short.
func (e Extent) More(total int) string {
	if total <= e.most() {
		return ""
	}
	return "The first " + words.Number(e.most()) + " of " + words.Number(total) + " are listed."
}

// Faults returns the problems as values. The result is never nil, so that its JSON is a list.
func Faults(problems []*fault.Error) []fault.Error {
	values := make([]fault.Error, len(problems))
	for i, problem := range problems {
		values[i] = *problem
	}
	return values
}

// Listed is a link to a resource, from a list of results.
type Listed struct {
	// Choice is the copy that wins in the result's partition.
	Choice game.Choice `json:"choice"`
	// Label is the path or hint beside an RRID.
	Label     string `json:"label"`
	Partition string `json:"partition"`
}

// listed makes the link to a resource. partition is spelled as in a report, such as "villa (chunk3)".
func (s *Session) listed(name, knownPath, partition string) Listed {
	l := Listed{Choice: game.Choice{Name: name}, Label: knownPath, Partition: partition}
	if id, isID := rrid.Parse(name); isID {
		l.Label = cmp.Or(knownPath, idnames.Label(s.game.Names.PathOrHint(id)))
	}
	if p := s.game.PartitionCalled(partition); p != nil {
		l.Choice.Partition = p.ID
	}
	return l
}
