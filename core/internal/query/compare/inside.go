package compare

import (
	"context"
	"iter"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/contents"
)

// Copies gives the older side's copy and the newer's, of a Glacier resource that has changed.
func Copies(d Difference) (older, newer mount.Copy, changed bool) {
	return d.older, d.newer, d.Change == Changed
}

// LookInside yields the details of a comparison, each with what changed inside the resource. It reads one resource
// at a time and keeps nothing, because the changes to a whole game's text take more memory than the text itself.
// A resource that cannot be read is added to d.Unreadable. The sequence ends early if ctx is cancelled.
func LookInside(ctx context.Context, d *Diff, older, newer *game.Game, progress game.Progress) iter.Seq[Difference] {
	return func(yield func(Difference) bool) {
		for i, difference := range d.Details {
			if difference.Change == Changed {
				before := contents.InGame(older, difference.older, nil)
				changes, err := contents.Changes(ctx, before, contents.InGame(newer, difference.newer, nil))
				if ctx.Err() != nil {
					return
				}
				if err != nil {
					d.Unreadable = append(d.Unreadable, fault.In(difference.Name, err))
				}
				difference.Inside = append([]codec.Change{}, changes...)
			}
			if progress != nil {
				progress(int64(i+1), int64(len(d.Details)))
			}
			if !yield(difference) {
				return
			}
		}
	}
}
