package mods

// This file suggests what to try when an edit fails.

import (
	"errors"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game/deploy"
)

// remedies offers another order, a mod to switch on, or an option to untick. The last resort is a newer version.
func (j *judge) remedies(f failure) (hint string, remedies []Remedy) {
	mod := j.byPlaced[f.step.Mod]
	if m := f.conflict; m != nil {
		remedies = j.reordering(mod, m.other.mod)
		if !m.miss.comesLater {
			remedies = append(remedies, unticking(m.other.mod.Placed, m.other.file)...)
		}
	} else if bringer := j.bringerThatIsOff(f); bringer != nil {
		remedies = append(remedies, switching(bringer, true))
	}
	remedies = append(remedies, unticking(f.step.Mod, f.step.File)...)
	var hints []string
	for _, remedy := range remedies {
		hints = append(hints, remedy.Text+".")
	}
	last := "Get a newer version of " + mod.Name + ", or switch it off."
	if f.Why != nil && f.Outcome != deploy.Stops {
		last = f.Why.Fix
	}
	hints = append(hints, last)
	for i := 1; i < len(hints); i++ {
		hints[i] = "Or " + strings.ToLower(hints[i][:1]) + hints[i][1:]
	}
	if f.Outcome != deploy.Skipped {
		remedies = append(remedies, switching(f.step.Mod, false))
	}
	return sentences(hints...), remedies
}

// reordering moves a mod to the other side of another, if that does better.
func (j *judge) reordering(mod, other *participant) []Remedy {
	first, second := mod, other
	if first.place > second.place {
		first, second = second, first
	}
	if !(&pair{first: first, second: second}).canSwap() || j.costAlone(second, first) >= j.costAlone(first, second) {
		return nil
	}
	if mod == second {
		return []Remedy{{Text: "Load " + mod.Name + " before " + other.Name, Mod: mod.ID, Before: other.ID}}
	}
	return []Remedy{{Text: "Load " + mod.Name + " after " + other.Name, Mod: mod.ID, After: other.ID}}
}

// unticking offers to untick the checkbox that adds a file, if there is one. p may be nil.
func unticking(p *smf.Placed, file string) []Remedy {
	if p == nil {
		return nil
	}
	option, found := p.OptionWith(file)
	if !found || option.Type != "checkbox" {
		return nil
	}
	return []Remedy{{Text: "Untick the option “" + option.Name + "” of " + p.Name, Mod: p.ID, Option: option.Key()}}
}

// bringerThatIsOff finds a mod that is off, and that would add the target which an operation lacks.
func (j *judge) bringerThatIsOff(f failure) *smf.Placed {
	var needs []codec.Write
	if f.Operation >= 0 {
		needs = needsOf(f.step.Writes(f.Operation), f.Failure)
	}
	brings := func(e smf.Edit) bool {
		if e.ID != f.step.Target.ID || e.Whole != nil {
			return e.ID == f.step.Target.ID && errors.Is(f.Why, deploy.ErrNotInGame)
		}
		for i, operation := range e.Inside {
			for _, w := range e.Writes(i, operation) {
				if w.Value != nil && len(needs) > 0 &&
					slices.Equal(w.Place, needs[0].Place[:min(len(w.Place), needs[0].Needs)]) {
					return true
				}
			}
		}
		return false
	}
	for _, p := range j.g.Framework {
		if !p.On && slices.ContainsFunc(p.Edits, brings) {
			return p
		}
	}
	return nil
}
