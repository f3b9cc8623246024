package mods

import (
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/words"
)

// Problem is a finding, and the mod that it is about. That is "" for the framework as a whole.
type Problem struct {
	Mod string
	finding.Finding
	// Remedies are changes to the arrangement that the user can try.
	Remedies []Remedy
}

// Remedy is one change to the arrangement of the framework's mods.
type Remedy struct {
	Text string
	// Mod is the ID of the mod to change. It moves just before the mod Before or just after the mod After, or has
	// Option unticked. If none of those is set, it is switched on or off.
	Mod, Before, After, Option string
	On                         bool
}

// Problems says why a mod would do nothing, or less than it should.
func (r Report) Problems() []Problem { return r.problems(r.Losses) }

// ProblemsBesidesLosses is [Report.Problems] for a caller that shows the losses itself. There may be thousands.
func (r Report) ProblemsBesidesLosses() []Problem { return r.problems(nil) }

func (r Report) problems(losses []Loss) []Problem {
	g := r.judge.g
	if g.C4 != nil {
		return nil
	}
	c := checker{g: g, report: r}
	c.config()
	c.misplaced()
	for _, p := range g.Framework {
		c.mod(p)
	}
	c.failures()
	c.order()
	c.losses(losses)
	c.deployment()
	return append(c.problems, PackageProblems(g)...)
}

// StopsDeploy reports whether a problem keeps the framework from deploying at all.
func StopsDeploy(p Problem) bool {
	return p.Code == finding.ModRequirement || p.Code == finding.ModIncompatible || p.Code == finding.ModStopsDeploy
}

// Skipped says what is not known of the mods that are on.
func (r Report) Skipped() (sentences []string) {
	for _, p := range r.judge.g.Framework {
		if p.On && p.Unclear != nil {
			sentences = append(sentences, fmt.Sprintf("The condition of %s in %s was not understood, "+
				"and is taken as false.", words.List(p.Unclear), p.Name))
		}
		if p.On && hasScript(p) {
			sentences = append(sentences, "What the script of "+p.Name+" does is not known.")
		}
	}
	return append(sentences, r.judge.leftOut()...)
}

type checker struct {
	g        *game.Game
	report   Report
	problems []Problem
	// unconverted is what [checker.unreadable] has gathered.
	unconverted map[*smf.Placed][]*fault.Error
}

func (c *checker) add(mod string, code finding.Code, message, hint string, files ...string) {
	c.problems = append(c.problems, Problem{Mod: mod, Finding: finding.New(code, message, hint, files...)})
}

// offer gives the last problem some remedies.
func (c *checker) offer(remedies ...Remedy) {
	last := &c.problems[len(c.problems)-1]
	last.Remedies = append(last.Remedies, remedies...)
}

func switching(p *smf.Placed, on bool) Remedy {
	if on {
		return Remedy{Text: "Switch " + p.Name + " on", Mod: p.ID, On: true}
	}
	return Remedy{Text: "Switch " + p.Name + " off", Mod: p.ID}
}

func (c *checker) config() {
	config := c.g.Folder.Config
	if config == nil {
		return
	}
	if e := config.Unread; e != nil {
		c.add("", finding.ModUnreadable, fmt.Sprintf("%s cannot be read: %s. "+
			"Every mod is taken as on, with its default options.", e.File, e.Cause), e.Fix, e.File)
	}
	for _, id := range config.LoadOrder {
		if !slices.ContainsFunc(c.g.Framework,
			func(p *smf.Placed) bool { return p.ID == id || p.Unread != nil && strings.Contains(id, p.Folder) }) {
			c.add("", finding.ModUnreadable,
				fmt.Sprintf("%s lists %s, and no mod that is open has that ID.", config.File, id),
				"Open the framework's whole folder. If the mod is gone, take it out of loadOrder.", config.File)
		}
	}
}

func (c *checker) misplaced() {
	for _, part := range c.g.Folder.Parts {
		for _, e := range part.Misplaced {
			c.add("", finding.ModMisplaced, fmt.Sprintf("The framework does not see %s: %s.", e.File, e.Cause),
				e.Fix, e.File)
		}
	}
}

func (c *checker) order() {
	order := smf.LoadOrder(c.g.Framework)
	said := map[[2]string]bool{}
	for _, r := range c.report.judge.rules {
		pair := [2]string{r.before, r.after}
		if slices.Index(order, r.before) > slices.Index(order, r.after) && !said[pair] {
			said[pair] = true
			c.add(r.asker.ID, finding.ModOrder, r.String()+", and does not.", "Move it, or take the suggested order.",
				manifestOf(r.asker), manifestOf(r.other))
		}
	}
}

func (c *checker) losses(losses []Loss) {
	const mostIDs = 1000
	displaced := c.g.Displaced()
	for _, l := range losses {
		// What stops the deploy has a finding of its own, and so has a file that another's has taken the place of.
		isDisplaced := slices.ContainsFunc(displaced, func(d game.Displacement) bool {
			return d.Mod == l.First && d.By == l.Second
		})
		if isDisplaced || !slices.ContainsFunc(l.Overlaps, func(o *Overlap) bool { return !o.onlyStops }) {
			continue
		}
		o := l.Overlaps[0]
		first, second := c.fileIn(l.First, o.FirstFile), c.fileIn(l.Second, o.SecondFile)
		message := fmt.Sprintf("%s The files are %s and %s.", o.Message, first, second)
		if len(l.Overlaps) > 1 {
			message += " They also conflict in " + words.Count(len(l.Overlaps)-1, "more resource") + "."
		}
		if loser := c.report.mod(o.Loser); loser.WhollyLost {
			message += " Nothing of " + loser.Name + " is left."
		}
		f := finding.New(finding.ModLoses, message, l.Advice, first, second)
		for _, each := range l.Overlaps[:min(len(l.Overlaps), mostIDs)] {
			f.IDs = append(f.IDs, each.ID.String())
		}
		c.problems = append(c.problems, Problem{Mod: o.Loser, Finding: f})
	}
}

func (c *checker) fileIn(id, file string) string {
	if p := c.report.mod(id).Placed; p != nil {
		return p.Folder + "/" + file
	}
	return file
}
