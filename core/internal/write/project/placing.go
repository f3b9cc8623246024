package project

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/words"
)

// This file decides where a new input goes among a project's layers, and which earlier input it replaces.

// numberIfNameTaken adds a number to a package mod's name if another input has that name. It does not replace the
// other, since unrelated mods often share a name. The exception is the same file given again because the browser could
// not keep it.
func (p *Project) numberIfNameTaken(layer *Layer, step *Step) (notes []string) {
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

// replaceEarlierInput makes a folder that is given again replace the earlier input of its name, if it has all the
// resources that that had. Otherwise both stay, since two extractions from one package have one name and different
// resources.
func (p *Project) replaceEarlierInput(layer *Layer, covered []edit.Target, step *Step) (notes []string) {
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
			notes = append(notes, replacementNote(layer, old))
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

// placeMod makes a step fill the form's empty fields from a mod's manifest. A mod that is given again takes its own
// place.
func (p *Project) placeMod(layer *Layer, step *Step) (notes []string) {
	options := p.Options
	for _, old := range p.layers {
		if old.Mod != nil {
			step.After[layer.ID], step.Remove = old.ID, append(step.Remove, old.ID)
			notes = append(notes, replacementNote(layer, old))
			options = options.without(old)
		}
	}
	layer.FormBefore = new(options)
	var kept []string
	for i, theirs := range formOf(layer.Mod).modFields() {
		if field := options.modFields()[i]; strings.TrimSpace(*field) == "" {
			*field = *theirs
		} else if *field != *theirs {
			kept = append(kept, modFieldNames[i])
		}
	}
	if kept != nil {
		notes = append(notes, "The form keeps the "+words.List(kept)+" that you typed. "+
			"Empty a field to use what "+layer.Name+" has there.")
	}
	options.AsMod = true
	step.Options = &options
	return notes
}

var modFieldNames = [...]string{"name", "author", "description", "version"}

// modFields lists the fields of the form that a manifest fills in, in the order of modFieldNames.
func (o *Options) modFields() [len(modFieldNames)]*string {
	return [...]*string{&o.ModName, &o.ModAuthor, &o.ModDescription, &o.ModVersion}
}

func formOf(mod *build.Opened) *Options {
	name, about := mod.Form()
	return &Options{
		ModName: name, ModAuthor: about.Author, ModDescription: about.Description, ModVersion: about.Version,
	}
}

// without takes back what a mod's layer put into the form. What the user has typed since then stays.
func (o Options) without(layer *Layer) Options {
	before := cmp.Or(layer.FormBefore, &Options{AsMod: true})
	hasTyped := false
	for i, theirs := range formOf(layer.Mod).modFields() {
		field, earlier := o.modFields()[i], before.modFields()[i]
		if *field == *theirs {
			*field = *earlier
		}
		hasTyped = hasTyped || *field != *earlier
	}
	o.AsMod = o.AsMod && (before.AsMod || hasTyped)
	return o
}

func replacementNote(layer, old *Layer) string {
	return layer.Name + " takes the place of the " + old.Name + " that was added before. Your edits here still apply."
}
