package game

// This file describes parts of a Glacier game in the playground's text format. See [Story].

import (
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
)

// StoryOf begins a story with the line that names the game, if it needs one. The first of ids is the resource to show.
func (g *Game) StoryOf(ids ...rrid.ID) (story Story) {
	if scheme := g.Glacier.Scheme; scheme != rrid.Schemes()[0] {
		story.Contents = fmt.Sprintf("game %s %s\n", scheme.Game, scheme.Platform)
	}
	if len(ids) > 0 {
		story.Show = g.NameInStory(ids[0])
	}
	return story
}

// NameInStory is a resource's path if the playground would hash that to its ID, and otherwise the ID.
func (g *Game) NameInStory(id rrid.ID) string {
	if path := g.Names.Path(id); path != "" && g.Glacier.ParseID(path) == id {
		return path
	}
	return id.String()
}

// AddsLine describes a package's copy of a resource. A bare ID has no extension to tell the type by, so it is added.
func (g *Game) AddsLine(p *mount.Package, index int) string {
	e := p.Entry(index)
	name := g.NameInStory(e.ID)
	if name == e.ID.String() {
		name += "\n    type " + e.Type.String()
	}
	return "  adds " + name
}

func (g glacier) story(chosen Chosen) Story {
	m := g.Glacier
	id := m.ParseID(chosen.Name)
	story := g.StoryOf(id)
	var text strings.Builder
	var partitions []string
	for _, l := range slices.Backward(m.Resolve(id, chosen.Viewpoint)) {
		// In the example it would load.
		if l.Package.Status == mount.SwitchedOff {
			continue
		}
		partitions = append(partitions, l.Package.Name.Partition)
		text.WriteString(l.Package.File + "\n")
		if slices.Contains(m.Deleters(id), l.Package) {
			text.WriteString("  deletes " + story.Show + "\n")
		}
		if l.HasCopy {
			text.WriteString(g.AddsLine(m.Locate(l.Copy)) + "\n")
		}
	}
	if from := chosen.Viewpoint; from != nil {
		// With no definition, only a file makes a partition exist.
		if m.Definition == nil && !slices.Contains(partitions, from.ID) {
			text.WriteString(from.Packages[0].File + "\n")
		}
		story.From = from.ID
		partitions = append(partitions, from.ID)
	}
	story.Contents += text.String()
	if m.Definition != nil {
		story.Definition = m.Definition.Excerpt(partitions...)
	}
	return story
}
