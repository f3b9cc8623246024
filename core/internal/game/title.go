package game

import (
	"slices"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rrid"
)

// Title says which Glacier game something is for. Every install, version and platform of a game has the same one.
// Projects are stored with it, so the values must not change.
type Title string

// The titles. The empty one is any game.
const (
	// AnyHitman is for files that do not say which of the three they belong to.
	AnyHitman  Title = "Hitman"
	Hitman2016 Title = "Hitman 2016"
	Hitman2    Title = "Hitman 2"
	Hitman3    Title = "Hitman 3"
	FirstLight Title = "007 First Light"
)

// MadeUp begins the title of a sample, or of a game from the playground.
const MadeUp Title = "Made-up "

var titlesByDialect = map[packagedef.Dialect]Title{
	packagedef.Hitman2016: Hitman2016, packagedef.Hitman2: Hitman2, packagedef.Hitman3: Hitman3,
}

// Title is the game's, as exactly as the open files show it. It is empty for C4, and if g is nil.
func (g *Game) Title() Title {
	if g.IfGlacier() == nil {
		return ""
	}
	m := g.Glacier
	switch {
	case m.Scheme.Game == rrid.FirstLight:
		return FirstLight
	case m.Definition != nil && titlesByDialect[m.Definition.Dialect] != "":
		return titlesByDialect[m.Definition.Dialect]
	case slices.ContainsFunc(m.Packages, func(p *mount.Package) bool { return p.Version == 2 }):
		return Hitman3
	}
	return AnyHitman
}

// TitleOfID goes by an ID's top byte, which only tells First Light from Hitman.
func TitleOfID(id rrid.ID) Title {
	if id.Top() != 0 {
		return FirstLight
	}
	return AnyHitman
}

// Alike lists the titles that may stand for the same game as t, with t among them.
func (t Title) Alike() []Title {
	switch t {
	case "":
		return []Title{"", AnyHitman, Hitman2016, Hitman2, Hitman3, FirstLight}
	case AnyHitman:
		return []Title{"", AnyHitman, Hitman2016, Hitman2, Hitman3}
	case Hitman2016, Hitman2, Hitman3:
		return []Title{"", AnyHitman, t}
	}
	return []Title{"", t}
}
