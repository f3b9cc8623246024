// Package similarity tells whether copies of a resource are the same. It answers at once what the tables can tell, and
// reads the rest a little at a time.
package similarity

import (
	"context"
	"time"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/words"
)

// Reading is a queue of pairs of copies that must be read to be compared. Each Step compares one or more of them.
type Reading interface {
	Unread() int
	Bytes() (done, total int64)
	Step(ctx context.Context) error
}

// Gradual is an answer that improves over time. It starts with what the packages' tables show, and takes in the
// comparisons as they are read.
type Gradual[T any] struct {
	Answer *T

	readings []Reading
	conclude func(ctx context.Context, unread int) error
	// isStale is true if something has been read that the answer does not have yet.
	isStale bool
	// concluding is how long the last conclusion took.
	concluding time.Duration
}

// NewGradual has no answer until it is first read. conclude is called after each spell of reading, to work out all that
// follows from what has been read so far.
func NewGradual[T any](answer *T, conclude func(ctx context.Context, unread int) error, all ...Reading) *Gradual[T] {
	return &Gradual[T]{Answer: answer, readings: all, conclude: conclude, isStale: true}
}

// Unread counts the pairs of copies that have yet to be compared.
func (g *Gradual[T]) Unread() (count int) {
	for _, reading := range g.readings {
		count += reading.Unread()
	}
	return count
}

func (g *Gradual[T]) bytes() (done, total int64) {
	for _, reading := range g.readings {
		itsDone, itsTotal := reading.Bytes()
		done, total = done+itsDone, total+itsTotal
	}
	return done, total
}

// Read compares copies until all is known, or for about limit if that is not 0. What it has read is kept even if ctx
// ends, and the next call then takes it into the answer. progress may be nil.
func (g *Gradual[T]) Read(ctx context.Context, limit time.Duration, progress game.Progress) error {
	if limit > 0 {
		// Among hundreds of mods a conclusion takes seconds, and most of the time should still go to reading.
		limit = max(limit, 4*g.concluding)
	}
	start := time.Now()
	for _, reading := range g.readings {
		for reading.Unread() > 0 && (limit == 0 || time.Since(start) < limit) {
			g.isStale = true
			if err := reading.Step(ctx); err != nil {
				return err
			}
			if progress != nil {
				progress(g.bytes())
			}
		}
	}
	return g.catchUp(ctx)
}

func (g *Gradual[T]) catchUp(ctx context.Context) (err error) {
	if g.isStale {
		start := time.Now()
		err = g.conclude(ctx, g.Unread())
		g.isStale, g.concluding = err != nil, time.Since(start)
	}
	return err
}

// UnreadNote says that an answer is not complete yet.
func UnreadNote(pairs int) string {
	return "Not yet compared: " + words.Count(pairs, "pair") + " of copies."
}

// ReadIfLittle brings the answer up to date. If little is left to read, it reads that first, which spares the user an
// answer that would be replaced in a moment.
func (g *Gradual[T]) ReadIfLittle(ctx context.Context) error {
	const pairs, bytes = 64, 8 << 20
	if done, total := g.bytes(); g.Unread() > pairs || total-done > bytes {
		return g.catchUp(ctx)
	}
	return g.Read(ctx, 0, nil)
}

// Finish reads all that is left. progress may be nil.
func (g *Gradual[T]) Finish(ctx context.Context, progress game.Progress) (answer T, err error) {
	if err := g.Read(ctx, 0, progress); err != nil {
		return answer, err
	}
	return *g.Answer, nil
}
