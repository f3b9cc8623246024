package mods

// This file weighs two mods that lose something against the same two in the other order, and advises on them.

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/format/codec"
)

// pair is two mods between which something is lost. first loads before second.
type pair struct {
	first, second *participant
	cost          int
	worst         *conflict
}

// canSwap is false where a patch number, a name or the framework's stages decide.
func (p *pair) canSwap() bool { return p.first.Kind == p.second.Kind && p.first.Placed != nil }

type pairList map[[2]*participant]*pair

func (list pairList) add(conflicts []conflict, placeOf func(*participant) int) {
	for i := range conflicts {
		m := &conflicts[i]
		first, second := m.loser.mod, m.other.mod
		isSwapped := first.place > second.place
		if first.Kind == second.Kind {
			isSwapped = placeOf(first) > placeOf(second)
		}
		if isSwapped {
			first, second = second, first
		}
		p := list[[2]*participant{first, second}]
		if p == nil {
			p = &pair{first: first, second: second, worst: m}
			list[[2]*participant{first, second}] = p
		}
		p.add(m.cost(), m)
	}
}

func (p *pair) add(cost int, worst *conflict) {
	p.cost += cost
	if worstFirst(*worst, *p.worst) < 0 {
		p.worst = worst
	}
}

func (list pairList) sorted() []*pair {
	return slices.SortedFunc(maps.Values(list), func(a, b *pair) int {
		return cmp.Or(a.first.place-b.first.place, a.second.place-b.second.place)
	})
}

// losingPairs judges another order of the framework's mods by their operations, without deploying it.
func (j *judge) losingPairs(ctx context.Context, placeOf func(*participant) int) ([]*pair, error) {
	pairs := pairList{}
	for _, s := range j.shared {
		for _, c := range s.contests {
			touches := slices.Clone(c.touches)
			sorting.Stable(touches, asApplied(placeOf))
			conflicts := c.conflicts
			if !slices.Equal(touches, c.touches) {
				conflicts = j.try(c, touches, false)
			}
			pairs.add(conflicts, placeOf)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return pairs.sorted(), nil
}

// costAlone is what two mods would lose in one order, if no other mod were there.
func (j *judge) costAlone(first, second *participant) int {
	cost, isKnown := j.costs[[2]*participant{first, second}]
	if isKnown {
		return cost
	}
	fewer, other := first, second
	if len(second.contests) < len(first.contests) {
		fewer, other = second, first
	}
	order := asApplied(func(p *participant) int { return slices.Index([]*participant{first, second}, p) })
	for _, c := range fewer.contests {
		if c.touchesOf(other) == nil {
			continue
		}
		firsts, seconds := c.touchesOf(first), c.touchesOf(second)
		touches := slices.Concat(firsts, seconds)
		sorting.Stable(touches, order)
		t := &trial{judge: j, contest: c, touches: touches, matters: whereBothWrite(firsts, seconds)}
		for _, m := range t.play() {
			cost += m.cost()
		}
	}
	j.costs[[2]*participant{first, second}] = cost
	return cost
}

// whereBothWrite returns a test for the writes that lie in a top-level place which both mods write to, such as one
// item of the repository. No other writes can conflict. It returns nil if either mod writes to the whole resource.
func whereBothWrite(first, second []*touch) func(codec.Write) bool {
	a, b := topPlacesOf(first), topPlacesOf(second)
	if a[""] || b[""] {
		return nil
	}
	return func(w codec.Write) bool { return a[w.Place[0]] && b[w.Place[0]] }
}

// topPlacesOf has the first part of each place that one mod writes to in a contest, with "" for the whole resource.
func topPlacesOf(own []*touch) map[string]bool {
	if own[0].topPlaces != nil {
		return own[0].topPlaces
	}
	places := map[string]bool{}
	for _, t := range own {
		if t.how != patches {
			places[""] = true
			break
		}
		for operation := range t.step.Operations {
			for _, w := range t.step.Writes(operation) {
				places[strings.Join(w.Place[:min(len(w.Place), 1)], "")] = true
			}
		}
	}
	own[0].topPlaces = places
	return places
}

// ruleFor finds a mod's wish that a pair load in the order that it does.
func (j *judge) ruleFor(p *pair) (rule, bool) {
	at := slices.IndexFunc(j.rules, func(r rule) bool { return r.before == p.first.ID && r.after == p.second.ID })
	if at < 0 {
		return rule{}, false
	}
	return j.rules[at], true
}

// losses groups the overlaps that lose something by their two mods. The overlaps must be sorted by those.
func (j *judge) losses(overlaps []*Overlap) (losses []Loss, pairs []*pair) {
	lost := slices.DeleteFunc(slices.Clone(overlaps), func(o *Overlap) bool { return o.Loser == "" })
	count := len(slices.CompactFunc(slices.Clone(lost), haveSameMods))
	losses, pairs = make([]Loss, 0, count), make([]*pair, 0, count)
	for start, end := 0, 0; start < len(lost); start = end {
		p := &pair{first: lost[start].first, second: lost[start].second, worst: lost[start].worst}
		for ; end < len(lost) && haveSameMods(lost[start], lost[end]); end++ {
			p.add(lost[end].cost, lost[end].worst)
		}
		l := Loss{First: p.first.ID, Second: p.second.ID, Overlaps: lost[start:end:end]}
		l.Advice, l.Unavoidable = j.advise(p, lost[start])
		losses, pairs = append(losses, l), append(pairs, p)
	}
	return losses, pairs
}

func haveSameMods(a, b *Overlap) bool { return a.first == b.first && a.second == b.second }

func (j *judge) advise(p *pair, o *Overlap) (advice string, isUnavoidable bool) {
	first, second := p.first.Name, p.second.Name
	required, isRequired := j.ruleFor(p)
	switch {
	case p.first.Kind == C4:
		return "Their names decide. Rename the one that you prefer so that it loads last, or keep only one.", true
	case p.first.Kind == ByHand && p.second.Kind == ByHand && p.first.number == p.second.number:
		return "Keep only one, or renumber the one that you prefer above the other.", true
	case p.first.Kind == ByHand && p.second.Kind != ByHand:
		return "The framework's mods load as patch 300. Keep the one that you prefer. A number from 301 to 310 " +
			"makes " + first + " win, but it then hides all that they do to its resources.", true
	case p.first.Kind != ByHand && p.second.Kind == ByHand:
		return "The framework's mods load as patch 300. Keep the one that you prefer, or renumber " + second +
			" below 200 to let them win.", true
	case p.first.Kind == ByHand:
		return "Their patch numbers decide. Renumber the one that you prefer above the other, or keep only one.", true
	case !p.canSwap():
		return "The framework unpacks " + first + " first, whatever the order. Keep the one that you prefer.", true
	case isRequired:
		return required.String() + ", so this may be meant.", true
	}
	switch swapped := j.costAlone(p.second, p.first); {
	case swapped == 0:
		return "Load " + second + " before " + first + ".", false
	case swapped >= stopCost && p.cost >= stopCost:
		return "The deploy stops in either order. Keep only one" + p.optionAdvice(o) + ".", true
	case swapped >= stopCost:
		return "The other order stops the deploy. Accept the loss, or switch one of them off" +
			p.optionAdvice(o) + ".", true
	case p.cost >= stopCost:
		return "Load " + second + " before " + first + ". That loses something too, but does not stop the deploy.", true
	case swapped < j.costAlone(p.first, p.second):
		return "They conflict in either order, but less is lost with " + second + " before " + first + ".", true
	}
	return "They conflict in either order. Load the one that you prefer last" + p.optionAdvice(o) + ".", true
}

// optionAdvice names an option that brings one side of an overlap, if one does.
func (p *pair) optionAdvice(o *Overlap) string {
	if option, found := p.second.Placed.OptionWith(o.SecondFile); found {
		return ", or do without the option “" + option.Name + "” of " + p.second.Name
	}
	if option, found := p.first.Placed.OptionWith(o.FirstFile); found {
		return ", or do without the option “" + option.Name + "” of " + p.first.Name
	}
	return ""
}
