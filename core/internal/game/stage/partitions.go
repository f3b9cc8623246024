package stage

// This file shares a stage's resources among partitions.

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/words"
)

// comparePartitions orders partitions' IDs as the game loads them.
func comparePartitions(a, b string) int {
	kind := func(id string) string { return id[:min(len(id), 1)] }
	return cmp.Or(cmp.Compare(kind(a), kind(b)), mount.Name{Partition: a}.Chunk()-mount.Name{Partition: b}.Chunk(),
		cmp.Compare(a, b))
}

// part is what one partition's patch gets.
type part struct {
	resources []*Resource
	places    map[rrid.ID]int
}

// put adds a resource, and reports whether its ID was there already. The later of the two is kept.
func (p *part) put(r *Resource) (clashed bool) {
	at, clashed := p.places[r.ID]
	switch {
	case !clashed:
		p.places[r.ID] = len(p.resources)
		p.resources = append(p.resources, r)
	case r.sequence >= p.resources[at].sequence:
		p.resources[at] = r
	}
	return clashed
}

type parts map[string]*part

func (all parts) of(partition string) *part {
	if all[partition] == nil {
		all[partition] = &part{places: map[rrid.ID]int{}}
	}
	return all[partition]
}

func (all parts) inOrder() []string { return slices.SortedFunc(maps.Keys(all), comparePartitions) }

// share gives each resource to its own partition, and the new ones to main. It then copies a resource into any other
// patch that refers to it and could not see it otherwise.
func (s *Stage) share(resources []*Resource, main string) parts {
	all := parts{}
	built := map[rrid.ID][]*Resource{}
	for _, r := range resources {
		all.of(cmp.Or(r.Partition, main)).put(r)
		if r.Held {
			built[r.ID] = append(built[r.ID], r)
		}
	}
	if len(all) < 2 || s.Base == nil {
		return all
	}
	for _, id := range all.inOrder() {
		p, from := all[id], s.Base.Glacier.Partition(id)
		// The list grows as it is read.
		for i := 0; i < len(p.resources) && from != nil; i++ {
			if !p.resources[i].Held {
				continue
			}
			references := p.resources[i].Contents.References
			for reference := range references.All() {
				other := built[reference.ID]
				if other != nil && s.mustComeAlong(other[0], references.Form().KindOf(reference), from, all) &&
					(other[0].Partition == "" || !s.alreadyRefers(p.resources[i], reference.ID, from)) {
					p.put(other[0])
				}
			}
		}
	}
	return all
}

// mustComeAlong reports whether a patch needs its own copy of a resource that it refers to, because its partition
// would see none. An edit of another partition's copy stays there whenever it can.
func (s *Stage) mustComeAlong(r *Resource, kind rpkg.Kind, from *mount.Partition, all parts) bool {
	if _, inGame := s.Base.Glacier.Winner(r.ID, from); inGame || r.Partition != "" && !kind.Needed() {
		return false
	}
	for seen := from; seen != nil; seen = seen.Parent {
		if p := all[seen.ID]; p != nil {
			if _, has := p.places[r.ID]; has {
				return false
			}
		}
	}
	return true
}

// alreadyRefers reports whether the game's copy of a resource has a reference too. The game then does without
// a copy that this partition can see, and so can the patch.
func (s *Stage) alreadyRefers(r *Resource, to rrid.ID, from *mount.Partition) bool {
	c, found := s.Base.Glacier.Winner(r.ID, from)
	if found {
		_, found = s.Base.Glacier.References(c).Find(to)
	}
	return found
}

// mainPartition picks the one for new resources. It is the one that has most of the other edits. Among equals it is
// the one that sees most of what the resources need, and then the earliest, which the most levels can see.
func (s *Stage) mainPartition(resources []*Resource) (id, why string) {
	edited := map[string]int{}
	needed := map[rrid.ID]bool{}
	for _, r := range resources {
		edited[r.Partition]++
		if !r.Held || r.Partition != "" {
			continue
		}
		for ref := range r.Contents.References.All() {
			if s.byID[ref.ID] == nil && r.Contents.References.Form().KindOf(ref).Needed() {
				needed[ref.ID] = true
			}
		}
	}
	added := edited[""]
	delete(edited, "")
	candidates := slices.SortedFunc(maps.Keys(edited), comparePartitions)
	sees := map[string]int{}
	if s.Base != nil {
		for _, p := range s.Base.Glacier.Partitions {
			candidates = append(candidates, p.ID)
			for id := range needed {
				if _, found := s.Base.Glacier.Winner(id, p); found {
					sees[p.ID]++
				}
			}
		}
	}
	id = slices.MaxFunc(append(candidates, "chunk0"), func(a, b string) int {
		return cmp.Or(edited[a]-edited[b], sees[a]-sees[b])
	})
	switch {
	case added == 0 || s.Base == nil:
		return id, ""
	case edited[id] > 0:
		why = "with most of the other changes"
	case sees[id] > 0:
		why = fmt.Sprintf("the first partition that sees %d of the %s that they need", sees[id],
			words.Count(len(needed), "resource"))
	default:
		why = "which the most levels can see"
	}
	return id, fmt.Sprintf("Resources that the game does not have go to %s, %s.", id, why)
}
