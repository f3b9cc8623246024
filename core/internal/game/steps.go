package game

import "slices"

// Switched returns the steps of a what-if once some packages have been switched on or off.
func Switched(steps []Change, packages []string, on bool) []Change {
	steps = slices.Clone(steps)
	for _, file := range packages {
		at := slices.IndexFunc(steps, func(c Change) bool { return c.Source == file })
		if at < 0 {
			at = len(steps)
			steps = append(steps, Change{Source: file})
		}
		steps[at].Off = !on
	}
	return steps
}

// WithFittingSteps adds earlier steps to the current ones, and returns those that the game refuses too.
func (g *Game) WithFittingSteps(current, earlier []Change) (fitting, refused []Change) {
	var candidates []Change
	for _, step := range earlier {
		_, err := g.Source(step.Source)
		switch {
		case err != nil:
			refused = append(refused, step)
		case !slices.ContainsFunc(current, func(other Change) bool { return other.Source == step.Source }):
			candidates = append(candidates, step)
		}
	}
	// Two patches that swap numbers fit only together, so all are tried at once first.
	all := slices.Concat(current, candidates)
	if _, err := g.WhatIf(all); err == nil {
		return all, refused
	}
	fitting = slices.Clone(current)
	for _, step := range candidates {
		if _, err := g.WhatIf(append(fitting, step)); err == nil {
			fitting = append(fitting, step)
		} else {
			refused = append(refused, step)
		}
	}
	return fitting, refused
}
