// Package deploy works out what Simple Mod Framework would make of its mods, in memory. It writes nothing.
//
// It follows the framework in choosing each edit's chunk, its place in the order and the copy that it starts from.
// A stage then makes the edits. What failed there is what would stop the real deploy, or be skipped by it.
package deploy

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/game/stage"
)

// Deployment is the result of deploying the mods that are on. Unlike the framework, it goes on after a failure, so
// that one mod does not hide what is wrong with the others.
type Deployment struct {
	// Game is the game that the mods are deployed to.
	Game *game.Game
	// Steps are in the order that the framework takes them.
	Steps []*Step
	// DefinitionFailures are the mods' entries for the definition that would stop the deploy.
	DefinitionFailures []ModsEntry

	stage *stage.Stage
	// ported has the resources that are staged only because a mod depends on them.
	ported     map[edit.Target]bool
	definition definition
	written    *written
}

// Step is one edit of one mod, where it lands.
type Step struct {
	Mod *smf.Placed
	*Prepared
	// Target may differ from the edit's own chunk, and for a contract that the game has, from its ID.
	Target edit.Target
	// isFresh is true of a patch that starts from the game's copy, and not from what has been staged.
	isFresh bool
	// Applied is false if there was nothing to apply it to, as when the game is not open.
	Applied  bool
	Failures []Failure

	// failed has the failures by their operations, once one has been asked for.
	failed map[int]Failure
}

// Outcome is what the framework would make of a failure.
type Outcome int

// The outcomes.
const (
	Stops Outcome = iota
	// Unreadable is a file that cannot be converted. That stops the deploy too.
	Unreadable
	Skipped
	// Cycle is an edit that the framework makes, and that leaves an entity in a loop, such as being its own parent.
	Cycle
	// Unknown is an edit that Packice could not try.
	Unknown
)

// Failure is something that went wrong in a step.
type Failure struct {
	// Operation is its index among the step's operations, or [WholeStep].
	Operation int
	Outcome   Outcome
	Why       *fault.Error
}

// WholeStep is the operation of a failure that is not of any one.
const WholeStep = -1

// FailureOf says why one of its operations was not made, if it was not.
func (s *Step) FailureOf(operation int) (Failure, bool) {
	if s.failed == nil && s.Failures != nil {
		s.failed = map[int]Failure{}
		for _, f := range s.Failures {
			if f.Outcome <= Skipped {
				s.failed[f.Operation] = f
			}
		}
	}
	f, hasFailed := s.failed[operation]
	return f, hasFailed
}

// IsUnknown reports whether Packice could not work out some of what the step does.
func (s *Step) IsUnknown() bool {
	return s.NotReproduced != "" || slices.ContainsFunc(s.Failures, func(f Failure) bool {
		return f.Outcome == Unknown
	})
}

func (s *Step) fail(operation int, outcome Outcome, why error) {
	// A resource that cannot be read fails each of its operations for the same reason.
	if operation != WholeStep ||
		!slices.ContainsFunc(s.Failures, func(f Failure) bool { return f.Outcome == outcome }) {
		s.Failures = append(s.Failures, Failure{operation, outcome, fault.In("", why)})
	}
}

func outcomeOf(why error) Outcome {
	switch {
	case errors.Is(why, codec.ErrSkipped):
		return Skipped
	case errors.Is(why, codec.ErrCycle):
		return Cycle
	case errors.Is(why, typetable.ErrNeeded):
		return Unknown
	}
	return Stops
}

// memory is what one game's deployments share, so that switching a mod works out only what that mod touches.
type memory struct {
	// all is for every mod that is on, and installed for those in the framework's own folder alone.
	all, installed lastRun
	prepared       map[*smf.Mod]*preparedMod
	// sources has one for each of the game's copies, since a stage knows an edit again by its source's address.
	sources map[game.Entry]*edit.Source
	empty   map[string]*edit.Source
	ports   portMemory
	rest    restMemory
	// mounted is what [Apply] last laid over the game.
	mounted *written
}

type lastRun struct {
	deployment *Deployment
	// stage may be that of a later run, which was cancelled.
	stage *stage.Stage
}

// RunInstalled is [Run] without the mods that are only being tried. An installed mod counts even if a newer version of
// it is being tried.
func RunInstalled(ctx context.Context, g *game.Game, progress game.Progress) (*Deployment, error) {
	g = g.Undeployed()
	installed := g.InstalledMods()
	if len(installed) == len(g.Folder.Mods) {
		return Run(ctx, g, progress)
	}
	without := *g
	without.Framework = smf.Arrange(installed, g.Folder.Config, g.Arrangement.Framework.Clone())
	m := game.Learned[memory](g)
	m.installed.stage = cmp.Or(m.installed.stage, m.all.stage)
	return m.run(ctx, &without, &m.installed, progress)
}

// Run applies the mods that are on. It fails only if ctx ends, and keeps what it has worked out even then.
// progress may be nil.
func Run(ctx context.Context, g *game.Game, progress game.Progress) (*Deployment, error) {
	g = g.Undeployed()
	m := game.Learned[memory](g)
	return m.run(ctx, g, &m.all, progress)
}

func (m *memory) run(ctx context.Context, g *game.Game, kept *lastRun, progress game.Progress) (*Deployment, error) {
	if last := kept.deployment; last != nil && last.Game.Glacier == g.Glacier &&
		last.Game.Names.Types == g.Names.Types &&
		slices.Equal(last.Game.Framework, g.Framework) {
		// The game may differ in its names, or in which patches count as mods.
		same := *last
		same.Game = g
		return &same, nil
	}
	if err := m.prepare(ctx, g, progress); err != nil {
		return nil, err
	}
	p := newPlanner(g, m)
	if err := p.plan(ctx); err != nil {
		return nil, err
	}
	kept.stage = stage.NewApart(g.Names.Types, p.layers, kept.stage)
	if err := kept.stage.Finish(ctx, progress); err != nil {
		return nil, err
	}
	d := &Deployment{Game: new(*g), Steps: p.steps, stage: kept.stage, ported: p.ported, written: &written{}}
	p.takeFailures(d.stage.Failures())
	d.definition, d.DefinitionFailures = editDefinition(g)
	kept.deployment = d
	return d, nil
}

// takeFailures tells each step which of its operations failed.
func (p *planner) takeFailures(failures []stage.Failure) {
	for _, f := range failures {
		planned, known := p.planned[f.By]
		step := planned.step
		if !known || !step.Applied {
			continue
		}
		operation := planned.operationOf(f.Edit)
		switch {
		case f.Unread:
			step.fail(WholeStep, Unknown, f.Why)
		case operation >= len(step.Operations) || operation < 0:
			// This is the stage's own part of the step, which is not the mod's doing.
		case step.Type == "LOCR":
			step.fail(operation, Skipped, f.Why)
		default:
			step.fail(operation, outcomeOf(f.Why), f.Why)
		}
	}
}

// Resource is a copy in any package, for a codec to read. It has no neighbours.
func Resource(c resourcedata.Resource, g *game.Game, standIn string) codec.Resource {
	e := c.Package.Entry(c.Index)
	r := codec.Of(e.ID, e.Type.String(), nil)
	r.Size, r.References, r.Head = int64(e.Size), e.References, c.Head
	r.Types, r.StandIn = g.Names.Types, standIn
	r.Label = g.Names.LabelOrCommon
	return r
}
