package compare

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/intake"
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
	// replaces names the other mods that had a file of its name.
	replaces []string
}

// credit notes which mod brought the package with this name on disk, and whose it replaced.
func (s *Standing) credit(file string, mods []game.Mod) {
	sameName := func(other intake.File) bool { return strings.EqualFold(other.Path, file) }
	for _, mod := range mods {
		switch {
		case strings.EqualFold(mod.Name, file):
		case slices.ContainsFunc(mod.Packages, sameName):
			s.Mod = mod.Name
		case slices.ContainsFunc(mod.Replaced, sameName):
			s.replaces = append(s.replaces, mod.Name)
		}
	}
}

// outcome is what became of one resource of one mod, over all its contests.
type outcome struct{ lost, differs bool }

// tally fills in the standings from the contests.
func (c *Conflicts) tally() {
	bySource := map[string]*Standing{}
	outcomes := map[string]map[string]outcome{}
	for i := range c.Mods {
		mod := &c.Mods[i]
		mod.Beats = []string{}
		mod.LosesTo = []string{}
		bySource[mod.Source] = mod
		outcomes[mod.Source] = map[string]outcome{}
	}
	for _, contest := range c.Contests {
		strongest := bySource[contest.Chain[0].Source]
		for _, contender := range contest.Chain {
			mod := bySource[contender.Source]
			result := outcomes[contender.Source][contest.Name]
			switch {
			case contender.loses():
				result = outcome{lost: true, differs: result.differs || contender.Likeness != identical}
				mod.LosesTo = addOnce(mod.LosesTo, strongest.Source)
				strongest.Beats = addOnce(strongest.Beats, mod.Source)
			case contest.Winner == nil || *contest.Winner != contender.Source:
				continue
			}
			outcomes[mod.Source][contest.Name] = result
		}
	}
	for i := range c.Mods {
		c.Mods[i].count(outcomes[c.Mods[i].Source])
	}
}

func addOnce(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func (s *Standing) count(outcomes map[string]outcome) {
	if !s.Loads {
		s.Summary = "It does not load: " + s.whyNotLoaded + "."
		return
	}
	harmless := 0
	for _, o := range outcomes {
		if !o.lost {
			s.Wins++
			continue
		}
		s.Loses++
		if !o.differs {
			harmless++
		}
	}
	s.Alone = s.resources - s.Wins - s.Loses
	s.WhollyOverridden = s.resources > 0 && s.inUse == 0 && !s.deletes
	s.Summary = s.describe(harmless)
}

func (s *Standing) describe(harmless int) string {
	var sentences []string
	if len(s.replaces) > 0 {
		sentences = append(sentences, "It takes the place of the file of the same name in "+words.List(s.replaces)+".")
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
		return "Nothing competes with it."
	}
	return strings.Join(sentences, " ")
}
