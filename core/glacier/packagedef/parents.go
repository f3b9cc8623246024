package packagedef

import (
	"slices"

	"github.com/packice/packice/core/glacier/resid"
)

const firstChunk = chunkWord + "0"

func (p *parser) linkParents() {
	if p.dialect == Hitman3 {
		p.linkByName()
		p.breakCycles()
		return
	}
	for _, declared := range p.declared {
		switch partition := &p.partitions[declared.index]; {
		case p.numbered[chunkWord] == 0:
			p.noFirstChunk(*partition)
		case partition.ID != firstChunk:
			partition.Parent = firstChunk
		}
	}
}

// linkByName takes a name, in any letter case, to mean the first partition that has it.
func (p *parser) linkByName() {
	named := map[string]*Partition{}
	for _, declared := range p.declared {
		partition := &p.partitions[declared.index]
		name := resid.Lower(partition.Name)
		if first := named[name]; first != nil {
			p.duplicateName(*partition, *first)
		} else if name != "" {
			named[name] = partition
		}
	}
	for _, declared := range p.declared {
		partition := &p.partitions[declared.index]
		switch name := resid.Lower(declared.parentName); {
		case name == noParent, name == "" && partition.ID == firstChunk:
		case named[name] == nil:
			p.unknownParent(*partition, declared.parentName)
		default:
			partition.Parent = named[name].ID
		}
	}
}

// breakCycles removes the parent of every partition that is its own ancestor. From each partition it follows parents
// until it meets one that it has visited. If that one is on the path just walked, the path from there on is a cycle.
func (p *parser) breakCycles() {
	unvisited := make(map[string]*Partition, len(p.partitions))
	for i := range p.partitions {
		unvisited[p.partitions[i].ID] = &p.partitions[i]
	}
	for _, start := range p.partitions {
		var path []*Partition
		id := start.ID
		for unvisited[id] != nil {
			partition := unvisited[id]
			delete(unvisited, id)
			path = append(path, partition)
			id = partition.Parent
		}
		if at := slices.IndexFunc(path, func(met *Partition) bool { return met.ID == id }); at >= 0 {
			p.parentCycle(path[at:])
			for _, partition := range path[at:] {
				partition.Parent = ""
			}
		}
	}
}

// tooDeep returns the first partition with more than maxAncestors, or nil.
func (p *parser) tooDeep() *Partition {
	parents := make(map[string]string, len(p.partitions))
	for _, partition := range p.partitions {
		parents[partition.ID] = partition.Parent
	}
	for i, partition := range p.partitions {
		count := 0
		for at := partition.Parent; at != ""; at = parents[at] {
			count++
			if count > maxAncestors {
				return &p.partitions[i]
			}
		}
	}
	return nil
}
