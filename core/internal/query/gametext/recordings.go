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
		for n, key := range r.keys {
			all[r.first+n] = r.referred(table.Recordings(key.number, language))
		}
	})
	return all, cmp.Or(err, failure)
}

// Recordings is [Text.AllRecordings] for one string.
func (t *Text) Recordings(s String, language string) ([]rrid.ID, error) {
	r := t.Resource(s)
	if r.Type != "DLGE" {
		return nil, nil
	}
	data, err := resourcedata.Resource{Package: r.Package, Index: r.entry.Index}.Head(codec.MaxSize)
	if err != nil {
		return nil, err
	}
	table, err := text.Read(r.Type, data, r.FirstLight())
	if err != nil {
		return nil, err
	}
	return r.referred(table.Recordings(r.keys[s.index].number, language)), nil
}

// referred gives the IDs behind some of its references. It leaves out an index that it lacks.
func (r *Resource) referred(indexes []int) (ids []rrid.ID) {
	references := codec.Resource{References: r.Package.References(r.entry.Index)}.ReferenceIDs()
	for _, index := range indexes {
		if index >= 0 && index < len(references) {
			ids = append(ids, references[index])
		}
	}
	return ids
}
