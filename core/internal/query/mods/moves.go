package mods

// This file explains a suggested order as a few moves.

import (
	"slices"
)

// moves lists the fewest moves that lead to an order. The mods in the longest increasing subsequence stay, and each
// other mod moves once. Its reason is the mod that it gains most by passing.
func (o *ordering) moves(order []int) []Move {
	moves := []Move{}
	if slices.IsSorted(order) {
		return moves
	}
	stay := longestRising(order)
	for at, a := range order {
		if slices.Contains(stay, a) {
			continue
		}
		move := Move{ID: o.mods[a].ID, Reason: "It must move so that the others can."}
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
				move.Reason = o.why[[2]int{was, is}]
				side := " after "
				if b < a {
					side = " before "
				}
				move.Text = "Move " + o.mods[a].Name + side + o.mods[b].Name + "."
			}
		}
		moves = append(moves, move)
	}
	return moves
}

// longestRising returns the longest increasing subsequence. Of two that are as long, it takes the later one.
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
