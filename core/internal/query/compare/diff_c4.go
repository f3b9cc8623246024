package compare

import (
	"context"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/similarity"
)

func (d *diffBuilder) compareC4(ctx context.Context, older, newer Side) ([]similarity.Reading, error) {
	d.OldSource = older.counterpart(newer)
	d.NewSource = newer.counterpart(older)
	before := onlySource(older.C4, d.OldSource)
	after := onlySource(newer.C4, d.NewSource)
	var pairs [][2]datadir.Copy
	for i, c := range after.Copies {
		if err := game.StoppedAt(ctx, i); err != nil {
			return nil, err
		}
		if old, had := game.C4Winner(before, c.Path()); c.Wins && had {
			pairs = append(pairs, [2]datadir.Copy{old, c})
		} else if c.Wins {
			d.Details = append(d.Details, Difference{Name: c.Path(), Type: c.Type, Change: Added})
		}
	}
	for i, c := range before.Copies {
		if err := game.StoppedAt(ctx, i); err != nil {
			return nil, err
		}
		if _, has := game.C4Winner(after, c.Path()); c.Wins && !has {
			d.Details = append(d.Details, Difference{Name: c.Path(), Type: c.Type, Change: Removed})
		}
	}
	copies := similarity.OfC4Copies(after, pairs, nil, func(i int, l similarity.Result) {
		if in, changed := d.aspectsOf(l); changed {
			d.Details = append(d.Details, Difference{
				Name: pairs[i][1].Path(), Type: pairs[i][1].Type, Change: Changed, In: in,
			})
		}
	})
	return []similarity.Reading{copies}, nil
}

// onlySource switches off every source but the named one. With no name it keeps them all.
func onlySource(dir *datadir.Dir, name string) *datadir.Dir {
	if name == "" {
		return dir
	}
	off := map[string]string{}
	for _, s := range dir.Sources {
		if s.Name != name {
			off[s.Name] = ""
		}
	}
	return dir.With(off)
}
