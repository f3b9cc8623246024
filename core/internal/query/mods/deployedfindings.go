package mods

import (
	"slices"
	"time"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/words"
)

const deployAgain = "Open the mod manager, and choose Apply."

// deployment compares what the installed mods would write with what the game's folder holds. In a what-if, the mods
// are as the user has arranged them, and the folder is as it really is, since arranging them deploys nothing.
func (c *checker) deployment() {
	d := c.report.judge.deployed
	if d.written == nil {
		return
	}
	config := c.g.Folder.Config.File
	isInstalled := func(step *deploy.Step) bool { return step.Mod.Installed }
	if len(d.packages) == 0 && slices.ContainsFunc(d.steps(), isInstalled) {
		c.add("", finding.ModNotDeployed, "No mod is deployed: the game has no patch 300 of the framework's.",
			deployAgain, config)
		return
	}
	isRearranged := c.g.RearrangesInstalled()
	if isRearranged {
		c.add("", finding.ModNotDeployed,
			"The order, switches and options that you chose here are not in the game yet.",
			"Save config.json from the Mods tab, or make the same choices in the mod manager. Then choose Apply there.",
			config)
	}
	stale := d.staleMods()
	for _, p := range d.g.Framework {
		c.notDeployed(p, stale[p])
	}
	if ids := stale[nil]; ids != nil && !isRearranged {
		c.add("", finding.ModNotDeployed, "The game's patches hold "+words.Count(len(ids), "resource")+
			" that these mods would not write in that way. The game or a mod has changed since the last deploy.",
			deployAgain, config)
		c.problems[len(c.problems)-1].IDs = ids
	}
	c.sinceUpdate(d.packages)
}

func (c *checker) notDeployed(p *smf.Placed, ids []string) {
	if ids == nil || !p.Installed {
		return
	}
	message := p.Name + " is on, but the game's patches lack some of what it changes, or have another version of it. " +
		"It has not been deployed since it was added, updated or given other options."
	if !p.On {
		message = p.Name + " is off, but the game's patches still hold what it changes."
	}
	c.add(p.ID, finding.ModNotDeployed, message, deployAgain, manifestOf(p))
	c.problems[len(c.problems)-1].IDs = slices.DeleteFunc(ids, func(id string) bool { return id == "" })
}

// sinceUpdate reports a game update after the last deploy. An update resets the patch levels, or leaves an official
// package that is much newer than the framework's.
func (c *checker) sinceUpdate(written []*mount.Package) {
	// Copying a game takes a while, and gives its files new times.
	const margin = 12 * time.Hour
	g := c.g.Real()
	for _, p := range written {
		if p.Status == mount.AboveLevel {
			c.add("", finding.ModNotDeployed, "The mods have not been deployed since the definition was replaced, "+
				"as a game update does, so "+p.File+" does not load.", deployAgain, p.OnDisk)
			return
		}
	}
	for _, p := range g.Glacier.Packages {
		if len(written) > 0 && !g.IsMod(p) && g.FileOf(p).ModTime.After(g.FileOf(written[0]).ModTime.Add(margin)) {
			c.add("", finding.ModNotDeployed, "The mods have not been deployed since the game's update: "+p.File+
				" is newer than "+written[0].File+", which hides what it changes.", deployAgain,
				written[0].OnDisk, p.OnDisk)
			return
		}
	}
}

// Deployed says in a sentence whether the game holds the installed mods, given the problems and how many copies have
// yet to be compared. It is "" unless a game with a framework is open.
func (r Report) Deployed(problems []Problem, unread int) string {
	stops := func(step *deploy.Step) bool {
		return slices.ContainsFunc(step.Failures, func(f deploy.Failure) bool { return f.Outcome <= deploy.Unreadable })
	}
	switch {
	case r.judge.deployed.written == nil:
		return ""
	case slices.ContainsFunc(problems, func(p Problem) bool { return p.Code == finding.ModNotDeployed }):
		return "The game does not hold the mods as they are set here."
	case slices.ContainsFunc(problems, func(p Problem) bool { return p.Code == finding.ModUnreadable }):
		return "Whether all the mods are deployed is not known, since some could not be read."
	case unread > 0:
		return "The game's patches are still being compared with the mods."
	case slices.ContainsFunc(r.judge.deployed.steps(), stops):
		return "The installed mods are deployed, except for the edits that fail."
	case r.judge.g.HasUninstalledMods():
		return "The installed mods are deployed. Those that you are trying are not."
	}
	return "These mods are deployed: the game's patches hold what they would write."
}
