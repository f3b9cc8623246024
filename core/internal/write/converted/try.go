package converted

// This file makes a file's edits once, so that a value which does not fit is refused when the file is given.

import (
	"context"
	"errors"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
)

var errNeedsTypes = fault.New(typetable.ErrNeeded, typetable.WhereToGet,
	"it has values of enums or structs, and the type table is needed to convert them")

// Try applies a result's edits to the game, and returns an error if one cannot be made. A patch is applied on top of
// the earlier layers. Those of its operations that the framework would pass over are taken out with a warning.
func (r *Result) Try(ctx context.Context, g *game.Game, store *edit.Store, earlier []*edit.Layer) error {
	own, beneath := &edit.Layer{Edits: r.Edits}, &edit.Layer{}
	if r.IsPatch {
		beneath.Edits = editsOf(earlier, r.Edits[0].ID, r.Edits[0].With)
	}
	s := stage.New(g, store, []*edit.Layer{beneath, own}, nil)
	if err := s.Finish(ctx, nil); err != nil {
		return err
	}
	isSkipped := map[*edit.Edit]bool{}
	for _, failure := range s.Failures() {
		switch {
		case failure.By != own:
		case r.IsPatch && errors.Is(failure.Why, codec.ErrSkipped) && !errors.Is(failure.Why, codec.ErrMisfit):
			isSkipped[failure.Edit] = true
			r.warn("An operation of %s is left out, as the framework would skip it: %s.", r.Path, failure.Why.Cause)
		default:
			return withOwnFix(failure.Why)
		}
	}
	if slices.ContainsFunc(s.Resources, func(r *stage.Resource) bool { return r.StandIn != "" }) {
		return errNeedsTypes
	}
	r.Edits = nil
	for i := range own.Edits {
		if !isSkipped[&own.Edits[i]] {
			r.Edits = append(r.Edits, own.Edits[i])
		}
	}
	return nil
}

func editsOf(layers []*edit.Layer, ids ...rrid.ID) (edits []edit.Edit) {
	for _, layer := range layers {
		for _, e := range layer.Edits {
			if slices.Contains(ids, e.ID) {
				edits = append(edits, e)
			}
		}
	}
	return edits
}
