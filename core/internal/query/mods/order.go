package mods

import (
	"slices"

	"github.com/packice/packice/core/internal/format/smf"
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

// ordering is a search for an order of mods, which are numbered by their present places.
type ordering struct {
	mods []*smf.Placed
	// cost[a][b] is that of a loading before b, and why[a][b] says what it is.
	cost [][]int64
	why  [][]string
}

func suggest(placed []*smf.Placed, pairs []*modPair, rules []rule) Suggestion {
	o := newOrdering(placed, pairs, rules)
	order := o.best()
	s := Suggestion{SuggestedOrder: []string{}, Moves: o.moves(order), Remaining: []string{}}
	for _, i := range order {
		s.SuggestedOrder = append(s.SuggestedOrder, o.mods[i].ID)
	}
	inOrder := func(a, b string) bool { return slices.Index(s.SuggestedOrder, a) < slices.Index(s.SuggestedOrder, b) }
	for _, r := range rules {
		if !inOrder(r.before, r.after) {
			s.Remaining = append(s.Remaining, r.String()+", which other mods' wishes rule out.")
		}
	}
	for _, m := range pairs {
		if text := m.remaining(!m.canSwap() || inOrder(m.first.ID, m.second.ID), rules); text != "" {
			s.Remaining = append(s.Remaining, text)
		}
	}
	return s
}

// remaining claims that no order helps only where the two mods alone prove it.
func (m *modPair) remaining(kept bool, rules []rule) string {
	cost, other := m.cost, m.swappedCost
	before, after := m.first, m.second
	if !kept {
		cost, other = other, cost
		before, after = after, before
	}
	pair := before.Name + " and " + after.Name
	required := slices.IndexFunc(rules, func(r rule) bool { return r.before == before.ID && r.after == after.ID })
	switch {
	case cost == 0:
		return ""
	case !m.canSwap():
		return pair + " lose something that the load order does not decide."
	case other > 0:
		return pair + " lose something in either order."
	case required >= 0:
		return pair + " lose something, because " + rules[required].String() + "."
	}
	return pair + " still lose something. Swapping them would cost more elsewhere."
}

func newOrdering(placed []*smf.Placed, pairs []*modPair, rules []rule) *ordering {
	o := &ordering{mods: slices.DeleteFunc(slices.Clone(placed), func(p *smf.Placed) bool { return !p.On })}
	numbers := map[string]int{}
	for i, p := range o.mods {
		numbers[p.ID] = i
		o.cost = append(o.cost, make([]int64, len(o.mods)))
		o.why = append(o.why, make([]string, len(o.mods)))
	}
	for _, m := range pairs {
		if m.canSwap() {
			a, b := numbers[m.first.ID], numbers[m.second.ID]
			o.cost[a][b] = int64(m.cost)
			o.cost[b][a] = int64(m.swappedCost)
			if at := slices.IndexFunc(m.overlaps, func(o Overlap) bool { return o.Loser != "" }); at >= 0 {
				o.why[a][b] = "Otherwise " + m.overlaps[at].Message
			}
		}
	}
	for _, r := range rules {
		a, b := numbers[r.after], numbers[r.before]
		o.cost[a][b] += ruleCost
		o.why[a][b] = r.String() + "."
	}
	return o
}

// best moves one mod at a time while that helps. That can get stuck, so it also starts from an order that meets the
// mods' wishes.
func (o *ordering) best() []int {
	present := make([]int, len(o.mods))
	for i := range present {
		present[i] = i
	}
	best := o.improve(present)
	for _, threshold := range []int64{ruleCost / 2, 1} {
		if other := o.improve(o.sorted(threshold)); o.total(other) < o.total(best) {
			best = other
		}
	}
	return best
}

func (o *ordering) total(order []int) (sum int64) {
	for i, a := range order {
		for _, b := range order[i+1:] {
			sum += o.cost[a][b]
		}
	}
	return sum
}

// sorted keeps the present order, except that a mod waits for each that is better before it by at least the threshold.
func (o *ordering) sorted(threshold int64) (order []int) {
	met := make([]bool, len(o.mods))
	var place func(a int)
	place = func(a int) {
		met[a] = true
		for b := range o.mods {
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

// improve makes the move that gains most, and of those the shortest, until none gains.
func (o *ordering) improve(order []int) []int {
	for {
		var gain int64
		var from, to int
		for i, a := range order {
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

// moves explains an order by the fewest moves that lead to it: of the mods outside a longest run that is still in
// order.
func (o *ordering) moves(order []int) []Move {
	moves := []Move{}
	stay := longestRising(order)
	for at, a := range order {
		if slices.Contains(stay, a) {
			continue
		}
		move := Move{ID: o.mods[a].ID, Reason: "It has to move for the others to."}
		if at == 0 {
			move.Text = "Move " + o.mods[a].Name + " to the start."
		} else {
			move.Text = "Move " + o.mods[a].Name + " after " + o.mods[order[at-1]].Name + "."
		}
		var gain int64
		for place, b := range order {
			was, is := min(a, b), max(a, b)
			if passed := (b < a) != (place < at); passed && o.cost[was][is]-o.cost[is][was] > gain {
				gain = o.cost[was][is] - o.cost[is][was]
				move.Reason = o.why[was][is]
				move.Text = "Move " + o.mods[a].Name + " " + map[bool]string{true: "before", false: "after"}[b < a] +
					" " + o.mods[b].Name + "."
			}
		}
		moves = append(moves, move)
	}
	return moves
}

// longestRising prefers to keep the mods that come later in the new order.
func longestRising(order []int) (longest []int) {
	runs := make([][]int, len(order))
	for i, a := range order {
		for _, run := range runs[:i] {
			if run[len(run)-1] < a && len(run) >= len(runs[i]) {
				runs[i] = run
			}
		}
		runs[i] = append(slices.Clip(runs[i]), a)
		if len(runs[i]) >= len(longest) {
			longest = runs[i]
		}
	}
	return longest
}
