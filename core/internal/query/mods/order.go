package mods

// This file searches for a load order that loses less.
//
// Trying an order means replaying every contest, so only a few can be tried. Each round therefore takes the pairs of
// mods that lose something in the last order, and works out what each pair would lose in both orders with no other mod
// present. That gives a table of costs, in which a good order is quick to find. The new order is then tried in earnest,
// which may reveal more pairs. The search ends when it reveals none, and suggests the best order that was tried.

import (
	"context"
	"slices"
)

// Suggestion is an order of the framework's mods that are on.
type Suggestion struct {
	// SuggestedOrder has their IDs. It is the present order if no better one was found.
	SuggestedOrder []string `json:"suggestedOrder"`
	Moves          []Move   `json:"moves"`
	// Remaining says what is lost even then, and why.
	Remaining []string `json:"remaining"`
}

// Move is one mod's change of place.
type Move struct {
	ID     string `json:"id"`
	Text   string `json:"text"`
	Reason string `json:"reason"`
}

// ruleCost outweighs any number of losses.
const ruleCost = 1 << 40

// mostRounds limits the search. Each round tries an order, and learns of the pairs of mods that lose something in it.
const mostRounds = 30

// ordering is a search for an order of mods, which are numbered by their present places. It knows the cost only of
// pairs that have been seen to lose something, and takes any other to cost nothing.
type ordering struct {
	mods    []*participant
	numbers map[*participant]int
	// cost[a][b] is that of a loading before b. The mods that no known pair has share one row of zeros.
	cost [][]int64
	// why says what a cost is, for each pair that has one.
	why map[[2]int]string
	// involved has the mods whose places matter.
	involved []int
	weighed  map[[2]*participant]bool
}

// orderTried is an order with the pairs that lose something in it.
type orderTried struct {
	order []int
	pairs []*pair
	cost  int64
}

// suggest starts from the present order, whose losing pairs are given.
func (j *judge) suggest(ctx context.Context, losing []*pair) (Suggestion, error) {
	o := j.newOrdering()
	best := orderTried{order: o.present(), pairs: losing}
	best.cost = j.costOf(best, o)
	for last, round := best, 0; round < mostRounds; round++ {
		isNews := o.learn(j, last.pairs)
		order := o.best()
		if !isNews && round > 0 || slices.Equal(order, last.order) {
			break
		}
		pairs, err := j.losingPairs(ctx, o.placesIn(order))
		if err != nil {
			return Suggestion{}, err
		}
		last = orderTried{order: order, pairs: pairs}
		last.cost = j.costOf(last, o)
		if last.cost < best.cost {
			best = last
		}
	}
	return j.describeOrder(best, o), nil
}

func (j *judge) costOf(tried orderTried, o *ordering) (cost int64) {
	for _, p := range tried.pairs {
		cost += int64(p.cost)
	}
	return cost + ruleCost*int64(len(j.brokenRules(o.placesIn(tried.order))))
}

func (j *judge) brokenRules(placeOf func(*participant) int) []rule {
	return slices.DeleteFunc(slices.Clone(j.rules), func(r rule) bool {
		return placeOf(j.byID[r.before]) < placeOf(j.byID[r.after])
	})
}

func (j *judge) describeOrder(best orderTried, o *ordering) Suggestion {
	s := Suggestion{SuggestedOrder: []string{}, Moves: o.moves(best.order), Remaining: []string{}}
	for _, i := range best.order {
		s.SuggestedOrder = append(s.SuggestedOrder, o.mods[i].ID)
	}
	for _, r := range j.brokenRules(o.placesIn(best.order)) {
		s.Remaining = append(s.Remaining, r.String()+", but other mods' load order rules prevent that.")
	}
	for _, p := range best.pairs {
		s.Remaining = append(s.Remaining, j.remaining(p))
	}
	return s
}

// remaining says why a pair still conflicts. It says that neither order helps only if that is so with no other mod.
func (j *judge) remaining(p *pair) string {
	both := p.first.Name + " and " + p.second.Name
	required, isRequired := j.ruleFor(p)
	switch {
	case !p.canSwap():
		return both + " conflict, and the load order does not decide which wins."
	case j.costAlone(p.second, p.first) > 0:
		return both + " conflict in either order."
	case isRequired:
		return both + " conflict, because " + required.String() + "."
	}
	return both + " still conflict. Swapping them would cause more conflicts with other mods."
}

// newOrdering has the framework's mods that are on, in the order of its list.
func (j *judge) newOrdering() *ordering {
	o := &ordering{numbers: map[*participant]int{}, why: map[[2]int]string{}, weighed: map[[2]*participant]bool{}}
	for _, placed := range j.g.Framework {
		if placed.On {
			o.numbers[j.byPlaced[placed]], o.mods = len(o.mods), append(o.mods, j.byPlaced[placed])
		}
	}
	o.cost = slices.Repeat([][]int64{make([]int64, len(o.mods))}, len(o.mods))
	for _, r := range j.rules {
		o.charge(j.byID[r.after], j.byID[r.before], ruleCost, r.String()+".")
	}
	return o
}

// charge adds to the cost of one mod loading before another.
func (o *ordering) charge(first, second *participant, cost int64, why string) {
	a, b := o.numbers[first], o.numbers[second]
	for _, i := range []int{a, b} {
		if at, found := slices.BinarySearch(o.involved, i); !found {
			o.involved, o.cost[i] = slices.Insert(o.involved, at, i), make([]int64, len(o.mods))
		}
	}
	o.cost[a][b] += cost
	if o.why[[2]int{a, b}] == "" {
		o.why[[2]int{a, b}] = why
	}
}

// learn weighs the pairs that are new to it, and reports whether the order matters to any of them.
func (o *ordering) learn(j *judge, pairs []*pair) (isNews bool) {
	for _, p := range pairs {
		both := [2]*participant{p.first, p.second}
		if !p.canSwap() || o.weighed[both] {
			continue
		}
		o.weighed[both], o.weighed[[2]*participant{p.second, p.first}] = true, true
		if gain := j.costAlone(p.first, p.second) - j.costAlone(p.second, p.first); gain > 0 {
			o.charge(p.first, p.second, int64(gain), "Otherwise "+j.describe(*p.worst))
			isNews = true
		} else if gain < 0 {
			o.charge(p.second, p.first, int64(-gain), "The other order loses more.")
			isNews = true
		}
	}
	return isNews
}

func (o *ordering) present() []int {
	order := make([]int, len(o.mods))
	for i := range order {
		order[i] = i
	}
	return order
}

// placesIn gives any mod's place under an order. Only the places of two mods of one kind are ever compared.
func (o *ordering) placesIn(order []int) func(*participant) int {
	places := make([]int, len(order))
	for place, i := range order {
		places[i] = place
	}
	return func(p *participant) int {
		if i, isOrdered := o.numbers[p]; isOrdered {
			return places[i]
		}
		return p.place
	}
}

// best moves one mod at a time while that lowers the cost. That can get stuck, so it tries three starts: the present
// order, one that follows the mods' load order rules, and one that follows every known cost.
func (o *ordering) best() []int {
	best := o.improve(o.present())
	for _, threshold := range []int64{ruleCost / 2, 1} {
		if other := o.improve(o.sorted(threshold)); o.total(other) < o.total(best) {
			best = other
		}
	}
	return best
}

func (o *ordering) isInvolved(mod int) bool {
	_, found := slices.BinarySearch(o.involved, mod)
	return found
}

func (o *ordering) total(order []int) (sum int64) {
	for i, a := range order {
		if o.isInvolved(a) {
			for _, b := range order[i+1:] {
				sum += o.cost[a][b]
			}
		}
	}
	return sum
}

// sorted is a topological sort that stays close to the present order. It puts b before a wherever that saves at least
// the threshold. If those preferences form a cycle, the one that closes it is ignored.
func (o *ordering) sorted(threshold int64) (order []int) {
	met := make([]bool, len(o.mods))
	var place func(a int)
	place = func(a int) {
		met[a] = true
		for _, b := range o.involved {
			if !met[b] && o.cost[a][b]-o.cost[b][a] >= threshold {
				place(b)
			}
		}
		order = append(order, a)
	}
	for a := range o.mods {
		if !met[a] {
			place(a)
		}
	}
	return order
}

// improve repeats the move of one mod that saves most, until no move saves anything. It prefers the shortest of equal
// moves. Moving a mod past another changes only that pair's cost, so a move's gain is a running sum.
func (o *ordering) improve(order []int) []int {
	for {
		var gain int64
		var from, to int
		for i, a := range order {
			if !o.isInvolved(a) {
				continue
			}
			for _, step := range []int{-1, 1} {
				var sum int64
				for j := i + step; j >= 0 && j < len(order); j += step {
					sum += int64(step) * (o.cost[a][order[j]] - o.cost[order[j]][a])
					if sum > gain || sum == gain && (j-i)*step < max(from-to, to-from) {
						gain, from, to = sum, i, j
					}
				}
			}
		}
		if gain == 0 {
			return order
		}
		moved := order[from]
		order = slices.Insert(slices.Delete(slices.Clone(order), from, from+1), to, moved)
	}
}
