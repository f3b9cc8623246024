package mods

// This file takes a judgement through its steps.

import (
	"context"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
)

// judge is what is known of one arrangement of mods.
type judge struct {
	// g does not have the framework's mods applied. isWhole is true if all of it is open.
	g       *game.Game
	isWhole bool
	// deployment is nil if no framework is open.
	deployment *deploy.Deployment
	rules      []rule

	mods     []*participant
	byID     map[string]*participant
	byPlaced map[*smf.Placed]*participant
	// copies has each framework mod's last replacement of each resource.
	copies map[modsResource]*deploy.Step

	// shared is sorted by key.
	shared []*shared
	byKey  map[Key]*shared

	comparisons []comparison
	unreadable  []*fault.Error
	opened      *openedCopies
	ofGame      map[rrid.ID]*opened
	deployed    *deployedCheck

	// excused has the skipped operations that are no one's concern.
	excused map[operationOf]bool
	// costs has what [judge.costAlone] has worked out.
	costs map[[2]*participant]int
}

type modsResource struct {
	mod *participant
	id  rrid.ID
}

type operationOf struct {
	step  *deploy.Step
	index int
}

func newJudge(ctx context.Context, g *game.Game, progress game.Progress) (j *judge, err error) {
	j = &judge{
		g: g, rules: orderRules(g.Framework), mods: participants(ctx, g), opened: game.Learned[openedCopies](g),
		byID: map[string]*participant{}, byPlaced: map[*smf.Placed]*participant{},
		copies: map[modsResource]*deploy.Step{}, ofGame: map[rrid.ID]*opened{}, excused: map[operationOf]bool{},
	}
	j.opened.begin(g.Names.Types)
	for _, p := range j.mods {
		j.byID[p.ID], j.byPlaced[p.Placed] = p, p
	}
	if g.Glacier != nil && g.HasFramework() {
		j.isWhole = g.IsWhole()
		j.deployment, err = deploy.Run(ctx, g, progress)
		if err != nil {
			return nil, err
		}
	}
	for _, step := range j.steps() {
		if step.Copy.Package != nil {
			j.copies[modsResource{j.byPlaced[step.Mod], step.Target.ID}] = step
		}
	}
	if err := j.index(ctx); err != nil {
		return nil, err
	}
	for _, s := range j.shared {
		for _, c := range s.contests {
			j.compareWithLast(c)
		}
		j.compareAcrossChunks(s)
	}
	j.deployed, err = newDeployedCheck(ctx, g, progress)
	return j, err
}

func (j *judge) steps() []*deploy.Step {
	if j.deployment == nil {
		return nil
	}
	return j.deployment.Steps
}

// report judges by the copies that have been compared so far, and takes the rest to differ.
func (j *judge) report(ctx context.Context) (Report, error) {
	j.costs = map[[2]*participant]int{}
	list := &overlapList{judge: j}
	pairs := pairList{}
	for _, s := range j.shared {
		if err := ctx.Err(); err != nil {
			return Report{}, err
		}
		for _, c := range s.contests {
			c.conflicts = j.try(c, c.touches, true)
			pairs.add(c.conflicts, func(p *participant) int { return p.place })
		}
		list.add(s)
	}
	r := Report{Mods: []Mod{}, Overlaps: list.sorted(), Unreadable: j.unreadable, judge: j}
	losing := pairs.sorted()
	r.Losses, r.lossesOf = j.losses(losing, r.Overlaps), map[string][]*Loss{}
	for i, loss := range r.Losses {
		for _, id := range []string{loss.First, loss.Second} {
			r.lossesOf[id] = append(r.lossesOf[id], &r.Losses[i])
		}
	}
	for _, p := range j.mods {
		r.Mods = append(r.Mods, p.Mod)
	}
	r.countStandings()
	var err error
	r.Suggestion, err = j.suggest(ctx, losing)
	return r, err
}

func (r *Report) countStandings() {
	type standing struct{ lost, won, gone map[Key]bool }
	standings := make([]standing, len(r.Mods))
	for i := range standings {
		standings[i] = standing{map[Key]bool{}, map[Key]bool{}, map[Key]bool{}}
	}
	for _, o := range r.Overlaps {
		loser, winner := o.first, o.second
		if o.Loser == "" {
			continue
		} else if o.Loser == o.Second {
			loser, winner = winner, loser
		}
		standings[loser.place].lost[o.ID], standings[winner.place].won[o.ID] = true, true
		if o.isWhollyLost {
			standings[loser.place].gone[o.ID] = true
		}
	}
	for i, s := range standings {
		m := &r.Mods[i]
		m.Lost, m.Wins = len(s.lost), len(s.won)
		m.WhollyLost = len(s.gone) > 0 && r.judge.isAllIn(r.judge.mods[i], s.gone)
	}
}

// isAllIn reports whether a set has all of a mod's resources. A TBLU or a TEXD goes with its other half.
func (j *judge) isAllIn(p *participant, set map[Key]bool) bool {
	if p.Placed == nil {
		return !slices.ContainsFunc(p.Resources, func(r Resource) bool { return !set[r.ID] })
	}
	return !slices.ContainsFunc(p.Placed.Edits, func(e smf.Edit) bool {
		return !set[Key{id: e.ID}] && !set[Key{id: e.Of}]
	})
}
