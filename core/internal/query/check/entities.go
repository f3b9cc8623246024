package check

import (
	"context"
	"fmt"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

var templateType, blueprintType = rpkg.TypeOf("TEMP"), rpkg.TypeOf("TBLU")

// entityPair is a TEMP and a TBLU that it refers to, which some partition loads together.
type entityPair struct{ template, blueprint resourcedata.Resource }

// entityPairs reports each TEMP and TBLU that load together and have different numbers of entities, if a mod supplies
// either.
func (r *run) entityPairs(ctx context.Context) error {
	pairs, err := r.moddedPairs(ctx)
	if err == nil {
		err = r.countEntities(ctx, pairs)
	}
	if err != nil {
		return err
	}
	var sources set[[2]*mount.Package]
	mismatched := map[[2]*mount.Package][]entityPair{}
	for _, pair := range pairs {
		t, b := r.entityCount(pair.template), r.entityCount(pair.blueprint)
		if t.Known && b.Known && t.Blueprint == pair.blueprint.Package.ID(pair.blueprint.Index) && t.Count != b.Count {
			both := [2]*mount.Package{pair.template.Package, pair.blueprint.Package}
			sources.add(both)
			mismatched[both] = append(mismatched[both], pair)
		}
	}
	for _, both := range sources.items {
		r.reportMismatch(mismatched[both])
	}
	return nil
}

// moddedPairs lists the pairs of which a mod supplies either half. The game's own TEMPs that use a mod's TBLU are slow
// to find, so they are cached until a mod brings another TBLU.
func (r *run) moddedPairs(ctx context.Context) (pairs []entityPair, err error) {
	known := r.Entities
	for _, p := range r.Game.Packages {
		for i := 0; r.mods[p.Order()] && i < p.Len(); i++ {
			if p.Type(i) == blueprintType && !known.Blueprints[p.ID(i)] {
				known.Blueprints[p.ID(i)] = true
				clear(known.Users)
			}
		}
	}
	for _, p := range r.Game.Packages {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		isMod := r.IsMod(p)
		for _, i := range r.templatesToJudge(p) {
			if r.Game.State(p.Copy(i), nil) != mount.Wins {
				continue
			}
			for reference := range p.References(i).All() {
				if isMod || known.Blueprints[reference.ID] {
					pairs = r.appendPairs(pairs, p.Copy(i), reference.ID)
				}
			}
		}
	}
	return pairs, nil
}

// templatesToJudge is all of a mod's, and those of the game's own that refer to a mod's blueprint.
func (r *run) templatesToJudge(p *mount.Package) (templates []int) {
	known := r.Entities
	isMod := r.IsMod(p)
	if users, found := known.Users[p.Reader]; !isMod && (found || len(known.Blueprints) == 0) {
		return users
	}
	for i := range p.Len() {
		if p.Type(i) == templateType && (isMod || refersToAny(p.References(i), known.Blueprints)) {
			templates = append(templates, i)
		}
	}
	if !isMod {
		known.Users[p.Reader] = templates
	}
	return templates
}

func refersToAny(references rpkg.References, ids map[rrid.ID]bool) bool {
	for reference := range references.All() {
		if ids[reference.ID] {
			return true
		}
	}
	return false
}

func (r *run) appendPairs(pairs []entityPair, template mount.Copy, id rrid.ID) []entityPair {
	for blueprint := range r.Game.Copies(id) {
		pair := entityPair{resourcedata.Of(r.Game, template), resourcedata.Of(r.Game, blueprint)}
		t, b := pair.template.Package, pair.blueprint.Package
		together := func(from *mount.Partition) bool {
			return r.Game.State(template, from) == mount.Wins && r.Game.State(blueprint, from) == mount.Wins
		}
		if b.Type(pair.blueprint.Index) == blueprintType && b.Status == mount.Loaded && (r.IsMod(t) || r.IsMod(b)) &&
			(together(t.Partition) || together(b.Partition)) {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

func entryOf(half resourcedata.Resource) game.Entry {
	return game.Entry{Package: half.Package.Reader, Index: half.Index}
}

func (r *run) entityCount(half resourcedata.Resource) game.EntityCount {
	return r.Entities.Counts[entryOf(half)]
}

// countEntities counts the halves that have not been counted yet. It skips one that cannot be read, since the viewer
// reports that.
func (r *run) countEntities(ctx context.Context, pairs []entityPair) error {
	var unread set[resourcedata.Resource]
	for _, pair := range pairs {
		for _, half := range []resourcedata.Resource{pair.template, pair.blueprint} {
			_, counted := r.Entities.Counts[entryOf(half)]
			if !counted && half.Package.Size(half.Index) <= codec.MaxSize {
				unread.add(half)
			}
		}
	}
	return resourcedata.Each(ctx, unread.items, r.Progress, func(i int, data []byte, _ error) {
		half := unread.items[i]
		e := half.Package.Entry(half.Index)
		resource := codec.Of(e.ID, e.Type.String(), data)
		resource.References = e.References
		count, blueprint, err := entity.Count(resource)
		r.Entities.Counts[entryOf(half)] = game.EntityCount{Known: err == nil, Count: count, Blueprint: blueprint}
	})
}

func (r *run) reportMismatch(pairs []entityPair) {
	ids := make([]rrid.ID, len(pairs))
	for i, pair := range pairs {
		ids[i] = pair.template.Package.ID(pair.template.Index)
	}
	first := pairs[0]
	culprit, other := first.blueprint.Package, first.template.Package
	if !r.IsMod(culprit) || r.IsMod(other) && other.Order() > culprit.Order() {
		culprit, other = other, culprit
	}
	others := []*mount.Package{other}
	hint := fmt.Sprintf("Remove %s, or get a version of it that was made for %s and has both the TEMP and the TBLU.",
		culprit.File, other.File)
	if culprit == other {
		others = nil
		hint = "Get " + culprit.File + " again, or tell its author."
	}
	r.report(newFinding(finding.EntityPairMismatch, culprit, others, ids,
		fmt.Sprintf("The game is likely to crash on %s, because its TEMP and TBLU do not match. "+
			"The TEMP from %s has %d entities, and the TBLU from %s has %d.",
			r.resources(ids), first.template.Package.File, r.entityCount(first.template).Count,
			first.blueprint.Package.File, r.entityCount(first.blueprint).Count), hint))
}
