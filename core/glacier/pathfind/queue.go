package pathfind

// A seed is a path for a rule to guess from.
type seed struct {
	path uint32
	// open has a bit for each of the seed's guesses that still has options to try. It is 0 before the first tier.
	open uint32
}

// A queue holds the seeds that wait for one tier of one rule, and a record of how well the earlier ones did.
type queue struct {
	pipeline *pipeline
	tier     int
	seeds    []seed
	active   bool
	record
	// pooled is the record of this rule and tier over all types of resource.
	pooled *record
	// yield is the expected number of finds for each candidate. The queue with the highest runs next.
	yield float64
}

// A record counts recent finds, and what they cost in candidates.
type record struct{ found, cost float64 }

func (r *record) add(cost float64, found int) {
	// Let old results fade. Other rules find the same paths, so a rule that did well may soon have nothing left to
	// find.
	if r.found > 8 {
		r.found *= 0.7
		r.cost *= 0.7
	}
	r.found += float64(found)
	r.cost += cost
}

// estimate updates the queue's yield, and reports whether it fell by more than half.
//
// The yield is finds divided by cost, with one imaginary find added at an optimistic rate, the prior. So a queue that
// has never run looks promising and gets a trial, and one that keeps finding nothing sinks gradually instead of
// dropping to zero. A later tier starts at a third of the yield of the tier before it.
func (q *queue) estimate() (halved bool) {
	before := q.yield
	prior := 1e-2
	if q.tier > 0 {
		prior = q.pipeline.queues[q.tier-1].yield / 3
	}
	// Be less optimistic if this rule and tier have done badly with other types of resource.
	prior = min(prior, 8*(q.pooled.found+1)/(q.pooled.cost+1))
	q.yield = (q.found + 1) / (q.cost + 1/prior)
	return q.yield < before/2
}

// note records the result of a job. The later tiers are estimated again too, because their priors depend on this one.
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
