package explorer

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/query/compare"
	"github.com/packice/packice/core/internal/query/similarity"
	"github.com/packice/packice/core/internal/screen/host"
)

// Sides says what to compare.
type Sides struct {
	// Source is one of the open packages, packs or folders, or empty for all that is open.
	Source string `json:"source"`
	// The other side is Other or, with none, OtherSource among what is open.
	Other        *Drop  `json:"other"`
	OtherSource  string `json:"otherSource"`
	OtherIsOlder bool   `json:"otherIsOlder"`
}

// comparison is kept so that a search or a new hash list reads no file again.
type comparison struct {
	*compare.Diff
	gradual      *similarity.Gradual[compare.Diff]
	sides        Sides
	older, newer string
	problems     []*fault.Error
	// other is the game that the open one is compared with, which may be itself.
	other *game.Game
}

// dropPaths keeps the comparison, which may have taken minutes, with copies of the paths that it has from the hash
// list.
func (c *comparison) dropPaths() {
	own := func(differences []compare.Difference) {
		for i := range differences {
			differences[i].Path = strings.Clone(differences[i].Path)
		}
	}
	own(c.Details)
	for _, mod := range c.Affected {
		own(mod.Resources)
	}
}

func (s *Session) comparisonOf(ctx context.Context, sides Sides) (*comparison, error) {
	if err := s.needOpen(); err != nil {
		return nil, err
	}
	if s.compared != nil && reflect.DeepEqual(s.compared.sides, sides) {
		return s.compared, nil
	}
	compared, err := s.compare(ctx, sides)
	if err == nil {
		s.compared = compared
		s.recent = nil
	}
	return compared, err
}

func (s *Session) compare(ctx context.Context, sides Sides) (*comparison, error) {
	c := &comparison{sides: sides, other: s.game}
	older := compare.Side{Game: s.game, Source: sides.Source}
	newer := compare.Side{Game: s.game, Source: sides.OtherSource}
	switch {
	case sides.Other != nil:
		d := sides.Other.read(s.host)
		other, err := s.openOther(ctx, d)
		if err != nil {
			return nil, err
		}
		// It stays open to be looked inside. A lent file holds nothing that needs closing.
		c.other = other
		newer = compare.Side{Game: other}
		c.older = title(s.game.Folder.Parts)
		c.newer = cmp.Or(d.madeUp, title(other.Folder.Parts))
		c.problems = other.Problems
	case sides.Source == "" || sides.OtherSource == "":
		return nil, fault.New(fault.ErrUsage, "Choose one on each side.",
			"a part of what is open can be compared only with another part")
	}
	if sides.OtherIsOlder {
		older, newer = newer, older
		c.older, c.newer = c.newer, c.older
	}
	gradual, err := compare.ListDifferences(ctx, older, newer)
	if err != nil {
		return nil, err
	}
	c.gradual = gradual
	c.Diff = gradual.Answer
	c.older = sideTitle(c.OldSource, c.older)
	c.newer = sideTitle(c.NewSource, c.newer)
	return c, nil
}

func (s *Session) openOther(ctx context.Context, d dropped) (*game.Game, error) {
	other, _, err := game.Open(ctx, game.Options{Progress: host.Stage(s.host, "Reading packages")}, d.inputs...)
	if err == nil {
		err = other.NeedReadable()
	}
	if err != nil {
		return nil, err
	}
	maps.Copy(other.Names.Own, d.names.Own)
	other.ModsFrom = s.game.ModsFrom
	other.Names.Labels, other.Names.Types = s.labelled.Labels, s.labelled.Types
	return deploy.Apply(ctx, other, host.Stage(s.host, "Applying mods"))
}

func sideTitle(source, whole string) string {
	if source == "" || whole == "" || source == whole {
		return cmp.Or(source, whole)
	}
	return source + " in " + whole
}
