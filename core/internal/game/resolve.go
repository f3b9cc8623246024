package game

// Resolution says which copy of a resource the game loads, and why.
type Resolution struct {
	// Name is the RRID, or the C4 name with its extension.
	Name string `json:"name"`
	// Path is the Resource ID, when it is known.
	Path string `json:"path,omitempty"`
	// Hint is what the hash list says of a resource whose path is not known.
	Hint  string `json:"hint,omitempty"`
	Found bool   `json:"found"`
	// Winner is a source's name. When partitions answer for themselves, it is the first one's.
	Winner  *string `json:"winner"`
	Summary string  `json:"summary"`
	// Chain has every source that holds or deletes the resource, strongest first.
	Chain []Link `json:"chain"`
	// Mods are the framework's that touch it, the last first.
	Mods []Touch `json:"mods,omitempty"`
}

// Link is one source's part in a [Resolution].
type Link struct {
	Source string `json:"source"`
	// Partition is empty for C4, and for a package that belongs to none.
	Partition string `json:"partition,omitempty"`
	// State is wins, overridden, deleted, deletes, not-loaded or unreachable.
	State  string `json:"state"`
	Reason string `json:"reason"`
}

// Resolve explains a resource, named by RRID, Resource ID or C4 name, as seen
// from a partition or level. See [Game.Viewpoint] for from.
func (g *Game) Resolve(name, from string) (Resolution, error) {
	viewpoint, err := g.Viewpoint(from)
	if err != nil {
		return Resolution{}, err
	}
	resolution, _, err := g.engine().resolve(name, viewpoint)
	return resolution, err
}

// Explanation is a choice's resolution, and what is known of the chosen copy.
type Explanation struct {
	Resolution Resolution
	// Copies has the choice for each link of the chain, or nil for one with no copy.
	Copies []*Choice
	Facts  []Fact
}

// Fact is a labelled value.
type Fact struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// Explain says why the chosen resource loads from where it does.
func (g *Game) Explain(chosen Chosen) (Explanation, error) {
	resolution, rows, err := g.engine().resolve(chosen.Name, chosen.Viewpoint)
	if err != nil {
		return Explanation{}, err
	}
	e := Explanation{Resolution: resolution, Copies: make([]*Choice, len(rows)), Facts: g.engine().facts(chosen)}
	for i, row := range rows {
		if row != noRow {
			e.Copies[i] = new(g.ChoiceOf(row, chosen.From))
		}
	}
	return e, nil
}

// Story is part of a real game, written as a made-up one in the text format of package sample, so that it can be
// shared. It holds the partitions, source names and IDs involved, and nothing from inside any file.
type Story struct{ Show, From, Definition, Contents string }

// Story retells the chosen resource.
func (g *Game) Story(chosen Chosen) Story { return g.engine().story(chosen) }
