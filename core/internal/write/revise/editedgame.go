package revise

// This file reads single resources as some layers of edits leave them, without building any patch.

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/query/contents"
)

// editedGame is a game with some layers applied, as one partition sees it.
type editedGame struct {
	base      *game.Game
	store     *edit.Store
	layers    []*edit.Layer
	partition string

	// stages has the stage that has worked out each resource so far. An entity's two halves share one.
	stages map[rrid.ID]*stage.Stage
	// spelled has the names in the edits. A resource keeps only their CRCs.
	spelled labels.Labels
}

var errAbsent = codec.Refuse("Take its deletion out in the Build tab, or choose a copy that loads.",
	"the game with the project applied does not have it")

func (v *editedGame) read(ctx context.Context, id rrid.ID) (codec.Resource, error) {
	s, err := v.stageOf(ctx, id)
	if err != nil {
		return codec.Resource{}, err
	}
	g := v.base.Glacier
	from := g.Partition(v.partition)
	winner, found := g.Winner(id, from)
	own := v.partition
	var r codec.Resource
	if found {
		holder, _ := g.Locate(winner)
		r, own = contents.InGame(v.base, winner, from).Resource, holder.Partition.ID
	}
	edited := cmp.Or(s.Find(edit.Target{ID: id, Partition: v.partition}), s.Find(edit.Target{ID: id, Partition: own}),
		s.Find(edit.Target{ID: id}))
	switch {
	case edited != nil && edited.Held && !edited.Deleted:
		loose, _ := contents.Loose([]unpacked.Resource{edited.Contents}, edited.Contents.ID, nil, v.base.Names)
		if found {
			loose.Label = r.Label
		}
		r = loose.Resource
	case !found || edited != nil && edited.Deleted:
		return r, errAbsent
	}
	listed := r.Label
	r.Label = func(key uint32) string { return cmp.Or(listed(key), v.spelled[key]) }
	r.Neighbour = func(other rrid.ID) (codec.Resource, bool) {
		neighbour, err := v.read(ctx, other)
		return neighbour, err == nil
	}
	return r, nil
}

// stageOf applies only the edits that a resource depends on.
func (v *editedGame) stageOf(ctx context.Context, id rrid.ID) (*stage.Stage, error) {
	if s := v.stages[id]; s != nil {
		return s, nil
	}
	if v.stages == nil {
		v.stages, v.spelled = map[rrid.ID]*stage.Stage{}, labels.Labels{}
	}
	related := map[rrid.ID]bool{id: true}
	for _, layer := range v.layers {
		for _, e := range layer.Edits {
			if e.With != 0 && (e.ID == id || e.With == id) {
				related[e.ID], related[e.With] = true, true
				maps.Copy(v.spelled, labels.OfWords(e.Value))
			}
		}
	}
	layers := make([]*edit.Layer, len(v.layers))
	for i, layer := range v.layers {
		layers[i] = new(*layer)
		layers[i].Edits = slices.DeleteFunc(slices.Clone(layer.Edits), func(e edit.Edit) bool { return !related[e.ID] })
	}
	s := stage.New(v.base, v.store, layers, nil)
	if err := s.Finish(ctx, nil); err != nil {
		return nil, err
	}
	for each := range related {
		v.stages[each] = s
	}
	return s, nil
}
