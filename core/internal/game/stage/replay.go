package stage

// This file makes the edits inside resources. Most resources are edited alone. The two halves of an entity are edited
// together, and one half may be shared by several entities, so such resources form a group that is worked out as one.

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/codecs"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/internal/game/edit"
)

// group is some resources that must be worked out together.
type group struct {
	members []*Resource
	// order numbers the edits that join two members, as they come.
	order map[*edit.Edit]int
}

// link gives an edit to the other resource that it changes, and puts the two in one group.
func (s *Stage) link(r *Resource, made Made) {
	other := s.resourceAt(edit.Target{ID: made.With, Partition: r.Partition})
	other.Edits = append(other.Edits, made)
	other.sequence = cmp.Or(other.sequence, r.sequence)
	if r.group == nil {
		r.group = &group{[]*Resource{r}, map[*edit.Edit]int{}}
	}
	joined := r.group
	if other.group != joined {
		if other.group != nil {
			maps.Copy(joined.order, other.group.order)
		}
		for _, member := range other.members() {
			member.group, joined.members = joined, append(joined.members, member)
		}
	}
	s.links++
	joined.order[made.Edit] = s.links
}

func (r *Resource) members() []*Resource {
	if r.group == nil {
		return []*Resource{r}
	}
	return r.group.members
}

// replay is all the edits inside the resources of one group. Playing it changes nothing, so it can be played again on
// any goroutine.
type replay struct {
	members  []*Resource
	versions []version
	runs     []run
	types    *typetable.Table
	store    *edit.Store
}

// run is some edits in a row that one codec makes in one version, or in two together.
type run struct {
	codec *codec.Codec
	// other is -1 for edits of one version alone.
	version, other int
	edits          []*edit.Edit
	// first is where the first of the edits stands in the version's list of them.
	first int
	// mustApply is true of a deploy's edits, which are made exactly as the framework makes them.
	mustApply bool
}

// replayOf plans the edits inside a resource and the rest of its group. All of them must have been described.
func (s *Stage) replayOf(r *Resource) *replay {
	p := &replay{members: r.members(), types: s.types, store: s.store}
	for _, member := range p.members {
		p.versions = append(p.versions, member.superseded...)
		if member.Held && member.inside != nil && !member.unchanged {
			p.versions = append(p.versions, member.current())
		}
	}
	otherOf := map[*edit.Edit]int{}
	for i, v := range p.versions {
		for _, index := range v.inside {
			if e := v.of.Edits[index].Edit; e.ID != v.of.ID {
				otherOf[e] = i + 1
			}
		}
	}
	for i, v := range p.versions {
		p.addRuns(i, v, otherOf, r.group)
	}
	if r.group != nil {
		p.interleave(r.group)
	}
	return p
}

// addRuns splits a version's edits into runs, each of which is one call to a codec. A run ends where an edit of another
// member comes between, as that may change the half which the two share.
func (p *replay) addRuns(at int, v version, otherOf map[*edit.Edit]int, g *group) {
	var last *run
	for n, index := range v.inside {
		e := v.of.Edits[index].Edit
		if e.ID != v.of.ID {
			last = nil
			continue
		}
		c, other := codecs.Applying(e.Operation), otherOf[e]-1
		isShared := g != nil && len(g.members) > 2
		if last == nil || last.codec != c || last.other != other ||
			isShared && g.order[e] != g.order[last.edits[len(last.edits)-1]]+1 {
			p.runs = append(p.runs, run{codec: c, version: at, other: other, first: n})
			last = &p.runs[len(p.runs)-1]
		}
		last.edits, last.mustApply = append(last.edits, e), v.of.Edits[index].By.MustApply
	}
}

// interleave puts the runs in the order that their edits came. One that joins no two members follows the run before it.
func (p *replay) interleave(g *group) {
	ranks := map[*edit.Edit]int{}
	for i, r := range p.runs {
		rank := g.order[r.edits[0]]
		if rank == 0 && i > 0 && p.runs[i-1].version == r.version {
			rank = ranks[p.runs[i-1].edits[0]]
		}
		ranks[r.edits[0]] = rank
	}
	sorting.Stable(p.runs, func(a, b run) int { return ranks[a.edits[0]] - ranks[b.edits[0]] })
}

// startsFromPackages reports whether there is something to edit, and all of it lies in packages as it is.
func (p *replay) startsFromPackages() bool {
	return p.versions != nil && !slices.ContainsFunc(p.versions, func(v version) bool {
		return v.copied.Package == nil || v.contents.Size > codec.MaxSize
	})
}

// forgetResources drops the pointers to the stage, since a later stage may take over the result and must not keep
// this one alive.
func (p *replay) forgetResources() {
	p.members = nil
	for i := range p.versions {
		p.versions[i].of = nil
	}
}

// read is a version's bytes, or why they could not be had.
type read struct {
	data []byte
	err  error
}

func (p *replay) readAgain(version int) read {
	data, err := readWhole(p.versions[version].contents)
	return read{data, err}
}

// state is a version after some of its edits.
type state struct {
	read
	references rpkg.References
	standIn    string
}

func (p *replay) play(start func(version int) read, fail func(*Resource, failure)) []state {
	states := make([]state, len(p.versions))
	for i, v := range p.versions {
		states[i] = state{start(i), v.contents.References, v.standIn}
	}
	for _, r := range p.runs {
		v := p.versions[r.version]
		applied, err := p.applyWithoutFailures(r, states)
		for i := range r.edits {
			if why := cmp.Or(err, applied.Failed[i]); why != nil {
				fail(v.of, failure{v.inside[r.first+i], fault.In("", why), err != nil})
			}
		}
		if err == nil {
			states[r.version].take(&applied, v)
		}
		if err == nil && applied.Other != nil {
			states[r.other].take(applied.Other, p.versions[r.other])
		}
	}
	return states
}

// mostRounds bounds the work for a long chain of edits that each need the one before.
const mostRounds = 100

// applyWithoutFailures makes a run's edits so that one which fails leaves no trace. A codec may find only at the end
// that an edit was wrong, as when a new entity's parent is absent. So the run is made again without those that failed,
// until no more do.
func (p *replay) applyWithoutFailures(r run, states []state) (codec.Applied, error) {
	failed := map[int]error{}
	for round := 1; ; round++ {
		rest := r
		rest.edits = nil
		var indexes []int
		for i, e := range r.edits {
			if failed[i] == nil {
				rest.edits, indexes = append(rest.edits, e), append(indexes, i)
			}
		}
		applied, err := p.apply(rest, states)
		isDone := len(applied.Failed) == 0 || r.mustApply || err != nil
		for i, why := range applied.Failed {
			failed[indexes[i]] = why
		}
		if !isDone && round == mostRounds {
			return codec.Applied{}, fault.New(fault.ErrUsage, "Remove them, and make them again.",
				"too many of its edits no longer apply")
		}
		if isDone {
			applied.Failed = failed
			return applied, err
		}
	}
}

func (s *state) take(applied *codec.Applied, v version) {
	s.data, s.standIn = applied.Data, cmp.Or(applied.StandIn, v.standIn)
	if applied.References != nil {
		s.references = *applied.References
	}
}

func (p *replay) apply(r run, states []state) (codec.Applied, error) {
	resourceOf := func(version int) *codec.Resource {
		contents := p.versions[version].contents
		resource := codec.Of(contents.ID, contents.Type.String(), states[version].data)
		resource.References, resource.Types = states[version].references, p.types
		return &resource
	}
	resource, err := resourceOf(r.version), states[r.version].err
	if r.other >= 0 {
		resource.Other, err = resourceOf(r.other), cmp.Or(err, states[r.other].err)
	}
	edits := make([]codec.Edit, len(r.edits))
	for i, e := range r.edits {
		edits[i] = e.Edit
		if e.Source != nil && err == nil {
			edits[i].Value, err = p.valueIn(e.Source)
		}
	}
	switch {
	case err != nil:
		return codec.Applied{}, err
	case r.codec == nil:
		return codec.Applied{}, fault.New(fault.ErrUnsupported, "Use the newest Packice.",
			"this Packice does not know the operation %.40q", edits[0].Operation)
	case !r.codec.Matches(*resource, states[r.version].data):
		return codec.Applied{}, fault.New(fault.ErrUsage, "Remove the edit.",
			"the operation %s does not apply to a %s", edits[0].Operation, resource.Type)
	}
	return r.codec.Apply(*resource, edits)
}

// valueIn reads a value that is too large to keep in its edit.
func (p *replay) valueIn(source *edit.Source) (string, error) {
	folder, name, err := p.store.File(context.Background(), source)
	if err != nil {
		return "", err
	}
	data, err := filetree.ReadAll(folder, name, codec.MaxSize)
	if err != nil {
		return "", fault.In(source.Path, err)
	}
	return string(data), nil
}
