package smf

import (
	"cmp"
	"slices"
)

// Setup is a what-if of the framework's settings. The zero value leaves them as they are.
type Setup struct {
	// Order has IDs; see [Reordered].
	Order []string        `json:"order,omitempty"`
	On    map[string]bool `json:"on,omitempty"`
	// Options has the keys of all the options that are on, by mod.
	Options map[string][]string `json:"options,omitempty"`
	// Every is all or none to treat every option alike, and otherwise empty.
	Every string `json:"every,omitempty"`
}

// Placed is a mod in the load order.
type Placed struct {
	*Mod
	On bool
	// Active says of each option whether it applies.
	Active []bool
	// Unclear names the options whose conditions could not be read, which count as off.
	Unclear []string
	// Content is that of the mod and its active options.
	Content
}

// Sections are the top of the manifest and the active options.
func (p *Placed) Sections() []Section {
	sections := []Section{p.Section}
	for i, active := range p.Active {
		if active {
			sections = append(sections, p.Options[i].Section)
		}
	}
	return sections
}

// OptionWith names the active option that brings a file, or is "".
func (p *Placed) OptionWith(file string) string {
	brings := func(c *Content) bool {
		return slices.ContainsFunc(c.Edits, func(e Edit) bool { return e.File == file })
	}
	for i, section := range p.contents {
		switch {
		case !slices.ContainsFunc(section.folders, brings):
		case i == 0:
			return ""
		case p.Active[i-1]:
			return p.Options[i-1].Name
		}
	}
	return ""
}

// Arrange puts loaded mods in order. One that is opened again takes the place of its
// namesake, and one that is not installed is tried last. config may be nil.
func Arrange(mods []*Mod, config *Config, setup Setup) []*Placed {
	if config != nil && config.Unread != nil {
		config = nil
	}
	placed := inOrder(mods, config)
	for _, p := range placed {
		if on, switched := setup.On[p.ID]; switched {
			p.On = on
		}
	}
	placed = Reordered(placed, setup.Order)
	for _, p := range placed {
		p.choose(placed, config, setup)
		p.gather()
	}
	return placed
}

func inOrder(mods []*Mod, config *Config) []*Placed {
	var placed []*Placed
	for _, m := range mods {
		p := &Placed{Mod: m, On: config == nil || !m.Installed || slices.Contains(config.LoadOrder, m.ID)}
		if at := slices.IndexFunc(placed, func(other *Placed) bool { return other.ID == m.ID }); at >= 0 {
			placed[at] = p
		} else {
			placed = append(placed, p)
		}
	}
	if config == nil {
		return placed
	}
	rank := func(p *Placed) int {
		switch at := slices.Index(config.LoadOrder, p.ID); {
		case at >= 0:
			return at
		case p.On:
			return len(config.LoadOrder)
		}
		return len(config.LoadOrder) + 1
	}
	slices.SortStableFunc(placed, func(a, b *Placed) int { return cmp.Compare(rank(a), rank(b)) })
	return placed
}

// Reordered gives the mods that an order lists the places that they had among the rest, in that order.
func Reordered(placed []*Placed, order []string) []*Placed {
	placed = slices.Clone(placed)
	var places []int
	var listed []*Placed
	for at, p := range placed {
		if slices.Contains(order, p.ID) {
			places = append(places, at)
			listed = append(listed, p)
		}
	}
	slices.SortFunc(listed, func(a, b *Placed) int { return slices.Index(order, a.ID) - slices.Index(order, b.ID) })
	for i, at := range places {
		placed[at] = listed[i]
	}
	return placed
}

// LoadOrder lists the IDs of the mods that are on.
func LoadOrder(placed []*Placed) []string {
	order := []string{}
	for _, p := range placed {
		if p.On {
			order = append(order, p.ID)
		}
	}
	return order
}

// Meets reports whether a mod that is on is the one mentioned.
func Meets(placed []*Placed, m Mention) bool {
	return slices.ContainsFunc(placed, func(p *Placed) bool { return p.On && m.Covers(p.Mod) })
}

func (p *Placed) choose(all []*Placed, config *Config, setup Setup) {
	if p.Unread != nil {
		return
	}
	keys, hasEntry := p.storedOptions(all, config, setup)
	p.Active = make([]bool, len(p.Options))
	for i, option := range p.Options {
		switch {
		case setup.Every != "":
			p.Active[i] = setup.Every == "all"
		case !hasEntry:
		case option.Type != "conditional":
			p.Active[i] = slices.Contains(keys, option.Key())
		default:
			var understood bool
			p.Active[i], understood = holds(option.Condition, LoadOrder(all))
			if !understood {
				p.Unclear = append(p.Unclear, option.Name)
			}
		}
	}
}

// storedOptions seeds those of a mod that the mod manager has yet to switch on, as it would.
func (p *Placed) storedOptions(all []*Placed, config *Config, setup Setup) (keys []string, hasEntry bool) {
	if keys, changed := setup.Options[p.ID]; changed {
		return keys, true
	}
	if config != nil {
		keys, hasEntry = config.ModOptions[p.ID]
		if hasEntry || slices.Contains(config.LoadOrder, p.ID) {
			return keys, hasEntry
		}
	}
	for _, option := range p.Options {
		unmet := slices.ContainsFunc(Mentions(option.Requirements), func(m Mention) bool { return !Meets(all, m) })
		if option.EnabledByDefault && !unmet {
			keys = append(keys, option.Key())
		}
	}
	return keys, true
}

func (p *Placed) gather() {
	met := map[*Content]bool{}
	for i, section := range p.contents {
		if i > 0 && !p.Active[i-1] {
			continue
		}
		for _, content := range append([]*Content{section}, section.folders...) {
			if !met[content] {
				met[content] = true
				p.add(content)
			}
		}
	}
}
