package explorer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/words"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/workspace"
)

// Overview is the shape of what is open.
type Overview struct {
	// System is "glacier" or "c4".
	System  string `json:"system"`
	Title   string `json:"title"`
	Summary string `json:"summary"`
	// Empty is true when no file could be read.
	Empty    bool          `json:"empty"`
	Tree     []Node        `json:"tree"`
	Levels   []Level       `json:"levels"`
	Problems []fault.Error `json:"problems"`
	Notes    []string      `json:"notes"`
	Assumed  Assumptions   `json:"assumed"`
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

// Level is a scene that a partition lists as a root.
type Level struct {
	Path      string  `json:"path"`
	Partition string  `json:"partition"`
	ID        rrid.ID `json:"id"`
	// Home says where the level loads from, and so where a new resource for it can go.
	Home string `json:"home"`
}

func (s *Session) overview(title string) Overview {
	w := s.open
	o := Overview{
		System: "c4", Title: title, Empty: w.Empty(), Tree: Tree(w), Levels: []Level{},
		Problems: []fault.Error{}, Notes: append([]string{}, w.Notes...), Assumed: s.assumed,
	}
	for _, problem := range w.Problems {
		o.Problems = append(o.Problems, *problem)
	}
	if g := w.Glacier; g != nil {
		o.System, o.Summary, o.Levels = "glacier", describeGame(g), Levels(g)
	} else {
		o.Summary = strings.Join([]string{"C4 Engine", words.Count(len(w.C4.Sources), "source"), words.Count(len(w.C4.Copies), "file")}, " · ")
	}
	return o
}

func describeGame(g *mount.Game) string {
	if len(g.Packages) == 0 && g.Definition != nil {
		encryption := "plain text"
		if g.Definition.Key != "" {
			encryption = "encrypted with the " + string(g.Definition.Key) + " key"
		}
		return strings.Join([]string{string(g.Definition.Dialect) + " dialect", encryption, words.Count(len(g.Partitions), "partition"), "no packages"}, " · ")
	}
	parts := []string{g.Scheme.String(), words.Count(len(g.Partitions), "partition"), words.Count(len(g.Packages), "package"), words.Count(g.Len(), "resource")}
	if g.Definition == nil {
		parts = append(parts, "no definition, so mounted by file name")
	}
	return strings.Join(parts, " · ")
}

// Levels lists the scenes among a game's roots, each once.
func Levels(g *mount.Game) []Level {
	levels, listed := []Level{}, map[string]bool{}
	for _, p := range g.Partitions {
		home := levelHome(p)
		for _, root := range p.Roots {
			if scene, ok := strings.CutSuffix(resid.Lower(root.Text), ".entity].entitytemplate"); ok && !listed[scene] {
				listed[scene] = true
				levels = append(levels, Level{Path: strings.TrimPrefix(scene, "[") + ".entity", Partition: p.ID, ID: g.Scheme.ID(root.Text), Home: home})
			}
		}
	}
	return levels
}

func levelHome(p *mount.Partition) string {
	home := "It loads from " + p.String() + ", so a new resource for it goes in a patch of " + p.ID + "."
	var shared []string
	for _, ancestor := range p.Ancestors() {
		shared = append(shared, ancestor.String())
	}
	if len(shared) > 0 {
		home += " It also sees " + words.List(shared) + "."
	}
	return home
}

// Tree is the partition tree, or C4's sources, in load order.
func Tree(w *workspace.Workspace) []Node {
	if w.C4 != nil {
		return []Node{{Label: "Data", Note: "later beats earlier", Sources: c4Sources(w.C4), Children: []Node{}}}
	}
	children := map[*mount.Partition][]*mount.Partition{}
	for _, p := range w.Glacier.Partitions {
		children[p.Parent] = append(children[p.Parent], p)
	}
	tree := partitionNodes(w, children, nil, 0)
	strays := slices.DeleteFunc(slices.Clone(w.Glacier.Packages), func(p *mount.Package) bool { return p.Partition != nil })
	if len(strays) > 0 {
		tree = append(tree, Node{Label: "In no partition", Sources: packageSources(w, strays), Children: []Node{}})
	}
	return tree
}

// maxTreeDepth keeps a definition that is one long chain from nesting the page without end.
const maxTreeDepth = 12

func partitionNodes(w *workspace.Workspace, children map[*mount.Partition][]*mount.Partition, parent *mount.Partition, depth int) []Node {
	nodes := []Node{}
	for _, p := range children[parent] {
		node := Node{ID: p.ID, Label: p.String(), Sources: packageSources(w, p.Packages), Children: partitionNodes(w, children, p, depth+1)}
		if p.PatchLevel != mount.AnyLevel {
			node.Note = fmt.Sprintf("level %d", p.PatchLevel)
		}
		var beside []Node
		if depth >= maxTreeDepth {
			node.Children, beside = []Node{}, node.Children
		}
		nodes = append(append(nodes, node), beside...)
	}
	return nodes
}

func packageSources(w *workspace.Workspace, packages []*mount.Package) []Source {
	sources := []Source{}
	for _, p := range packages {
		source := Source{Name: p.File, Count: p.Len(), Loads: p.Status == mount.Loaded}
		if !source.Loads {
			source.Tag, source.Note = "not loaded", "It never loads: "+p.WhyNotLoaded()+"."
		} else if w.IsMod(p) {
			source.Tag = "mod"
		}
		sources = append(sources, source)
	}
	return sources
}

func c4Sources(dir *datadir.Dir) []Source {
	sources := []Source{}
	for _, s := range dir.Sources {
		source := Source{Name: s.Name, Count: s.Count, Loads: true, Tag: "folder"}
		if s.Pack {
			source.Tag = "pack"
		}
		sources = append(sources, source)
	}
	return sources
}
