package quickentity

// This file works out which resources each half refers to.

import (
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/typetable"
)

// The two halves, as indexes.
const factoryHalf, blueprintHalf = 0, 1

func (d *Document) head(half int) *entity.Head {
	return []*entity.Head{&d.template.Head, &d.blueprint.Head}[half]
}

// implied lists the resources that a half names, repeats included, in the order that QuickEntity gives them.
func (d *Document) implied(half int) (all []bin1.Reference) {
	all = make([]bin1.Reference, 0, len(d.places)+len(d.head(half).References)+1)
	if half == blueprintHalf {
		all = append(all, d.blueprint.Scenes...)
		for m := range d.members {
			all = append(all, m.named.Blueprint)
		}
		for _, pins := range d.blueprint.PinLists() {
			for i := range *pins {
				all = (*pins)[i].Constant.Block.AppendReferences(all)
			}
		}
		return all
	}
	all = append(append(all, d.template.Blueprint), d.template.Scenes...)
	for m := range d.members {
		all = append(all, m.made.Factory)
	}
	for m := range d.members {
		all = appendResources(all, m.made.Properties)
	}
	var ofOwner []entity.Property
	for i, o := range d.template.Overrides {
		ofOwner = append(ofOwner, o.Property)
		if next := i + 1; next == len(d.template.Overrides) || d.template.Overrides[next].Owner != o.Owner {
			all, ofOwner = appendResources(all, ofOwner), ofOwner[:0]
		}
	}
	return all
}

// appendResources takes the single resources before the lists of them, for each platform in turn.
func appendResources(all []bin1.Reference, properties []entity.Property) []bin1.Reference {
	for start, end := 0, 0; start < len(properties); start = end {
		for end < len(properties) && samePlatform(properties[start].Platform, properties[end].Platform) {
			end++
		}
		for _, single := range []bool{true, false} {
			for i := start; i < end; i++ {
				if p := &properties[i]; single == (p.Type == typetable.ResourceID) {
					all = p.Block.AppendReferences(all)
				}
			}
		}
	}
	return all
}

func (d *Document) findExtras() error {
	for half := range d.extras {
		used := map[rpkg.Reference]bool{}
		for _, r := range d.implied(half) {
			if r.ID == 0 && r.Place > 0 {
				return codec.Unreadable("it lists too few references, which for a loose resource are in its .meta")
			}
			used[r.Reference] = true
		}
		for _, r := range d.head(half).References {
			if !used[r.Reference] {
				d.extras[half] = append(d.extras[half], r)
			}
		}
	}
	return nil
}

// referenceList is the references that a half is written with.
type referenceList struct {
	all []rpkg.Reference
	// moved has the new index of each reference that the half was read with.
	moved []int
	last  map[rpkg.Reference]int
}

// referenceList keeps the references that the half was read with in their order, if they are still needed, and adds
// the rest. QuickEntity indexes a resource that is listed with two flags at its last place. Here each use keeps its own
// flag, which gives the game the same list and the same resource, and lets the value be read back as it was given.
func (d *Document) referenceList(half int) *referenceList {
	implied, extras := d.implied(half), d.extras[half]
	needed := map[rpkg.Reference]bool{}
	for _, r := range implied {
		needed[r.Reference] = true
	}
	isExtra := map[int]bool{}
	for _, r := range extras {
		isExtra[r.Place] = true
	}
	l := &referenceList{last: map[rpkg.Reference]int{}}
	original := map[rpkg.Reference]bool{}
	for _, r := range d.head(half).References {
		l.moved = append(l.moved, len(l.all))
		if needed[r.Reference] || isExtra[r.Place] {
			original[r.Reference] = true
			l.add(r.Reference)
		}
	}
	// QuickEntity compares what is written, so it lists a resource twice if both its path and its ID are used.
	listed := map[bin1.Reference]bool{}
	for _, r := range implied {
		if r.ID != 0 && !original[r.Reference] && !listed[r] {
			listed[r] = true
			l.add(r.Reference)
		}
	}
	for _, r := range extras {
		if r.Place == 0 {
			l.all = append(l.all, r.Reference)
		}
	}
	return l
}

func (l *referenceList) add(r rpkg.Reference) {
	l.last[r] = len(l.all)
	l.all = append(l.all, r)
}

func (l *referenceList) indexOf(r bin1.Reference) int {
	if r.ID == 0 {
		return -1
	}
	if r.Place > 0 {
		if at := l.moved[r.Place-1]; at < len(l.all) && l.all[at] == r.Reference {
			return at
		}
	}
	return l.last[r.Reference]
}

func (l *referenceList) encoded() *rpkg.References {
	return new(rpkg.NewReferences(rpkg.FlagsFirst, l.all...))
}
