package extract

import (
	"context"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/rows"
)

// Request is a [Selection] as it is typed. Each field that is set narrows it, so the zero value takes every package.
type Request struct {
	// Packages are file names, with or without .rpkg.
	Packages []string
	// Search is what a search would be given.
	Search string
	// Names are RRIDs or Resource IDs. Each gives its winning copy or, if
	// Packages is set or none loads, every copy.
	Names []string
	// Needs adds all that the named resources refer to, directly or indirectly.
	Needs bool
	// From keeps only the copies that this partition or level loads.
	From string
}

// ChooseTyped is [Choose] for a request.
func ChooseTyped(ctx context.Context, g *game.Game, r Request) (Chosen, error) {
	if err := rows.NeedText(r.Search); err != nil && r.Search != "" {
		return Chosen{}, err
	}
	s := Selection{Query: rows.Query{Text: r.Search, From: r.From}, Packages: r.Packages, Needs: r.Needs}
	if r.From != "" {
		s.Query.State = mount.Wins.String()
	}
	for _, name := range r.Names {
		s.Choices = append(s.Choices, game.Choice{Name: name, From: r.From})
	}
	return Choose(ctx, rows.New(g), s)
}
