package project

// This file decides what the files that are given to a project are, and makes layers of them.

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/extracted"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/words"
)

// Given is some files that are in the project's store.
type Given struct {
	Batch string
	// Inputs are the batch's folders and loose files. Each one's At is its path in the batch.
	Inputs []intake.Input
	// Above is the path of the folder that the batch lies in, if that is known. It may be an extracted package's.
	Above    string
	Progress game.Progress
}

// Added is what became of some files.
type Added struct {
	// Layers counts the inputs that are now in the project.
	Layers int
	// Sheets are the paths of files in the batch, to import into the translation.
	Sheets []string
	// Pictures are those that differ from the game's own, and are still to be encoded.
	Pictures []GivenPicture
	// Problems has each file that was refused.
	Problems []*fault.Error
	Notes    []string
}

// reader makes layers of a batch.
type reader struct {
	Given
	Added
	project *Project
	// game may be nil.
	game   *game.Game
	layers []*Layer
	// covered has the resources that each layer's converted files are versions of, even the untouched ones.
	// A layer may have those and no edits.
	covered map[*Layer][]edit.Target
	// isConverted has the paths of the files that were read as converted ones. A .locr.json looks like a sheet too.
	isConverted map[string]bool
	// replacesSameName is true if an input that is given again takes the place of the earlier one.
	replacesSameName bool
}

// Add reads resources, packages and archives of them, and adds them as one step. A file that is refused does not stop
// the others. It fails only if ctx ends. g is the open game, or nil.
func (p *Project) Add(ctx context.Context, g *game.Game, given Given) (Added, error) {
	r, err := p.read(ctx, g, given, true)
	if err != nil || r.layers == nil {
		return r.Added, err
	}
	step := Step{Layers: r.withEdits(), After: map[string]string{}}
	var names []string
	for _, layer := range r.layers {
		switch {
		case layer.Mod != nil:
			r.Notes = append(r.Notes, p.placeMod(layer, &step)...)
		case layer.Modified != nil:
			r.Notes = append(r.Notes, p.numberIfNameTaken(layer, &step)...)
		default:
			r.Notes = append(r.Notes, p.replaceEarlierInput(layer, r.covered[layer], &step)...)
		}
		names = append(names, layer.Name)
	}
	step.Label = "adding " + words.List(names)
	if len(step.Layers)+len(step.Remove) > 0 {
		p.step(step)
	}
	r.Layers = len(step.Layers)
	return r.Added, nil
}

// AddLast is [Project.Add], except that the files always go last, whatever they are called.
func (p *Project) AddLast(ctx context.Context, g *game.Game, given Given) (Added, error) {
	r, err := p.read(ctx, g, given, false)
	if err == nil {
		p.step(Step{Label: "adding files", Layers: r.withEdits()})
	}
	return r.Added, err
}

func (r *reader) withEdits() []*Layer {
	return slices.DeleteFunc(slices.Clone(r.layers), (*Layer).isEmpty)
}

func (p *Project) read(ctx context.Context, g *game.Game, given Given, replacesSameName bool) (*reader, error) {
	r := &reader{
		Given: given, project: p, game: g, covered: map[*Layer][]edit.Target{}, isConverted: map[string]bool{},
		replacesSameName: replacesSameName,
	}
	for _, input := range given.Inputs {
		if input.Unpack != nil {
			// The store keeps what it unpacks, so that it is done only once.
			input.Unpack = func(ctx context.Context, name string) (fs.FS, error) {
				return p.Store.Archive(ctx, given.Batch, path.Join(input.At, name))
			}
		}
		r.refuse(input.Name, r.readInput(ctx, input))
	}
	// A layer without edits is not kept, so this is the only chance to speak of it.
	for _, layer := range r.layers {
		if !layer.isEmpty() {
			continue
		}
		if r.Problems == nil {
			r.Notes = append(r.Notes, "Nothing in "+layer.Name+" differs from the game.")
		}
		r.Notes = append(r.Notes, layer.Warnings...)
	}
	return r, ctx.Err()
}

func (r *reader) refuse(name string, err error) {
	if err != nil {
		r.Problems = append(r.Problems, fault.In(name, err))
	}
}

// addLayer keeps a layer, unless it is for another game.
func (r *reader) addLayer(layer *Layer) {
	if len(layer.Edits) > 0 {
		if err := r.project.refuseOtherGame(layer.Edits[0].ID); err != nil {
			r.refuse(layer.Name, err)
			return
		}
	}
	layer.ID = fmt.Sprint(r.Batch, "/", len(r.layers))
	layer.Batch = r.Batch
	for i := range layer.Pictures {
		layer.Pictures[i].Input = layer.ID
	}
	r.Pictures = append(r.Pictures, layer.Pictures...)
	r.layers = append(r.layers, layer)
}

// readInput reads the resources in an input, and then any packages, archives and sheets that it has too.
func (r *reader) readInput(ctx context.Context, input intake.Input) error {
	if extracted.RefuseFrameworkMod(input.Files) != nil {
		return r.readModsIn(ctx, input)
	}
	count := func() int { return len(r.layers) + len(r.Problems) + len(r.Sheets) }
	before, layers := count(), len(r.layers)
	unrecognised, err := r.readResources(ctx, input)
	if err != nil {
		return err
	}
	if input.Name == "" {
		input.Files = intake.Subset(input.Files, unrecognised...)
	}
	sorted, err := intake.Sort(ctx, intake.Glacier, input)
	if err != nil {
		return err
	}
	for _, part := range sorted.Parts {
		r.readPart(ctx, part)
	}
	for _, other := range sorted.Others {
		if err := r.readOther(ctx, input, other); err != nil {
			r.refuse(other.Input.Name, err)
		}
	}
	isInside := func(other intake.Other) bool { return other.Input.At != input.At }
	switch {
	case input.Name == "":
		r.Problems = append(r.Problems, sorted.Refused...)
		return nil
	case sorted.Parts == nil && !slices.ContainsFunc(sorted.Others, isInside):
		r.passOverArchives(input, unrecognised, layers)
	}
	if count() == before {
		return extracted.ErrNoResources
	}
	return nil
}

// passOverArchives names each archive that lies among resources. It may well be a backup of older edits, so it is
// never taken unasked. layers counts those that there were before the input was read.
func (r *reader) passOverArchives(input intake.Input, files []string, layers int) {
	for _, file := range slices.DeleteFunc(files, func(name string) bool { return !intake.IsArchiveName(name) }) {
		name := displayName(path.Join(input.At, file))
		if len(r.layers) == layers {
			r.refuse(name, fault.New(fault.ErrUsage, "Add it by itself.", "it is an archive inside %s", input.Name))
			continue
		}
		layer := r.layers[len(r.layers)-1]
		layer.Warnings = append(layer.Warnings,
			name+" is left out, because it is an archive among resources. To build it too, add it by itself.")
	}
}

func (r *reader) readOther(ctx context.Context, input intake.Input, other intake.Other) error {
	switch name := path.Join(other.Input.At, other.Path); {
	case other.Kind == intake.Resources && other.Input.At != input.At:
		layers := len(r.layers)
		unrecognised, err := r.readResources(ctx, other.Input)
		r.passOverArchives(other.Input, unrecognised, layers)
		return err
	case other.Kind == intake.Sheet && !r.isConverted[name] && !slices.Contains(r.Sheets, name):
		r.Sheets = append(r.Sheets, name)
	case other.Kind != intake.Sheet && other.Kind != intake.Resources && other.Beside == "":
		return fault.In(name, errNothingToBuild)
	}
	return nil
}

var errNothingToBuild = fault.New(fault.ErrUsage, "Give resources, packages, archives of them, or sheets.",
	"a build cannot be made from this kind of file")
