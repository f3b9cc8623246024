package mods

// This file reports the edits that the framework could not make, with the mod that each is due to and what to try.

import (
	"fmt"
	"path"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/words"
)

// failure is an operation that failed in the deploy, in a trial, or in both.
type failure struct {
	step *deploy.Step
	deploy.Failure
	// conflict is nil unless it is due to another mod that is on.
	conflict *conflict
}

var failureCodes = map[deploy.Outcome]finding.Code{
	deploy.Stops: finding.ModStopsDeploy, deploy.Skipped: finding.ModEditSkipped, deploy.Cycle: finding.ModEntityCycle,
}

// failures adds a finding for each file and outcome. It names only the first few files of each mod.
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
		if said[ofMod] < mostFilesNamed {
			c.failure(failed[at], 0)
		} else if said[ofMod] == mostFilesNamed {
			c.failure(failed[at], files[ofMod]-mostFilesNamed)
		}
	}
	c.definitionFailures()
}

// failures lists the operations that fail, in the order of the deploy.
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
	message := fmt.Sprintf(failureOpenings[f.Outcome], mod.Name, j.whyItFails(f)) + " " + j.whereItFails(f)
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

var failureOpenings = map[deploy.Outcome]string{
	deploy.Stops:   "The deploy stops at %s: %s.",
	deploy.Skipped: "The framework skips an edit of %s: %s.",
	deploy.Cycle:   "%s leaves an entity that the game may hang on: %s.",
}

// whereItFails is for the mod's author, so it comes after the cause.
func (j *judge) whereItFails(f failure) string {
	if f.Operation == deploy.Converting {
		return "The file is " + f.step.File + "."
	}
	what := "The file is " + f.step.File
	if f.Operation >= 0 && smf.OperationName(f.step.Operations[f.Operation]) != "" {
		what = fmt.Sprintf("The edit is operation %d (%s) in %s", f.Operation+1,
			smf.OperationName(f.step.Operations[f.Operation]), f.step.File)
	}
	key := Key{id: f.step.Target.ID}
	return what + ", which patches " + label(key, j.pathOf(key), f.step.Type) + "."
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
