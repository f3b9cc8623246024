package similarity

import (
	"context"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// Result is how two copies of a resource compare.
type Result struct {
	OtherContent, OtherReferences, OtherType bool
	Unreadable                               *fault.Error
}

// Identical reports whether it makes no difference which of the two is used.
func (l Result) Identical() bool { return l == Result{} }

// Aspects names what is known to differ.
func (l Result) Aspects() (names []string) {
	if l.OtherContent {
		names = append(names, "content")
	}
	if l.OtherReferences {
		names = append(names, "references")
	}
	if l.OtherType {
		names = append(names, "type")
	}
	return names
}

// OfGlacierCopies calls each with the result for every pair. It does so at once if the tables or the memory decide, and
// otherwise when the returned Reading gets to the pair. memory may be nil.
func OfGlacierCopies(pairs []resourcedata.Pair, memory *Memory, each func(i int, l Result)) Reading {
	tell := func(i int, same bool, unreadable *fault.Error) {
		a, b := pairs[i].A, pairs[i].B
		each(i, Result{
			OtherContent: !same && unreadable == nil, OtherType: a.Package.Type(a.Index) != b.Package.Type(b.Index),
			OtherReferences: !codec.SameReferences(a.Package.References(a.Index), b.Package.References(b.Index)),
			Unreadable:      unreadable,
		})
	}
	if memory == nil {
		return resourcedata.NewComparison(pairs, tell)
	}
	var unknown []resourcedata.Pair
	var places []int
	for i, pair := range pairs {
		if same, found := memory.glacier.recall(glacierKey(pair)); found {
			tell(i, same, nil)
		} else {
			unknown = append(unknown, pair)
			places = append(places, i)
		}
	}
	return resourcedata.NewComparison(unknown, func(i int, same bool, unreadable *fault.Error) {
		if unreadable == nil {
			memory.glacier.keep(glacierKey(unknown[i]), same)
		}
		tell(places[i], same, unreadable)
	})
}

// c4Reading reads the pairs in the order of their names, which is also the order of a pack's data.
type c4Reading struct {
	dir         *datadir.Dir
	pairs       [][2]datadir.Copy
	queue       []int
	memory      *Memory
	each        func(i int, l Result)
	done, total int64
}

// OfC4Copies is OfGlacierCopies for C4, whose resources have only content.
func OfC4Copies(
	dir *datadir.Dir, pairs [][2]datadir.Copy, memory *Memory, each func(i int, l Result),
) Reading {
	r := &c4Reading{dir: dir, pairs: pairs, memory: memory, each: each}
	for i, pair := range pairs {
		same, found := false, pair[0].Size != pair[1].Size
		if !found && memory != nil {
			same, found = memory.c4.recall(c4Key(pair))
		}
		if found {
			each(i, Result{OtherContent: !same})
			continue
		}
		r.queue = append(r.queue, i)
		r.total += 2 * pair[0].Size
	}
	return r
}

func (r *c4Reading) Unread() int                { return len(r.queue) }
func (r *c4Reading) Bytes() (done, total int64) { return r.done, r.total }

func (r *c4Reading) Step(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	i := r.queue[0]
	pair := r.pairs[i]
	r.queue = r.queue[1:]
	r.done += 2 * pair[0].Size
	same, err := r.dir.Same(pair[0], pair[1])
	if err != nil {
		r.each(i, Result{Unreadable: fault.In("", err)})
		return nil
	}
	if r.memory != nil {
		r.memory.c4.keep(c4Key(pair), same)
	}
	r.each(i, Result{OtherContent: !same})
	return nil
}
