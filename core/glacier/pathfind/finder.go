// Package pathfind looks for the paths of RRIDs that have none. An RRID is a hash, so the only way back to its path is
// to guess paths and hash them. The IDs that are looked for are called targets, and the guessed paths candidates.
//
// Candidates come from a [Template] that the user writes, or from an automatic search, which works like this:
//
//   - It learns a model from the known paths: which endings follow which source files, which words stand in for each
//     other, which folders hold the same names, and so on (learn.go, model.go).
//   - A rule takes a known path or a hint, called a seed, and cuts a gap in it. The model gives the texts that may fill
//     the gap, likeliest first. The path with its gap and those options is a guess (rules*.go, guess.go).
//   - The options are tried in tiers: the best 4, then the next 12, and so on. There is a queue of seeds for each rule,
//     type of resource and tier.
//   - The queue that has lately found the most paths for each candidate runs next (schedule.go, queue.go). Nobody can
//     tell in advance which rules suit a game, so the search measures them as it goes.
//   - Each path that is found becomes a new seed for every rule.
//
// The search uses nothing but the paths that its [Task] knows. It has no built-in list of words or folders.
package pathfind

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/bulk"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
)

// jobSize is about how many candidates a job holds: a few milliseconds of work.
const jobSize = 16_384

// A source hands out jobs of candidates. Its methods are called with the finder's lock held.
type source interface {
	// next returns nil if there is nothing to do for now.
	next() job
	// learn takes a find to make more candidates from.
	learn(find hashlist.Entry)
}

// A job is a group of candidates that one goroutine tries at a time.
type job interface {
	// run is called without the lock, and finish with it.
	run(*bulk.Prober)
	finish(tried int64, found int)
}

// Finder is a search in progress. Only Tried may be called while Step runs.
type Finder struct {
	tried atomic.Int64

	mu      sync.Mutex
	jobDone sync.Cond
	running int
	source  source
	targets *targetSet
	finds   []hashlist.Entry
}

// New prepares a search. For an automatic one it learns from the known paths.
func New(ctx context.Context, task Task) (*Finder, error) {
	shards := max(task.Shards, 1)
	if task.Shards < 0 || task.Shard < 0 || task.Shard >= shards {
		return nil,
			fault.New(fault.ErrUsage, "Count shards from 0.", "there is no shard %d of %d", task.Shard, task.Shards)
	}
	part := shard{uint64(task.Shard), uint64(shards)}
	f := &Finder{}
	f.jobDone.L = &f.mu
	var err error
	f.targets, err = newTargetSet(ctx, task)
	if err != nil {
		return nil, err
	}
	if task.Template != nil {
		f.source = newExpansion(task.Template, part, f.targets.respellings(task.Platform))
		return f, nil
	}
	f.source, err = newSchedule(ctx, task, part)
	if err != nil {
		return nil, err
	}
	return f, nil
}

// Step works on all cores for about the budget, or until ctx ends, and returns what it found.
// It is done when no candidates or no targets are left; [Finder.Learn] may bring more candidates.
func (f *Finder) Step(ctx context.Context, budget time.Duration) (finds []hashlist.Entry, done bool) {
	start := time.Now()
	var workers sync.WaitGroup
	var exhausted atomic.Bool
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			if f.work(ctx, start, budget) {
				exhausted.Store(true)
			}
		})
	}
	workers.Wait()
	finds = f.finds
	f.finds = nil
	return finds, exhausted.Load()
}

// Learn takes other finders' finds. They are not reported, and they lead to more candidates.
func (f *Finder) Learn(finds []hashlist.Entry) {
	for _, find := range finds {
		f.accept(resid.Lower(find.Text), find.ID)
	}
}

// Doubts lists the paths that hashed to a target but were not accepted, because no known path of the target's type has
// their extension. Among so many candidates, such a match may be chance.
func (f *Finder) Doubts() []hashlist.Entry { return slices.Clone(f.targets.doubts) }

// Tried is the number of candidates so far.
func (f *Finder) Tried() int64 { return f.tried.Load() }

// work runs at least one job, so that the smallest budget makes progress.
func (f *Finder) work(ctx context.Context, start time.Time, budget time.Duration) (exhausted bool) {
	var hits []hashlist.Entry
	prober := bulk.NewProber(f.targets.filter, func(path string, id rrid.ID) {
		hits = append(hits, hashlist.Entry{ID: id, Text: path})
	})
	for ctx.Err() == nil {
		job := f.claim()
		if job == nil {
			return true
		}
		hits = hits[:0]
		prober.Tried = 0
		job.run(prober)
		prober.Flush()
		f.finishJob(job, prober.Tried, hits)
		if time.Since(start) >= budget {
			break
		}
	}
	return false
}

// claim returns the next job, or nil if the search is over. If there is no job now but others are still running, it
// waits, because their finds may lead to more.
func (f *Finder) claim() job {
	f.mu.Lock()
	defer f.mu.Unlock()
	for len(f.targets.types) > 0 {
		if job := f.source.next(); job != nil {
			f.running++
			return job
		}
		if f.running == 0 {
			break
		}
		f.jobDone.Wait()
	}
	return nil
}

func (f *Finder) finishJob(job job, tried int64, hits []hashlist.Entry) {
	f.tried.Add(tried)
	f.mu.Lock()
	defer f.mu.Unlock()
	before := len(f.finds)
	for _, hit := range hits {
		f.finds = append(f.finds, f.accept(hit.Text, hit.ID)...)
	}
	job.finish(tried, len(f.finds)-before)
	f.running--
	f.jobDone.Broadcast()
}

func (f *Finder) accept(path string, id rrid.ID) []hashlist.Entry {
	finds := f.targets.accept(path, id)
	for _, find := range finds {
		f.source.learn(find)
	}
	return finds
}
