package explorer

import (
	"context"
	"slices"

	"github.com/packice/packice/core/internal/game"
)

// Detail is all that is shown of one resource.
type Detail struct {
	// Choice is the copy that Facts and Uses describe. It has no source when there is none.
	Choice     game.Choice     `json:"choice"`
	Resolution game.Resolution `json:"resolution"`
	// Copies has the choice for each link of the chain, or nil for one with no copy.
	Copies []*game.Choice `json:"copies"`
	// Pairs has, for each link, its copy and the next one down, or nil.
	Pairs []*Pair     `json:"pairs"`
	Facts []game.Fact `json:"facts"`
	// Uses is nil for C4, whose packs record no references.
	Uses *References `json:"uses"`
}

// Detail explains a choice.
func (s *Session) Detail(ctx context.Context, choice game.Choice) (Detail, error) {
	chosen, err := s.find(choice)
	if err != nil {
		return Detail{}, err
	}
	e, err := s.game.Explain(chosen)
	if err != nil {
		return Detail{}, err
	}
	d := Detail{
		Choice: chosen.Choice, Resolution: e.Resolution, Copies: e.Copies, Facts: e.Facts,
		Pairs: make([]*Pair, len(e.Copies)),
	}
	if s.Game() != nil {
		d.Pairs = pairsOf(e.Copies)
	}
	if err := s.markLosers(ctx, &d.Resolution); err != nil {
		return Detail{}, err
	}
	if chosen.HasCopy() && s.Game() != nil {
		d.Uses = new(s.references(s.game.Uses(chosen.Viewpoint, chosen.Copy()), choice.From))
	}
	return d, nil
}

// markLosers adds what each framework mod loses in a resource to what it does there.
func (s *Session) markLosers(ctx context.Context, r *game.Resolution) error {
	if len(r.Mods) == 0 {
		return nil
	}
	report, err := s.modsReport(ctx)
	if err != nil {
		return err
	}
	for _, o := range report.Overlaps {
		if o.Loser == "" || o.ID.String() != r.Name {
			continue
		}
		if at := slices.IndexFunc(r.Mods, func(t game.Touch) bool { return t.Mod == report.Name(o.Loser) }); at >= 0 {
			r.Mods[at].Reason += " It loses: " + o.Message
		}
	}
	return nil
}
