package mods

// This file reports the edits that the framework could not make, with the mod that each is due to and what to try.

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/words"
)

// failure is an operation that the deploy found wanting, or that a trial did, or both.
type failure struct {
	step *deploy.Step
	deploy.Failure
	// conflict is nil unless it is due to another mod that is on.
	conflict *conflict
}

var failureCodes = map[deploy.Outcome]finding.Code{
	deploy.Stops: finding.ModStopsDeploy, deploy.Skipped: finding.ModEditSkipped, deploy.Cycle: finding.ModEntityCycle,
}

// failures has a finding for each file and outcome, for the first few files of each mod.
func (c *checker) failures() {
	type cause struct {
		mod     *smf.Placed
		outcome deploy.Outcome
		file    string
	}
	var causes []cause
	failed := map[cause][]failure{}
	for _, f := range c.report.judge.failures() {
		at := cause{f.step.Mod, f.Outcome, f.step.File}
		if failed[at] == nil {
			causes = append(causes, at)
		}
		failed[at] = append(failed[at], f)
	}
	files, said := map[cause]int{}, map[cause]int{}
	for _, at := range causes {
		files[cause{at.mod, at.outcome, ""}]++
	}
	for _, at := range causes {
		ofMod := cause{at.mod, at.outcome, ""}
		said[ofMod]++
		if said[ofMod] <= mostFilesNamed {
			c.failure(failed[at], map[bool]int{true: files[ofMod] - mostFilesNamed}[said[ofMod] == mostFilesNamed])
		}
	}
	c.definitionFailures()
}

// failures are in the order of the deploy.
func (j *judge) failures() (all []failure) {
	missed := map[*deploy.Step][]*conflict{}
	for _, s := range j.shared {
		for _, c := range s.contests {
			for i, m := range c.conflicts {
				if m.miss != nil {
					missed[m.loser.step] = append(missed[m.loser.step], &c.conflicts[i])
				}
			}
		}
	}
	for _, step := range j.steps() {
		explained := map[int]bool{}
		for _, m := range missed[step] {
			f, hasFailed := step.FailureOf(m.miss.operation)
			if !hasFailed {
				f = deploy.Failure{Operation: m.miss.operation, Outcome: deploy.Skipped}
				if m.miss.stops {
					f.Outcome = deploy.Stops
				}
			}
			explained[f.Operation], all = true, append(all, failure{step, f, m})
		}
		for _, f := range step.Failures {
			if failureCodes[f.Outcome] != "" && !explained[f.Operation] && !j.excused[operationOf{step, f.Operation}] {
				all = append(all, failure{step, f, nil})
			}
		}
	}
	return all
}

// failure reports the first of a file's failures, and counts the rest.
func (c *checker) failure(inFile []failure, moreFiles int) {
	f, j := inFile[0], c.report.judge
	mod, key := f.step.Mod, Key{id: f.step.Target.ID}
	where := fmt.Sprintf("In %s, %s", f.step.File, "the patch")
	switch {
	case f.Operation >= 0 && smf.OperationName(f.step.Operations[f.Operation]) != "":
		where = fmt.Sprintf("In %s, operation %d (%s)", f.step.File, f.Operation+1,
			smf.OperationName(f.step.Operations[f.Operation]))
	case f.Operation == deploy.Converting:
		where = fmt.Sprintf("In %s, the entity", f.step.File)
	}
	if f.Operation != deploy.Converting {
		where += " on " + label(key, j.pathOf(key), f.step.Type)
	}
	message := map[deploy.Outcome]string{
		deploy.Stops:   "The deploy stops at %s. %s fails: %s.",
		deploy.Skipped: "The framework skips an edit of %s. %s does not apply: %s.",
		deploy.Cycle:   "%s leaves an entity that the game may hang on. %s goes wrong: %s.",
	}[f.Outcome]
	message = fmt.Sprintf(message, mod.Name, where, j.whyItFails(f))
	if len(inFile) > 1 {
		message += " The same goes for " + words.Count(len(inFile)-1, "more edit") + " in that file."
	}
	if moreFiles > 0 {
		message += " It happens in " + words.Count(moreFiles, "more file") + " too."
	}
	hint, remedies := j.remedies(f)
	files := []string{mod.Folder + "/" + f.step.File}
	if f.conflict != nil {
		files = append(files, c.fileIn(f.conflict.other.mod.ID, f.conflict.other.file))
	}
	c.add(mod.ID, failureCodes[f.Outcome], message, hint, files...)
	c.problems[len(c.problems)-1].IDs = []string{key.String()}
	c.offer(remedies...)
}

func (j *judge) whyItFails(f failure) string {
	switch {
	case f.conflict == nil:
		return f.Why.Cause
	case f.Why == nil:
		return "it changes " + j.placeName(f.conflict.in, f.conflict.lost) + ", but " + j.causeOf(*f.conflict)
	}
	return f.Why.Cause + ". " + j.causeOf(*f.conflict)
}

// remedies are another order, a mod to switch on, or an option to untick. What is left is a newer version.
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

// unticking is nil unless a checkbox brings the file. The mod may be nil.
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

// bringerThatIsOff finds a mod that would bring what an operation lacks.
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

func (c *checker) definitionFailures() {
	if c.report.judge.deployment == nil {
		return
	}
	for _, entry := range c.report.judge.deployment.DefinitionFailures {
		message := fmt.Sprintf("The deploy stops at %s. "+
			"Its manifest adds %s to the partition %s, which the game lacks.",
			entry.Mod.Name, entry.Path, entry.Partition)
		c.add(entry.Mod.ID, finding.ModStopsDeploy, message,
			"Get a newer version of "+entry.Mod.Name+", or switch it off.", manifestOf(entry.Mod))
		c.offer(switching(entry.Mod, false))
	}
}

// unreadable has the files that could not be read, and then those that could not be converted.
func (c *checker) unreadable(p *smf.Placed) []*fault.Error {
	if c.unconverted == nil {
		c.unconverted = map[*smf.Placed][]*fault.Error{}
		for _, step := range c.report.judge.steps() {
			for _, f := range step.Failures {
				if f.Outcome == deploy.Unreadable {
					named := *f.Why
					named.File = path.Join(step.Mod.Folder, step.File)
					c.unconverted[step.Mod] = append(c.unconverted[step.Mod], &named)
				}
			}
		}
	}
	return slices.Concat(p.Unreadable, c.unconverted[p])
}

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
			return f.Why.Cause + "."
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
