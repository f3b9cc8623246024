package explorer

import (
	"cmp"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/naming"
	"github.com/packice/packice/core/words"
)

// mostListed bounds each list outside the table.
const mostListed = 200

func first[T any](all []T) []T { return all[:min(len(all), mostListed)] }

// more is the note under a list that was cut short.
func more(total int, advice string) string {
	if total <= mostListed {
		return ""
	}
	return strings.TrimSpace("The first " + words.Number(mostListed) + " of " + words.Number(total) + " are listed. " + advice)
}

// faults is never nil.
func faults(problems []*fault.Error) []fault.Error {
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

// listed takes a partition as results name it.
func (s *Session) listed(name, knownPath, partition string) Listed {
	l := Listed{Choice: game.Choice{Name: name}, Label: knownPath, Partition: partition}
	if id, isID := rrid.Parse(name); isID {
		l.Label = cmp.Or(knownPath, naming.Label(s.game.Names.PathOrHint(id)))
	}
	if p := s.game.PartitionCalled(partition); p != nil {
		l.Choice.Partition = p.ID
	}
	return l
}
