package retell

// This file describes the packages that a finding is about.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/smf"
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
			lines[p] = append(lines[p], "  deletes "+g.NameInStory(id))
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
	story := g.StoryOf(ids...)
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
	lines := []string{g.AddsLine(p, i)}
	for r := range p.References(i).All() {
		if slices.Contains(subjects, r.ID) {
			lines = append(lines, "    needs "+g.NameInStory(r.ID))
		}
	}
	return strings.Join(slices.Compact(lines), "\n")
}

// withMods describes framework mods, and the copies that some package mods have of the same resources. All are put in
// one partition, because the playground's mods are.
func withMods(g *game.Game, mods []*smf.Placed, ids []rrid.ID, isIncluded func(*mount.Package) bool) example {
	e := example{Story: g.StoryOf(ids...), system: g.System(), lines: []string{"chunk0.rpkg"}}
	e.Definition = "@partition name=super parent=none type=standard patchlevel=310\n"
	var patches []string
	for _, id := range ids {
		// The playground makes up the game's copy of whatever a mod patches, so that the patch fits it.
		isDescribed := slices.ContainsFunc(mods, func(p *smf.Placed) bool {
			return slices.ContainsFunc(p.Edits, func(e smf.Edit) bool { return e.ID == id && e.Whole == nil })
		})
		for c := range g.Glacier.Copies(id) {
			p, i := g.Glacier.Locate(c)
			file := fmt.Sprintf("chunk0patch%d.rpkg", p.Name.Number)
			switch {
			case !g.IsMod(p) && !isDescribed:
				e.lines, isDescribed = append(e.lines, g.AddsLine(p, i)), true
			case isIncluded(p) && !slices.Contains(patches, file):
				patches = append(patches, file, g.AddsLine(p, i))
			}
		}
	}
	e.lines = slices.Concat(e.lines, patches, ofMods(g, mods, ids))
	return e
}

// deployedEnding ends the line of one of the framework's own patches.
var deployedEnding = fmt.Sprintf("patch%d.rpkg\n", smf.DeployedPatch)

// beforeDeploying removes the framework's own patches from a story, since the story describes the mods that make them
// instead. It adds chunk0.rpkg if that is absent, because the playground puts what the mods patch there.
func beforeDeploying(story game.Story) game.Story {
	var kept strings.Builder
	isDeployed := false
	for line := range strings.Lines(story.Contents) {
		if !strings.HasPrefix(line, " ") {
			isDeployed = strings.HasSuffix(line, deployedEnding)
		}
		if !isDeployed {
			kept.WriteString(line)
		}
	}
	if !strings.Contains(story.Contents, "chunk0.rpkg\n") {
		kept.WriteString("chunk0.rpkg\n")
	}
	story.Contents = kept.String()
	return story
}
