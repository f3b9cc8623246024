// Package projects holds the page's open project. The page keeps the projects, and gives Go one at a time.
package projects

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/words"
)

// Desk holds the open project, and the game that its edits apply to.
type Desk struct {
	// Open is nil until [Desk.Load], so that a new worker cannot save an empty project over a stored one.
	Open *project.Project
	// OnChange is called when the page learns of a change, or loads a project.
	OnChange func()

	host     host.Host
	explorer *explorer.Session
	// base is baseOf without the installed builds of the project whose ID is baseFor, and without the framework's
	// mods and the patches whose IDs and digests are in baseWithout.
	base, baseOf *game.Game
	baseFor      string
	baseWithout  []string
}

// New returns a desk with no project on it.
func New(h host.Host, s *explorer.Session) *Desk {
	return &Desk{host: h, explorer: s, OnChange: func() {}}
}

var errNotLoaded = fault.New(fault.ErrUsage, "Try it again.", "the project has yet to be loaded")

// Base is the game that the project's edits apply to, or nil if none is open. It fails if no project is loaded.
func (d *Desk) Base(ctx context.Context) (*game.Game, error) {
	if d.Open == nil {
		return nil, errNotLoaded
	}
	g := d.explorer.BaseGame()
	order := d.Open.ModOrder()
	if !d.Open.Options.AsMod {
		order.Mod = ""
	}
	earlier := append(order.EarlierVersions(g), g.MayHave(d.Open.Written)...)
	if g != d.baseOf || d.baseFor != d.Open.ID || !slices.Equal(earlier, d.baseWithout) {
		base, err := order.Base(ctx, g, d.Open.Written...)
		if err != nil {
			return nil, err
		}
		d.base, d.baseOf, d.baseFor, d.baseWithout = base, g, d.Open.ID, earlier
	}
	if g != nil {
		d.base.Names = g.Names
	}
	return d.base, nil
}

// DropNames lets go of the hash list.
func (d *Desk) DropNames() {
	if d.base != nil {
		d.base.Names.List, d.baseOf.Names.List = nil, nil
	}
}

// BatchFiles is the files that were given to a project at one time.
type BatchFiles struct {
	ID    string      `json:"id"`
	Files []host.File `json:"files"`
	// Outdated has the paths of those that have changed on disk since they were copied.
	Outdated []string `json:"outdated,omitempty"`
}

// PutIn makes the files available to a project's edits.
func (b BatchFiles) PutIn(p *project.Project, h host.Host) []filetree.File {
	files := make([]filetree.File, len(b.Files))
	for i, file := range b.Files {
		files[i] = file.At(h, file.Path)
	}
	p.Store.Put(b.ID, edit.Batch{Files: filetree.New(files...), Outdated: b.Outdated})
	return files
}

// StoredProject is what the browser has of a project.
type StoredProject struct {
	// Saved is what [Desk.Save] last wrote. Without it, the project is a new one with these facts.
	Saved *host.File    `json:"saved,omitempty"`
	Facts project.Facts `json:"facts"`
	// Changes are those that [Desk.Changes] has given since.
	Changes []string     `json:"changes"`
	Batches []BatchFiles `json:"batches"`
}

// ProjectSummary is what the page shows of a project, and keeps beside it to list it without loading it.
type ProjectSummary struct {
	project.Facts
	Options project.Options `json:"options"`
	// Undo and Redo name the steps that those would act on, or are "".
	Undo     string `json:"undo"`
	Redo     string `json:"redo"`
	HasEdits bool   `json:"hasEdits"`
	HasLines bool   `json:"hasLines"`
	MadeUp   bool   `json:"madeUp"`
	// Batches are the files that it needs kept. BatchesInUse leaves out those that only undoing or redoing needs.
	Batches      []string `json:"batches"`
	BatchesInUse []string `json:"batchesInUse"`
}

func summaryOf(p *project.Project) ProjectSummary {
	return ProjectSummary{
		Facts: p.Facts, Options: p.Options, Undo: p.UndoLabel(), Redo: p.RedoLabel(), HasEdits: p.HasEdits(),
		HasLines: len(p.Work.Languages()) > 0, MadeUp: strings.HasPrefix(string(p.Game), string(game.MadeUp)),
		Batches: p.Batches(), BatchesInUse: p.BatchesInUse(),
	}
}

// Load comes before any other call. After an error no project is open.
func (d *Desk) Load(_ context.Context, stored StoredProject) (ProjectSummary, error) {
	d.Open = nil
	d.OnChange()
	p := project.New(stored.Facts)
	if stored.Saved != nil {
		data, err := stored.Saved.Read(d.host, project.MaxSavedSize)
		if err == nil {
			p, err = project.Load(data, stored.Changes)
		}
		if err != nil {
			return ProjectSummary{}, fault.In(stored.Facts.Name, err)
		}
	}
	for _, batch := range stored.Batches {
		batch.PutIn(p, d.host)
	}
	d.Open = p
	return summaryOf(p), nil
}

// Missing says which of the open project's files the page has not given it, or is "" if it has them all.
func (d *Desk) Missing(context.Context, struct{}) (string, error) {
	if d.Open == nil {
		return "", errNotLoaded
	}
	names := d.Open.MissingInputs()
	if names == nil {
		return "", nil
	}
	return "The browser could not keep the files of " + words.List(names) + ", so a build would lack them. " +
		"With the game open, add them again under the same name, and they take their old place.", nil
}

// ProjectChanges is what the page must add to the stored project.
type ProjectChanges struct {
	Summary ProjectSummary `json:"summary"`
	Changes []string       `json:"changes"`
	// Whole is true if the project must be saved instead.
	Whole bool `json:"whole"`
}

// Changes is called after each call that may have changed the project.
func (d *Desk) Changes(context.Context, struct{}) (ProjectChanges, error) {
	p := d.Open
	if p == nil {
		return ProjectChanges{}, errNotLoaded
	}
	// A project that began with no game open belongs to the first that it is changed under.
	if p.HasChanges() {
		if p.Game == "" {
			p.BelongTo(p.GameOfContents())
		}
		p.BelongTo(d.explorer.ProjectGame())
		d.OnChange()
	}
	changes, whole, err := p.TakeChanges()
	return ProjectChanges{summaryOf(p), changes, whole}, err
}

// Save writes the project to the call's output.
func (d *Desk) Save(context.Context, struct{}) (ProjectSummary, error) {
	if d.Open == nil {
		return ProjectSummary{}, errNotLoaded
	}
	return host.Stream(d.host, func(out io.Writer) (ProjectSummary, error) {
		err := d.Open.Save(out)
		return summaryOf(d.Open), err
	})
}

// ProjectAct is something to do to the project as a whole.
type ProjectAct struct {
	// Kind is undo, redo, clear, clear-lines, rename, options, remove-input, move-earlier or move-later.
	Kind string `json:"kind"`
	// Name is the new name, or an input's ID.
	Name    string           `json:"name,omitempty"`
	Options *project.Options `json:"options,omitempty"`
}

// Act carries out an action on the open project.
func (d *Desk) Act(_ context.Context, act ProjectAct) (bool, error) {
	p := d.Open
	switch {
	case p == nil:
		return false, errNotLoaded
	case act.Kind == "undo":
		p.Undo()
	case act.Kind == "redo":
		p.Redo()
	case act.Kind == "clear":
		p.Clear()
	case act.Kind == "clear-lines":
		p.ClearLines()
	case act.Kind == "rename":
		p.Rename(act.Name)
	case act.Kind == "options" && act.Options != nil:
		p.SetOptions(*act.Options)
	case act.Kind == "remove-input":
		p.RemoveInput(act.Name)
	case act.Kind == "move-earlier" || act.Kind == "move-later":
		p.MoveInput(act.Name, act.Kind == "move-later")
	default:
		return false, ErrUnknownKind(act.Kind)
	}
	return true, nil
}

// ErrUnknownKind refuses a request that the page should never have made.
func ErrUnknownKind(kind string) error {
	return fault.New(fault.ErrUsage, "Reload the page.", "a project has no action called %q", kind)
}

// MarkOutdated takes the batch's new list of files that have changed on disk.
func (d *Desk) MarkOutdated(_ context.Context, batch BatchFiles) (bool, error) {
	if d.Open == nil {
		return false, errNotLoaded
	}
	d.Open.Store.MarkOutdated(batch.ID, batch.Outdated)
	d.OnChange()
	return true, nil
}
