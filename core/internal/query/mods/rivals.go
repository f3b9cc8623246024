package mods

import "slices"

// Rivals names the mods whose work a mod undoes, and those that undo its own.
func (r Report) Rivals(id string) (beats, losesTo []string) {
	for _, loss := range r.lossesOf[id] {
		other := loss.First
		if other == id {
			other = loss.Second
		}
		if slices.ContainsFunc(loss.Overlaps, func(o Overlap) bool { return o.Loser == id }) {
			losesTo = append(losesTo, r.Name(other))
		}
		if slices.ContainsFunc(loss.Overlaps, func(o Overlap) bool { return o.Loser == other }) {
			beats = append(beats, r.Name(other))
		}
	}
	return beats, losesTo
}

// Neighbour returns the ID of the mod one step up (-1) or down (1) the order, if the two can change places, or "".
func (r Report) Neighbour(id string, step int) string {
	p := r.judge.byID[id]
	if p == nil {
		return ""
	}
	at := p.place
	next := at + step
	if next < 0 || next >= len(r.Mods) || r.Mods[next].Kind != r.Mods[at].Kind {
		return ""
	}
	return r.Mods[next].ID
}
