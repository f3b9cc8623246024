package gametext

import (
	"cmp"
	"context"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// AllRecordings lists the sounds that are heard with each of [Text.Strings] in a language. It reads the dialogue again,
// since few users need them. progress may be nil.
func (t *Text) AllRecordings(ctx context.Context, language string, progress game.Progress) ([][]rrid.ID, error) {
	var dialogue []*Resource
	var stored []resourcedata.Resource
	for i := range t.Resources {
		if r := &t.Resources[i]; r.Type == "DLGE" {
			dialogue = append(dialogue, r)
			stored = append(stored, resourcedata.Resource{Package: r.Package, Index: r.entry.Index})
		}
	}
	all := make([][]rrid.ID, len(t.Strings))
	var table text.Table
	var failure error
	err := resourcedata.Each(ctx, stored, progress, func(i int, data []byte, err error) {
		r := dialogue[i]
		if err == nil {
			err = table.Read(r.Type, data, r.FirstLight())
		}
		if err != nil {
			// It has been read before, so its package has changed or gone.
			failure = fault.In(r.Package.File, err)
			return
		}
		ids := codec.Resource{References: r.Package.Entry(r.entry.Index).References}.ReferenceIDs()
		for n, key := range r.keys {
			for _, index := range table.Recordings(key.number, language) {
				if index >= 0 && index < len(ids) {
					all[r.first+n] = append(all[r.first+n], ids[index])
				}
			}
		}
	})
	return all, cmp.Or(err, failure)
}
