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
	"github.com/packice/packice/core/internal/format/codecs"
	"github.com/packice/packice/core/internal/format/mismatch"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// maxKept bounds the edited bytes that a stage holds. The rest are worked out again when they are read.
const maxKept = 32 << 20

// Finish works out every resource that has not been worked out yet. progress may be nil.
func (s *Stage) Finish(ctx context.Context, progress game.Progress) error {
	var fromGame, others []*Resource
	var copies []resourcedata.Resource
	for _, r := range s.Resources {
		if err := s.Describe(ctx, r); err != nil {
			return err
		}
		switch {
		case r.finished:
		case r.Held && r.inside != nil && r.copied.Package != nil && r.Contents.Size <= codec.MaxSize:
			fromGame, copies = append(fromGame, r), append(copies, r.copied)
		default:
			others = append(others, r)
		}
	}
	// The game's copies are read together, as there may be thousands and a browser charges by the read.
	err := resourcedata.Each(ctx, copies, progress, func(i int, data []byte, err error) {
		s.editInside(fromGame[i], data, err)
	})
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

func bySequence(a, b *Resource) int { return cmp.Compare(a.sequence, b.sequence) }

func (s *Stage) finishOne(ctx context.Context, r *Resource) error {
	if err := s.passOverUntouched(ctx, r); err != nil {
		// It is worked out from the start next time.
		r.described = false
		return err
	}
	switch source := r.Source(); {
	case !r.Held || r.unchanged:
	case r.inside != nil:
		data, err := readWhole(r.Contents)
		s.editInside(r, data, err)
	case source != nil && source.Kind != edit.Copy:
		if kind := r.Contents.Type.String(); mismatch.Judges(kind) {
			r.wrongFormat = mismatch.Of(kind, s.store.Head(source, r.ID, opener(r.Contents)))
		}
	}
	r.finished = true
	return ctx.Err()
}

// editInside lets the codecs make their edits. readErr is why data could not be had, or nil.
func (s *Stage) editInside(r *Resource, data []byte, readErr error) {
	r.finished = true
	before := r.Contents
	edits := r.editsInside()
	applied := applyInside(before, data, readErr, edits)
	for i, index := range r.inside {
		if why := applied.Failed[i]; why != nil {
			r.failures = append(r.failures, failure{index, fault.In("", why)})
		}
	}
	if readErr != nil || bytes.Equal(applied.Data, data) {
		// A mod's copy is kept even so. The mod may be an earlier build of these edits, which is about to be removed.
		onlyInside := len(r.ignored)+len(r.inside) == len(r.Edits)
		r.unchanged = onlyInside && (readErr != nil || !s.Base.IsMod(r.copied.Package))
		return
	}
	size := int64(len(applied.Data))
	open := func() (io.ReadCloser, error) {
		data, err := readWhole(before)
		return io.NopCloser(bytes.NewReader(applyInside(before, data, err, edits).Data)), err
	}
	if s.kept+size <= maxKept {
		s.kept += size
		r.keptBytes = size
		kept := bytes.Clone(applied.Data)
		open = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(kept)), nil }
	}
	r.Contents = before.Replaced(uint32(size), open)
}

// applyInside gives each run of edits to the codec that has their operations.
func applyInside(r unpacked.Resource, data []byte, readErr error, edits []*edit.Edit) codec.Applied {
	all := codec.Applied{Data: data}
	for start, end := 0, 0; start < len(edits); start = end {
		c := codecs.Applying(edits[start].Operation)
		var run []codec.Edit
		for ; end < len(edits) && codecs.Applying(edits[end].Operation) == c; end++ {
			run = append(run, edits[end].Edit)
		}
		applied, err := codec.Applied{}, readErr
		if err == nil {
			applied, err = applyRun(c, r, all.Data, run)
		}
		for i := range run {
			if why := cmp.Or(err, applied.Failed[i]); why != nil {
				all.Fail(start+i, why)
			}
		}
		if err == nil {
			all.Data = applied.Data
		}
	}
	return all
}

func applyRun(c *codec.Codec, r unpacked.Resource, data []byte, run []codec.Edit) (codec.Applied, error) {
	resource := codec.Of(r.ID, r.Type.String(), data)
	resource.References = r.References
	switch {
	case c == nil:
		return codec.Applied{}, fault.New(fault.ErrUnsupported, "Use the newest Packice.",
			"this Packice does not know the operation %.40q", run[0].Operation)
	case !c.Matches(resource, data):
		return codec.Applied{}, fault.New(fault.ErrUsage, "Remove the edit.",
			"the operation %s does not apply to a %s", run[0].Operation, r.Type)
	}
	return c.Apply(resource, run)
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
