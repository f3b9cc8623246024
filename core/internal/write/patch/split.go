package patch

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
)

// Set is [Draft.Package], except that a draft whose partition is left open becomes a patch for each
// partition that holds some of it. The first has the draft's warnings.
func (d Draft) Set(g *game.Game, form Form) (*Set, error) {
	c, err := d.contents(g)
	if err != nil {
		return nil, err
	}
	whole, err := c.pack(form)
	if err != nil {
		return nil, err
	}
	if g == nil || form.File != "" || form.Base || strings.TrimSpace(form.Partition) != "" {
		return NewSet(g, whole)
	}
	main := g.Glacier.Partition(whole.Form.Partition)
	parts := c.split(main)
	if len(parts) < 2 {
		return NewSet(g, whole)
	}
	var packages []*Package
	for _, partition := range g.Glacier.Partitions {
		if parts[partition] == nil {
			continue
		}
		form.Partition = partition.ID
		p, err := parts[partition].pack(form)
		if err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	packages[0].Warnings = whole.Warnings
	return NewSet(g, packages...)
}

// homes lists the partitions in which an ID is replaced: the one that it was picked from, or else each that has a copy
// which wins.
func (c *contents) homes(id rrid.ID) (homes []*mount.Partition) {
	if picked := c.home[id]; picked != nil {
		return []*mount.Partition{picked}
	}
	g := c.game.Glacier
	for copied := range g.Copies(id) {
		if p, _ := g.Locate(copied); g.State(copied, nil) == mount.Wins {
			homes = append(homes, p.Partition)
		}
	}
	return homes
}

// places lists the partitions whose patches get an ID: main, unless the game has it only elsewhere.
func (c *contents) places(id rrid.ID, main *mount.Partition) []*mount.Partition {
	homes := c.homes(id)
	if homes == nil || slices.Contains(homes, main) {
		return []*mount.Partition{main}
	}
	return homes
}

// split shares the contents among partitions. Each part brings along what it needs of the others and cannot see.
func (c *contents) split(main *mount.Partition) map[*mount.Partition]*contents {
	parts := map[*mount.Partition]*contents{}
	partFor := func(p *mount.Partition) *contents {
		if parts[p] == nil {
			parts[p] = newContents(c.game)
			parts[p].heads = c.heads
			parts[p].Header = c.Header
			parts[p].Header.Deletions = nil
		}
		return parts[p]
	}
	for _, id := range c.Header.Deletions {
		for _, p := range c.places(id, main) {
			partFor(p).Header.Deletions = append(partFor(p).Header.Deletions, id)
		}
	}
	for _, r := range c.Resources {
		for _, p := range c.places(r.ID, main) {
			partFor(p).put(r, c.origin[r.ID])
		}
	}
	for p, part := range parts {
		// The list grows as it is read.
		for i := 0; i < len(part.Resources); i++ {
			for reference := range part.Resources[i].References.All() {
				at, inDraft := c.place[reference.ID]
				if inDraft && !slices.ContainsFunc(c.places(reference.ID, main), p.Sees) {
					part.put(c.Resources[at], c.origin[reference.ID])
				}
			}
		}
	}
	return parts
}
