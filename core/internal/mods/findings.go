package mods

import (
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/smf"
	"github.com/packice/packice/core/words"
)

// Problem is a finding, and the mod that it is about. That is "" for the framework as a whole.
type Problem struct {
	Mod string
	finding.Finding
}

// Problems says why a framework mod would do nothing, or less than it should.
func Problems(g *game.Game, r Report) []Problem {
	c := checker{g: g, report: r}
	c.config()
	for _, p := range g.Framework {
		c.mod(p)
	}
	c.order()
	c.losses()
	c.deployment()
	return append(c.problems, Displaced(g)...)
}

// Displaced reports each download whose file another's has taken the place of.
func Displaced(g *game.Game) (problems []Problem) {
	for _, d := range g.Displaced() {
		problems = append(problems, Problem{d.Mod, finding.New(finding.ModLoses,
			fmt.Sprintf("%s and %s both have a %s. One folder can hold only one, so nothing in that of %s loads.", d.Mod, d.By, d.File, d.Mod),
			"Renumber one of them to install both, or remove the one that you do not want.", d.File)})
	}
	return problems
}

// StopsDeploy reports whether a problem keeps the framework from deploying at all.
func StopsDeploy(p Problem) bool {
	return p.Code == finding.ModRequirement || p.Code == finding.ModIncompatible
}

// Skipped says what is not known of the mods that are on.
func Skipped(g *game.Game) (sentences []string) {
	for _, p := range g.Framework {
		if p.On && p.Unclear != nil {
			sentences = append(sentences, fmt.Sprintf("The condition of %s in %s was not understood, and is taken as false.", words.List(p.Unclear), p.Name))
		}
		if p.On && hasScript(p) {
			sentences = append(sentences, "What the script of "+p.Name+" does is not known.")
		}
	}
	return sentences
}

type checker struct {
	g        *game.Game
	report   Report
	problems []Problem
}

func (c *checker) add(mod string, code finding.Code, message, hint string, files ...string) {
	c.problems = append(c.problems, Problem{mod, finding.New(code, message, hint, files...)})
}

func (c *checker) config() {
	config := c.g.Folder.Config
	if config == nil {
		return
	}
	if e := config.Unread; e != nil {
		c.add("", finding.ModUnreadable, fmt.Sprintf("%s cannot be read: %s. Every mod is taken as on, with its default options.", e.File, e.Cause), e.Fix, e.File)
	}
	for _, id := range config.LoadOrder {
		if !slices.ContainsFunc(c.g.Framework, func(p *smf.Placed) bool { return p.ID == id || p.Unread != nil && strings.Contains(id, p.Folder) }) {
			c.add("", finding.ModUnreadable, fmt.Sprintf("%s lists %s, and no mod that is open has that ID.", config.File, id),
				"Open the framework's whole folder. If the mod is gone, take it out of loadOrder.", config.File)
		}
	}
}

func manifestOf(p *smf.Placed) string { return p.Folder + "/" + smf.ManifestFile }

func hasScript(p *smf.Placed) bool {
	return slices.ContainsFunc(p.Sections(), func(s smf.Section) bool { return len(s.Scripts) > 0 })
}

func (c *checker) mod(p *smf.Placed) {
	switch {
	case p.Unread != nil:
		c.add(p.ID, finding.ModUnreadable, fmt.Sprintf("%s is not read, so what it does is not known. %s: %s.", p.Name, p.Unread.File, p.Unread.Cause), p.Unread.Fix, p.Unread.File)
		return
	case !p.On:
		c.add(p.ID, finding.ModDisabled, p.Name+" is off, so it does nothing.", "Switch it on in the mod manager, and deploy.", manifestOf(p))
		return
	case p.Refused != nil:
		c.add(p.ID, finding.ModUnreadable, fmt.Sprintf("The framework would not deploy %s. %s: %s.", p.Name, p.Refused.File, p.Refused.Cause), p.Refused.Fix, p.Refused.File)
	}
	c.files(p, finding.ModUnreadable, p.Unreadable, "cannot be read")
	c.files(p, finding.ModFileIgnored, p.Ignored, "does nothing")
	c.needs(p)
	if hasScript(p) {
		c.add(p.ID, finding.ModScript, p.Name+" has a script, which can change anything. Packice never runs it.", "If something is wrong that nothing here explains, try without this mod.", manifestOf(p))
		return
	}
	if len(p.Edits)+len(p.Unreadable) == 0 && len(p.Options) > 0 {
		c.add(p.ID, finding.ModDisabled, p.Name+" changes no resource: the options that would are off.", "Choose an option in the mod manager, and deploy.", manifestOf(p))
	}
}

// files names the first few one by one.
func (c *checker) files(p *smf.Placed, code finding.Code, faults []*fault.Error, what string) {
	const mostNamed = 5
	for i, e := range faults[:min(len(faults), mostNamed)] {
		message := fmt.Sprintf("In %s, %s %s: %s.", p.Name, strings.TrimPrefix(e.File, p.Folder+"/"), what, e.Cause)
		if rest := len(faults) - mostNamed; i == mostNamed-1 && rest > 0 {
			message += " The same goes for " + words.Count(rest, "more file") + "."
		}
		c.add(p.ID, code, message, e.Fix, e.File)
	}
}

func (c *checker) needs(p *smf.Placed) {
	for _, section := range p.Sections() {
		for _, needed := range smf.Mentions(section.Requirements) {
			if !smf.Meets(c.g.Framework, needed) {
				c.requirement(p, needed)
			}
		}
	}
	// The framework never reads those of an option.
	for _, other := range mentioned(c.g.Framework, p, p.Incompatibilities) {
		c.add(p.ID, finding.ModIncompatible, p.Name+" cannot be used with "+other.Name+", so the deploy stops.", "Switch one of them off.", manifestOf(p), manifestOf(other))
	}
}

func (c *checker) requirement(p *smf.Placed, needed smf.Mention) {
	state, hint := "is not among these mods", "Install it, or open it here too."
	for _, other := range c.g.Framework {
		switch {
		case other.ID != needed.ID:
		case needed.Covers(other.Mod):
			state, hint = "is off", "Switch "+other.Name+" on."
		default:
			state, hint = "is at version "+other.Version, "Get a version of "+other.Name+" in that range."
		}
	}
	c.add(p.ID, finding.ModRequirement, fmt.Sprintf("%s needs %s, which %s, so the deploy stops.", p.Name, needed, state), hint, manifestOf(p))
}

func (c *checker) order() {
	order := smf.LoadOrder(c.g.Framework)
	said := map[[2]string]bool{}
	for _, r := range orderRules(c.g.Framework) {
		pair := [2]string{r.before, r.after}
		if slices.Index(order, r.before) > slices.Index(order, r.after) && !said[pair] {
			said[pair] = true
			c.add(r.asker.ID, finding.ModOrder, r.String()+", and does not.", "Move it, or take the suggested order.", manifestOf(r.asker), manifestOf(r.other))
		}
	}
}

func (c *checker) losses() {
	const mostIDs = 1000
	for _, l := range c.report.Losses {
		o := l.Overlaps[0]
		first, second := c.fileIn(l.First, o.FirstFile), c.fileIn(l.Second, o.SecondFile)
		message := fmt.Sprintf("%s The files are %s and %s.", o.Message, first, second)
		if len(l.Overlaps) > 1 {
			message += " Something is lost in " + words.Count(len(l.Overlaps)-1, "more resource") + " too."
		}
		if loser := c.report.mod(o.Loser); loser.WhollyLost {
			message += " Nothing of " + loser.Name + " is left."
		}
		f := finding.New(finding.ModLoses, message, l.Advice, first, second)
		for _, each := range l.Overlaps[:min(len(l.Overlaps), mostIDs)] {
			f.IDs = append(f.IDs, each.ID.String())
		}
		c.problems = append(c.problems, Problem{o.Loser, f})
	}
}

func (c *checker) fileIn(id, file string) string {
	if p := c.report.mod(id).Placed; p != nil {
		return p.Folder + "/" + file
	}
	return file
}
