package deploy

import (
	"context"
	"maps"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/words"
)

// restMemory has one game's packages without those that a deploy deletes.
type restMemory struct{ of, rest *mount.Game }

// Apply is the game as a deploy would leave it, if its arrangement calls for that, and otherwise g itself.
// progress may be nil.
func Apply(ctx context.Context, g *game.Game, progress game.Progress) (*game.Game, error) {
	if g.Glacier == nil || !g.WantsModsApplied() {
		return g, nil
	}
	d, err := Run(ctx, g, progress)
	if err != nil {
		return nil, err
	}
	rest, err := game.Learned[memory](g).rest.without(ctx, d.Game.Glacier)
	if err != nil {
		return nil, err
	}
	if err := d.write(); err != nil {
		return nil, err
	}
	game.Learned[memory](g).handOnCounts(g.Entities, d.written)
	with := g.Undeployed().WithDeploy(rest, d.written.packages, d.written.definition)
	// The formats of the mods' resources are checked mod by mod, where their files can be named.
	with.Formats = maps.Clone(with.Formats)
	for _, p := range d.written.packages {
		with.Formats[p.Reader] = &game.PackageFormats{Read: slices.Repeat([]bool{true}, p.Len())}
	}
	return with, nil
}

// handOnCounts lets a check reuse the counts of entities that it made for the last deployment, wherever a resource has
// not changed.
func (m *memory) handOnCounts(known *game.Entities, w *written) {
	if m.mounted != nil && m.mounted != w {
		counts := map[any]game.EntityCount{}
		for _, r := range m.mounted.results {
			if count, isCounted := known.Counts[r.entry()]; isCounted {
				counts[r.Identity] = count
				delete(known.Counts, r.entry())
			}
		}
		for _, r := range w.results {
			if count, isCounted := counts[r.Identity]; isCounted {
				known.Counts[r.entry()] = count
			}
		}
	}
	m.mounted = w
}

func (r Result) entry() game.Entry {
	return game.Entry{Package: r.Copy.Package.Reader, Index: r.Copy.Index}
}

func (m *restMemory) without(ctx context.Context, g *mount.Game) (rest *mount.Game, err error) {
	if m.of == g {
		return m.rest, nil
	}
	var deleted []string
	for _, p := range g.Packages {
		if game.IsDeletedByDeploy(p.File) {
			deleted = append(deleted, p.OnDisk)
		}
	}
	rest = g
	if deleted != nil {
		rest, err = g.Without(ctx, deleted...)
	}
	if err == nil {
		*m = restMemory{g, rest}
	}
	return rest, err
}

// written is what a deployment would write. Copies of a deployment share it.
type written struct {
	done       bool
	packages   []game.AppliedPackage
	definition *packagedef.Definition
	results    []Result
}

// Result is one resource that a deploy would write.
type Result struct {
	edit.Target
	Copy    resourcedata.Resource
	StandIn string
	// Ported is true of one of the game's own that a mod depends on.
	Ported bool
	// Identity is the same in a later deployment for as long as the resource is.
	Identity any
}

// Results lists what the deploy would write.
func (d *Deployment) Results() ([]Result, error) {
	err := d.write()
	return d.written.results, err
}

func (d *Deployment) write() error {
	if d.written.done {
		return nil
	}
	w := written{done: true, definition: d.definition.parsed()}
	for _, built := range d.stage.InPatch(smf.DeployedPatch) {
		reader, err := stage.Unwritten(built.Package)
		if err != nil {
			return fault.In(built.File, err)
		}
		holder := &mount.Package{Reader: reader, File: built.File, OnDisk: built.File}
		standIns := map[int]string{}
		for i, r := range built.Staged {
			if r.StandIn != "" {
				standIns[i] = r.StandIn
			}
			w.results = append(w.results, Result{
				r.Target, resourcedata.Resource{Package: holder, Index: i}, r.StandIn, d.ported[r.Target], r.Result(),
			})
		}
		w.packages = append(w.packages, game.AppliedPackage{Reader: reader, File: built.File, StandIns: standIns})
	}
	*d.written = w
	return nil
}

// Warnings say how a game from [Apply] differs from what a real deploy would give. They are nil for any other game.
func Warnings(ctx context.Context, g *game.Game) (warnings []string) {
	if g.BeforeDeploy == nil {
		return nil
	}
	d, err := Run(ctx, g, nil)
	if err != nil {
		return nil
	}
	var failing, unknown []string
	for _, step := range d.Steps {
		if slices.ContainsFunc(step.Failures, func(f Failure) bool { return f.Outcome <= Unreadable }) &&
			!slices.Contains(failing, step.Mod.Name) {
			failing = append(failing, step.Mod.Name)
		}
		if step.IsUnknown() && !slices.Contains(unknown, step.Mod.Name) {
			unknown = append(unknown, step.Mod.Name)
		}
	}
	if failing != nil {
		warnings = append(warnings, "The real deploy would stop at "+words.List(failing)+
			". This leaves out the edits that fail, and a check names them.")
	}
	if unknown != nil {
		warnings = append(warnings, "Some files of "+words.List(unknown)+
			" could not be applied as the framework would apply them. A check names them.")
	}
	return warnings
}
