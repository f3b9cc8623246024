package project

import (
	"slices"

	"github.com/packice/packice/core/internal/write/translate"
)

// mostSteps is how many steps can be undone once a project has been saved.
const mostSteps = 500

// Change is one entry of the log that the page stores between saves. Applying the same changes again gives the same
// project.
type Change struct {
	Step *Step `json:"step,omitempty"`
	// Amends makes the step's textures, lines and options part of the last step.
	Amends bool   `json:"amends,omitempty"`
	Undo   bool   `json:"undo,omitempty"`
	Redo   bool   `json:"redo,omitempty"`
	Facts  *Facts `json:"facts,omitempty"`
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
		p.replayWithout(p.steps[p.done])
	case c.Redo && p.RedoLabel() != "":
		p.redoStep(p.steps[p.done])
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

// replayWithout undoes a step by replaying those before it, since steps have no inverses. If the step left the
// translation alone, the same Work is kept, so that it need not be fitted to the game again.
func (p *Project) replayWithout(undone *Step) {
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

// redoStep applies an undone step again. If it changes lines, it does so in a new Work, since that is how a
// [translate.Fit]'s owner notices the change.
func (p *Project) redoStep(s *Step) {
	if s.changesLines() {
		p.contents = replay(p.steps[:p.done])
	}
	p.take(s)
}

// amended returns a copy of the last step with more added to it. A line that is typed again replaces its earlier
// version.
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

// forgetOldSteps merges all but the last mostSteps steps into one that cannot be undone.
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
