package smf

import "slices"

// The types of option.
const (
	selectOption      = "select"
	conditionalOption = "conditional"
)

// Unticked is an option that the mod manager switches off before it deploys, and the requirement that is the reason.
type Unticked struct {
	Option string
	Needs  Mention
}

// chooseOptions works out which of the mod's options a deploy would apply.
func (p *Placed) chooseOptions(all []*Placed, config *Config, setup Setup) {
	if p.Unread != nil {
		return
	}
	keys := p.repaired(p.storedOptions(config, setup))
	p.Active = make([]bool, len(p.Options))
	for i, option := range p.Options {
		switch {
		case setup.Every != "":
			p.Active[i] = setup.Every == "all"
		case option.Type != conditionalOption:
			p.Active[i] = slices.Contains(keys, option.Key()) && p.staysTicked(option, all)
		default:
			var understood bool
			p.Active[i], understood = holds(option.Condition, LoadOrder(all))
			if !understood {
				p.Unclear = append(p.Unclear, option.Name)
			}
		}
	}
}

// storedOptions returns the keys of the options that the user chose. A mod with no entry gets its defaults.
func (p *Placed) storedOptions(config *Config, setup Setup) []string {
	keys, hasEntry := setup.Options[p.ID]
	if !hasEntry && config != nil {
		keys, hasEntry = config.ModOptions[p.ID]
	}
	if hasEntry {
		return keys
	}
	for _, option := range p.Options {
		if option.EnabledByDefault {
			keys = append(keys, option.Key())
		}
	}
	return keys
}

// repaired adds what the mod manager adds before each deploy. Old versions stored a choice without its group, and
// an update of the mod can bring a new group or take away the choice that was stored.
func (p *Placed) repaired(stored []string) []string {
	keys := slices.Clone(stored)
	chosen := map[string]bool{}
	// Each pass gives a choice only to the groups that the passes before it left without one.
	passes := []func(Option) bool{
		func(o Option) bool { return slices.Contains(stored, o.Key()) },
		func(o Option) bool { return slices.Contains(stored, o.Name) },
		func(o Option) bool { return o.EnabledByDefault },
	}
	for _, isChoice := range passes {
		for _, option := range p.Options {
			if option.Type == selectOption && !chosen[option.Group] && isChoice(option) {
				chosen[option.Group] = true
				keys = append(keys, option.Key())
			}
		}
	}
	return keys
}

// staysTicked is false if the mod manager would untick an option for its requirements. The manager looks each
// requirement up in the load order as it is written, so it never finds one that has a range of versions.
func (p *Placed) staysTicked(option Option, all []*Placed) bool {
	for _, needed := range Mentions(option.Requirements) {
		if needed.Range != "" || !Meets(all, needed) {
			p.Unticked = append(p.Unticked, Unticked{option.Name, needed})
			return false
		}
	}
	return true
}

// ChosenOptions returns the keys of the options that are on, as config.json stores them. It leaves out those that a
// condition decides.
func (p *Placed) ChosenOptions() (keys []string) {
	for i, active := range p.Active {
		if active && p.Options[i].Type != conditionalOption {
			keys = append(keys, p.Options[i].Key())
		}
	}
	return keys
}

// WithOption returns the keys of the options that are on once one has been switched.
// Choosing an option of a group switches off the rest of that group.
func (p *Placed) WithOption(key string, on bool) []string {
	at := slices.IndexFunc(p.Options, func(o Option) bool { return o.Key() == key })
	keys := []string{}
	for i, active := range p.Active {
		option := p.Options[i]
		rival := at >= 0 && option.Type == selectOption && p.Options[at].Type == selectOption &&
			option.Group == p.Options[at].Group
		if i == at && on || i != at && active && !rival {
			keys = append(keys, option.Key())
		}
	}
	return keys
}
