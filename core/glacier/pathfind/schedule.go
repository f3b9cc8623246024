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
	model *model
	part  shard
	seen  seenSet
	// A seed's path is a position in known or, past its end, in later: hints and finds.
	known  []hashlist.Entry
	later  []string
	wanted map[rpkg.Type]int
	// neighbours has, for a resource, the types of the targets that references join it to.
	neighbours map[rrid.ID][]rpkg.Type
	pipelines  map[pipelineKey]*pipeline
	pools      map[pipelineKey]*[tiers]record
	// active has the queues that may hold seeds.
	active []*queue
}

// pipelineKey sets finds apart, because nobody has searched round them before and they yield far more.
type pipelineKey struct {
	rule  *rule
	kind  rpkg.Type
	found bool
}

// A pipeline is the queues that seeds pass through, tier by tier.
type pipeline struct {
	pipelineKey
	queues [tiers]queue
}

func newSchedule(ctx context.Context, task Task, part shard) (*schedule, error) {
	learned, err := learnModel(ctx, task)
	if err != nil {
		return nil, err
	}
	s := &schedule{
		model: learned, part: part, seen: newSeenSet(len(task.Known) + len(task.Targets)), known: task.Known,
		wanted: countTypes(task.Targets), neighbours: map[rrid.ID][]rpkg.Type{},
		pipelines: map[pipelineKey]*pipeline{}, pools: map[pipelineKey]*[tiers]record{},
	}
	if err := s.link(ctx, task); err != nil {
		return nil, err
	}
	if err := s.seedKnown(ctx); err != nil {
		return nil, err
	}
	for i, target := range task.Targets {
		if err := checkEvery(ctx, i); err != nil {
			return nil, err
		}
		if target.Text != "" {
			s.push(pipelineKey{rule: &hintRule, kind: target.Type}, s.keep(target.Text))
		}
	}
	return s, nil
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

func (s *schedule) seedKnown(ctx context.Context) error {
	byType := map[rpkg.Type][]seed{}
	kinds := []rpkg.Type{}
	for i, entry := range s.known {
		if err := checkEvery(ctx, i); err != nil {
			return err
		}
		if byType[entry.Type] == nil {
			kinds = append(kinds, entry.Type)
		}
		byType[entry.Type] = append(byType[entry.Type], seed{path: uint32(i)})
		for _, kind := range s.neighbours[entry.ID] {
			s.push(pipelineKey{rule: &referenceRule, kind: kind}, seed{path: uint32(i)})
		}
	}
	for _, kind := range kinds {
		for i := range pathRules {
			if s.applies(&pathRules[i], kind) {
				// The rules share one slice, clipped so that none writes to it.
				first := &s.pipeline(pipelineKey{rule: &pathRules[i], kind: kind}).queues[0]
				first.seeds = slices.Clip(byType[kind])
				s.activate(first)
			}
		}
	}
	return nil
}

func (s *schedule) applies(r *rule, kind rpkg.Type) bool {
	return !r.keepsType || kind == 0 || s.wanted[kind]+s.wanted[0] > 0
}

func (s *schedule) learn(find hashlist.Entry) {
	start := s.keep(find.Text)
	for i := range pathRules {
		s.push(pipelineKey{&pathRules[i], find.Type, true}, start)
	}
	for _, kind := range s.neighbours[find.ID] {
		s.push(pipelineKey{&referenceRule, kind, true}, start)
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
		pool := pipelineKey{rule: key.rule, found: key.found}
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
	// Estimates go stale as other queues add to their pools, so the leader must keep its place when it is renewed.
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
