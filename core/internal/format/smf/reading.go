package smf

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/parallel"
	"github.com/packice/packice/core/internal/format/mismatch"
)

// ReadForComparing reads the contents that lie inside packages, so that [Bytes.Same] need not.
// It fails only if ctx ends.
func ReadForComparing(ctx context.Context, contents []*Bytes) error {
	return readInPackages(ctx, contents, func(content *Bytes) {
		_, _ = content.digest() // the digest, or the failure, is remembered
	})
}

// Misformatted is a replacement that is plainly another kind of file than its type needs.
type Misformatted struct {
	Edit
	// Kind is what it is instead, such as "a PNG picture".
	Kind string
}

// FindMisformatted reads the start of each resource that the edits supply as it is. It fails only if ctx ends.
func FindMisformatted(ctx context.Context, edits []Edit) (found []Misformatted, err error) {
	edits = slices.DeleteFunc(slices.Clone(edits), func(e Edit) bool {
		return e.Bytes == nil || e.Bytes.head == nil || !mismatch.Judges(e.Type)
	})
	contents := make([]*Bytes, len(edits))
	for i, edit := range edits {
		contents[i] = edit.Bytes
	}
	if err := readInPackages(ctx, contents, func(content *Bytes) { content.head() }); err != nil {
		return nil, err
	}
	for _, edit := range edits {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if kind := mismatch.Of(edit.Type, edit.Bytes.head()); kind != "" {
			found = append(found, Misformatted{edit, kind})
		}
	}
	return found, nil
}

// readInPackages calls read for each of the contents that lie inside packages. It goes through each package once,
// from start to end. A package in a ZIP can only be decompressed from its start, so reading its resources one by one
// would take quadratic time.
func readInPackages(ctx context.Context, contents []*Bytes, read func(*Bytes)) error {
	byPackage := map[*packageFile][]*Bytes{}
	for _, content := range contents {
		if content.inside != nil {
			byPackage[content.inside] = append(byPackage[content.inside], content)
		}
	}
	packages := slices.Collect(maps.Keys(byPackage))
	return parallel.Each(ctx, len(packages), nil, func(i int) error {
		return packages[i].readAll(ctx, byPackage[packages[i]], read)
	})
}

// packageFile is open only while it is being read, so that it needs no closing.
type packageFile struct {
	file filetree.File
	// keepOpen is true during readAll, whose reads share one opening of the file.
	keepOpen bool
	source   io.ReaderAt
}

func (p *packageFile) readAll(ctx context.Context, contents []*Bytes, read func(*Bytes)) error {
	slices.SortFunc(contents, func(a, b *Bytes) int { return cmp.Compare(a.offset, b.offset) })
	p.keepOpen = true
	defer p.close()
	for _, content := range contents {
		if err := ctx.Err(); err != nil {
			return err
		}
		read(content)
	}
	return nil
}

func (p *packageFile) ReadAt(data []byte, at int64) (int, error) {
	if p.source == nil {
		source, err := p.file.Open()
		if err != nil {
			return 0, err
		}
		p.source = source
	}
	if !p.keepOpen {
		defer p.close()
	}
	return p.source.ReadAt(data, at)
}

func (p *packageFile) close() {
	if closer, closes := p.source.(io.Closer); closes {
		_ = closer.Close() // it was only read, so nothing is lost
	}
	p.source, p.keepOpen = nil, false
}
