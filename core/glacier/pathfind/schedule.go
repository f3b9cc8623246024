package pathfind

import (
	"context"
	"slices"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// schedule is the source of automatic candidates. It keeps a queue for each rule,
// type of path and tier of options, and serves the one that has lately yielded most.
type schedule struct {
	corpora []*corpus
	part    shard
	seen    seenSet
	// A seed's path is an index into known or, beyond the end of that, into later, which holds hints and finds.
	known []hashlist.Entry
	later []string
	// neighbours maps a resource to the types of the targets that it refers to, or that refer to it.
	neighbours map[rrid.ID][]rpkg.Type
	pipelines  map[pipelineKey]*pipeline
	pools      map[pipelineKey]*[tiers]record
	// active has the queues that may hold seeds.
	active []*queue
}

// corpus holds one game's known paths and the model learned from them.
type corpus struct {
	*gamePaths
	model  *model
	wanted map[rpkg.Type]int
	// seeds has the game's own paths and its finds, by type. A rule that is made during the search starts from these.
	seeds      map[rpkg.Type][]seed
	foundRules []*foundRule
}

// An origin says where a seed came from. Each origin has its own queues, because their yields differ widely: other
// people have searched around the published paths already, but nobody has searched around a new find.
type origin int

const (
	fromList origin = iota
	fromOtherGame
	fromSearch
)

type pipelineKey struct {
	corpus *corpus
	rule   *rule
	kind   rpkg.Type
	origin origin
}

// A pipeline is the queues that seeds pass through, tier by tier.
type pipeline struct {
	pipelineKey
	queues [tiers]queue
}

func newSchedule(ctx context.Context, task Task, part shard) (*schedule, error) {
	s := &schedule{
		part: part, seen: newSeenSet(len(task.Known) + len(task.Targets)), known: task.Known,
		neighbours: map[rrid.ID][]rpkg.Type{},
		pipelines:  map[pipelineKey]*pipeline{}, pools: map[pipelineKey]*[tiers]record{},
	}
	if err := s.link(ctx, task); err != nil {
		return nil, err
	}
	for _, paths := range splitByGame(task) {
		if err := s.addCorpus(ctx, task, paths); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *schedule) addCorpus(ctx context.Context, task Task, paths *gamePaths) error {
	learned, err := learnModel(ctx, task, paths)
	if err != nil {
		return err
	}
	g := &corpus{gamePaths: paths, model: learned, wanted: countTypes(paths.targets), seeds: map[rpkg.Type][]seed{}}
	s.corpora = append(s.corpora, g)
	if err := s.seedKnown(ctx, g, paths.own, fromList); err != nil {
		return err
	}
	if err := s.seedKnown(ctx, g, paths.borrowed, fromOtherGame); err != nil {
		return err
	}
	for i, target := range paths.targets {
		if err := checkEvery(ctx, i); err != nil {
			return err
		}
		if target.Text == "" {
			continue
		}
		start := s.keep(target.Text)
		for i := range hintRules {
			s.push(pipelineKey{g, &hintRules[i], target.Type, fromList}, start)
		}
	}
	return nil
}

// link notes the types of the targets that each resource is joined to, in either direction.
func (s *schedule) link(ctx context.Context, task Task) error {
	if len(task.References) == 0 {
		return nil
	}
	types := make(map[rrid.ID]rpkg.Type, len(task.Targets))
	for _, target := range task.Targets {
		types[target.ID] = target.Type
	}
	for i, ends := range task.References {
		if err := checkEvery(ctx, i); err != nil {
			return err
		}
		for end, id := range ends {
			if kind, isTarget := types[ends[1-end]]; isTarget && !slices.Contains(s.neighbours[id], kind) {
				s.neighbours[id] = append(s.neighbours[id], kind)
			}
		}
	}
	return nil
}

func (s *schedule) seedKnown(ctx context.Context, g *corpus, positions []uint32, from origin) error {
	byType := map[rpkg.Type][]seed{}
	kinds := []rpkg.Type{}
	for i, at := range positions {
		if err := checkEvery(ctx, i); err != nil {
			return err
		}
		entry := s.known[at]
		if byType[entry.Type] == nil {
			kinds = append(kinds, entry.Type)
		}
		byType[entry.Type] = append(byType[entry.Type], seed{path: at})
		for _, kind := range s.neighbours[entry.ID] {
			s.push(pipelineKey{g, &referenceRule, kind, from}, seed{path: at})
		}
	}
	for _, kind := range kinds {
		if from == fromList {
			g.seeds[kind] = slices.Clip(byType[kind])
		}
		for i := range pathRules {
			if g.applies(&pathRules[i], kind) {
				// The rules share one slice, clipped so that none writes to it.
				first := &s.pipeline(pipelineKey{g, &pathRules[i], kind, from}).queues[0]
				first.seeds = slices.Clip(byType[kind])
				s.activate(first)
			}
		}
	}
	return nil
}

func (g *corpus) applies(r *rule, kind rpkg.Type) bool {
	return !r.keepsType || kind == 0 || g.wanted[kind]+g.wanted[0] > 0
}

func (s *schedule) learn(find hashlist.Entry) {
	start := s.keep(find.Text)
	for _, g := range s.corpora {
		if g.tagged == isTagged(find.ID) {
			s.seedFind(g, find, start)
		}
	}
}

func (s *schedule) seedFind(g *corpus, find hashlist.Entry, start seed) {
	if made := g.ruleFrom(find); made != nil {
		// The latest finds are the most like this one.
		for _, earlier := range slices.Backward(g.seeds[find.Type]) {
			s.push(pipelineKey{g, &made.rule, find.Type, fromSearch}, earlier)
		}
	}
	g.seeds[find.Type] = append(g.seeds[find.Type], start)
	for i := range pathRules {
		s.push(pipelineKey{g, &pathRules[i], find.Type, fromSearch}, start)
	}
	for _, r := range g.foundRules {
		if r.kind == find.Type {
			s.push(pipelineKey{g, &r.rule, find.Type, fromSearch}, start)
		}
	}
	for _, kind := range s.neighbours[find.ID] {
		s.push(pipelineKey{g, &referenceRule, kind, fromSearch}, start)
	}
}

func (s *schedule) keep(text string) seed {
	s.later = append(s.later, text)
	return seed{path: uint32(len(s.known) + len(s.later) - 1)}
}

func (s *schedule) pipeline(key pipelineKey) *pipeline {
	l := s.pipelines[key]
	if l == nil {
		l = &pipeline{pipelineKey: key}
		pool := pipelineKey{corpus: key.corpus, rule: key.rule, origin: key.origin}
		if s.pools[pool] == nil {
			s.pools[pool] = new([tiers]record)
		}
		for tier := range l.queues {
			l.queues[tier] = queue{pipeline: l, tier: tier, pooled: &s.pools[pool][tier]}
		}
		s.pipelines[key] = l
	}
	return l
}

func (s *schedule) push(key pipelineKey, start seed) {
	first := &s.pipeline(key).queues[0]
	first.seeds = append(first.seeds, start)
	s.activate(first)
}

func (s *schedule) activate(q *queue) {
	if !q.active && len(q.seeds) > 0 {
		q.active = true
		s.active = append(s.active, q)
		q.estimate()
	}
}

func (s *schedule) next() job {
	if len(s.active) == 0 {
		return nil
	}
	at := s.best()
	// A queue's yield goes out of date as other queues add to the record that they share. Estimate the best queue
	// again, and choose another if its yield has dropped sharply.
	for s.active[at].estimate() {
		at = s.best()
	}
	q := s.active[at]
	b := &batch{schedule: s, queue: q, seeds: q.take(), later: s.later}
	if len(q.seeds) == 0 {
		q.active = false
		q.seeds = nil
		s.active = slices.Delete(s.active, at, at+1)
	}
	return b
}

func (s *schedule) best() (at int) {
	for i, q := range s.active {
		if q.yield > s.active[at].yield {
			at = i
		}
	}
	return at
}
