package project

// This file decides what the files that are given to a project are, and puts them in their place among its layers.

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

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
	// replacesNamesakes is true if an input that is given again takes the place of the earlier one.
	replacesNamesakes bool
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
			r.Notes = append(r.Notes, p.nameApart(layer, &step)...)
		default:
			r.Notes = append(r.Notes, p.placeBesideNamesakes(layer, r.covered[layer], &step)...)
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

func (p *Project) read(ctx context.Context, g *game.Game, given Given, replacesNamesakes bool) (*reader, error) {
	r := &reader{
		Given: given, project: p, game: g, covered: map[*Layer][]edit.Target{}, isConverted: map[string]bool{},
		replacesNamesakes: replacesNamesakes,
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

// nameApart numbers a package mod whose name is taken. It does not take the other's place, since mods that have nothing
// to do with each other often have one name, and may change the same resources.
// The exception is the same file given again because the browser could not keep it.
func (p *Project) nameApart(layer *Layer, step *Step) (notes []string) {
	name := layer.Name
	for _, old := range p.Inputs() {
		_, isAtHand := p.Store.Batch(old.Batch)
		if !isAtHand && old.Modified != nil && *old.Modified == *layer.Modified && strings.HasPrefix(old.Name, name) {
			layer.Name, step.After[layer.ID], step.Remove = old.Name, old.ID, append(step.Remove, old.ID)
			return nil
		}
	}
	isTaken := func(other *Layer) bool { return strings.EqualFold(other.Name, layer.Name) }
	for number := 2; slices.ContainsFunc(p.layers, isTaken); number++ {
		layer.Name = fmt.Sprintf("%s (%d)", name, number)
	}
	if layer.Name == name {
		return nil
	}
	return []string{fmt.Sprintf("The project has a %s already, so this one is listed as %s. "+
		"If it is a newer version of that mod, take the older one out.", name, layer.Name)}
}

// placeBesideNamesakes deals with resources that are given again. They take the place of the earlier input of their
// name if they have all that it had. Otherwise both stay, since two extractions from one package have one name and
// different resources.
func (p *Project) placeBesideNamesakes(layer *Layer, covered []edit.Target, step *Step) (notes []string) {
	var targets map[edit.Target]bool
	for _, old := range p.Inputs() {
		if !strings.EqualFold(old.Name, layer.Name) || old.Modified != nil || old.Mod != nil {
			continue
		}
		if targets == nil {
			targets = map[edit.Target]bool{}
			for _, e := range layer.Edits {
				targets[e.Target] = true
			}
			for _, target := range covered {
				targets[target] = true
			}
		}
		if !layer.Loose {
			step.After[layer.ID] = old.ID
		}
		others := slices.DeleteFunc(old.givenTargets(), func(target edit.Target) bool { return targets[target] })
		switch {
		case len(others) > 0:
			notes = append(notes, fmt.Sprintf(
				"The %s that was added before stays too, as it has %s that this one lacks.",
				old.Name, words.Count(len(others), "resource")))
		case layer.Loose:
			step.Remove = append(step.Remove, old.ID)
		default:
			step.Remove = append(step.Remove, old.ID)
			notes = append(notes, layer.Name+" takes the place of the "+old.Name+" that was added before. "+
				"Your edits here still apply.")
		}
	}
	return notes
}

// givenTargets lists the resources that an input's files were for. A TEXD that was made from a picture is not one.
func (l *Layer) givenTargets() (all []edit.Target) {
	for _, e := range l.Edits {
		if e.Source == nil || e.Source.Picture != "" || !slices.Contains(l.Textures, e.Source.Batch) {
			all = append(all, e.Target)
		}
	}
	for _, waiting := range l.Pictures {
		all = append(all, waiting.Target)
	}
	return slices.Compact(all)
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

// readInput takes the resources in a folder at the user's word, even if it has packages in it too.
func (r *reader) readInput(ctx context.Context, input intake.Input) error {
	if extracted.RefuseFrameworkMod(input.Files) != nil {
		return r.readModsIn(ctx, input)
	}
	count := func() int { return len(r.layers) + len(r.Problems) + len(r.Sheets) }
	before, layers := count(), len(r.layers)
	foreign, err := r.readResources(ctx, input)
	if err != nil {
		return err
	}
	if input.Name == "" {
		input.Files = intake.Subset(input.Files, foreign...)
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
		r.passOverArchives(input, foreign, layers)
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
		foreign, err := r.readResources(ctx, other.Input)
		r.passOverArchives(other.Input, foreign, layers)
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
