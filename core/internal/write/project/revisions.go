package project

// This file keeps what the user changes in the viewer. Each resource has one layer, which always holds the fewest edits
// that give the user's version, and any that are only idle in the open game. A value that is set back leaves no edit.

import (
	"slices"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game/edit"
)

// Revision replaces the edits from From up to To in a resource's layer, and moves that layer to the end. Storing only
// that range keeps a step small, however many edits the layer has.
type Revision struct {
	Target edit.Target `json:"target"`
	From   int         `json:"from"`
	To     int         `json:"to"`
	Edits  []edit.Edit `json:"edits,omitempty"`
}

// Revised finds the layer with the viewer's changes to a resource in a partition, or returns nil.
func (p *Project) Revised(id rrid.ID, partition string) *Layer {
	for _, layer := range p.layers {
		if t := layer.Revises; t != nil && t.ID == id && (t.Partition == "" || t.Partition == partition) {
			return layer
		}
	}
	return nil
}

// Revise sets the viewer's edits of a resource, as one step. If they are the same as before, there is no step.
func (p *Project) Revise(label string, target edit.Target, edits []edit.Edit) {
	var old []edit.Edit
	at := p.indexOfRevised(target)
	if at >= 0 {
		old = p.layers[at].Edits
	}
	// A later layer may have hidden an edit, and then the same edit counts again once it is moved to the end.
	isLast := at < 0 || !slices.ContainsFunc(p.layers[at+1:], func(later *Layer) bool {
		return slices.ContainsFunc(later.Edits, func(e edit.Edit) bool { return e.ID == target.ID })
	})
	if isLast && slices.Equal(old, edits) {
		return
	}
	// Leave out the edits that the old and the new list share at their start and at their end.
	from, to := 0, len(old)
	for from < to && len(edits) > 0 && old[from] == edits[0] {
		from, edits = from+1, edits[1:]
	}
	for from < to && len(edits) > 0 && old[to-1] == edits[len(edits)-1] {
		to, edits = to-1, edits[:len(edits)-1]
	}
	p.step(Step{Label: label, Revision: &Revision{target, from, to, slices.Clone(edits)}})
}

// SetBack restores the game's values at some places of one resource, as one step. edits has those values. It removes
// the edits that changed them, and applies the given ones only if a file has replaced the whole resource.
func (p *Project) SetBack(label string, edits []edit.Edit) {
	step := Step{Label: label}
	for _, e := range edits {
		step.Unset = append(step.Unset, Spot{e.ID, e.Place})
	}
	replaces := func(e edit.Edit) bool { return e.ID == edits[0].ID && e.Operation == edit.Replace }
	if slices.ContainsFunc(p.layers, func(layer *Layer) bool { return slices.ContainsFunc(layer.Edits, replaces) }) {
		step.Layers = []*Layer{ownLayer(edits...)}
	}
	p.step(step)
}

func (c *contents) indexOfRevised(target edit.Target) int {
	return slices.IndexFunc(c.layers,
		func(layer *Layer) bool { return layer.Revises != nil && *layer.Revises == target })
}

func (c *contents) revise(r *Revision) {
	var old []edit.Edit
	if at := c.indexOfRevised(r.Target); at >= 0 {
		old = c.layers[at].Edits
		c.layers = slices.Delete(c.layers, at, at+1)
	}
	// The stretch comes from storage, and may be damaged.
	to := min(max(r.To, 0), len(old))
	from := min(max(r.From, 0), to)
	if layer := ownLayer(slices.Concat(old[:from], r.Edits, old[to:])...); !layer.isEmpty() {
		layer.Revises = &r.Target
		c.layers = append(c.layers, layer)
	}
}
