package mods

import "slices"

// Rivals names the mods whose work a mod undoes, and those that undo its own.
func (r Report) Rivals(id string) (beats, losesTo []string) {
	p := r.judge.byID[id]
	if p == nil {
		return nil, nil
	}
	for _, loss := range r.lossesOf[p.place] {
		other := loss.Overlaps[0].first
		if other == p {
			other = loss.Overlaps[0].second
		}
		if slices.ContainsFunc(loss.Overlaps, func(o *Overlap) bool { return o.worst.loser.mod == p }) {
			losesTo = append(losesTo, other.Name)
		}
		if slices.ContainsFunc(loss.Overlaps, func(o *Overlap) bool { return o.worst.loser.mod == other }) {
			beats = append(beats, other.Name)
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
