package deploy

// This file finds the copy of a resource that the framework starts from.

import (
	"cmp"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/codecs"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// GameCopy is the copy that the framework takes for the game's own: the one in the lowest chunk that has the ID, and
// there in the highest patch up to 9. It pays no heed to deletions, or to which patches load.
func GameCopy(g *game.Game, id rrid.ID) (best resourcedata.Resource, found bool) {
	return lowestCopy(g.Glacier, id, func(p *mount.Package) bool { return p.Name.Number < game.UsualFirstMod })
}

// UnmoddedCopy is the [GameCopy], unless that is a mod's with a number below 10 and the game has one beneath it.
func UnmoddedCopy(g *game.Game, id rrid.ID) (resourcedata.Resource, bool) {
	if own, found := lowestCopy(g.Glacier, id, func(p *mount.Package) bool {
		return p.Name.Number < game.UsualFirstMod && !g.IsMod(p)
	}); found {
		return own, true
	}
	return GameCopy(g, id)
}

// GameTree opens the [GameCopy] of a resource, to look up the values at its places. It returns nil if the game lacks
// the resource, if its type has no places, or if it cannot be read.
func GameTree(g *game.Game, id rrid.ID) codec.Tree {
	find := func(id rrid.ID) (codec.Resource, bool) {
		if c, found := GameCopy(g, id); found {
			return Resource(c, g, ""), true
		}
		return codec.Resource{}, false
	}
	r, found := find(id)
	if !found {
		return nil
	}
	r.Neighbour = find
	return codecs.TreeOf(r)
}

func lowestCopy(g *mount.Game, id rrid.ID, counts func(*mount.Package) bool) (best resourcedata.Resource, found bool) {
	for c := range g.Copies(id) {
		r := resourcedata.Of(g, c)
		p := r.Package
		if p.Status == mount.SwitchedOff || p.Name.Partition == "" || !counts(p) {
			continue
		}
		if !found || cmp.Or(p.Name.Chunk()-best.Package.Name.Chunk(), best.Package.Name.Number-p.Name.Number) < 0 {
			best, found = r, true
		}
	}
	return best, found
}

func (m *memory) sourceOf(c resourcedata.Resource) *edit.Source {
	key := game.Entry{Package: c.Package.Reader, Index: c.Index}
	if m.sources == nil {
		m.sources = map[game.Entry]*edit.Source{}
	}
	if m.sources[key] == nil {
		// The package is copied without its partition, which would keep the whole of an earlier mount alive.
		c.Package = &mount.Package{
			Reader: c.Package.Reader, File: c.Package.File, OnDisk: c.Package.OnDisk,
			ForwardOnly: c.Package.ForwardOnly,
		}
		m.sources[key] = held(edit.HeldResource{Resource: c})
	}
	return m.sources[key]
}
