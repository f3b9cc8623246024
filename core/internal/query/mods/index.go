package mods

// This file finds the resources that two or more mods touch, in one pass over the mods.

import (
	"cmp"
	"context"
	"slices"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// index fills in the shared resources, and the resources of the mods that are files of the game's own kind.
func (j *judge) index(ctx context.Context) error {
	if j.g.C4 != nil {
		return j.indexC4(ctx)
	}
	if err := j.findShared(ctx); err != nil {
		return err
	}
	j.addSteps()
	for _, p := range j.mods {
		j.eachEntry(p, func(id rrid.ID, pkg *mount.Package, index int) {
			if s := j.byRRID[id]; s != nil {
				s.add(pkg.Name.Partition, j.touchOf(p, id, pkg, index))
			}
		})
	}
	slices.SortFunc(j.shared, inKeyOrder)
	order := asApplied(func(p *participant) int { return p.place })
	for _, s := range j.shared {
		for _, c := range s.contests {
			if !slices.IsSortedFunc(c.touches, order) {
				sorting.Stable(c.touches, order)
			}
			c.noteMods()
		}
	}
	return ctx.Err()
}

func inKeyOrder(a, b *shared) int { return a.key.compare(b.key) }

// deleted is the index of a package's entry that is a deletion.
const deleted = -1

// eachEntry visits every entry that a mod's packages load. A package that deletes a resource and also has a copy of it
// counts as replacing it. A displaced package competes only with the package that has taken its name.
func (j *judge) eachEntry(p *participant, visit func(id rrid.ID, pkg *mount.Package, index int)) {
	for _, pkg := range p.displaced {
		namesake := j.g.Glacier.Package(pkg.File)
		for i := range pkg.Len() {
			if _, isRivalled := resourcedata.LastIn(j.g.Glacier, namesake, pkg.ID(i)); isRivalled {
				visit(pkg.ID(i), pkg, i)
			}
		}
	}
	for _, pkg := range p.packages {
		if pkg.Status != mount.Loaded {
			continue
		}
		for _, id := range pkg.Deletions {
			if _, bringsAgain := resourcedata.LastIn(j.g.Glacier, pkg, id); !bringsAgain {
				visit(id, pkg, deleted)
			}
		}
		for i := range pkg.Len() {
			visit(pkg.ID(i), pkg, i)
		}
	}
}

// findShared lists the resources that two or more mods touch, with no contests yet.
func (j *judge) findShared(ctx context.Context) error {
	j.byRRID = map[rrid.ID]*shared{}
	holders := map[rrid.ID]*participant{}
	hold := func(id rrid.ID, p *participant) (isNew bool) {
		before := holders[id]
		if before != nil && before != p && j.byRRID[id] == nil {
			j.byRRID[id] = &shared{key: Key{id: id}}
			j.shared = append(j.shared, j.byRRID[id])
		}
		holders[id] = p
		return before != p
	}
	for _, step := range j.steps() {
		hold(step.Target.ID, j.byPlaced[step.Mod])
	}
	for _, p := range j.mods {
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, pkg := range p.packages {
			p.Resources = slices.Grow(p.Resources, pkg.Len())
		}
		j.eachEntry(p, func(id rrid.ID, pkg *mount.Package, index int) {
			if hold(id, p) {
				how, kind := j.describeEntry(id, pkg, index)
				p.Resources = append(p.Resources, Resource{Key{id: id}, kind, how})
			}
		})
		for _, pkg := range p.displaced {
			namesake := j.g.Glacier.Package(pkg.File)
			for i := range pkg.Len() {
				if _, isListed := resourcedata.LastIn(j.g.Glacier, namesake, pkg.ID(i)); !isListed {
					p.Resources = append(p.Resources, Resource{Key{id: pkg.ID(i)}, pkg.Type(i).String(), replaces})
				}
			}
		}
	}
	return nil
}

func (j *judge) describeEntry(id rrid.ID, pkg *mount.Package, index int) (how, kind string) {
	if index != deleted {
		return replaces, pkg.Type(index).String()
	}
	for c := range j.g.Glacier.Copies(id) {
		holder, i := j.g.Glacier.Locate(c)
		kind = holder.Type(i).String()
	}
	return deletes, kind
}

func (j *judge) touchOf(p *participant, id rrid.ID, pkg *mount.Package, index int) *touch {
	t := &touch{
		mod: p, file: pkg.OnDisk, copy: resourcedata.Resource{Package: pkg, Index: index}, rank: pkg.Name.Number,
	}
	t.how, t.kind = j.describeEntry(id, pkg, index)
	if slices.Contains(p.displaced, pkg) {
		t.rank = -1
	}
	return t
}

func (j *judge) addSteps() {
	for _, step := range j.steps() {
		s := j.byRRID[step.Target.ID]
		if s == nil || step.Whole != nil && step.Copy.Package == nil {
			continue
		}
		s.add(step.Target.Partition, &touch{
			mod: j.byPlaced[step.Mod], how: step.How(), kind: step.Type, file: step.File, step: step, copy: step.Copy,
			rank: smf.DeployedPatch,
		}).isDeep = true
	}
}

func (s *shared) add(chunk string, t *touch) *contest {
	at := slices.IndexFunc(s.contests, func(c *contest) bool { return c.chunk == chunk })
	if at < 0 {
		at, s.contests = len(s.contests), append(s.contests, &contest{key: s.key, chunk: chunk})
	}
	s.contests[at].touches = append(s.contests[at].touches, t)
	return s.contests[at]
}

// asApplied orders touches by their patch numbers, then by the framework's stages, and then by their mods' places.
func asApplied(placeOf func(*participant) int) func(a, b *touch) int {
	// The framework goes through the earlier phases mod by mod, and through each later one for all mods together.
	phase := func(t *touch) int {
		if t.step == nil || t.step.Phase < smf.Destinations {
			return t.mod.stage()
		}
		return int(t.step.Phase)
	}
	return func(a, b *touch) int {
		if a.rank != b.rank {
			return a.rank - b.rank
		}
		return cmp.Or(phase(a)-phase(b), placeOf(a.mod)-placeOf(b.mod))
	}
}

// indexC4 relies on a resource's copies lying together, from the winner down.
func (j *judge) indexC4(ctx context.Context) error {
	owners := map[*datadir.Source]*participant{}
	for _, p := range j.mods {
		for _, source := range p.sources {
			owners[source], p.Resources = p, slices.Grow(p.Resources, source.Count)
		}
	}
	copies := j.g.C4.Copies
	for start, end := 0, 0; start < len(copies); start = end {
		if err := game.StoppedAt(ctx, start); err != nil {
			return err
		}
		for end++; end < len(copies) && !copies[end].Wins; {
			end++
		}
		j.addC4Resource(copies[start:end], owners)
	}
	return nil
}

func (j *judge) addC4Resource(copies []datadir.Copy, owners map[*datadir.Source]*participant) {
	key := Key{path: copies[0].Path()}
	theirs := make([]touch, 0, 8)
	for i, c := range copies {
		// A mod that holds a name twice does not compete with itself.
		p := owners[c.Source]
		if p != nil && (len(p.Resources) == 0 || p.Resources[len(p.Resources)-1].ID != key) {
			p.Resources = append(p.Resources, Resource{key, c.Type, replaces})
			theirs = append(theirs, touch{
				mod: p, how: replaces, kind: c.Type, file: c.Source.Name, c4: &copies[i], rank: -len(theirs),
			})
		}
	}
	if len(theirs) < 2 {
		return
	}
	c := &contest{key: key, touches: make([]*touch, len(theirs))}
	for i, t := range theirs {
		c.touches[len(theirs)-1-i] = &t
	}
	c.noteMods()
	j.shared = append(j.shared, &shared{key: key, contests: []*contest{c}})
}
