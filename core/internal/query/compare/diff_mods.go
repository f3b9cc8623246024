package compare

import (
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
)

// compareUnderMods compares the game's own copies of what each mod supplies.
// The mods come from both sides, since an update may have removed them.
func (g *glacierDiff) compareUnderMods(ctx context.Context, stopped map[string]string) error {
	var names []string
	mods := map[string][]*mount.Package{}
	for _, side := range []Side{g.newer, g.older} {
		if !hasOfficial(side) {
			return nil
		}
		for _, p := range side.Glacier.Packages {
			// An update resets the patch levels, so a mod above its level still counts.
			// The framework's own patches are left out, since its mods are looked at one by one.
			name := nameOf(p)
			isMerged := g.isMerged(side, p) && stopped[name] == ""
			if side.IsMod(p) && !isMerged && (p.Status == mount.Loaded || p.Status == mount.AboveLevel) {
				if mods[name] == nil {
					names = append(names, name)
				}
				mods[name] = append(mods[name], p)
			}
		}
	}
	if len(names) == 0 {
		return nil
	}
	before, after := g.older.SwitchingOff(g.older.IsMod).Glacier, g.newer.SwitchingOff(g.newer.IsMod).Glacier
	// The lists below point into this, so it has room for the framework's mods too and never moves.
	g.mods = make([]AffectedMod, len(names), len(names)+len(g.newer.Framework)+len(g.older.Framework))
	for i, name := range names {
		mod := mods[name][0]
		g.mods[i].Source = mod.File
		if stopped[name] != "" {
			loaded := mods[name][len(mods[name])-1]
			g.noteStopped(&g.mods[i], loaded, stopped[name])
			if g.isMerged(g.older, loaded) {
				continue
			}
		}
		list := &differenceList{&g.mods[i].Resources, mod.Partition.String()}
		if err := g.compareIDs(ctx, list, idsOf(mods[name]...), seenFrom(before, mod.Partition.ID),
			seenFrom(after, mod.Partition.ID)); err != nil {
			return err
		}
	}
	return nil
}

// isMerged reports whether a package is the framework's, and the mods that went into it are open.
func (g *glacierDiff) isMerged(side Side, p *mount.Package) bool {
	return side.IsDeployed(p) && len(g.newer.Framework)+len(g.older.Framework) > 0
}

// nameOf is the same for one mod's package on both sides.
func nameOf(p *mount.Package) string { return strings.ToLower(p.OnDisk) }

func hasOfficial(s Side) bool {
	return slices.ContainsFunc(s.Glacier.Packages, func(p *mount.Package) bool {
		return p.Status == mount.Loaded && !s.IsMod(p)
	})
}
