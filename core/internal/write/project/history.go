package project

import (
	"slices"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/write/translate"
)

// mostSteps is how many steps can be undone once a project has been saved.
const mostSteps = 500

// Step is one act of the user's, which is undone as a whole. Its parts are taken in the order of its fields.
type Step struct {
	// Label completes "Undo", as in "adding red.zip". It is empty for the first step if that cannot be undone.
	Label string `json:"label"`
	// Joins lets the next step become part of this one, if it says the same. So a burst of typing is one step.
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

// Change is one thing that happened to a project. Making the same changes again gives the same project.
type Change struct {
	Step *Step `json:"step,omitempty"`
	// Amends makes the step's textures, lines and options part of the last step.
	Amends bool   `json:"amends,omitempty"`
	Undo   bool   `json:"undo,omitempty"`
	Redo   bool   `json:"redo,omitempty"`
	Facts  *Facts `json:"facts,omitempty"`
}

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

// withdraw copies each layer that it changes, since the history shares them. One that is left empty goes.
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

// replay works out what some steps come to.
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

// step takes a new step, after which nothing can be redone.
func (p *Project) step(s Step) {
	joins := s.Joins != "" && p.done > 0 && p.done == len(p.steps) && p.steps[p.done-1].Joins == s.Joins
	p.change(Change{Step: &s, Amends: joins})
}

// Version counts the changes since the project was loaded. What was worked out from it holds until this rises.
func (p *Project) Version() int { return p.version }

func (p *Project) change(c Change) {
	p.version++
	p.apply(c)
	p.changes = append(p.changes, c)
}

func (p *Project) apply(c Change) {
	switch {
	case c.Facts != nil:
		p.Facts = *c.Facts
	case c.Undo && p.UndoLabel() != "":
		p.done--
		p.goBack(p.steps[p.done])
	case c.Redo && p.RedoLabel() != "":
		p.takeAgain(p.steps[p.done])
		p.done++
	case c.Step != nil && c.Amends && p.done > 0:
		p.take(c.Step)
		p.steps[p.done-1] = amended(p.steps[p.done-1], c.Step)
	case c.Step != nil:
		p.take(c.Step)
		p.steps = append(p.steps[:p.done], c.Step)
		p.done++
	}
}

func (s *Step) changesLines() bool { return s.ClearLines || len(s.Lines) > 0 }

// goBack works the contents out again without a step. A translation that the step left alone stays the same one, so
// that it need not be fitted to the game again.
func (p *Project) goBack(undone *Step) {
	if undone.changesLines() {
		p.contents = replay(p.steps[:p.done])
		return
	}
	c := contents{Work: new(translate.Work)}
	for _, s := range p.steps[:p.done] {
		withoutLines := *s
		withoutLines.Lines = nil
		c.take(&withoutLines)
	}
	c.Work = p.Work
	p.contents = c
}

// takeAgain gives a step that changes lines a new translation, by which whoever fitted the old one sees the change.
func (p *Project) takeAgain(s *Step) {
	if s.changesLines() {
		p.contents = replay(p.steps[:p.done])
	}
	p.take(s)
}

func amended(last, more *Step) *Step {
	joined := *last
	kept := last.Lines
	if n := len(kept); n > 0 && len(more.Lines) == 1 && kept[n-1].SameLine(more.Lines[0]) {
		kept = kept[:n-1]
	}
	joined.Lines = slices.Concat(kept, more.Lines)
	joined.Textures = slices.Concat(last.Textures, more.Textures)
	if more.Options != nil {
		joined.Options = more.Options
	}
	return &joined
}

// UndoLabel names the step that [Project.Undo] would take back, or is "".
func (p *Project) UndoLabel() string {
	if p.done == 0 {
		return ""
	}
	return p.steps[p.done-1].Label
}

// RedoLabel names the step that [Project.Redo] would take again, or is "".
func (p *Project) RedoLabel() string {
	if p.done == len(p.steps) {
		return ""
	}
	return p.steps[p.done].Label
}

// Undo takes back the last step, if there is one.
func (p *Project) Undo() {
	if p.UndoLabel() != "" {
		p.change(Change{Undo: true})
	}
}

// Redo takes the last step that was undone again, if there is one.
func (p *Project) Redo() {
	if p.RedoLabel() != "" {
		p.change(Change{Redo: true})
	}
}

// forgetOldSteps makes one step of all but the latest.
func (p *Project) forgetOldSteps() {
	old := p.done - mostSteps
	if old < 2 {
		return
	}
	c := replay(p.steps[:old])
	p.steps = append([]*Step{c.asOneStep()}, p.steps[old:]...)
	p.done -= old - 1
}

// Batches lists the files that the project needs, or would need after undoing or redoing.
func (p *Project) Batches() []string {
	var layers []*Layer
	for _, s := range p.steps {
		layers = append(layers, s.Layers...)
		for _, t := range s.Textures {
			layers = append(layers, &Layer{Batch: t.Batch})
		}
	}
	return batchesOf(layers)
}

// BatchesInUse lists the files that it needs as it now is.
func (p *Project) BatchesInUse() []string { return batchesOf(p.layers) }

func batchesOf(layers []*Layer) []string {
	batches := []string{}
	for _, layer := range layers {
		if layer.Batch != "" {
			batches = append(batches, layer.Batch)
		}
		batches = append(batches, layer.Textures...)
	}
	slices.Sort(batches)
	return slices.Compact(batches)
}
