package contents

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// InGame returns a copy as a partition sees it. If from is nil, that is the copy's own partition.
//
// A copy's neighbours are the resources that it refers to. For a copy that wins, they are those that win. For one that
// is overridden, they are those that would win if its package loaded last.
func InGame(g *game.Game, c mount.Copy, from *mount.Partition) Copy {
	p, i := g.Glacier.Locate(c)
	from = cmp.Or(from, p.Partition)
	r := newCopy(p.Entry(i), p.File, resourcedata.Of(g.Glacier, c).Head)
	r.Types, r.StandIn = g.Names.Types, g.StandIn(p, i)
	ofMods := sync.OnceValue(func() labels.Labels { return labelsOfMods(g, r.ID) })
	r.Label = func(key uint32) string {
		if name := g.Names.LabelOrCommon(key); name != "" {
			return name
		}
		return ofMods()[key]
	}
	r.Neighbour = func(id rrid.ID) (codec.Resource, bool) {
		other, found := g.Glacier.Winner(id, from)
		if g.Glacier.State(c, from) != mount.Wins {
			other, found = AsOf(g.Glacier, id, p, true)
		}
		if !found {
			return codec.Resource{}, false
		}
		return InGame(g, other, from).Resource, true
	}
	return r
}

// BesideStaged is [InGame], but a neighbour that a stage replaces is the stage's, however far down the references it
// is. staged is the game with that stage mounted.
func BesideStaged(g *game.Game, c mount.Copy, from *mount.Partition, staged *game.Game) Copy {
	own := InGame(g, c, from)
	holder, _ := g.Glacier.Locate(c)
	var stagedFrom *mount.Partition
	if partition := cmp.Or(from, holder.Partition); partition != nil {
		stagedFrom = staged.Glacier.Partition(partition.ID)
	}
	var beside func(r codec.Resource) codec.Resource
	beside = func(r codec.Resource) codec.Resource {
		usual := r.Neighbour
		r.Neighbour = func(id rrid.ID) (codec.Resource, bool) {
			if winner, found := staged.Glacier.Winner(id, stagedFrom); found {
				if p, _ := staged.Glacier.Locate(winner); staged.IsStaged(p) {
					// What the stage leaves alone is still taken from g, which may have mods that the stage lacks.
					replaced := InGame(staged, winner, stagedFrom).Resource
					replaced.Neighbour = usual
					return beside(replaced), true
				}
			}
			other, found := usual(id)
			return beside(other), found
		}
		return r
	}
	own.Resource = beside(own.Resource)
	return own
}

// InPackage is a copy in a package that need not be mounted. about has all that is known of it besides its bytes.
func InPackage(c resourcedata.Resource, about codec.Resource, source string) Copy {
	r := newCopy(c.Package.Entry(c.Index), source, c.Head)
	about.Head = r.Head
	r.Resource = about
	return r
}

// AsOf finds the copy that would win if nothing loaded after p. If withIt is false, p is left out too.
func AsOf(g *mount.Game, id rrid.ID, p *mount.Package, withIt bool) (mount.Copy, bool) {
	for _, link := range g.Resolve(id, p.Partition) {
		other := link.Package
		before := other.Status == mount.Loaded && link.State != mount.Unreachable &&
			(other.Partition != p.Partition || other.Order() < p.Order())
		if other == p && withIt || other != p && before {
			return link.Copy, link.HasCopy
		}
	}
	return 0, false
}

// Loose is one of some resources that are in no package yet. Its neighbours are the others, then those of g, which may
// be nil.
func Loose(all []unpacked.Resource, id rrid.ID, g *game.Game, names idnames.Names) (Copy, bool) {
	at := slices.IndexFunc(all, func(r unpacked.Resource) bool { return r.ID == id })
	if at < 0 {
		return Copy{}, false
	}
	r := newCopy(all[at].Entry, all[at].File, func(n int) ([]byte, error) { return looseHead(all[at], n) })
	r.Label = names.LabelOrCommon
	r.Types = names.Types
	r.Neighbour = func(id rrid.ID) (codec.Resource, bool) {
		if other, found := Loose(all, id, g, names); found || g == nil {
			return other.Resource, found
		}
		winner, found := g.Glacier.Winner(id, nil)
		if !found {
			return codec.Resource{}, false
		}
		return InGame(g, winner, nil).Resource, true
	}
	return r, true
}

func looseHead(r unpacked.Resource, n int) ([]byte, error) {
	in, err := r.OpenDecoded()
	if err != nil {
		return nil, err
	}
	defer in.Close()
	data := make([]byte, min(n, int(r.Size)))
	_, err = io.ReadFull(in, data)
	return data, err
}

// newCopy caches the longest read so far, since matching, reading and saving each start from the first byte.
func newCopy(e rpkg.Entry, source string, read func(n int) ([]byte, error)) Copy {
	r := Copy{Source: source, tooLarge: e.Compressed() && max(e.Size, e.CompressedSize) > codec.MaxSize}
	r.Resource = codec.Resource{ID: e.ID, Type: e.Type.String(), Size: int64(e.Size), References: e.References}
	var kept []byte
	r.Head = func(n int) (_ []byte, err error) {
		n = min(n, int(e.Size))
		if r.tooLarge {
			return nil, codec.ErrTooLarge
		}
		if len(kept) < n {
			kept, err = read(n)
		}
		if err != nil {
			kept = nil
			return nil, err
		}
		return kept[:n], nil
	}
	return r
}

// labelsOfMods takes the names in the framework mods' files for one resource.
func labelsOfMods(g *game.Game, id rrid.ID) labels.Labels {
	found := labels.Labels{}
	for _, mod := range g.Framework {
		for _, edit := range mod.Edits {
			if edit.ID == id && strings.HasSuffix(strings.ToLower(edit.File), ".json") {
				maps.Copy(found, labels.OfWords(mod.Text(edit.File)))
			}
		}
	}
	return found
}
