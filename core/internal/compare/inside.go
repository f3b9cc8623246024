package compare

import (
	"context"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/resource"
	"github.com/packice/packice/core/internal/resource/codec"
)

// Copies gives the older side's copy and the newer's, of a Glacier resource that has changed.
func Copies(d Difference) (older, newer mount.Copy, changed bool) {
	return d.older, d.newer, d.Change == Changed
}

// LookInside says of each resource that has changed what changed in it.
func LookInside(ctx context.Context, d *Diff, older, newer *game.Game, progress game.Progress) error {
	if err := older.NeedUnconcealed(); err != nil {
		return err
	}
	for i, difference := range d.Details {
		if difference.Change != Changed {
			continue
		}
		changes, err := resource.Changes(ctx, resource.InGame(older, difference.older, nil), resource.InGame(newer, difference.newer, nil))
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			d.Unreadable = append(d.Unreadable, fault.In(difference.Name, err))
		}
		d.Details[i].Inside = append([]codec.Change{}, changes...)
		if progress != nil {
			progress(int64(i+1), int64(len(d.Details)))
		}
	}
	return nil
}
