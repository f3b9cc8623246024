package smf

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/parallel"
)

// ReadForComparing reads the contents that lie inside packages, so that [Bytes.Same] need not.
// It goes through each package once, from start to end. A package in a ZIP can only be decompressed
// from its start, so reading its resources one by one would take quadratic time.
// It fails only if ctx ends.
func ReadForComparing(ctx context.Context, contents []*Bytes) error {
	byPackage := map[*packageFile][]*Bytes{}
	for _, content := range contents {
		if content.inside != nil {
			byPackage[content.inside] = append(byPackage[content.inside], content)
		}
	}
	packages := slices.Collect(maps.Keys(byPackage))
	return parallel.Each(ctx, len(packages), nil, func(i int) error {
		return packages[i].readAll(ctx, byPackage[packages[i]])
	})
}

// packageFile is open only while it is being read, so that it needs no closing.
type packageFile struct {
	file filetree.File
	// keepOpen is true during readAll, whose reads share one opening of the file.
	keepOpen bool
	source   io.ReaderAt
}

func (p *packageFile) readAll(ctx context.Context, contents []*Bytes) error {
	slices.SortFunc(contents, func(a, b *Bytes) int { return cmp.Compare(a.offset, b.offset) })
	p.keepOpen = true
	defer p.close()
	for _, content := range contents {
		if err := ctx.Err(); err != nil {
			return err
		}
		_, _ = content.digest() // the digest, or the failure, is remembered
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
