// Package project is what a user is making for one game: edits, a translation, and how they are to be built.
//
// A project is a list of steps, and what it holds is what those steps come to. Steps are plain data, so the same list
// serves for undoing, for keeping the project in the browser, and for saving it to a file. A project holds no game,
// and outlasts one being opened again or updated.
package project

import (
	"context"
	"slices"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/format/receipt"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/internal/write/translate"
)

// Facts are what is known of a project apart from its contents. Undo does not change them.
type Facts struct {
	// ID is in the receipt of each build, and stays the same on another computer.
	ID   string     `json:"id"`
	Name string     `json:"name"`
	Game game.Title `json:"game"`
	// Built names the patches of its last build, which the user may have installed.
	Built []string `json:"built,omitempty"`
	// Written has the patches of its latest builds, by which they are known if their receipt was not copied in.
	Written []receipt.BuiltFile `json:"written,omitempty"`
	// ModID is that of the framework mod that it was last saved as.
	ModID string `json:"modID,omitempty"`
}

// Build is what the receipts of the project's builds say of it.
func (f Facts) Build() receipt.Build { return receipt.Build{Name: f.Name, Project: f.ID} }

// Options say how a project is built. The zero value leaves every choice to Packice.
type Options struct {
	Form stage.Form `json:"form"`
	// Replaces is the language whose text the translation replaces. It is the source's if it is empty.
	Replaces string `json:"replaces"`
	// AsMod builds a mod for Simple Mod Framework, named ModName or else after the project.
	AsMod   bool   `json:"asMod"`
	ModName string `json:"modName"`
	// These go into that mod's manifest.
	ModAuthor      string `json:"modAuthor,omitempty"`
	ModDescription string `json:"modDescription,omitempty"`
	ModVersion     string `json:"modVersion,omitempty"`
}

// Layer is the edits that one input brought, or one act of the user's. It is never changed once it is in a project.
type Layer struct {
	edit.Layer
	// ID is empty unless it is an input: a folder, an archive, a package or some loose files.
	ID string `json:"id,omitempty"`
	// Batch holds the files that its edits name, if they name any.
	Batch string `json:"batch,omitempty"`
	// Textures are the batches of the textures among its edits that were made from pictures.
	Textures []string `json:"textures,omitempty"`
	// Pictures came with it and have not been encoded: not yet, or because that failed or was cancelled.
	Pictures []GivenPicture `json:"pictures,omitempty"`
	// Unmatched lists the .wem files that came with it and match no sound.
	Unmatched []Unmatched `json:"unmatched,omitempty"`
	// Loose is true of loose files, whose name says too little to know them by when they are given again.
	Loose bool `json:"loose,omitempty"`
	// Modified is the time of a package mod's first file, in milliseconds since 1970. Very many mods share a name, and
	// this tells them apart. It is nil for any other input.
	Modified *int64 `json:"modified,omitempty"`
	// Warnings are sentences about what was passed over when it was read.
	Warnings []string `json:"warnings,omitempty"`
	// Version and Layout are those of the package that it came from, if that is known.
	Version int         `json:"version,omitempty"`
	Layout  rpkg.Layout `json:"layout,omitempty"`
	// Mod is set if it is a Simple Mod Framework mod.
	Mod *build.Opened `json:"mod,omitempty"`
	// FormBefore has the options as they were before that mod filled in the form. Older projects lack it.
	FormBefore *Options `json:"formBefore,omitempty"`
	// Revises is set if it has all that the user has changed in one resource in the viewer.
	Revises *edit.Target `json:"revises,omitempty"`
}

// isEmpty is never true of a framework mod, which has a manifest and other files beside its edits.
func (l *Layer) isEmpty() bool { return len(l.Edits)+len(l.Pictures) == 0 && l.Mod == nil }

// Project is not safe for concurrent use.
type Project struct {
	Facts
	contents
	// Store has the files that its edits name.
	Store *edit.Store

	steps []*Step
	// done counts the steps that are in force. The rest have been undone, and can be redone.
	done int
	// changes are those that [Project.TakeChanges] has yet to give out.
	changes []Change
	version int
}

// New returns an empty project.
func New(facts Facts) *Project {
	return &Project{Facts: facts, contents: contents{Work: new(translate.Work)}, Store: new(edit.Store)}
}

// Layers lists its edits in order, without the translation.
func (p *Project) Layers() []*edit.Layer {
	layers := make([]*edit.Layer, len(p.layers))
	for i, layer := range p.layers {
		layers[i] = &layer.Layer
	}
	return layers
}

// Inputs lists the folders, archives, packages and files that were added, in order. A later one wins.
func (p *Project) Inputs() []*Layer {
	return slices.DeleteFunc(slices.Clone(p.layers), func(layer *Layer) bool { return layer.ID == "" })
}

// HasEdits reports whether it holds anything beside a translation.
func (p *Project) HasEdits() bool { return len(p.layers) > 0 }

// Warnings has those of all its inputs.
func (p *Project) Warnings() (all []string) {
	for _, layer := range p.layers {
		all = append(all, layer.Warnings...)
		for _, waiting := range layer.Pictures {
			// A mod's own picture goes into the next mod as it is.
			from := ""
			if layer.Mod != nil {
				from = " of patches"
			}
			all = append(all, waiting.Path+" is left out"+from+", because it has not been encoded. "+
				"If that failed or was cancelled, add it again.")
		}
	}
	return slices.Compact(all)
}

// Header has the version and layout of its first input that gave any.
func (p *Project) Header() rpkg.Header {
	for _, layer := range p.layers {
		if layer.Version != 0 {
			return rpkg.Header{Version: layer.Version, Layout: layer.Layout}
		}
	}
	return rpkg.Header{}
}

// Rename gives it another name.
func (p *Project) Rename(name string) {
	facts := p.Facts
	facts.Name = name
	p.change(Change{Facts: &facts})
}

// mostWritten is how many patches a project remembers.
const mostWritten = 128

// RecordBuild remembers a build's patches, so that the next build replaces them all. written is all its files.
func (p *Project) RecordBuild(patches []string, written []receipt.BuiltFile) {
	facts := p.Facts
	facts.Built = patches
	written = slices.DeleteFunc(slices.Clone(written), func(f receipt.BuiltFile) bool {
		return !slices.Contains(patches, f.Name)
	})
	earlier := slices.DeleteFunc(slices.Clone(p.Written), func(f receipt.BuiltFile) bool {
		return slices.Contains(written, f)
	})
	facts.Written = slices.Concat(earlier, written)
	facts.Written = facts.Written[max(0, len(facts.Written)-mostWritten):]
	if !slices.Equal(patches, p.Built) || !slices.Equal(facts.Written, p.Written) {
		p.change(Change{Facts: &facts})
	}
}

// RecordMod remembers the ID of a framework mod that was saved, so that the next version keeps it.
func (p *Project) RecordMod(id string) {
	if facts := p.Facts; facts.ModID != id {
		facts.ModID = id
		p.change(Change{Facts: &facts})
	}
}

// TakeOver counts some of a game's patches as an earlier build of the project, so that the next build replaces them.
func (p *Project) TakeOver(ctx context.Context, g *game.Game, patches []string) error {
	var written []receipt.BuiltFile
	for _, name := range patches {
		file, err := g.AsBuiltFile(ctx, g.Glacier.Package(name))
		if err != nil {
			return err
		}
		written = append(written, file)
	}
	p.RecordBuild(slices.Concat(p.Built, patches), written)
	return nil
}

// GameOfContents is as much as the IDs in the project say of its game.
func (p *Project) GameOfContents() game.Title {
	for _, layer := range p.layers {
		if len(layer.Edits) > 0 {
			return game.TitleOfID(layer.Edits[0].ID)
		}
	}
	if lines := p.Work.Entries(); len(lines) > 0 {
		return game.TitleOfID(lines[0].Key.ID)
	}
	return ""
}

// BelongTo records the project's game, if that says more than was known.
func (p *Project) BelongTo(title game.Title) {
	isVague := p.Game == "" || p.Game == game.AnyHitman
	if isVague && title != "" && title != p.Game && slices.Contains(p.Game.Alike(), title) {
		facts := p.Facts
		facts.Game = title
		p.change(Change{Facts: &facts})
	}
}
