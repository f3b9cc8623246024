package check

// This file finds the package mods that are older than a game update. A file's date cannot show that, since copying and
// unpacking change it. So it looks for strings and items that an official patch has added, and that the mod lacks.

import (
	"context"
	"fmt"
	"slices"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/codecs"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/words"
)

// collections names what each of these types of resource is a list of.
var collections = map[rpkg.Type]string{
	rpkg.TypeOf("LOCR"): "string", rpkg.TypeOf("REPO"): "item", rpkg.TypeOf("ORES"): "item",
}

// hiddenUpdate has the game's first and latest copies of a resource, and the mod's copy that loads instead.
type hiddenUpdate struct{ first, latest, mods resourcedata.Resource }

func (h hiddenUpdate) entries() [3]game.Entry {
	return [3]game.Entry{entryOf(h.first), entryOf(h.latest), entryOf(h.mods)}
}

// lackingCounts caches how many of an update's additions a mod lacks, for the copies that the last check compared.
type lackingCounts map[[3]game.Entry]int

func (r *run) outdatedMods(ctx context.Context) error {
	if r.onlyKnownFormats {
		return nil
	}
	hidden := r.hiddenUpdates()
	if err := r.countLacking(ctx, hidden); err != nil {
		return err
	}
	type kindInMod struct {
		mod  *mount.Package
		noun string
	}
	var kinds set[kindInMod]
	outdated := map[kindInMod][]hiddenUpdate{}
	for _, h := range hidden {
		if (*r.lacking)[h.entries()] > 0 {
			kind := kindInMod{h.mods.Package, collections[h.mods.Package.Type(h.mods.Index)]}
			kinds.add(kind)
			outdated[kind] = append(outdated[kind], h)
		}
	}
	for _, kind := range kinds.items {
		r.reportOutdated(outdated[kind], kind.noun)
	}
	return nil
}

// hiddenUpdates lists the collections that a package mod supplies, and that an official patch has changed too.
func (r *run) hiddenUpdates() (hidden []hiddenUpdate) {
	for _, p := range r.Game.Packages {
		if p.Status != mount.Loaded || !r.isByHand(p) {
			continue
		}
		for i := range p.Len() {
			if collections[p.Type(i)] == "" || r.Game.State(p.Copy(i), nil) != mount.Wins {
				continue
			}
			var official []resourcedata.Resource
			for c := range r.Game.Copies(p.ID(i)) {
				other := resourcedata.Of(r.Game, c)
				if in := other.Package; in.Partition == p.Partition && in.Status == mount.Loaded && !r.IsMod(in) {
					official = append(official, other)
				}
			}
			if len(official) > 1 {
				first, latest := slices.MinFunc(official, byLoadOrder), slices.MaxFunc(official, byLoadOrder)
				hidden = append(hidden, hiddenUpdate{first, latest, resourcedata.Resource{Package: p, Index: i}})
			}
		}
	}
	return hidden
}

func byLoadOrder(a, b resourcedata.Resource) int { return a.Package.Order() - b.Package.Order() }

// countLacking reads the copies that have not been compared yet. It takes one that cannot be read to lack nothing,
// since the viewer reports that.
func (r *run) countLacking(ctx context.Context, hidden []hiddenUpdate) error {
	counts := lackingCounts{}
	var unread []resourcedata.Resource
	for _, h := range hidden {
		copies := []resourcedata.Resource{h.first, h.latest, h.mods}
		isHuge := func(c resourcedata.Resource) bool { return c.Package.Size(c.Index) > codec.MaxSize }
		if count, isKnown := (*r.lacking)[h.entries()]; isKnown || slices.ContainsFunc(copies, isHuge) {
			counts[h.entries()] = count
		} else {
			unread = append(unread, copies...)
		}
	}
	keys := map[resourcedata.Resource]map[string]bool{}
	err := resourcedata.Each(ctx, unread, r.Progress, func(i int, data []byte, _ error) {
		c := unread[i]
		keys[c] = keysOf(codec.Of(c.Package.ID(c.Index), c.Package.Type(c.Index).String(), data))
	})
	if err != nil {
		return err
	}
	for _, h := range hidden {
		first, mods, count := keys[h.first], keys[h.mods], counts[h.entries()]
		for key := range keys[h.latest] {
			if first != nil && mods != nil && !first[key] && !mods[key] {
				count++
			}
		}
		counts[h.entries()] = count
	}
	*r.lacking = counts
	return nil
}

// keysOf has the keys of a resource's strings or the IDs of its items. It is nil if the resource cannot be read.
func keysOf(resource codec.Resource) map[string]bool {
	tree := codecs.TreeOf(resource)
	if tree == nil {
		return nil
	}
	keys := map[string]bool{}
	for key := range tree.At(nil).Members() {
		keys[key] = true
	}
	return keys
}

func (r *run) reportOutdated(outdated []hiddenUpdate, noun string) {
	var updates set[*mount.Package]
	var ids []rrid.ID
	count := 0
	for _, h := range outdated {
		updates.add(h.latest.Package)
		ids = append(ids, h.mods.Package.ID(h.mods.Index))
		count += (*r.lacking)[h.entries()]
	}
	mod := outdated[0].mods.Package
	r.report(newFinding(finding.ModOutdated, mod, updates.items, ids,
		fmt.Sprintf("%s seems to be older than a game update. It takes away %s that the game has added to %s, "+
			"because it replaces what is in %s.", mod.File, words.Count(count, noun), r.resources(ids),
			packageList(updates.items)),
		"Get a newer version of the mod, or remove it. If it is your own, build it again from the updated game."))
}
