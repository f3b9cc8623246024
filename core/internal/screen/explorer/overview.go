package explorer

import (
	"fmt"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
)

// Overview is the shape of what is open.
type Overview struct {
	System  intake.System `json:"system"`
	Title   string        `json:"title"`
	Summary string        `json:"summary"`
	Inputs  []Input       `json:"inputs"`
	Tree    []Node        `json:"tree"`
	Levels  []game.Level  `json:"levels"`
	Tabs    []string      `json:"tabs"`
	// Editable is true when there is a definition to edit.
	Editable bool `json:"editable"`
	// OnlyMods is true if no package or definition is open.
	OnlyMods bool `json:"onlyMods"`
	// Loose is true if only extracted resources are open. They are no game, so projects take no notice of them.
	Loose    bool     `json:"loose"`
	Settings Settings `json:"settings"`
	// Fingerprint tells apart games whose folders have one name. See [game.Game.Fingerprint].
	Fingerprint string `json:"fingerprint"`
	// ProjectGames has the games whose projects can be used here. A new project belongs to the first.
	ProjectGames []game.Title `json:"projectGames"`
	// UsualGames has those whose projects are opened without being chosen.
	UsualGames []game.Title `json:"usualGames"`
	// Staged is true if the open project is applied to what is shown.
	Staged bool `json:"staged"`
	// ModsApplied is true if a game is shown as a deploy of the framework's mods would leave it.
	ModsApplied bool `json:"modsApplied"`
}

// Node is a partition, or with no ID, a list of sources that belong to none.
type Node struct {
	ID      string   `json:"id"`
	Label   string   `json:"label"`
	Note    string   `json:"note"`
	Sources []Source `json:"sources"`
	// Children are the partitions whose parent this is.
	Children []Node `json:"children"`
}

// Source is a package, a pack or a top-level folder.
type Source struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
	// Tag is a word or two, such as "mod" or "not loaded".
	Tag   string `json:"tag"`
	Loads bool   `json:"loads"`
	// Note explains the tag.
	Note string `json:"note"`
}

func (s *Session) overview() Overview {
	g, unapplied := s.game, s.game.Undeployed()
	return Overview{
		System: g.System(), Title: title(g.Folder.Parts), Inputs: inputs(g.Folder.Parts), Summary: unapplied.Summary(),
		Tabs: tabsFor(g), Editable: s.hasDefinition(), OnlyMods: onlyMods(unapplied), Loose: s.isLoose(),
		Tree: Tree(g), Levels: g.Levels(), Settings: s.settings, Fingerprint: unapplied.Fingerprint(),
		ProjectGames: s.projectGames(), UsualGames: s.usualGames(), Staged: g.Undeployed() != s.unstaged,
		ModsApplied: g != unapplied && unapplied.HasPackageFiles(),
	}
}

// unpartitioned heads the sources that belong to no partition, which for C4 is all of them.
var unpartitioned = map[intake.System]Node{
	intake.Glacier: {Label: "In no partition"},
	intake.C4:      {Label: "Data", Note: "later beats earlier"},
}

// maxTreeDepth keeps a definition that is one long chain from nesting the page without end.
const maxTreeDepth = 12

// tree holds partitions by their parent's ID, and sources by their partition's. The ID of none is "".
type tree struct {
	children map[string][]game.Partition
	sources  map[string][]Source
}

// Tree is the partition tree, or C4's sources, in load order.
func Tree(g *game.Game) []Node {
	t := tree{children: map[string][]game.Partition{}, sources: map[string][]Source{}}
	layout, _ := g.Partitions() // C4 has none
	for _, p := range layout.Partitions {
		parent := ""
		if p.Parent != nil {
			parent = *p.Parent
		}
		t.children[parent] = append(t.children[parent], p)
	}
	for _, source := range g.Sources() {
		partition := ""
		if source.Partition != nil {
			partition = source.Partition.ID
		}
		t.sources[partition] = append(t.sources[partition], caption(source))
	}
	nodes := t.nodes("", 0)
	if rest := t.sources[""]; rest != nil {
		node := unpartitioned[g.System()]
		node.Sources = rest
		node.Children = []Node{}
		nodes = append(nodes, node)
	}
	return nodes
}

func (t tree) nodes(parent string, depth int) []Node {
	nodes := []Node{}
	for _, p := range t.children[parent] {
		node := Node{
			ID: p.ID, Label: game.PartitionLabel(p.ID, p.Name), Sources: append([]Source{}, t.sources[p.ID]...),
			Children: []Node{},
		}
		if p.PatchLevel != nil {
			node.Note = fmt.Sprintf("level %d", *p.PatchLevel)
		}
		beside := t.nodes(p.ID, depth+1)
		if depth < maxTreeDepth {
			node.Children, beside = beside, nil
		}
		nodes = append(nodes, node)
		nodes = append(nodes, beside...)
	}
	return nodes
}

func caption(source game.Source) Source {
	if source.WhyNotLoaded != "" {
		return Source{
			Name: source.Name, Count: source.Count, Tag: "not loaded",
			Note: "It never loads: " + source.WhyNotLoaded + ".",
		}
	}
	return Source{Name: source.Name, Count: source.Count, Tag: source.Kind, Loads: true}
}
