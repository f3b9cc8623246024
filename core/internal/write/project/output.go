package project

// This file has the steps from a project to a build. The page and the command both take them, in this order:
// [build.Order.Base], [Project.Stage] and [Project.Output].

import (
	"context"
	"slices"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/internal/write/translate"
)

// Stage applies the project's edits to base, and then the translation's. lines may be nil, and earlier is as in
// [stage.New].
func (p *Project) Stage(base *game.Game, lines *translate.Edits, earlier *stage.Stage) *stage.Stage {
	layers := p.Layers()
	if lines != nil {
		layers = append(layers, &lines.Layer)
	}
	return stage.New(base, p.Store, layers, earlier)
}

// Output works out and checks the build of a stage that [Project.Stage] made with the same lines. Its warnings and
// findings include those about the project's inputs, its translation and its sounds.
func (p *Project) Output(
	ctx context.Context, s *stage.Stage, lines *translate.Edits, order build.Order,
) (*build.Output, error) {
	order.Header, order.Opened = p.Header(), p.Opened()
	o, err := build.New(ctx, s, order)
	if err != nil {
		return nil, err
	}
	if lines != nil && order.Mod == "" {
		o.Findings = append(o.Findings, lines.PatchFindings...)
	}
	if lines != nil {
		o.Findings = append(o.Findings, lines.Findings...)
	}
	o.Findings = append(o.Findings, p.SoundFindings(s.Base, s.Failures()...)...)
	o.Warnings = slices.Concat(p.Warnings(), o.Warnings)
	return o, nil
}

// ForOrder makes a project that is built once and not kept, and returns it with the game that its edits apply to. fill
// adds the inputs to an empty project.
//
// fill may be called a second time. The inputs are compared with the game as they are added, and only then does it show
// whether one is a framework mod that is installed under its own ID, and so must be left out of that game.
func ForOrder(
	ctx context.Context, g *game.Game, order build.Order, fill func(p *Project, base *game.Game) error,
) (*Project, *game.Game, error) {
	for {
		leftOut := order.EarlierVersions(g)
		base, err := order.Base(ctx, g)
		if err != nil {
			return nil, nil, err
		}
		p := New(Facts{Game: base.Title()})
		if err := fill(p, base); err != nil {
			return nil, nil, err
		}
		order.Opened = p.Opened()
		if slices.Equal(leftOut, order.EarlierVersions(g)) {
			return p, base, nil
		}
	}
}
