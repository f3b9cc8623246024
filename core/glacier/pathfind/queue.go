package pathfind

// A seed is a path for a rule to guess from.
type seed struct {
	path uint32
	// open has a bit for each guess with options left. The first tier sets it.
	open uint32
}

// A queue is the seeds that wait for one tier of one rule, and the record of those before them.
type queue struct {
	pipeline *pipeline
	tier     int
	seeds    []seed
	active   bool
	record
	// pooled is shared by the rule's queues of this tier.
	pooled *record
	yield  float64
}

// A record is recent work. Its cost is counted in candidates.
type record struct{ found, cost float64 }

func (r *record) add(cost float64, found int) {
	// Other rules take the same paths, so old successes must not count for long.
	if r.found > 8 {
		r.found *= 0.7
		r.cost *= 0.7
	}
	r.found += float64(found)
	r.cost += cost
}

// estimate sets the expected finds per candidate: the record, plus one find at
// a hopeful rate, so that every queue gets a trial and a barren one fades.
func (q *queue) estimate() (halved bool) {
	before := q.yield
	hope := 1e-2
	if q.tier > 0 {
		hope = q.pipeline.queues[q.tier-1].yield / 3
	}
	// What the rule's tier does with other types of path says as much.
	hope = min(hope, 8*(q.pooled.found+1)/(q.pooled.cost+1))
	q.yield = (q.found + 1) / (q.cost + 1/hope)
	return q.yield < before/2
}

func (q *queue) note(cost float64, found int) {
	cost /= 1 + q.pipeline.rule.leadsTo
	q.add(cost, found)
	q.pooled.add(cost, found)
	for tier := q.tier; tier < tiers; tier++ {
		q.pipeline.queues[tier].estimate()
	}
}

// take removes about a job's worth of seeds.
func (q *queue) take() []seed {
	const usualGuesses = 4
	perSeed := usualGuesses * (tierStarts[q.tier+1] - tierStarts[q.tier])
	n := min(len(q.seeds), max(jobSize/perSeed, 1), 256)
	taken := q.seeds[:n]
	q.seeds = q.seeds[n:]
	return taken
}
