package project

// This file has the user's actions that read no files.

import (
	"context"
	"math"
	"path"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/words"
)

func ownLayer(edits ...edit.Edit) *Layer {
	return &Layer{Layer: edit.Layer{Edits: edits, KeepUnchanged: true}}
}

// Edit makes some edits as one step. The label completes "Undo".
func (p *Project) Edit(label string, edits ...edit.Edit) {
	p.step(Step{Label: label, Layers: []*Layer{ownLayer(edits...)}})
}

// Pick adds copies of the game's as they are stored, each to its own partition. A resource that the project changes
// there already stays as it is, and is counted in the result. current is the project's stage.
func (p *Project) Pick(g *game.Game, current *stage.Stage, copies []mount.Copy) (alreadyThere int) {
	var edits []edit.Edit
	sources := map[*mount.Package]*edit.Source{}
	for _, c := range copies {
		from, i := g.Glacier.Locate(c)
		e := edit.Whole(edit.Target{ID: from.ID(i), Partition: from.Name.Partition}, edit.Replace)
		if from.Partition != nil {
			e.Partition = from.Partition.ID
		}
		if r := current.Find(e.Target); g.IsStaged(from) || r != nil && slices.ContainsFunc(r.Edits, isWhole) {
			alreadyThere++
			continue
		}
		if sources[from] == nil {
			sources[from] = new(stage.CopyOf(g, from))
		}
		e.Source = sources[from]
		edits = append(edits, e)
	}
	if edits != nil {
		p.Edit("adding "+nameOrCount(edits), edits...)
	}
	return alreadyThere
}

func isWhole(made stage.Made) bool { return made.Place == "" }

func nameOrCount(edits []edit.Edit) string {
	if len(edits) == 1 {
		return edits[0].ID.String()
	}
	return words.Count(len(edits), "resource")
}

// Strongest keeps one of each resource's copies in each partition: the one that wins, or else the last that loads.
// With a point of view, it keeps only the one that is strongest from there.
func Strongest(g *mount.Game, copies []mount.Copy, from *mount.Partition) []mount.Copy {
	strength := func(c mount.Copy) int {
		return slices.Index([]mount.State{mount.Deleted, mount.Overridden, mount.Wins}, g.State(c, from))
	}
	var kept []mount.Copy
	places := map[edit.Target]int{}
	for _, c := range copies {
		target := edit.Target{ID: g.ID(c)}
		if p, _ := g.Locate(c); from == nil {
			target.Partition = p.Name.Partition
		}
		switch at, met := places[target]; {
		case !met:
			places[target] = len(kept)
			kept = append(kept, c)
		case strength(c) >= strength(kept[at]):
			kept[at] = c
		}
	}
	return kept
}

// ReplaceBytes gives a resource the bytes of a file in a batch. Its type and references stay.
func (p *Project) ReplaceBytes(target edit.Target, batch string, file filetree.File) error {
	layer, err := replacingLayer(target, batch, file)
	if err == nil {
		p.step(Step{Label: "replacing " + target.ID.String() + " by " + path.Base(file.Path), Layers: []*Layer{layer}})
	}
	return err
}

func replacingLayer(target edit.Target, batch string, file filetree.File) (*Layer, error) {
	if file.Size > math.MaxUint32 {
		return nil, fault.In(file.Path,
			fault.New(fault.ErrUnsupported, "Choose a smaller file.", "a resource must be under 4 GiB"))
	}
	layer := ownLayer(edit.Replacing(target,
		edit.Source{Kind: edit.File, Batch: batch, Path: file.Path, Size: uint32(file.Size)}))
	layer.Batch = batch
	return layer, nil
}

// SetReferences gives a resource the references in a text, as [FormatReferences] writes them.
// current is the project's stage.
func (p *Project) SetReferences(ctx context.Context, current *stage.Stage, target edit.Target, text string) error {
	held := current.WithID(target.ID)
	if len(held) == 0 {
		return fault.New(fault.ErrUsage, "Add it again.", "the project no longer has %s", target.ID)
	}
	if err := current.Describe(ctx, held[0]); err != nil {
		return err
	}
	e, err := referencesEdit(target, text, SchemeOf(current.Base), held[0].Contents.References.Form())
	if err == nil {
		p.Edit("changing the references of "+target.ID.String(), e)
	}
	return err
}

// Delete makes the game lose a resource. It takes the place of the edits that the project has made to it.
func (p *Project) Delete(target edit.Target) {
	p.Edit("deleting "+target.ID.String(), edit.Whole(target, edit.Delete))
}

// Withdraw takes every edit of exactly this target out of the project. What was made from one picture goes together,
// and so do a streamed sound and its start in each event.
func (p *Project) Withdraw(target edit.Target) {
	isIt := func(e edit.Edit) bool { return e.Target == target }
	if slices.ContainsFunc(p.layers, func(layer *Layer) bool { return slices.ContainsFunc(layer.Edits, isIt) }) {
		p.step(Step{
			Label: "removing " + target.ID.String(), Withdraw: p.withOtherParts(target), Restore: p.streamsOf(target),
		})
	}
}

// RemoveInput takes out all that an input brought.
func (p *Project) RemoveInput(id string) {
	if at := p.indexOf(id); at >= 0 {
		step := Step{Label: "removing " + p.layers[at].Name, Remove: []string{id}}
		if p.layers[at].Mod != nil {
			step.Options = new(p.Options.without(p.layers[at]))
		}
		p.step(step)
	}
}

// MoveInput makes an input change places with the one before it, or with the one after it.
func (p *Project) MoveInput(id string, later bool) {
	inputs := p.Inputs()
	at := slices.IndexFunc(inputs, func(layer *Layer) bool { return layer.ID == id })
	other := at - 1
	if later {
		other = at + 1
	}
	if at >= 0 && other >= 0 && other < len(inputs) {
		p.step(Step{Label: "moving " + inputs[at].Name, Swap: []string{id, inputs[other].ID}})
	}
}

// SetOptions changes how it is built. Changes that follow each other are one step.
func (p *Project) SetOptions(options Options) {
	if options != p.Options {
		p.step(Step{Label: "changing the options", Joins: "options", Options: &options})
	}
}

// Clear empties the project.
func (p *Project) Clear() {
	p.step(Step{Label: "clearing the project", ClearEdits: true, ClearLines: true, Options: &Options{}})
}

// ClearLines empties its translation.
func (p *Project) ClearLines() { p.step(Step{Label: "clearing the translation", ClearLines: true}) }

// Translate makes one step of what change does to [Project.Work]. See [Step] for label and joins.
func (p *Project) Translate(label, joins string, change func()) {
	if lines := p.Work.Record(change); lines != nil {
		p.step(Step{Label: label, Joins: joins, Lines: lines})
	}
}

// Annotate is [Project.Translate] for a change that is no act of the user's. It becomes part of the last step.
func (p *Project) Annotate(change func()) {
	if lines := p.Work.Record(change); lines != nil {
		p.change(Change{Step: &Step{Lines: lines}, Amends: true})
	}
}

// refuseOtherGame returns an error for a resource that cannot be one of the project's game.
func (p *Project) refuseOtherGame(id rrid.ID) error {
	title := game.TitleOfID(id)
	isKnown := slices.Contains(game.Title("").Alike(), p.Game)
	if !isKnown || slices.Contains(title.Alike(), p.Game) {
		return nil
	}
	return fault.New(fault.ErrUsage, "Open its game, or start a new project.",
		"it is for %s, and the project is for %s", title, p.Game)
}
