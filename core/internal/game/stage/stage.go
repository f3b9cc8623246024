// Package stage is a game with edits applied to it, in memory.
//
// A [Stage] sorts the edits by the resource and partition that they change, and works out each resource when it is
// asked for. [Stage.Patches] shares the results among patches. Those can be written, or mounted over the game without
// being written, and then every viewer, search and check can look at them as it looks at the game.
package stage

import (
	"context"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
)

// Stage is not safe for concurrent use, but the resources that it gives may be read on any goroutine.
type Stage struct {
	// Base is the game that is edited. It is nil if none is open.
	Base *game.Game
	// Resources are in the order that they were first edited.
	Resources []*Resource

	// types is the table that codecs are given. It may be nil.
	types  *typetable.Table
	store  *edit.Store
	layers []*edit.Layer
	byID   map[rrid.ID][]*Resource
	// links counts the edits that change two resources.
	links int
	// kept counts the bytes of the results that are held in memory, which maxKept bounds. The rest are worked out
	// again when they are read.
	kept, maxKept int64
}

// Made is an edit and the layer that made it.
type Made struct {
	*edit.Edit
	By *edit.Layer
}

// Failure is an edit that could not be made. The rest of the stage is as if it were not there.
type Failure struct {
	Made
	Why *fault.Error
	// Unread is true if its resource could not be read, so that it was never tried.
	Unread bool
}

// New applies layers of edits to a Glacier game, in order. It reads nothing. base may be nil.
//
// earlier is the stage from before the last change, or nil. Each resource whose edits are the same keeps what was
// worked out for it there, so that one more edit costs the same however many came before it.
func New(base *game.Game, store *edit.Store, layers []*edit.Layer, earlier *Stage) *Stage {
	s := &Stage{Base: base, store: store, maxKept: 32 << 20}
	if base != nil {
		s.types = base.Names.Types
	}
	return s.with(layers, earlier)
}

// NewApart is [New] for layers that hold every resource that they start from, and name every partition. It looks at no
// game, so it can take over an earlier stage's results whatever has been opened since. It keeps more of them in memory,
// as each may have taken hundreds of edits.
func NewApart(types *typetable.Table, layers []*edit.Layer, earlier *Stage) *Stage {
	return (&Stage{types: types, maxKept: 256 << 20}).with(layers, earlier)
}

func (s *Stage) with(layers []*edit.Layer, earlier *Stage) *Stage {
	s.layers, s.byID = layers, map[rrid.ID][]*Resource{}
	sequence := 0
	var changed []*Resource
	for _, layer := range layers {
		for i := range layer.Edits {
			e := &layer.Edits[i]
			sequence++
			// A translation has long runs of edits with one target.
			if i == 0 || e.Target != layer.Edits[i-1].Target {
				changed = changed[:0]
				for _, partition := range s.partitionsOf(e) {
					changed = append(changed, s.resourceAt(edit.Target{ID: e.ID, Partition: partition}))
				}
			}
			for _, r := range changed {
				r.Edits = append(r.Edits, Made{e, layer})
				if e.Operation == edit.Replace || r.sequence == 0 {
					r.sequence = sequence
				}
				if e.With != 0 && e.With != e.ID {
					s.link(r, Made{e, layer})
				}
			}
		}
	}
	if earlier != nil && earlier.Base == s.Base && earlier.store == s.store && earlier.types == s.types {
		s.reuse(earlier)
	}
	return s
}

// On applies the same edits to another game.
func (s *Stage) On(base *game.Game) *Stage { return New(base, s.store, s.layers, nil) }

// Store has the files that its edits name.
func (s *Stage) Store() *edit.Store { return s.store }

// partitionsOf says where an edit goes. One that names no partition goes to each whose own copy wins, and to each in
// which an earlier edit has put the resource. If there is none, the resource is new and is placed later.
func (s *Stage) partitionsOf(e *edit.Edit) []string {
	target := e.Target
	// An edit inside a new resource follows it, wherever that is placed.
	if e.Place != "" && s.Find(target) == nil && s.Find(edit.Target{ID: e.ID}) != nil {
		return []string{""}
	}
	if target.Partition != "" {
		return []string{target.Partition}
	}
	var partitions []string
	if s.Base != nil {
		for c := range s.Base.Glacier.Copies(target.ID) {
			if p, _ := s.Base.Glacier.Locate(c); s.Base.Glacier.State(c, nil) == mount.Wins {
				partitions = append(partitions, p.Partition.ID)
			}
		}
	}
	for _, r := range s.byID[target.ID] {
		partitions = append(partitions, r.Partition)
	}
	if partitions == nil {
		return []string{""}
	}
	slices.SortFunc(partitions, comparePartitions)
	return slices.Compact(partitions)
}

func (s *Stage) resourceAt(target edit.Target) *Resource {
	r := s.Find(target)
	if r == nil {
		r = &Resource{Target: target, result: &result{}}
		s.Resources = append(s.Resources, r)
		s.byID[target.ID] = append(s.byID[target.ID], r)
	}
	return r
}

// Find returns the resource in exactly that partition, or nil if no edit changes it.
func (s *Stage) Find(target edit.Target) *Resource {
	for _, r := range s.byID[target.ID] {
		if r.Partition == target.Partition {
			return r
		}
	}
	return nil
}

// WithID lists a resource in each partition where it is edited.
func (s *Stage) WithID(id rrid.ID) []*Resource { return s.byID[id] }

func (s *Stage) reuse(earlier *Stage) {
	sameEdit := func(a, b Made) bool {
		return a == b || *a.Edit == *b.Edit && a.By.KeepUnchanged == b.By.KeepUnchanged
	}
	isAsItWas := func(r *Resource) bool {
		old := earlier.Find(r.Target)
		return old != nil && !old.dependsOnOthers && (old.group == nil) == (r.group == nil) &&
			slices.EqualFunc(old.Edits, r.Edits, sameEdit)
	}
	changed := map[*group]bool{}
	for _, r := range s.Resources {
		if r.group != nil && !isAsItWas(r) {
			changed[r.group] = true
		}
	}
	for _, r := range s.Resources {
		if r.group == nil && isAsItWas(r) || r.group != nil && !changed[r.group] {
			r.result = earlier.Find(r.Target).result
			s.kept += r.keptBytes
		}
	}
}

// Only is the part of the stage that changes resources of some types. The two share what they work out.
func (s *Stage) Only(ctx context.Context, types []string) (*Stage, error) {
	part := new(*s)
	part.Resources, part.byID = nil, map[rrid.ID][]*Resource{}
	for _, r := range s.Resources {
		if err := s.Describe(ctx, r); err != nil {
			return nil, err
		}
		if slices.Contains(types, r.Contents.Type.String()) {
			part.Resources = append(part.Resources, r)
			part.byID[r.ID] = append(part.byID[r.ID], r)
		}
	}
	return part, nil
}

// SameAs reports whether the stage has taken over every result of an earlier one, and has no others.
func (s *Stage) SameAs(earlier *Stage) bool {
	return earlier != nil && s.Base == earlier.Base &&
		slices.EqualFunc(s.Resources, earlier.Resources, func(a, b *Resource) bool { return a.result == b.result })
}

// Failures lists the edits that could not be made, among the resources that have been worked out.
func (s *Stage) Failures() (all []Failure) {
	for _, r := range s.Resources {
		for _, f := range r.failures {
			all = append(all, Failure{r.Edits[f.index], f.why, f.unread})
		}
	}
	return all
}

// Outdated lists the files that the stage takes old copies of, because they have changed on disk since.
func (s *Stage) Outdated() (files []string) {
	for _, r := range s.Resources {
		sources := []*edit.Source{r.Source()}
		for _, index := range r.inside {
			sources = append(sources, r.Edits[index].Source)
		}
		for _, source := range sources {
			if source == nil {
				continue
			}
			if file := s.store.Outdated(source); file != "" {
				files = append(files, file)
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}
