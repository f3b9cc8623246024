package smf

import (
	"cmp"
	"maps"
	"path"
	"slices"
)

// Setup is a what-if of the framework's settings. The zero value leaves them as they are.
type Setup struct {
	// Order has IDs; see [Reordered].
	Order []string `json:"order,omitempty"`
	// Instead is the load order in config.json that Order was chosen instead of.
	Instead []string        `json:"instead,omitempty"`
	On      map[string]bool `json:"on,omitempty"`
	// Versions says of each mod that is switched off which version of it was meant.
	Versions map[string]string `json:"versions,omitempty"`
	// Options has the keys of all the options that are on, by mod.
	Options map[string][]string `json:"options,omitempty"`
	// Every is all or none to treat every option alike, and otherwise empty.
	Every string `json:"every,omitempty"`
}

// Clone returns a copy that can be changed. The setup may be nil.
func (s *Setup) Clone() Setup {
	copied := Setup{On: map[string]bool{}, Versions: map[string]string{}, Options: map[string][]string{}}
	if s != nil {
		copied.Order, copied.Instead, copied.Every = s.Order, s.Instead, s.Every
		maps.Copy(copied.Versions, s.Versions)
		maps.Copy(copied.On, s.On)
		maps.Copy(copied.Options, s.Options)
	}
	return copied
}

// Placed is a mod in the load order.
type Placed struct {
	*Mod
	On bool
	// Active says of each option whether it applies.
	Active []bool
	// Unclear names the options whose conditions could not be read, which count as off.
	Unclear []string
	// Unticked has the options that were chosen, and that the mod manager switches off again.
	Unticked []Unticked
	// Namesakes are the other installed folders with its ID, which the framework never reads.
	Namesakes []*Mod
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

// OptionWith finds the active option that brings a file.
func (p *Placed) OptionWith(file string) (option Option, found bool) {
	brings := func(c *Content) bool {
		return slices.ContainsFunc(c.Edits, func(e Edit) bool { return e.File == file })
	}
	for i, section := range p.contents {
		switch {
		case !slices.ContainsFunc(section.folders, brings):
		case i == 0:
			return Option{}, false
		case p.Active[i-1]:
			return p.Options[i-1], true
		}
	}
	return Option{}, false
}

// Arrange puts loaded mods in order. Of two installed folders with one ID, the first counts. A mod that is opened
// again takes the place of its namesake, unless that is an installed copy of it which is on. One that is not installed
// is tried last. config may be nil.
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
		p.chooseOptions(placed, config, setup)
		p.gather()
	}
	return placed
}

func inOrder(mods []*Mod, config *Config) []*Placed {
	var placed []*Placed
	for _, m := range mods {
		p := &Placed{Mod: m, On: config == nil || !m.Installed || slices.Contains(config.LoadOrder, m.ID)}
		switch at := slices.IndexFunc(placed, func(other *Placed) bool { return other.ID == m.ID }); {
		case at < 0:
			placed = append(placed, p)
		case m.Installed && placed[at].Installed && path.Dir(m.Origin) == path.Dir(placed[at].Origin) &&
			m.Origin != placed[at].Origin:
			placed[at].Namesakes = append(placed[at].Namesakes, m)
		case m.HasInstalledCopy && placed[at].Installed && placed[at].On:
		default:
			placed[at] = p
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

// OrderWith returns the IDs of all the mods, once some of them have been put in the given order.
func OrderWith(placed []*Placed, some []string) (order []string) {
	for _, p := range Reordered(placed, some) {
		order = append(order, p.ID)
	}
	return order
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

// InBoth leaves in each of two load orders only the mods that the other has too.
func InBoth(a, b []string) (first, second []string) {
	first = slices.DeleteFunc(slices.Clone(a), func(id string) bool { return !slices.Contains(b, id) })
	second = slices.DeleteFunc(slices.Clone(b), func(id string) bool { return !slices.Contains(a, id) })
	return first, second
}

// Meets reports whether a mod that is on is the one mentioned.
func Meets(placed []*Placed, m Mention) bool {
	return slices.ContainsFunc(placed, func(p *Placed) bool { return p.On && m.Covers(p.Mod) })
}

func (p *Placed) gather() {
	for _, part := range p.Parts() {
		p.add(part)
	}
}

// HasEffect reports whether the mod, with the options that are on, changes anything or may do so.
func (p *Placed) HasEffect() bool {
	return len(p.Edits) > 0 || slices.ContainsFunc(p.Sections(), Section.actsOutsideResources)
}

// HasIdleOptions reports whether an option that is off would change something.
func (p *Placed) HasIdleOptions() bool {
	hasEdits := func(c *Content) bool { return len(c.Edits) > 0 }
	for i, active := range p.Active {
		option := p.contents[i+1]
		if !active &&
			(hasEdits(option) || slices.ContainsFunc(option.folders, hasEdits) || p.Options[i].actsOutsideResources()) {
			return true
		}
	}
	return false
}
