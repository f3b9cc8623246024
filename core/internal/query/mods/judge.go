package mods

// This file runs the steps that the package comment lists.

import (
	"context"
	"slices"
	"weak"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist"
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

	// shared is sorted by RRID, or is in the order of C4's own list. byRRID is nil for C4.
	shared []*shared
	byRRID map[rrid.ID]*shared
	// namedWith is the hash list that the overlaps' paths and messages were made with. It must not keep a list
	// alive that has been replaced.
	namedWith weak.Pointer[hashlist.List]

	comparisons []comparison
	unreadable  []*fault.Error
	opened      *openedCopies
	ofGame      map[rrid.ID]*opened
	deployed    *deployedCheck

	// excused has the skipped operations that are not worth reporting.
	excused map[operationOf]bool
	// costs caches the results of [judge.costAlone].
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

func newJudge(ctx context.Context, shown *game.Game, progress game.Progress) (j *judge, err error) {
	g := shown.BesideDeploy()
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
		j.deployment, err = deploy.Run(ctx, shown, progress)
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
			j.compareWithLast(s, c)
		}
		j.compareAcrossChunks(s)
	}
	j.deployed, err = newDeployedCheck(ctx, shown.Undeployed(), progress)
	return j, err
}

func (j *judge) steps() []*deploy.Step {
	if j.deployment == nil {
		return nil
	}
	return j.deployment.Steps
}

// report goes by the copies that have been compared so far, and takes the rest to differ.
func (j *judge) report(ctx context.Context) (Report, error) {
	j.costs = map[[2]*participant]int{}
	overlaps, err := j.overlaps(ctx)
	if err != nil {
		return Report{}, err
	}
	r := Report{Mods: j.standings(), Unreadable: j.unreadable, judge: j, lossesOf: make([][]*Loss, len(j.mods))}
	overlaps = j.sortedByMod(overlaps, func(o *Overlap) *participant { return o.second })
	r.Overlaps = j.sortedByMod(overlaps, func(o *Overlap) *participant { return o.first })
	var losing []*pair
	r.Losses, losing = j.losses(r.Overlaps)
	for i, p := range losing {
		for _, place := range []int{p.first.place, p.second.place} {
			r.lossesOf[place] = append(r.lossesOf[place], &r.Losses[i])
		}
	}
	r.Suggestion, err = j.suggest(ctx, losing)
	return r, err
}

// overlaps lists those of all resources. It judges a resource again only if more is known about it than last time.
func (j *judge) overlaps(ctx context.Context) (all []*Overlap, err error) {
	list := &overlapList{judge: j, byPair: map[[2]*participant]*Overlap{}}
	names := weak.Make(j.g.Names.List)
	for _, s := range j.shared {
		if !s.isJudged || j.namedWith != names {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			for _, c := range s.contests {
				c.conflicts = j.try(c, c.touches, true)
				c.blameNamesakes()
			}
			s.overlaps, s.isJudged = list.of(s), true
		}
		all = append(all, s.overlaps...)
	}
	j.namedWith = names
	return all, nil
}

// standings lists the mods, with how many resources each wins and loses.
func (j *judge) standings() []Mod {
	mods := make([]Mod, len(j.mods))
	for i, p := range j.mods {
		mods[i] = p.Mod
	}
	// A resource counts once for a mod, however many rivals the mod has in it.
	lastLost, lastWon := make([]*shared, len(mods)), make([]*shared, len(mods))
	whollyLost := make([][]*shared, len(mods))
	for _, s := range j.shared {
		for _, o := range s.overlaps {
			if o.worst == nil {
				continue
			}
			loser, winner := o.worst.loser.mod.place, o.worst.other.mod.place
			if lastLost[loser] != s {
				lastLost[loser] = s
				mods[loser].Lost++
			}
			if lastWon[winner] != s {
				lastWon[winner] = s
				mods[winner].Wins++
			}
			if o.worst.verdict != Clash && !o.worst.isPartial {
				whollyLost[loser] = append(whollyLost[loser], s)
			}
		}
	}
	for i, p := range j.mods {
		mods[i].WhollyLost = p.hasNothingBut(whollyLost[i])
	}
	return mods
}

// hasNothingBut reports whether a list has all of a mod's resources. A TBLU or a TEXD goes with its other half.
func (p *participant) hasNothingBut(list []*shared) bool {
	if list == nil || p.Placed == nil && p.displaced == nil && len(list) < len(p.Resources) {
		return false
	}
	set := map[Key]bool{}
	for _, s := range list {
		set[s.key] = true
	}
	if p.Placed == nil {
		return !slices.ContainsFunc(p.Resources, func(r Resource) bool { return !set[r.ID] })
	}
	return !slices.ContainsFunc(p.Placed.Edits, func(e smf.Edit) bool {
		return !set[Key{id: e.ID}] && !set[Key{id: e.Of}]
	})
}
