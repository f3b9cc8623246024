package bulk

import (
	"slices"
	"sync"
)

// Endings is a set of lower-case texts, laid out to be tried after many prefixes. It is safe for concurrent use.
type Endings struct {
	count           int
	text            []byte
	starts, lengths []uint32
	// rows is made when a kernel first wants it.
	rows func() rows
}

// NewEndings lays out a set.
func NewEndings(endings []string) *Endings {
	e := &Endings{count: len(endings)}
	// Neighbours of like length keep a kernel's lanes equally busy.
	for _, ending := range slices.SortedStableFunc(slices.Values(endings),
		func(a, b string) int { return len(a) - len(b) }) {
		e.starts = append(e.starts, uint32(len(e.text)))
		e.lengths = append(e.lengths, uint32(len(ending)))
		e.text = append(e.text, ending...)
	}
	padding := make([]uint32, (Lanes-e.count%Lanes)%Lanes)
	e.starts = append(e.starts, padding...)
	e.lengths = append(e.lengths, padding...)
	e.text = append(e.text, make([]byte, Slack)...)
	e.rows = sync.OnceValue(e.layOut)
	return e
}

// Len is the number of endings.
func (e *Endings) Len() int { return e.count }

func (e *Endings) at(i int) []byte { return Span{e.starts[i], e.lengths[i]}.In(e.text) }
