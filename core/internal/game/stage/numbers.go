package stage

// This file chooses each patch's number.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/game"
)

// firstLightStart leaves room for First Light's updates, which take the low numbers one by one.
const firstLightStart = 100

type namer struct {
	// game is nil if none is open.
	game *game.Game
	Options
	// own has the names of the earlier build's patches that this build has not used yet.
	own []mount.Name
}

func newNamer(g *game.Game, options Options) *namer {
	n := &namer{game: g, Options: options}
	if g == nil {
		return n
	}
	// A name that something else has taken in the game since is no longer the build's to write. One of a partition that
	// the definition lacks was built for another game.
	free := slices.DeleteFunc(slices.Clone(options.Earlier), func(file string) bool {
		name, _ := mount.ParseName(file)
		return g.Has(file) || g.Glacier.Definition != nil && g.Glacier.Partition(name.Partition) == nil
	})
	for _, file := range slices.Concat(g.EarlierBuild.Patches, free) {
		if name, _ := mount.ParseName(file); name.Role == mount.Patch && !slices.Contains(n.own, name) {
			n.own = append(n.own, name)
		}
	}
	// The highest comes first, as it is the one most likely to win.
	sorting.Stable(n.own, func(a, b mount.Name) int { return b.Number - a.Number })
	return n
}

// unused lists the earlier build's patches that must be written empty.
func (n *namer) unused() []mount.Name { return n.own }

func (n *namer) name(partition string, p *part) (mount.Name, error) {
	name := mount.Name{Partition: partition}
	if !n.Form.Base {
		name.Role = mount.Patch
		name.Number = cmp.Or(n.Form.Number, n.earlierNumber(partition, p), n.freeNumber(partition, p))
	}
	if _, known := mount.ParseName(name.String()); !known {
		return name, fault.New(fault.ErrUsage, "Give a partition such as chunk0 or dlc2, and a patch number from 1.",
			"the game would never ask for a file of this partition and number")
	}
	n.own = slices.DeleteFunc(n.own, func(own mount.Name) bool { return own == name })
	return name, nil
}

// earlierNumber is that of the earlier build's patch, so that copying the new one in replaces it. It is 0 if there
// is none, or if something that loads later would now override part of it.
func (n *namer) earlierNumber(partition string, p *part) int {
	at := slices.IndexFunc(n.own, func(name mount.Name) bool { return name.Partition == partition })
	if at < 0 {
		return 0
	}
	loadsLater := func(l mount.Link) bool {
		other := l.Package
		return other.Status == mount.Loaded && other.Name.Partition == partition && other.Name.Role == mount.Patch &&
			other.Name.Number > n.own[at].Number
	}
	for _, r := range p.resources {
		if slices.ContainsFunc(n.game.Glacier.Chain(r.ID, nil), loadsLater) {
			return 0
		}
	}
	return n.own[at].Number
}

// freeNumber is above every patch of the partition that loads, so that the new one wins, and is no other file's.
func (n *namer) freeNumber(partition string, p *part) int {
	name := mount.Name{Partition: partition, Role: mount.Patch, Number: game.UsualFirstMod}
	g := n.game
	switch {
	case g.Title() == game.FirstLight || g == nil && game.TitleOfID(p.resources[0].ID) == game.FirstLight:
		name.Number = firstLightStart
	case g == nil:
	case g.Glacier.Definition != nil && g.Glacier.Definition.Dialect == packagedef.Hitman2016:
		// That game is said to stop at the first missing number.
		name.Number = 1
	default:
		name.Number = g.FirstMod()
	}
	if g != nil {
		for _, other := range g.Glacier.Packages {
			if other.Name.Partition == partition && other.Name.Role == mount.Patch && other.Status == mount.Loaded {
				name.Number = max(name.Number, other.Name.Number+1)
			}
		}
	}
	isName := func(file string) bool { return strings.EqualFold(file, name.String()) }
	for g != nil && g.Has(name.String()) || slices.ContainsFunc(n.Reserved, isName) {
		name.Number++
	}
	return name.Number
}
