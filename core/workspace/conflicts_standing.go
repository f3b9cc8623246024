package workspace

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/words"
)

// Standing is how one mod, or one C4 source, fares against the others. Each of
// its resources counts once: as lost if it loses anywhere.
type Standing struct {
	Source    string `json:"source"`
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
}

// outcome is what became of one resource of one mod, over all its contests.
type outcome struct{ lost, differs bool }

// tally fills in the standings from the contests.
func (c *Conflicts) tally() {
	bySource, outcomes := map[string]*Standing{}, map[string]map[string]outcome{}
	for i := range c.Mods {
		mod := &c.Mods[i]
		mod.Beats, mod.LosesTo = []string{}, []string{}
		bySource[mod.Source], outcomes[mod.Source] = mod, map[string]outcome{}
	}
	for _, contest := range c.Contests {
		strongest := bySource[contest.Chain[0].Source]
		for _, contender := range contest.Chain {
			mod, so := bySource[contender.Source], outcomes[contender.Source][contest.Name]
			switch {
			case contender.loses():
				so = outcome{lost: true, differs: so.differs || contender.Likeness != identical}
				mod.LosesTo, strongest.Beats = addOnce(mod.LosesTo, strongest.Source), addOnce(strongest.Beats, mod.Source)
			case contest.Winner == nil || *contest.Winner != contender.Source:
				continue
			}
			outcomes[mod.Source][contest.Name] = so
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
		} else if s.Loses++; !o.differs {
			harmless++
		}
	}
	s.Alone = s.resources - s.Wins - s.Loses
	s.WhollyOverridden = s.resources > 0 && s.inUse == 0 && !s.deletes
	s.Summary = s.describe(harmless)
}

func (s *Standing) describe(harmless int) string {
	var sentences []string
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
