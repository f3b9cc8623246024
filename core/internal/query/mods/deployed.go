package mods

// This file compares what a deploy would write with what the game's patch 300 holds, by their content. It may hold
// an older version of the same mod, which has all the same IDs.

import (
	"context"
	"slices"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/codecs"
	"github.com/packice/packice/core/internal/format/smf"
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

// deployedMemory has whether a result was found to be deployed, for this arrangement and the one before it.
type deployedMemory struct{ now, earlier map[deployedPair]bool }

type deployedPair struct {
	identity any
	written  game.Entry
}

// newDeployedCheck goes by the installed mods alone, since trying another deploys nothing.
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

// plan asks of what Packice cannot make as the framework would only that it is there.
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

// isAsWritten allows for what the framework's converters do in another way than Packice's.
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

// staleMods lists, for each mod, the resources in which the game is not as the mod would have it. Those that are due
// to no mod that is open are under nil.
func (d *deployedCheck) staleMods() map[*smf.Placed][]string {
	stale := map[*smf.Placed][]string{}
	blame := func(id rrid.ID, mods []*smf.Placed) {
		if mods == nil && !slices.ContainsFunc(d.g.Framework, mayDoAnything) {
			mods = []*smf.Placed{nil}
		}
		for _, p := range mods {
			stale[p] = append(stale[p], id.String())
		}
	}
	off := d.editsThatAreOff()
	for _, r := range d.differing {
		blame(r.ID, d.blameFor(r, off[r.ID]))
	}
	for _, p := range d.packages {
		for i := range p.Len() {
			if target := (edit.Target{ID: p.ID(i), Partition: p.Name.Partition}); d.isLeftOver(target, off) {
				blame(target.ID, modsOf(off[target.ID]))
			}
		}
	}
	for _, entry := range d.deployment.MissingFromDefinition() {
		stale[entry.Mod] = append(stale[entry.Mod], "")
	}
	return stale
}

func mayDoAnything(p *smf.Placed) bool {
	return p.On && (hasScript(p) || p.Unread != nil || len(p.Unreadable)+len(p.Unclear) > 0)
}

// isLeftOver excuses a copy of one of the game's own resources from another chunk, which a mod may depend on.
func (d *deployedCheck) isLeftOver(target edit.Target, off map[rrid.ID][]modsEdit) bool {
	if _, isWanted := d.wanted[target]; isWanted || d.stepsAt[target] != nil {
		return false
	}
	original, found := deploy.GameCopy(d.g, target.ID)
	return off[target.ID] != nil || !found || original.Package.Name.Partition == target.Partition
}

type modsEdit struct {
	mod *smf.Placed
	smf.Edit
}

func modsOf(edits []modsEdit) (mods []*smf.Placed) {
	for _, e := range edits {
		mods = append(mods, e.mod)
	}
	return slices.Compact(mods)
}

func (d *deployedCheck) editsThatAreOff() map[rrid.ID][]modsEdit {
	off := map[rrid.ID][]modsEdit{}
	for _, p := range d.g.Framework {
		for _, e := range p.Edits {
			if !p.On {
				off[e.ID] = append(off[e.ID], modsEdit{p, e})
			}
		}
	}
	return off
}

// blameFor finds the mods that have a write at a place where the two copies differ. Failing that, it is the mod whose
// copy the resource starts from, if there is one.
func (d *deployedCheck) blameFor(r deploy.Result, off []modsEdit) (mods []*smf.Placed) {
	var starter []*smf.Placed
	var on []modsEdit
	for _, step := range d.stepsAt[r.Target] {
		if step.Whole != nil {
			starter, on = []*smf.Placed{step.Mod}, nil
		} else {
			on = append(on, modsEdit{step.Mod, *step.Edit})
		}
	}
	copied, isThere := d.written[r.Target]
	if !isThere || starter != nil && on == nil {
		return slices.Compact(append(starter, modsOf(on)...))
	}
	wanted, written := d.read(d.asWanted(r), nil), d.read(d.inPackage(copied), nil)
	if wanted == nil || written == nil {
		return slices.Compact(append(starter, modsOf(on)...))
	}
	mods = modsOf(slices.DeleteFunc(on, func(e modsEdit) bool { return !e.isOnlyIn(wanted, written) }))
	mods = append(mods, modsOf(slices.DeleteFunc(slices.Clone(off), func(e modsEdit) bool {
		return !e.isOnlyIn(written, wanted)
	}))...)
	if mods == nil {
		return starter
	}
	return mods
}

// isOnlyIn reports whether one of a patch's writes holds in one copy and not in another.
func (e modsEdit) isOnlyIn(holder, other codec.Tree) bool {
	rules := codecs.PlacesOf(e.Type)
	for i, operation := range e.Inside {
		for _, w := range e.Writes(i, operation) {
			if rules.SameValue(holder.At(w.Place), w.Value) && !rules.SameValue(other.At(w.Place), w.Value) {
				return true
			}
		}
	}
	return false
}
