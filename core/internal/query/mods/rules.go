package mods

import "github.com/packice/packice/core/internal/format/smf"

// rule is one mod's wish to load before or after another. Both are on.
type rule struct {
	before, after string
	// asker is the mod whose manifest says so, and other the one that it names.
	asker, other *smf.Placed
}

func (r rule) String() string {
	where := "after"
	if r.before == r.asker.ID {
		where = "before"
	}
	return r.asker.Name + " asks to load " + where + " " + r.other.Name
}

func orderRules(placed []*smf.Placed) (rules []rule) {
	for _, asker := range placed {
		for _, section := range asker.Sections() {
			for _, other := range mentioned(placed, asker, section.LoadBefore) {
				rules = append(rules, rule{asker.ID, other.ID, asker, other})
			}
			for _, other := range mentioned(placed, asker, section.LoadAfter) {
				rules = append(rules, rule{other.ID, asker.ID, asker, other})
			}
		}
	}
	return rules
}

// mentioned returns the other mods that are on and that one of a mod's lists names. It is nil if that mod is off.
func mentioned(placed []*smf.Placed, by *smf.Placed, list []any) (found []*smf.Placed) {
	for _, mention := range smf.Mentions(list) {
		for _, other := range placed {
			if by.On && other.On && other != by && mention.Covers(other.Mod) {
				found = append(found, other)
			}
		}
	}
	return found
}
