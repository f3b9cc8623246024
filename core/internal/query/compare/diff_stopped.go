package compare

// This file finds the package mods that no longer load, because an update has replaced the definition.

import (
	"slices"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/words"
)

// stoppedMods has the mods that load on the older side, and that the newer side's definition leaves out. It gives the
// [AffectedMod.Stopped] of each, by [nameOf].
func (g *glacierDiff) stoppedMods() map[string]string {
	if !hasOfficial(g.older) || !hasOfficial(g.newer) {
		return nil
	}
	loaded, stopped := map[string]bool{}, map[string]string{}
	for _, p := range g.older.Glacier.Packages {
		loaded[nameOf(p)] = p.Status == mount.Loaded && g.older.IsMod(p) && p.Len()+len(p.Deletions) > 0
	}
	for _, p := range g.newer.Glacier.Packages {
		fix := "Raise the patch level again."
		switch {
		case !loaded[nameOf(p)] || p.Status != mount.AboveLevel && p.Status != mount.Undeclared:
			continue
		case g.newer.IsDeployed(p):
			fix = "Deploy again in the mod manager."
		case p.Status == mount.Undeclared:
			fix = "Add the partition to the definition again."
		}
		stopped[nameOf(p)] = "It no longer loads: " + p.WhyNotLoaded() + ". " + fix
	}
	return stopped
}

// noteStopped lists all that a mod supplied or deleted, given its package on the older side.
func (g *glacierDiff) noteStopped(mod *AffectedMod, p *mount.Package, why string) {
	mod.Stopped = why
	list := &differenceList{&mod.unloaded, p.Partition.String()}
	for _, id := range touchedBy(p) {
		if c, found := resourcedata.LastIn(g.older.Glacier, p, id); found {
			g.noteResource(list, resourcedata.Of(g.older.Glacier, c), Difference{Change: Unloaded})
		} else {
			g.note(list, id, Difference{Change: Unloaded})
		}
	}
}

// addUnloaded lists the rest of a stopped mod's resources, after those that the update changed.
func (m *AffectedMod) addUnloaded() {
	isListed := map[string]bool{}
	for _, d := range m.Resources {
		isListed[d.Name] = true
	}
	m.Resources = slices.Clip(m.Resources)
	for _, d := range m.unloaded {
		if !isListed[d.Name] {
			m.Resources = append(m.Resources, d)
		}
	}
	m.unloaded = nil
}

// Updated counts the resources in which the update changed something.
func (m *AffectedMod) Updated() (count int) {
	for _, d := range m.Resources {
		if d.Change != Unloaded {
			count++
		}
	}
	return count
}

// stoppedNote is a sentence with a space before it, or "".
func stoppedNote(mods []AffectedMod) string {
	var names []string
	for _, mod := range mods {
		if mod.Stopped != "" {
			names = append(names, mod.Source)
		}
	}
	switch len(names) {
	case 0:
		return ""
	case 1:
		return " " + names[0] + " no longer loads."
	}
	return " " + words.List(names) + " no longer load."
}
