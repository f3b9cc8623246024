package mods

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/words"
)

// Standing is how one mod, or one C4 source, fares against the others. Each of
// its resources counts once: as lost if it loses anywhere.
type Standing struct {
	Source string `json:"source"`
	// Mod names the archive or folder that brought it, unless that was the game's.
	Mod       string `json:"mod,omitempty"`
	Partition string `json:"partition,omitempty"`
	Loads     bool   `json:"loads"`
	Wins      int    `json:"wins"`
	Loses     int    `json:"loses"`
	// Alone counts what no other mod supplies, whether or not the game has its own copy.
	Alone int `json:"alone"`
	// WhollyOverridden is true when removing it would change nothing.
	WhollyOverridden bool     `json:"whollyOverridden"`
	Beats            []string `json:"beats"`
	LosesTo          []string `json:"losesTo"`
	Summary          string   `json:"summary"`

	// inUse counts the resources that load from it in its own partition.
	resources, inUse int
	deletes          bool
	whyNotLoaded     string
	credit           credit
}

// credit names the mod that brought a package, and the others that had a file of its name.
type credit struct {
	mod      string
	replaces []string
}

// creditsOf is by file name, in lower case.
func creditsOf(mods []game.Mod) map[string]credit {
	credits := map[string]credit{}
	for _, mod := range mods {
		mounted := func(name string) bool {
			return slices.ContainsFunc(mod.Packages, func(file intake.File) bool {
				return strings.EqualFold(file.Path, name)
			})
		}
		for _, file := range slices.Concat(mod.Packages, mod.Replaced) {
			name := strings.ToLower(file.Path)
			c := credits[name]
			switch {
			case strings.EqualFold(mod.Name, name):
			case mounted(name):
				c.mod = mod.Name
			case !slices.Contains(c.replaces, mod.Name):
				c.replaces = append(c.replaces, mod.Name)
			}
			credits[name] = c
		}
	}
	return credits
}

// listLosers fills in who loses to whom. That does not depend on the contents of the copies.
func (c *Conflicts) listLosers() {
	for i := range c.Mods {
		c.Mods[i].Beats = []string{}
		c.Mods[i].LosesTo = []string{}
	}
	// beaten is by the winner and then the loser, and has a row only for a mod that wins something.
	beaten := make([][]bool, len(c.Mods))
	for i := range c.Contests {
		contest := &c.Contests[i]
		winner := contest.Chain[0].mod
		if beaten[winner] == nil {
			beaten[winner] = make([]bool, len(c.Mods))
		}
		for n := range contest.Chain {
			loser := &contest.Chain[n]
			if !loser.loses() {
				continue
			}
			contest.Losers = append(contest.Losers, loser.Source)
			if !beaten[winner][loser.mod] {
				beaten[winner][loser.mod] = true
				c.Mods[loser.mod].LosesTo = append(c.Mods[loser.mod].LosesTo, c.Mods[winner].Source)
				c.Mods[winner].Beats = append(c.Mods[winner].Beats, loser.Source)
			}
		}
	}
}

// outcome is what became of one resource of one mod, over all its contests.
type outcome struct {
	name          string
	lost, differs bool
}

// tally fills in all that depends on which copies are identical.
func (c *Conflicts) tally() {
	// A resource's contests are neighbours, so only a mod's last outcome can be the same resource's.
	outcomes := make([][]outcome, len(c.Mods))
	for i := range c.Contests {
		contest := &c.Contests[i]
		contest.Identical = true
		for n := range contest.Chain {
			contender := &contest.Chain[n]
			lost := contender.loses()
			if !lost && (contest.Winner == nil || *contest.Winner != contender.Source) {
				continue
			}
			own := &outcomes[contender.mod]
			if len(*own) == 0 || (*own)[len(*own)-1].name != contest.Name {
				*own = append(*own, outcome{name: contest.Name})
			}
			if last := &(*own)[len(*own)-1]; lost {
				last.lost = true
				last.differs = last.differs || contender.Likeness != identical
				contest.Identical = contest.Identical && contender.Likeness == identical
			}
		}
	}
	for i := range c.Mods {
		c.Mods[i].count(outcomes[i])
	}
}

func (s *Standing) count(outcomes []outcome) {
	if !s.Loads {
		s.Summary = "It does not load: " + s.whyNotLoaded + "."
		return
	}
	s.Loses = 0
	harmless := 0
	for _, o := range outcomes {
		if o.lost {
			s.Loses++
		}
		if o.lost && !o.differs {
			harmless++
		}
	}
	s.Wins = len(outcomes) - s.Loses
	s.Alone = s.resources - s.Wins - s.Loses
	s.WhollyOverridden = s.resources > 0 && s.inUse == 0 && !s.deletes
	s.Summary = s.describe(harmless)
}

func (s *Standing) describe(harmless int) string {
	var sentences []string
	if len(s.credit.replaces) > 0 {
		sentences = append(sentences,
			"It takes the place of the file of the same name in "+words.List(s.credit.replaces)+".")
	}
	if len(s.Beats) > 0 {
		sentences = append(sentences, "It beats "+words.List(s.Beats)+".")
	}
	if s.Loses > 0 {
		lost := "It loses " + words.Count(s.Loses, "resource") + " to " + words.List(s.LosesTo)
		if harmless > 0 {
			lost += " (" + words.Number(harmless) + " identical)"
		}
		sentences = append(sentences, lost+".")
	}
	if elsewhere := s.inUse - s.Wins - s.Alone; elsewhere > 0 {
		sentences = append(sentences, s.Partition+" itself still gets "+words.Number(elsewhere)+" of those from it.")
	}
	if s.WhollyOverridden {
		sentences = append(sentences, "Nothing of it is used.")
	}
	if sentences == nil {
		return "Nothing else has any of its resources."
	}
	return strings.Join(sentences, " ")
}
