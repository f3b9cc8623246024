package stage

// This file does the part of the work that reads resources' bytes.

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/parallel"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/mismatch"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// Finish works out every resource that has not been worked out yet. progress may be nil.
func (s *Stage) Finish(ctx context.Context, progress game.Progress) error {
	var replays []*replay
	var others []*Resource
	met := map[*group]bool{}
	for _, r := range s.Resources {
		if r.finished || met[r.group] {
			continue
		}
		if r.group != nil {
			met[r.group] = true
		}
		for _, member := range r.members() {
			if err := s.Describe(ctx, member); err != nil {
				return err
			}
		}
		if p := s.replayOf(r); p.startsFromPackages() && !slices.ContainsFunc(r.members(), s.mayBeUntouched) {
			replays = append(replays, p)
		} else {
			others = append(others, r)
		}
	}
	err := s.finishTogether(ctx, replays, progress)
	// A package in a ZIP can only be read forwards.
	slices.SortFunc(others, bySequence)
	for i := 0; i < len(others) && err == nil; i++ {
		if progress != nil {
			progress(int64(i), int64(len(others)))
		}
		err = s.finishOne(ctx, others[i])
	}
	return err
}

// FinishOne works out one resource, if that has not been done yet.
func (s *Stage) FinishOne(ctx context.Context, r *Resource) error {
	if r.finished {
		return nil
	}
	for _, member := range r.members() {
		if err := s.Describe(ctx, member); err != nil {
			return err
		}
	}
	return s.finishOne(ctx, r)
}

// loaded is a replay with the bytes that it starts from and, once it has been played, what comes of them.
type loaded struct {
	*replay
	before []read
	// missing counts the versions that have yet to be read.
	missing int
	after   []state
}

// A batch of replays is played once it has this many bytes, or this many replays. The second limit is for small
// resources whose edits make them large, since all of a batch's results are in memory together.
const batchBytes, batchReplays = 4 << 20, 128

// finishTogether reads what the replays start from in one pass, as there may be thousands and a browser charges by the
// read. It plays them in batches, on every core.
func (s *Stage) finishTogether(ctx context.Context, replays []*replay, progress game.Progress) error {
	type need struct{ replay, version int }
	var needs []need
	var copies []resourcedata.Resource
	for i, p := range replays {
		for n, v := range p.versions {
			needs, copies = append(needs, need{i, n}), append(copies, v.copied)
		}
	}
	waiting := map[int]*loaded{}
	var ready []*loaded
	size := 0
	err := resourcedata.Each(ctx, copies, progress, func(i int, data []byte, err error) {
		need := needs[i]
		l := waiting[need.replay]
		if l == nil {
			p := replays[need.replay]
			l = &loaded{replay: p, before: make([]read, len(p.versions)), missing: len(p.versions)}
			waiting[need.replay] = l
		}
		l.before[need.version] = read{bytes.Clone(data), err}
		l.missing--
		size += len(data)
		if l.missing > 0 {
			return
		}
		delete(waiting, need.replay)
		ready = append(ready, l)
		if size >= batchBytes || len(ready) == batchReplays {
			s.finishBatch(ctx, ready)
			ready, size = nil, 0
		}
	})
	s.finishBatch(ctx, ready)
	return cmp.Or(err, ctx.Err())
}

// finishBatch keeps the results of the replays that were played before ctx ended.
func (s *Stage) finishBatch(ctx context.Context, batch []*loaded) {
	// The only error is that of ctx, which the caller asks for.
	_ = parallel.Each(ctx, len(batch), nil, func(i int) error {
		batch[i].playFirst()
		return nil
	})
	for _, l := range batch {
		if l.after != nil {
			s.keepResults(l)
		}
	}
}

func bySequence(a, b *Resource) int { return cmp.Compare(a.sequence, b.sequence) }

// finishOne finishes a resource, and the rest of its group.
func (s *Stage) finishOne(ctx context.Context, first *Resource) error {
	for _, r := range first.members() {
		err := s.passOverUntouched(ctx, r)
		if err == nil {
			s.followUpdate(ctx, r)
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			// It is worked out from the start next time.
			r.described = false
			return err
		}
		if source := r.Source(); source != nil && source.Batch != "" && !r.unchanged && r.inside == nil {
			// A dub's files were checked when they were added, and a browser is slow to read thousands again.
			if kind := r.Contents.Type.String(); mismatch.Judges(kind) && source.Sound == nil {
				r.wrongFormat = mismatch.Of(kind, s.store.Head(source, r.ID, r.Contents.OpenDecoded))
			}
		}
	}
	l := &loaded{replay: s.replayOf(first)}
	for version := range l.versions {
		l.before = append(l.before, l.readAgain(version))
	}
	l.playFirst()
	s.keepResults(l)
	return ctx.Err()
}

// playFirst lets the codecs make their edits, and records those that fail. It changes only its own group's resources.
func (l *loaded) playFirst() {
	l.after = l.play(func(version int) read { return l.before[version] }, func(r *Resource, f failure) {
		r.failures = append(r.failures, f)
	})
}

// keepResults gives each resource of a replay its result.
func (s *Stage) keepResults(l *loaded) {
	p := l.replay
	for i, v := range p.versions {
		if r := v.of; len(r.inside) > 0 && r.inside[0] == v.inside[0] {
			s.keep(r, l.before[i], l.after[i], func() (io.ReadCloser, error) {
				again := p.play(p.readAgain, func(*Resource, failure) {})[i]
				return io.NopCloser(bytes.NewReader(again.data)), again.err
			})
		}
	}
	for _, r := range p.members {
		r.finished = true
	}
	p.forgetResources()
}

// keep gives a resource its edited bytes. If there is no room to hold them in memory, it gets open instead, which works
// them out again.
func (s *Stage) keep(r *Resource, before read, after state, open func() (io.ReadCloser, error)) {
	if before.err != nil || bytes.Equal(after.data, before.data) && after.references.Equal(r.Contents.References) {
		// A mod's copy is kept even so. The mod may be an earlier build of these edits, which is about to be removed.
		onlyInside := len(r.ignored)+len(r.inside) == len(r.Edits)
		r.unchanged = onlyInside && (before.err != nil || !s.Base.IsMod(r.copied.Package))
		return
	}
	size := int64(len(after.data))
	if s.kept+size <= s.maxKept {
		s.kept += size
		r.keptBytes = size
		kept := after.data
		if cap(kept) > len(kept)+len(kept)/8 {
			kept = bytes.Clone(kept)
		}
		open = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(kept)), nil }
	}
	r.Contents = r.Contents.Replaced(uint32(size), open)
	r.Contents.References, r.StandIn = after.references, after.standIn
}

func readWhole(r unpacked.Resource) ([]byte, error) {
	if r.Size > codec.MaxSize {
		return nil, codec.ErrTooLarge
	}
	in, err := r.OpenDecoded()
	if err != nil {
		return nil, fault.In(r.File, err)
	}
	defer in.Close()
	data := make([]byte, r.Size)
	if _, err := io.ReadFull(in, data); err != nil {
		return nil, fault.In(r.File, err)
	}
	return data, nil
}
