package quickentity

// This file has the operations on subsets. JSON lists a subset under each member, and the TBLU under its owner.

import (
	"github.com/packice/packice/core/internal/base/jsontree"
)

func (r *reading) membership(id uint64, argument *jsontree.Value) (m membership, label string) {
	parts := r.arguments(argument, 2)
	m = membership{r.text(parts[0]), r.id(parts[1]), id}
	return m, "the place in the subset " + m.name + " of " + refLabel(local(m.owner))
}

func addSubset(r *reading, id uint64, argument *jsontree.Value) entityStep {
	in, label := r.membership(id, argument)
	return entityStep{
		func(d *Document, _ member) error { d.join(in); return nil },
		adding(idJSON(in.owner), label, "subsets", in.name),
	}
}

func removeSubset(r *reading, id uint64, argument *jsontree.Value) entityStep {
	in, label := r.membership(id, argument)
	return entityStep{func(d *Document, _ member) error {
		first := true
		return removed(d.leave(func(other membership) (leaves bool) {
			leaves, first = first && other == in, first && other != in
			return leaves
		}), label)
	}, removing(idJSON(in.owner), label, "subsets", in.name)}
}

func removeAllSubsets(r *reading, id uint64, argument *jsontree.Value) entityStep {
	name := r.text(argument)
	label := "the subset " + name
	return entityStep{func(d *Document, _ member) error {
		return removed(d.leave(func(m membership) bool { return m.member == id && m.name == name }), label)
	}, removing(nil, label, "subsets", name)}
}

func (d *Document) join(m membership) {
	d.finishUnwiring()
	d.unchecked.noteRef(new(local(m.owner)))
	if d.subsetPlaces == nil {
		d.subsetPlaces = map[subsetKey]int{}
		for i, s := range d.subsets {
			d.subsetPlaces[s.subsetKey] = i
		}
	}
	key := subsetKey{m.owner, m.name}
	at, found := d.subsetPlaces[key]
	if !found {
		at, d.subsetPlaces[key] = len(d.subsets), len(d.subsets)
		d.subsets = append(d.subsets, subset{subsetKey: key})
	}
	d.subsets[at].members = append(d.subsets[at].members, m.member)
}

// leave ends the memberships that match, and reports whether there were any. A subset goes with its last member.
func (d *Document) leave(matches func(membership) bool) (found bool) {
	kept := d.subsets[:0]
	for _, s := range d.subsets {
		shrank := removeAll(&s.members, func(id uint64) bool { return matches(membership{s.name, s.owner, id}) })
		found = found || shrank
		if !shrank || len(s.members) > 0 {
			kept = append(kept, s)
		}
	}
	d.subsets, d.subsetPlaces = kept, nil
	return found
}
