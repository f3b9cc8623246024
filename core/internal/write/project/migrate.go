package project

// Before there were projects, the browser kept one draft as work-1 and one translation as translation-1.
// This file makes projects of them.

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/write/translate"
)

// FromTranslation reads a kept translation: what was last saved, which may be nothing, and the edits since.
// All games shared it, so it gives a project for First Light's lines and one for Hitman's, if it has any of each.
// The projects have no IDs or names yet.
func FromTranslation(data []byte, edits []*translate.Entry, options Options) ([]*Project, error) {
	kept := struct {
		Version int                `json:"version"`
		Entries []*translate.Entry `json:"entries"`
	}{Version: 1}
	if len(data) > 0 && json.Unmarshal(data, &kept) != nil || kept.Version != 1 ||
		slices.Contains(kept.Entries, nil) || slices.Contains(edits, nil) {
		return nil, fault.New(fault.ErrDamaged, "Import the last sheet that you saved.",
			"the translation that this browser kept is damaged")
	}
	var projects []*Project
	for _, title := range []game.Title{game.AnyHitman, game.FirstLight} {
		p := New(Facts{Game: title})
		p.Options = options
		p.Work.Restore(slices.DeleteFunc(slices.Concat(kept.Entries, edits), func(e *translate.Entry) bool {
			return game.TitleOfID(e.Key.ID) != title
		})...)
		if len(p.Work.Languages()) > 0 {
			projects = append(projects, p.withoutHistory())
		}
	}
	return projects, nil
}

// withoutHistory makes the contents a first step, and returns the project.
func (p *Project) withoutHistory() *Project {
	p.steps, p.done, p.changes = []*Step{p.asOneStep()}, 1, nil
	return p
}

// DraftStep is a step of a kept draft. Kind is folder, await, pick, replace, references, remove, delete or undelete.
type DraftStep struct {
	Kind  string      `json:"kind"`
	Picks []DraftPick `json:"picks,omitempty"`
	// ID is an RRID.
	ID string `json:"id,omitempty"`
	// Text is the references, one a line, or the name of a folder that was too large to keep.
	Text string `json:"text,omitempty"`
}

// DraftPick is a copy that was taken from the game.
type DraftPick struct {
	game.Choice
	Stamp string `json:"stamp"`
}

// Draft makes a project of a kept draft, one step at a time.
type Draft struct {
	*Project
	// Problems has what could not be carried over.
	Problems []*fault.Error
	// removed has what was taken out after each folder was added, by its name in lower case.
	removed map[string][]func(edit.Edit) bool
}

// Take carries one step over. given and files are the same files: a folder's, or the one that replaced a resource.
// It fails only if ctx ends.
func (d *Draft) Take(ctx context.Context, step DraftStep, given Given, files []filetree.File) error {
	id, _ := rrid.Parse(step.ID)
	target, isHeld := d.heldTarget(id)
	var layer *Layer
	var err error
	switch step.Kind {
	case "folder":
		return d.takeFolders(ctx, given)
	case "await":
		layer = &Layer{ID: awaited + step.Text, Layer: edit.Layer{Name: step.Text}}
		layer.Warnings = []string{step.Text + " is left out: the browser could not keep it. Add it again."}
		d.putInPlace(layer)
		return nil
	case "pick":
		layer = pickedLayer(step.Picks)
	case "replace":
		if isHeld && len(files) == 1 {
			layer, err = replacingLayer(target, given.Batch, files[0])
		}
	case "references":
		if isHeld {
			layer, err = d.referencesLayer(ctx, target, step.Text)
		}
	case "delete":
		d.remove(func(e edit.Edit) bool { return e.ID == id })
		layer = ownLayer(edit.Whole(edit.Target{ID: id}, edit.Delete))
	case "undelete", "remove":
		d.remove(func(e edit.Edit) bool {
			return e.ID == id && (e.Operation == edit.Delete) == (step.Kind == "undelete")
		})
	}
	if err != nil {
		d.Problems = append(d.Problems, fault.In(step.ID, err))
	} else if layer != nil {
		d.layers = append(d.layers, layer)
	}
	return ctx.Err()
}

// remove takes edits out, and keeps them out of any folder that is added again in the place of an earlier one.
func (d *Draft) remove(unwanted func(edit.Edit) bool) {
	if d.removed == nil {
		d.removed = map[string][]func(edit.Edit) bool{}
	}
	for _, layer := range d.Inputs() {
		if name := strings.ToLower(layer.Name); !layer.Loose {
			d.removed[name] = append(d.removed[name], unwanted)
		}
	}
	d.withdraw(unwanted)
}

// dropEditsOfNothing removes the edits of a resource that was lost when its folder was added again. A draft ignored
// those, but a project would apply them to the game's copy.
func (d *Draft) dropEditsOfNothing() {
	held := map[rrid.ID]bool{}
	for _, layer := range d.layers {
		if isAwaited(layer) {
			return
		}
		for _, e := range layer.Edits {
			held[e.ID] = held[e.ID] || e.Source != nil && (layer.ID != "" || e.Source.Kind == edit.Copy)
		}
	}
	d.withdraw(func(e edit.Edit) bool { return !held[e.ID] && e.Operation != edit.Delete })
}

// Done returns the project.
func (d *Draft) Done(form stage.Form) *Project {
	d.dropEditsOfNothing()
	d.Options.Form = form
	d.BelongTo(d.GameOfContents())
	return d.withoutHistory()
}

// awaited begins the ID of a layer that stands for a folder which the browser could not keep.
const awaited = "await/"

// isAwaited is true of such a layer, which may hold any resource once its folder has been added again.
func isAwaited(layer *Layer) bool { return strings.HasPrefix(layer.ID, awaited) }

// heldTarget finds the resource that a step means, since a draft held only one of each ID.
func (d *Draft) heldTarget(id rrid.ID) (target edit.Target, isHeld bool) {
	target.ID = id
	for _, layer := range d.layers {
		isHeld = isHeld || isAwaited(layer)
		for _, e := range layer.Edits {
			if e.ID == id && e.Operation == edit.Replace {
				target, isHeld = e.Target, true
			}
		}
	}
	return target, isHeld
}

func (d *Draft) takeFolders(ctx context.Context, given Given) error {
	r, err := d.read(ctx, nil, given, false)
	d.Problems = append(d.Problems, r.Problems...)
	for _, layer := range r.layers {
		// A draft built every file of a folder, and took no packages from it.
		layer.KeepUnchanged = true
		isPacked := func(e edit.Edit) bool { return e.Source != nil && e.Source.Kind == edit.Packed }
		if !slices.ContainsFunc(layer.Edits, isPacked) {
			d.putInPlace(layer)
		}
	}
	return err
}

// putInPlace lets a folder replace the one of its name entirely, as it did in a draft.
func (d *Draft) putInPlace(layer *Layer) {
	for _, unwanted := range d.removed[strings.ToLower(layer.Name)] {
		layer.Edits = slices.DeleteFunc(layer.Edits, unwanted)
	}
	at := slices.IndexFunc(d.layers, func(old *Layer) bool {
		return old.ID != "" && !old.Loose && strings.EqualFold(old.Name, layer.Name)
	})
	if at < 0 {
		d.layers = append(d.layers, layer)
	} else {
		d.layers[at] = layer
	}
}

func pickedLayer(picks []DraftPick) *Layer {
	layer := ownLayer()
	for _, pick := range picks {
		id, _ := rrid.Parse(pick.Name)
		layer.Edits = append(layer.Edits, edit.Replacing(edit.Target{ID: id, Partition: pick.Partition},
			edit.Source{Kind: edit.Copy, Package: pick.Source, Stamp: pick.Stamp}))
	}
	return layer
}

// referencesLayer has no game to ask, so it hashes paths as the resource's game does on a PC.
func (d *Draft) referencesLayer(ctx context.Context, target edit.Target, text string) (*Layer, error) {
	schemes := rrid.Schemes()
	scheme := schemes[max(0, slices.IndexFunc(schemes, func(s rrid.Scheme) bool { return s.Top() == target.ID.Top() }))]
	form := rpkg.FlagsFirst
	current := stage.New(nil, d.Store, d.Layers(), nil)
	if r := current.Find(target); r != nil && current.Describe(ctx, r) == nil {
		form = r.Contents.References.Form()
	}
	e, err := referencesEdit(target, text, &scheme, form)
	return ownLayer(e), err
}
