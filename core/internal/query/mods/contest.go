package mods

// This file has what the index is made of: a touch is one file's change to a resource, and a contest is all the
// touches of one resource in one chunk.

import (
	"cmp"
	"slices"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/query/similarity"
)

// Key names a resource of either system. In JSON it is the RRID, or the C4 name with its extension.
type Key struct {
	id   rrid.ID
	path string
}

func (k Key) String() string {
	if k.path != "" {
		return k.path
	}
	return k.id.String()
}

// MarshalText implements [encoding.TextMarshaler].
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

func (k Key) compare(other Key) int {
	return cmp.Or(cmp.Compare(k.id, other.id), cmp.Compare(k.path, other.path))
}

// The things that a mod can do to a resource.
const (
	replaces = "replace"
	patches  = "patch"
	deletes  = "delete"
)

// touch is what one file of one mod does to one resource.
type touch struct {
	mod             *participant
	how, kind, file string
	// step is nil unless the mod is a framework mod.
	step *deploy.Step
	// A replacement has copy in a Glacier game, and c4 in a C4 game.
	copy resourcedata.Resource
	c4   *datadir.Copy
	// rank is its package's place in the load order.
	rank int
	// toLast says how a replacement compares with the last one in its contest. It is nil until that is known.
	toLast *similarity.Result
	// opened is set once a replacement has been read for comparing.
	opened *opened
	// dependent has the operations of a patch that may succeed in one order of the mods and fail in another.
	dependent map[int]bool
	// topPlaces caches the result of [topPlacesOf], in a mod's first touch of a contest.
	topPlaces map[string]bool
}

// contest is all that is done to one resource in one chunk, in the order that it is applied.
type contest struct {
	key     Key
	chunk   string
	touches []*touch
	// firsts has each mod's first touch, in the same order.
	firsts []*touch
	// byMod is nil until [contest.touchesOf] needs it.
	byMod map[*participant][]*touch
	// isDeep is true if copies are compared place by place, and false if only their bytes are.
	isDeep bool
	// conflicts are what is lost in it, once it has been judged.
	conflicts []conflict
}

func (c *contest) lastCopy() *touch {
	for _, t := range slices.Backward(c.touches) {
		if t.how == replaces {
			return t
		}
	}
	return nil
}

// noteMods fills in firsts, and tells each mod that it is in the contest. The touches must be in order.
func (c *contest) noteMods() {
	c.firsts = make([]*touch, 0, len(c.touches))
	for _, t := range c.touches {
		if p := t.mod; len(p.contests) == 0 || p.contests[len(p.contests)-1] != c {
			p.contests, c.firsts = append(p.contests, c), append(c.firsts, t)
		}
	}
}

// touchesOf returns nil for a mod that is not in the contest.
func (c *contest) touchesOf(p *participant) (own []*touch) {
	const fewTouches = 8
	if len(c.touches) <= fewTouches {
		for _, t := range c.touches {
			if t.mod == p {
				own = append(own, t)
			}
		}
		return own
	}
	if c.byMod == nil {
		c.byMod = map[*participant][]*touch{}
		for _, t := range c.touches {
			c.byMod[t.mod] = append(c.byMod[t.mod], t)
		}
	}
	return c.byMod[p]
}

// shared is a resource that two or more mods touch.
type shared struct {
	key      Key
	contests []*contest
	// isRepeated is true of two of its contests that are known to end in the same copy.
	isRepeated map[[2]*contest]bool
	// isJudged is false until overlaps has been worked out, and again when more is learned about its copies.
	isJudged bool
	// overlaps is sorted by first mod, then by second mod.
	overlaps []*Overlap
}

func (s *shared) isTouchedBy(p *participant) bool {
	return s != nil && slices.ContainsFunc(s.contests, func(c *contest) bool { return c.touchesOf(p) != nil })
}

// blameNamesakes makes a displaced package lose to the one that has taken its name, whichever mod wins in the end.
func (c *contest) blameNamesakes() {
	for i, m := range c.conflicts {
		lost := m.loser.copy.Package
		if !slices.Contains(m.loser.mod.displaced, lost) {
			continue
		}
		for _, t := range c.touches {
			if t != m.other && t.mod != m.loser.mod && slices.Contains(t.mod.packages, t.copy.Package) &&
				t.copy.Package.Name == lost.Name {
				c.conflicts[i] = conflict{in: c, loser: m.loser, other: t, verdict: Overwritten}
			}
		}
	}
}
