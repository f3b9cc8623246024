package mods

// This file compares what a deploy would write with what the game's patch 300 holds, by their content. It may hold
// an older version of the same mod, which has all the same IDs.

import (
	"context"
	"slices"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codecs"
	"github.com/packice/packice/core/internal/format/texture"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// deployedCheck reads a resource at a time, as a [similarity.Reading].
type deployedCheck struct {
	*judge
	// packages are the framework's own in the game's folder. written has their resources, and is nil if no game with a
	// framework is open.
	packages []*mount.Package
	written  map[edit.Target]resourcedata.Resource
	wanted   map[edit.Target]deploy.Result
	stepsAt  map[edit.Target][]*deploy.Step

	queue       []deploy.Result
	done, total int64
	differing   []deploy.Result
	known       *deployedMemory
}

// deployedMemory remembers which results were found in the game, for this arrangement and the one before it.
type deployedMemory struct{ now, earlier map[deployedPair]bool }

type deployedPair struct {
	identity any
	written  game.Entry
}

// newDeployedCheck considers only the installed mods, since a mod that is only being tried cannot have been deployed.
func newDeployedCheck(ctx context.Context, open *game.Game, progress game.Progress) (d *deployedCheck, err error) {
	j := &judge{g: open}
	d = &deployedCheck{judge: j, known: game.Learned[deployedMemory](open)}
	g := open.Real()
	isGame := slices.ContainsFunc(g.Folder.Parts, func(p intake.Part) bool { return p.Whole })
	if g.Glacier == nil || !isGame || g.Folder.Config == nil || g.Folder.Config.Unread != nil {
		return d, nil
	}
	j.deployment, err = deploy.RunInstalled(ctx, open, progress)
	if err != nil {
		return nil, err
	}
	j.g = j.deployment.Game
	results, err := j.deployment.Results()
	if err != nil {
		return d, nil //nolint:nilerr // Nothing is then said of what is deployed.
	}
	*d.known = deployedMemory{map[deployedPair]bool{}, d.known.now}
	d.written, d.wanted = map[edit.Target]resourcedata.Resource{}, map[edit.Target]deploy.Result{}
	d.stepsAt = map[edit.Target][]*deploy.Step{}
	for _, p := range g.Glacier.Packages {
		if !g.IsDeployed(p) {
			continue
		}
		d.packages = append(d.packages, p)
		for i := range p.Len() {
			d.written[edit.Target{ID: p.ID(i),
				Partition: p.Name.Partition}] = resourcedata.Resource{Package: p, Index: i}
		}
	}
	for _, step := range j.steps() {
		d.stepsAt[step.Target] = append(d.stepsAt[step.Target], step)
	}
	for _, r := range results {
		d.wanted[r.Target] = r
		d.plan(r)
	}
	return d, nil
}

// plan decides how a result is checked. If Packice cannot make it exactly as the framework would, it only has to be
// present in the game's patch.
func (d *deployedCheck) plan(r deploy.Result) {
	steps := d.stepsAt[r.Target]
	written, isThere := d.written[r.Target]
	isAsWritten, isKnown := d.known.earlier[d.pairOf(r)]
	switch {
	case r.Ported:
	case !isThere:
		d.differing = append(d.differing, r)
	case slices.ContainsFunc(steps, (*deploy.Step).IsUnknown):
	case !slices.ContainsFunc(steps, func(s *deploy.Step) bool { return s.Applied && s.Of == 0 }):
	case isKnown:
		d.record(r, isAsWritten)
	default:
		d.queue = append(d.queue, r)
		d.total += int64(written.Package.Entry(written.Index).Size)
	}
}

func (d *deployedCheck) pairOf(r deploy.Result) deployedPair {
	return deployedPair{r.Identity, source{Resource: d.written[r.Target]}.entry()}
}

func (d *deployedCheck) record(r deploy.Result, isAsWritten bool) {
	d.known.now[d.pairOf(r)] = isAsWritten
	if !isAsWritten {
		d.differing = append(d.differing, r)
	}
}

func (d *deployedCheck) Unread() int                { return len(d.queue) }
func (d *deployedCheck) Bytes() (done, total int64) { return d.done, d.total }

func (d *deployedCheck) Step(ctx context.Context) error {
	r := d.queue[0]
	isAsWritten := d.isAsWritten(ctx, r)
	if err := ctx.Err(); err != nil {
		return err
	}
	d.record(r, isAsWritten)
	written := d.written[r.Target]
	d.queue, d.done = d.queue[1:], d.done+int64(written.Package.Entry(written.Index).Size)
	return nil
}

// isAsWritten compares a result with the game's patch. It allows for the differences between the framework's converters
// and Packice's.
func (d *deployedCheck) isAsWritten(ctx context.Context, r deploy.Result) bool {
	wanted, written := d.asWanted(r), d.inPackage(d.written[r.Target])
	kind := r.Copy.Package.Type(r.Copy.Index).String()
	if kind == "TEXT" && r.StandIn != "" {
		resembles, err := texture.Resembles(ctx, d.resource(wanted, nil), d.resource(written, nil))
		return resembles || err != nil
	}
	steps := d.stepsAt[r.Target]
	last := steps[len(steps)-1]
	// An entity's two halves are compared together, since only the one may have changed.
	if last.With == 0 {
		if isSame, _ := resourcedata.Same(ctx, r.Copy, written.Resource); isSame { // What cannot be read differs.
			return true
		}
	}
	if last.Whole != nil && (last.Whole.IsRaw || last.Whole.Package != nil) {
		return false
	}
	if rules := codecs.PlacesOf(kind); rules == nil || rules.Open == nil {
		return false
	}
	a, b := d.read(wanted, nil), d.read(written, nil)
	return a == nil || b != nil && a.Resembles(b)
}

func (d *deployedCheck) asWanted(r deploy.Result) source {
	return source{r.Copy, r.StandIn, func(id rrid.ID) (source, bool) {
		if other, found := d.wanted[edit.Target{ID: id, Partition: r.Partition}]; found {
			return d.asWanted(other), true
		}
		return d.inGame(id)
	}}
}
