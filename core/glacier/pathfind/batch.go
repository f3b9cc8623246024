package pathfind

import (
	"github.com/packice/packice/core/glacier/bulk"
	"github.com/packice/packice/core/glacier/resid"
)

// batch is a job of the automatic search: some seeds from one queue, to be tried at that queue's tier.
type batch struct {
	schedule *schedule
	queue    *queue
	seeds    []seed
	// later is a snapshot of schedule.later, which other goroutines append to while the batch runs.
	later []string
	// unfinished are the seeds that still have options in the next tier.
	unfinished []seed
	// left are the seeds that were not reached before the job grew too large. They go back into the queue.
	left []seed
}

func (b *batch) run(prober *bulk.Prober) {
	pipeline := b.queue.pipeline
	tier := b.queue.tier
	g := guesser{model: pipeline.corpus.model, wanted: pipeline.kind, guesses: make([]guess, 0, maxGuesses)}
	for at, from := range b.seeds {
		if prober.Tried > 4*jobSize {
			b.seeds, b.left = b.seeds[:at], b.seeds[at:]
			return
		}
		text := b.text(from)
		if len(text) > maxLength {
			continue
		}
		g.guesses = g.guesses[:0]
		pipeline.rule.guesses(&g, shapeOf(text))
		// The first tier tries every guess that this shard can claim. Later tiers try only the guesses that still had
		// options, which the seed remembers by their positions.
		var open uint32
		for i, guess := range g.guesses {
			if (from.open>>i&1 != 0 || tier == 0 && b.claims(guess)) && guess.try(prober, tier) {
				open |= 1 << i
			}
		}
		if open != 0 {
			b.unfinished = append(b.unfinished, seed{from.path, open})
		}
	}
}

func (b *batch) text(from seed) string {
	known := b.schedule.known
	if int(from.path) < len(known) {
		return b.queue.pipeline.corpus.spell(known[from.path])
	}
	return resid.Lower(b.later[int(from.path)-len(known)])
}

// claims reports whether a guess belongs to this shard and has not been made before, and records it as made. Many seeds
// lead to the same guess.
func (b *batch) claims(g guess) bool {
	hash := g.hash()
	if b.queue.pipeline.corpus.tagged {
		hash = hashTexts(hash, "tagged")
	}
	return b.schedule.part.owns(hash) && b.schedule.seen.add(hash)
}

func (b *batch) finish(tried int64, found int) {
	// Making a seed's guesses takes about as long as trying this many candidates.
	const seedCost = 4
	b.queue.note(float64(tried)+seedCost*float64(len(b.seeds)), found)
	if len(b.left) > 0 {
		b.queue.seeds = append(b.queue.seeds, b.left...)
		b.schedule.activate(b.queue)
	}
	if len(b.unfinished) > 0 {
		next := &b.queue.pipeline.queues[b.queue.tier+1]
		next.seeds = append(next.seeds, b.unfinished...)
		b.schedule.activate(next)
	}
}
