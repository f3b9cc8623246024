package mods

// This file says which files of the mods could not be judged, and why.

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/words"
)

// leavesOut reports whether the work of some file could not be judged.
func (j *judge) leavesOut() bool {
	return slices.ContainsFunc(j.steps(), func(step *deploy.Step) bool {
		return step.Whole == nil && step.NotReproduced != ""
	})
}

// leftOut names the files whose result is not known, in a sentence for each mod and reason.
func (j *judge) leftOut() (all []string) {
	type reason struct {
		mod *smf.Placed
		why string
	}
	var reasons []reason
	files := map[reason][]string{}
	for _, step := range j.steps() {
		r := reason{step.Mod, whyLeftOut(step)}
		if r.why == "" || slices.Contains(files[r], path.Base(step.File)) {
			continue
		}
		if files[r] == nil {
			reasons = append(reasons, r)
		}
		files[r] = append(files[r], path.Base(step.File))
	}
	for _, r := range reasons {
		all = append(all, fmt.Sprintf("Packice could not check %s of %s: %s", words.List(files[r]), r.mod.Name, r.why))
	}
	return all
}

func whyLeftOut(step *deploy.Step) string {
	if step.NotReproduced != "" {
		return "Packice does not work out what the framework makes of " + step.NotReproduced + "."
	}
	for _, f := range step.Failures {
		switch {
		case f.Outcome != deploy.Unknown:
		case errors.Is(f.Why, typetable.ErrNeeded):
			return "applying it needs the type table. " + typetable.WhereToGet
		default:
			return step.Target.ID.String() + " cannot be changed, as " + f.Why.Cause + "."
		}
	}
	return ""
}

// LacksTargets reports whether a patch could not be tried, because the resource that it patches is not open.
func (r Report) LacksTargets() bool {
	return slices.ContainsFunc(r.judge.steps(), func(step *deploy.Step) bool {
		return step.Whole == nil && step.Of == 0 && !step.Applied && step.Failures == nil
	})
}
