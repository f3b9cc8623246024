package rrid

import (
	"cmp"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/resid"
)

// Game is a family of games that hash paths alike.
type Game string

// The games.
const (
	// Hitman is Hitman 2016, 2 and 3. The platform is a tag in the hashed text.
	Hitman Game = "hitman"
	// FirstLight is 007 First Light. The platform is the ID's top byte.
	FirstLight Game = "first-light"
)

const defaultPlatform = "pc"

// firstLightPlatforms are in the order of their top bytes, from 1.
var firstLightPlatforms = []string{"pc", "ps5", "scarlett", "ounce"}

// Scheme is the rule by which one game on one platform turns paths into IDs.
// The zero Scheme acts as Hitman on PC.
type Scheme struct {
	Game Game
	// Platform is a tag, such as "pc" or "orbis".
	Platform string
}

// NewScheme returns the scheme that a person named, in any letter case. An
// empty game means Hitman, and an empty platform PC.
func NewScheme(game, platform string) (Scheme, error) {
	scheme := Scheme{
		Game:     cmp.Or(Game(resid.Lower(resid.Clean(game))), Hitman),
		Platform: cmp.Or(resid.Lower(resid.Clean(platform)), defaultPlatform),
	}
	if scheme.Game != Hitman && scheme.Game != FirstLight {
		return Scheme{}, fault.New(fault.ErrUsage, "Choose hitman or first-light.", "there is no game called %q", game)
	}
	if choices := scheme.Game.platforms(); !slices.Contains(choices, scheme.Platform) {
		return Scheme{}, fault.New(fault.ErrUsage, "Choose one of "+strings.Join(choices, ", ")+".",
			"%s has no platform called %q", scheme.Game.label(), platform)
	}
	return scheme, nil
}

// Schemes returns every scheme: Hitman's, then First Light's, each with PC first.
func Schemes() []Scheme {
	var schemes []Scheme
	for _, game := range []Game{Hitman, FirstLight} {
		for _, platform := range game.platforms() {
			schemes = append(schemes, Scheme{game, platform})
		}
	}
	return schemes
}

// Top returns the top byte of this scheme's IDs.
func (s Scheme) Top() byte {
	if s.Game != FirstLight {
		return 0
	}
	return byte(slices.Index(firstLightPlatforms, s.tag()) + 1)
}

// Text returns what this scheme hashes for a path: the path in lower case, with
// its outer platform tag set or removed. Text that is no Resource ID is only
// put in lower case.
func (s Scheme) Text(path string) string {
	path = resid.Lower(path)
	tag := s.tag()
	if s.Game == FirstLight {
		tag = ""
	}
	id, err := resid.Parse(path)
	if err != nil || id.Platform == tag {
		return path
	}
	return id.WithPlatform(tag).String()
}

// ID returns a path's ID under this scheme.
func (s Scheme) ID(path string) ID { return Hash(s.Text(path), s.Top()) }

// String returns a label for people, such as "Hitman, PS4".
func (s Scheme) String() string { return s.Game.label() + ", " + platformLabel(s.tag()) }

func (s Scheme) tag() string { return cmp.Or(s.Platform, defaultPlatform) }

func (g Game) platforms() []string {
	if g == FirstLight {
		return firstLightPlatforms
	}
	return resid.Platforms()
}

func (g Game) label() string {
	if g == FirstLight {
		return "007 First Light"
	}
	return "Hitman"
}

func platformLabel(tag string) string {
	switch tag {
	case "pc":
		return "PC"
	case "macos":
		return "macOS"
	case "ios":
		return "iOS"
	case "orbis":
		return "PS4"
	case "ps5":
		return "PS5"
	case "durango", "xb1":
		return "Xbox One (" + tag + ")"
	case "scarlett":
		return "Xbox Series"
	case "izumo":
		return "Switch"
	case "ounce":
		return "Switch 2"
	}
	return tag
}
