package project

import (
	"slices"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/write/translate"
)

// This file defines a step, and what applying one does to a project's contents.

// Step is one act of the user's, which is undone as a whole. Its parts are taken in the order of its fields.
type Step struct {
	// Label completes "Undo", as in "adding red.zip". It is empty for the first step if that cannot be undone.
	Label string `json:"label"`
	// If Joins is not empty, the next step with the same Joins is merged into this one. That makes a burst of typing
	// one step.
	Joins string `json:"joins,omitempty"`

	ClearEdits bool `json:"clearEdits,omitempty"`
	ClearLines bool `json:"clearLines,omitempty"`
	// Restore takes out every edit that replaces these sounds, in any partition.
	Restore []edit.SoundKey `json:"restore,omitempty"`
	// Unset takes out every edit at these places inside resources, in any partition.
	Unset  []Spot   `json:"unset,omitempty"`
	Layers []*Layer `json:"layers,omitempty"`
	// After puts a new layer just after an older one, by their IDs. Any other goes last.
	After map[string]string `json:"after,omitempty"`
	// Remove has the IDs of inputs to take out, and Swap those of two that change places.
	Remove []string `json:"remove,omitempty"`
	Swap   []string `json:"swap,omitempty"`
	// Withdraw takes out every edit of exactly these targets.
	Withdraw []edit.Target      `json:"withdraw,omitempty"`
	Textures []Texture          `json:"textures,omitempty"`
	Revision *Revision          `json:"revision,omitempty"`
	Lines    []*translate.Entry `json:"lines,omitempty"`
	Options  *Options           `json:"options,omitempty"`
}

// Spot is a place inside a resource.
type Spot struct {
	ID    rrid.ID `json:"id"`
	Place string  `json:"place"`
}

// take applies a step.
func (c *contents) take(s *Step) {
	if s.ClearEdits {
		c.layers = nil
	}
	if s.ClearLines {
		c.Work = new(translate.Work)
	}
	if s.Restore != nil {
		c.withdraw(func(e edit.Edit) bool { return slices.Contains(s.Restore, e.Sound()) })
	}
	if s.Unset != nil {
		c.withdraw(func(e edit.Edit) bool { return slices.Contains(s.Unset, Spot{e.ID, e.Place}) })
	}
	for _, layer := range s.Layers {
		at := len(c.layers)
		if before := c.indexOf(s.After[layer.ID]); before >= 0 {
			at = before + 1
		}
		c.layers = slices.Insert(c.layers, at, layer)
	}
	if s.Remove != nil {
		c.layers = slices.DeleteFunc(c.layers, func(layer *Layer) bool { return slices.Contains(s.Remove, layer.ID) })
	}
	if len(s.Swap) == 2 {
		if a, b := c.indexOf(s.Swap[0]), c.indexOf(s.Swap[1]); a >= 0 && b >= 0 {
			c.layers[a], c.layers[b] = c.layers[b], c.layers[a]
		}
	}
	if s.Withdraw != nil {
		c.withdraw(func(e edit.Edit) bool { return slices.Contains(s.Withdraw, e.Target) })
	}
	for _, t := range s.Textures {
		c.takeTexture(t)
	}
	if s.Revision != nil {
		c.revise(s.Revision)
	}
	c.Work.Restore(s.Lines...)
	if s.Options != nil {
		c.Options = *s.Options
	}
}

// indexOf finds an input's layer, or returns -1.
func (c *contents) indexOf(id string) int {
	if id == "" {
		return -1
	}
	return slices.IndexFunc(c.layers, func(layer *Layer) bool { return layer.ID == id })
}

// withdraw removes the unwanted edits, and any layer that is left empty. It copies each layer that it changes, since
// the history shares them.
func (c *contents) withdraw(unwanted func(edit.Edit) bool) {
	var kept []*Layer
	for _, layer := range c.layers {
		if slices.ContainsFunc(layer.Edits, unwanted) {
			rest := *layer
			rest.Edits = slices.DeleteFunc(slices.Clone(layer.Edits), unwanted)
			if rest.isEmpty() {
				continue
			}
			layer = &rest
		}
		kept = append(kept, layer)
	}
	c.layers = kept
}

// replay applies steps to an empty project.
func replay(steps []*Step) contents {
	c := contents{Work: new(translate.Work)}
	for _, s := range steps {
		c.take(s)
	}
	return c
}

// asOneStep is a step that cannot be undone, and that gives the same contents.
func (c *contents) asOneStep() *Step {
	return &Step{Layers: slices.Clone(c.layers), Lines: c.Work.Entries(), Options: new(c.Options)}
}

// contents is the result of applying some steps in order.
type contents struct {
	layers []*Layer
	// Work is the translation. Change it only inside [Project.Translate]. Undoing replaces it with another.
	Work    *translate.Work
	Options Options
}
