package compare

import (
	"context"
	"time"

	"github.com/packice/packice/core/internal/game"
)

// reading is the pairs of copies that only their bytes can tell apart.
type reading interface {
	Unread() int
	Bytes() (done, total int64)
	Step(ctx context.Context) error
}

// Gradual is an answer that has at once what the tables tell, and the rest as it is read.
type Gradual[T any] struct {
	Answer *T

	reading reading
	// conclude works out all that follows from the verdicts so far.
	conclude func()
}

// Unread counts the pairs of copies that have yet to be compared.
func (l *Gradual[T]) Unread() int { return l.reading.Unread() }

// Read compares copies until all is known, or for about a time if that is not 0. What it has read is kept even if ctx
// ends. progress may be nil.
func (l *Gradual[T]) Read(ctx context.Context, limit time.Duration, progress game.Progress) error {
	if l.Unread() == 0 {
		return nil
	}
	defer l.conclude()
	for start := time.Now(); l.Unread() > 0 && (limit == 0 || time.Since(start) < limit); {
		if err := l.reading.Step(ctx); err != nil {
			return err
		}
		if progress != nil {
			progress(l.reading.Bytes())
		}
	}
	return nil
}

// ReadIfLittle spares the user a first answer that would be replaced in a moment.
func (l *Gradual[T]) ReadIfLittle(ctx context.Context) error {
	const pairs, bytes = 64, 8 << 20
	if done, total := l.reading.Bytes(); l.Unread() > pairs || total-done > bytes {
		return nil
	}
	return l.Read(ctx, 0, nil)
}

func (l *Gradual[T]) finish(ctx context.Context, progress game.Progress) (answer T, err error) {
	if err := l.Read(ctx, 0, progress); err != nil {
		return answer, err
	}
	return *l.Answer, nil
}
