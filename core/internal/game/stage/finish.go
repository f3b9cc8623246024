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

// finishTogether reads what the replays start from in one pass, as there may be thousands and a browser charges by the
// read. Each is played as soon as it has all that it needs.
func (s *Stage) finishTogether(ctx context.Context, replays []*replay, progress game.Progress) error {
	type need struct{ replay, version int }
	var needs []need
	var copies []resourcedata.Resource
	for i, p := range replays {
		for n, v := range p.versions {
			needs, copies = append(needs, need{i, n}), append(copies, v.copied)
		}
	}
	waiting := map[int]map[int]read{}
	return resourcedata.Each(ctx, copies, progress, func(i int, data []byte, err error) {
		need := needs[i]
		p := replays[need.replay]
		if waiting[need.replay] == nil {
			waiting[need.replay] = map[int]read{}
		}
		got := waiting[need.replay]
		if len(got)+1 < len(p.versions) {
			got[need.version] = read{bytes.Clone(data), err}
			return
		}
		got[need.version] = read{data, err}
		s.finishReplay(p, func(version int) read { return got[version] })
		delete(waiting, need.replay)
	})
}

func bySequence(a, b *Resource) int { return cmp.Compare(a.sequence, b.sequence) }

// finishOne finishes a resource, and the rest of its group.
func (s *Stage) finishOne(ctx context.Context, first *Resource) error {
	for _, r := range first.members() {
		if err := s.passOverUntouched(ctx, r); err != nil {
			// It is worked out from the start next time.
			r.described = false
			return err
		}
		if source := r.Source(); source != nil && source.Batch != "" && !r.unchanged && r.inside == nil {
			// A dub's files were checked when they were added, and a browser is slow to read thousands again.
			if kind := r.Contents.Type.String(); mismatch.Judges(kind) && source.Sound == nil {
				r.wrongFormat = mismatch.Of(kind, s.store.Head(source, r.ID, opener(r.Contents)))
			}
		}
	}
	p := s.replayOf(first)
	s.finishReplay(p, p.readAgain)
	return ctx.Err()
}

// finishReplay lets the codecs make their edits, and gives each resource its result.
func (s *Stage) finishReplay(p *replay, start func(version int) read) {
	before := make([]read, len(p.versions))
	for i := range before {
		before[i] = start(i)
	}
	after := p.play(func(version int) read { return before[version] }, func(r *Resource, f failure) {
		r.failures = append(r.failures, f)
	})
	for i, v := range p.versions {
		if r := v.of; len(r.inside) > 0 && r.inside[0] == v.inside[0] {
			s.keep(r, before[i], after[i], func() (io.ReadCloser, error) {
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

// keep makes edited bytes a resource's. open works them out again.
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
		kept := bytes.Clone(after.data)
		open = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(kept)), nil }
	}
	r.Contents = r.Contents.Replaced(uint32(size), open)
	r.Contents.References, r.StandIn = after.references, after.standIn
}

func opener(r unpacked.Resource) func() (io.ReadCloser, error) {
	if r.Stored == nil {
		return r.Open
	}
	return func() (io.ReadCloser, error) {
		data, err := r.Stored.Open(r.Entry)
		return io.NopCloser(data), err
	}
}

func readWhole(r unpacked.Resource) ([]byte, error) {
	if r.Size > codec.MaxSize {
		return nil, codec.ErrTooLarge
	}
	in, err := opener(r)()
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
