package revise

// This file keeps the user's idle edits. An edit is idle while the game has its value anyway, because of another mod or
// an update. Comparing the draft with the game does not find it, but the user still wants it wherever it is needed.

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game/edit"
)

// withIdle puts the earlier edits that are idle in older before some new edits, unless one of those takes their place.
func (e *editor) withIdle(ctx context.Context, edits []edit.Edit, older codec.Resource) ([]edit.Edit, error) {
	isSet := map[string]bool{}
	for _, each := range edits {
		isSet[each.Place] = true
	}
	// The edits of an entity end with one that has no value, and only says that they are complete.
	var missing, ending []edit.Edit
	for _, each := range e.earlier {
		if each.Value == "" {
			ending = append(ending, each)
		} else if !isSet[each.Place] {
			missing = append(missing, each)
		}
	}
	if len(missing) > 1 {
		// Most have simply been reverted. One comparison rules those out more quickly than trying each.
		draft, err := e.unchanged()
		if err != nil {
			return nil, err
		}
		working, err := e.editsOf(draft, older)
		if err != nil {
			return nil, err
		}
		missing = slices.DeleteFunc(missing, func(each edit.Edit) bool { return slices.Contains(working, each) })
	}
	idle := slices.DeleteFunc(missing, func(each edit.Edit) bool {
		return !e.changesNothing(ctx, append([]edit.Edit{each}, ending...))
	})
	if len(idle) > 0 && edits == nil {
		edits = ending
	}
	return slices.Concat(idle, edits), ctx.Err()
}

// changesNothing reports whether some edits apply, and leave the resource and its other half as they are.
func (e *editor) changesNothing(ctx context.Context, edits []edit.Edit) bool {
	with := editedGame{
		base: e.others.base, store: e.others.store, partition: e.others.partition,
		layers: append(slices.Clip(e.others.layers), &edit.Layer{Edits: edits}),
	}
	for _, id := range []rrid.ID{edits[0].ID, cmp.Or(edits[0].With, edits[0].ID)} {
		before, beforeErr := e.others.read(ctx, id)
		after, afterErr := with.read(ctx, id)
		if beforeErr != nil || afterErr != nil || !areSame(before, after) {
			return false
		}
	}
	return len(with.stages[edits[0].ID].Failures()) == len(e.others.stages[edits[0].ID].Failures())
}

func areSame(a, b codec.Resource) bool {
	aData, aErr := a.Bytes()
	bData, bErr := b.Bytes()
	return aErr == nil && bErr == nil && bytes.Equal(aData, bData) &&
		slices.Equal(slices.Collect(a.References.All()), slices.Collect(b.References.All()))
}
