package mods

import (
	"slices"
	"time"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game/intake"
)

const deployAgain = "Open the mod manager, and choose Apply."

// deployment compares what the installed mods would write with what the game's folder holds. In a what-if, the mods
// are as the user has arranged them, and the folder is as it really is, since arranging them deploys nothing.
func (c *checker) deployment() {
	g := c.g.Real()
	isGame := slices.ContainsFunc(g.Folder.Parts, func(p intake.Part) bool { return p.Whole })
	if !isGame || g.Folder.Config == nil || g.Folder.Config.Unread != nil {
		return
	}
	written := slices.DeleteFunc(slices.Clone(g.Glacier.Packages), func(p *mount.Package) bool {
		return !g.IsDeployed(p)
	})
	holds := map[rrid.ID]bool{}
	for _, p := range written {
		for i := range p.Len() {
			holds[p.ID(i)] = true
		}
	}
	var absent []*smf.Placed
	for _, p := range c.g.Framework {
		if p.On && p.Installed && slices.ContainsFunc(p.Edits, func(e smf.Edit) bool { return !holds[e.ID] }) {
			absent = append(absent, p)
		}
	}
	if len(written) == 0 && absent != nil {
		c.add("", finding.ModNotDeployed, "No mod is deployed: the game has no patch 300 of the framework's.",
			deployAgain, g.Folder.Config.File)
		return
	}
	if c.g.Rearranged {
		c.add("", finding.ModNotDeployed,
			"The order, switches and options that you chose here are not in the game yet.",
			"Save config.json from the Mods tab, or make the same choices in the mod manager. Then choose Apply there.",
			g.Folder.Config.File)
	}
	for _, p := range absent {
		c.add(p.ID, finding.ModNotDeployed, p.Name+" is on, but the game's patches lack some of what it changes. "+
			"It was not deployed since it was added or set.", deployAgain, manifestOf(p))
	}
	c.stillDeployed(holds)
	c.sinceUpdate(written)
}

// stillDeployed goes by what only a mod that is off would write.
func (c *checker) stillDeployed(holds map[rrid.ID]bool) {
	wanted := map[rrid.ID]bool{}
	for _, p := range c.g.Framework {
		for _, e := range p.Edits {
			wanted[e.ID] = wanted[e.ID] || p.On
		}
	}
	for _, p := range c.g.Framework {
		own := slices.DeleteFunc(slices.Clone(p.Edits), func(e smf.Edit) bool { return wanted[e.ID] })
		if len(own) > 0 && !slices.ContainsFunc(own, func(e smf.Edit) bool { return !holds[e.ID] }) {
			c.add(p.ID, finding.ModNotDeployed, p.Name+" is off, but the game's patches still hold what it changes.",
				deployAgain, manifestOf(p))
		}
	}
}

// sinceUpdate knows an update by the patch levels that it resets, or by an official package that is much newer.
func (c *checker) sinceUpdate(written []*mount.Package) {
	// Copying a game takes a while, and gives its files new times.
	const margin = 12 * time.Hour
	g := c.g.Real()
	for _, p := range written {
		if p.Status == mount.AboveLevel {
			c.add("", finding.ModNotDeployed, "The mods were not deployed since the definition was replaced, "+
				"as a game update does, so "+p.File+" does not load.", deployAgain, p.OnDisk)
			return
		}
	}
	for _, p := range g.Glacier.Packages {
		if len(written) > 0 && !g.IsMod(p) && g.FileOf(p).ModTime.After(g.FileOf(written[0]).ModTime.Add(margin)) {
			c.add("", finding.ModNotDeployed, "The mods were not deployed since the game's update: "+p.File+
				" is newer than "+written[0].File+", which hides what it changes.", deployAgain,
				written[0].OnDisk, p.OnDisk)
			return
		}
	}
}
