package pathfind

// A seed is a path for a rule to guess from.
type seed struct {
	path uint32
	// open has a bit for each guess with options left. The first tier sets it.
	open uint32
}

// A queue is the seeds that wait for one tier of one rule, and the record of those before them.
type queue struct {
	line   *line
	tier   int
	seeds  []seed
	active bool
	// Cost is counted in candidates.
	found, cost, yield float64
}

// estimate sets the expected finds per candidate: the record, plus one find at
// a hopeful rate, so that every queue gets a trial and a barren one fades.
func (q *queue) estimate() {
	hope := 1e-2
	if q.tier > 0 {
		hope = q.line.queues[q.tier-1].yield / 3
	}
	q.yield = (q.found + 1) / (q.cost + 1/hope)
}

func (q *queue) record(cost float64, found int) {
	// Other rules take the same paths, so old successes must not count for long.
	if q.found > 8 {
		q.found, q.cost = q.found*0.7, q.cost*0.7
	}
	q.found, q.cost = q.found+float64(found), q.cost+cost
	for tier := q.tier; tier < tiers; tier++ {
		q.line.queues[tier].estimate()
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
