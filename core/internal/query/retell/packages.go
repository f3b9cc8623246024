package retell

// This file describes the packages that a finding is about.

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
)

// ofPackages describes some files, and each package that holds or deletes one of some resources.
func ofPackages(g *game.Game, ids []rrid.ID, files []string) (game.Story, []string) {
	m := g.Glacier
	files = files[:min(len(files), mostResources)]
	subjects := slices.Clone(ids)
	for _, file := range files {
		if p := m.Package(file); p != nil {
			ids = append(ids, involvedIn(p, subjects)...)
		}
	}

	lines := map[*mount.Package][]string{}
	met := map[rrid.ID]bool{}
	for _, id := range ids {
		if met[id] {
			continue
		}
		met[id] = true
		for _, p := range m.Deleters(id) {
			lines[p] = append(lines[p], "  deletes "+nameOf(g, id))
		}
		for c := range m.Copies(id) {
			p, i := m.Locate(c)
			lines[p] = append(lines[p], describeCopy(g, p, i, subjects))
		}
	}
	var partitions, all []string
	for p := range lines {
		for each := p.Partition; each != nil && !slices.Contains(partitions, each.ID); each = each.Parent {
			partitions = append(partitions, each.ID)
		}
	}
	for _, p := range m.Packages {
		// A base is there too, or its absence would be what the example shows.
		isBase := p.Name.Role != mount.Patch && (slices.Contains(partitions, p.Name.Partition) || p == m.Packages[0])
		if lines[p] != nil || slices.Contains(files, p.File) || isBase {
			all = append(append(all, p.File), lines[p]...)
		}
	}
	story := opening(g, ids)
	if m.Definition != nil {
		story.Definition = m.Definition.Excerpt(append(partitions, "chunk0")...)
	}
	return story, all
}

// involvedIn is a package's first resource that refers to one of the subjects. With no subject, it is its first.
func involvedIn(p *mount.Package, subjects []rrid.ID) []rrid.ID {
	for i := range p.Len() {
		if subjects == nil {
			return []rrid.ID{p.ID(i)}
		}
		for r := range p.References(i).All() {
			if slices.Contains(subjects, r.ID) {
				return []rrid.ID{p.ID(i)}
			}
		}
	}
	return nil
}

// describeCopy gives a copy and its references to the subjects as one line, so that they are taken out together.
func describeCopy(g *game.Game, p *mount.Package, i int, subjects []rrid.ID) string {
	lines := []string{"  adds " + nameOf(g, p.ID(i))}
	for r := range p.References(i).All() {
		if slices.Contains(subjects, r.ID) {
			lines = append(lines, "    needs "+nameOf(g, r.ID))
		}
	}
	return strings.Join(slices.Compact(lines), "\n")
}

// opening names the game, and shows the first resource.
func opening(g *game.Game, ids []rrid.ID) (story game.Story) {
	if scheme := g.Glacier.Scheme; scheme != rrid.Schemes()[0] {
		story.Contents = "game " + string(scheme.Game) + " " + scheme.Platform + "\n"
	}
	if len(ids) > 0 {
		story.Show = nameOf(g, ids[0])
	}
	return story
}

// nameOf is a resource's path if the playground would hash that to its ID.
func nameOf(g *game.Game, id rrid.ID) string {
	if path := g.Names.Path(id); path != "" && g.Glacier.ParseID(path) == id {
		return path
	}
	return id.String()
}
