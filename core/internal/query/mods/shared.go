package mods

import "slices"

// Shared is a resource that two or more mods touch.
type Shared struct {
	ID         Key
	Type, Path string
	// IsLost is true if one mod loses something in it, or is hidden from another chunk.
	IsLost bool

	of *shared
}

// Label names the resource for people.
func (s Shared) Label() string { return label(s.ID, s.Path, s.Type) }

// Mods lists the IDs of the mods that touch it, in load order.
func (s Shared) Mods() (ids []string) {
	var mods []*participant
	for _, c := range s.of.contests {
		for _, t := range c.firsts {
			mods = append(mods, t.mod)
		}
	}
	slices.SortFunc(mods, func(a, b *participant) int { return a.place - b.place })
	for _, p := range slices.Compact(mods) {
		ids = append(ids, p.ID)
	}
	return ids
}

// Conflicts lists its overlaps that lose or hide something.
func (s Shared) Conflicts() []*Overlap {
	return slices.DeleteFunc(slices.Clone(s.of.overlaps), func(o *Overlap) bool { return !o.losesOrHides() })
}

func (o *Overlap) losesOrHides() bool { return o.Loser != "" || o.Hiding != "" }

// Shared lists the resources that have an overlap, with those in which something is lost first.
func (r Report) Shared() []Shared {
	sorted := slices.Clone(r.judge.shared)
	slices.SortFunc(sorted, inKeyOrder)
	all := make([]Shared, 0, len(sorted))
	for _, isLost := range []bool{true, false} {
		for _, s := range sorted {
			if len(s.overlaps) > 0 && slices.ContainsFunc(s.overlaps, (*Overlap).losesOrHides) == isLost {
				all = append(all, Shared{s.key, s.overlaps[0].Type, s.overlaps[0].Path, isLost, s})
			}
		}
	}
	return all
}
