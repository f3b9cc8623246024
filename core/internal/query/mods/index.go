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
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/query/similarity"
)

// Key names a resource of either system. In JSON it is the RRID, or the C4 name with its extension.
type Key struct {
	id   rrid.ID
	path string
}

func (k Key) String() string {
	if k.path != "" {
		return k.path
	}
	return k.id.String()
}

// MarshalText implements [encoding.TextMarshaler].
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

func (k Key) compare(other Key) int {
	return cmp.Or(cmp.Compare(k.id, other.id), cmp.Compare(k.path, other.path))
}

// The things that a mod can do to a resource.
const (
	replaces = "replace"
	patches  = "patch"
	deletes  = "delete"
)

// touch is what one file of one mod does to one resource.
type touch struct {
	mod             *participant
	how, kind, file string
	// step is set for a framework mod's.
	step *deploy.Step
	// A replacement has one of these.
	copy resourcedata.Resource
	c4   datadir.Copy
	// rank is its package's place in the load order.
	rank int
	// toLast says how a replacement compares with the last one in its contest. It is nil until that is known.
	toLast *similarity.Result
	// opened is set once a replacement has been read for comparing.
	opened *opened
	// leans has the operations of a patch whose success was seen to depend on more than the mod itself.
	leans map[int]bool
	// outer is what [touch.outermost] has worked out.
	outer map[string]bool
}

// contest is all that is done to one resource in one chunk, in the order that it is applied.
type contest struct {
	key     Key
	chunk   string
	touches []*touch
	// isDeep is true if copies are compared place by place, and false if only their bytes are.
	isDeep bool
	// conflicts are what is lost in it, once it has been judged.
	conflicts []conflict
}

func (c *contest) lastCopy() *touch {
	for _, t := range slices.Backward(c.touches) {
		if t.how == replaces {
			return t
		}
	}
	return nil
}

// mods lists each once.
func (c *contest) mods() (all []*participant) {
	for _, t := range c.touches {
		if t.mod.contests[c][0] == t {
			all = append(all, t.mod)
		}
	}
	return all
}

// shared is a resource that two or more mods touch.
type shared struct {
	key      Key
	contests []*contest
	// isRepeated is true of two of its contests that are known to end in the same copy.
	isRepeated map[[2]*contest]bool
}

func (s *shared) isTouchedBy(p *participant) bool {
	return s != nil && slices.ContainsFunc(s.contests, func(c *contest) bool { return p.contests[c] != nil })
}

// index fills in the shared resources, and the resources of the mods that are files of the game's own kind.
func (j *judge) index(ctx context.Context) error {
	j.byKey = map[Key]*shared{}
	if j.g.C4 != nil {
		return j.indexC4(ctx)
	}
	if err := j.findShared(ctx); err != nil {
		return err
	}
	j.addSteps()
	for _, p := range j.mods {
		j.eachEntry(p, func(id rrid.ID, pkg *mount.Package, index int) {
			if j.byKey[Key{id: id}] != nil {
				j.addEntry(p, id, pkg, index)
			}
		})
	}
	slices.SortFunc(j.shared, func(a, b *shared) int { return a.key.compare(b.key) })
	for _, s := range j.shared {
		for _, c := range s.contests {
			sorting.Stable(c.touches, asApplied(func(p *participant) int { return p.place }))
			for _, t := range c.touches {
				t.mod.contests[c] = append(t.mod.contests[c], t)
			}
		}
	}
	return ctx.Err()
}

// deleted is the index of a package's entry that is a deletion.
const deleted = -1

// eachEntry visits all that a mod's packages load. A package that deletes a resource and brings it again replaces it.
// A displaced package meets the one that has its name, and nothing else.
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

func (j *judge) findShared(ctx context.Context) error {
	holders := map[rrid.ID]*participant{}
	hold := func(id rrid.ID, p *participant) (isNew bool) {
		before := holders[id]
		if key := (Key{id: id}); before != nil && before != p && j.byKey[key] == nil {
			j.byKey[key] = &shared{key: key}
			j.shared = append(j.shared, j.byKey[key])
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

func (j *judge) addEntry(p *participant, id rrid.ID, pkg *mount.Package, index int) {
	t := &touch{
		mod: p, file: pkg.OnDisk, copy: resourcedata.Resource{Package: pkg, Index: index}, rank: pkg.Name.Number,
	}
	t.how, t.kind = j.describeEntry(id, pkg, index)
	if slices.Contains(p.displaced, pkg) {
		t.rank = -1
	}
	j.byKey[Key{id: id}].add(pkg.Name.Partition, t)
}

func (j *judge) addSteps() {
	for _, step := range j.steps() {
		s := j.byKey[Key{id: step.Target.ID}]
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
	return func(a, b *touch) int { return cmp.Or(a.rank-b.rank, phase(a)-phase(b), placeOf(a.mod)-placeOf(b.mod)) }
}

// indexC4 relies on a resource's copies lying together, from the winner down.
func (j *judge) indexC4(ctx context.Context) error {
	owners := map[*datadir.Source]*participant{}
	for _, p := range j.mods {
		for _, source := range p.sources {
			owners[source] = p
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
	var holders []*participant
	var theirs []datadir.Copy
	for _, c := range copies {
		// A mod that holds a name twice does not compete with itself.
		if p := owners[c.Source]; p != nil && !slices.Contains(holders, p) {
			holders, theirs = append(holders, p), append(theirs, c)
			p.Resources = append(p.Resources, Resource{key, c.Type, replaces})
		}
	}
	if len(holders) < 2 {
		return
	}
	s := &shared{key: key}
	j.byKey[key], j.shared = s, append(j.shared, s)
	for i, c := range slices.Backward(theirs) {
		t := &touch{mod: holders[i], how: replaces, kind: c.Type, file: c.Source.Name, c4: c, rank: -i}
		t.mod.contests[s.add("", t)] = []*touch{t}
	}
}
