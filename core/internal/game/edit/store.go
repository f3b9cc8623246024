package edit

import (
	"context"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/sidefile"
	"github.com/packice/packice/core/internal/base/signature"
	"github.com/packice/packice/core/internal/base/zipfs"
	"github.com/packice/packice/core/internal/format/mismatch"
)

// Batch is the files that the user gave at one time. A path in it may lead through archives as if they were folders.
type Batch struct {
	Files fs.FS
	// Unpack opens one of its 7z or RAR files. It may be nil if there are none.
	Unpack func(ctx context.Context, name string) (fs.FS, error)
	// Outdated lists the files that have changed on disk since these copies of them were taken.
	Outdated []string
}

// Store finds the files that sources name, and remembers what is slow to read. The zero value is empty.
// It is safe for concurrent use.
type Store struct {
	mu      sync.Mutex
	batches map[string]*openBatch
}

type openBatch struct {
	Batch
	// Each of these is by path.
	archives map[string]fs.FS
	packages map[string]*Package
	heads    map[string][]byte
}

// Package is one of the user's packages.
type Package struct {
	*rpkg.Reader
	// entries has the index of each ID's last entry, which is the one that counts.
	entries map[rrid.ID]int
}

// Find returns the entry of a resource.
func (p *Package) Find(id rrid.ID) (rpkg.Entry, bool) {
	at, found := p.entries[id]
	if !found {
		return rpkg.Entry{}, false
	}
	return p.Entry(at), true
}

// ErrMissing is the error for a file whose batch is not in the store.
var ErrMissing = fault.New(fault.ErrUsage, "Add it again.", "the browser could not keep it")

// Put adds a batch under an ID.
func (s *Store) Put(id string, batch Batch) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.batches == nil {
		s.batches = map[string]*openBatch{}
	}
	s.batches[id] = &openBatch{batch, map[string]fs.FS{}, map[string]*Package{}, map[string][]byte{}}
}

// Batch returns the batch with an ID.
func (s *Store) Batch(id string) (Batch, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if b := s.batches[id]; b != nil {
		return b.Batch, true
	}
	return Batch{}, false
}

// MarkOutdated sets a batch's [Batch.Outdated].
func (s *Store) MarkOutdated(id string, paths []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if b := s.batches[id]; b != nil {
		b.Outdated = paths
	}
}

// Outdated names the file of a source that has changed on disk: itself, its side file or its archive. It is "" if
// none has.
func (s *Store) Outdated(source *Source) string {
	batch, _ := s.Batch(source.Batch)
	at := slices.IndexFunc(batch.Outdated, func(name string) bool {
		return strings.TrimSuffix(name, sidefile.Suffix(name)) == source.Path ||
			strings.HasPrefix(source.Path, name+"/")
	})
	if at < 0 {
		return ""
	}
	return batch.Outdated[at]
}

// File finds the file of a source. It reads nothing but the directories of archives.
func (s *Store) File(ctx context.Context, source *Source) (folder fs.FS, name string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	b := s.batches[source.Batch]
	if b == nil {
		return nil, "", ErrMissing
	}
	return b.find(ctx, source.Path)
}

// Archive opens an archive of a batch, once.
func (s *Store) Archive(ctx context.Context, batch, name string) (fs.FS, error) {
	archive, _, err := s.File(ctx, &Source{Batch: batch, Path: name + "/."})
	return archive, err
}

// find returns the innermost archive on the way to a file, or else the batch's own files, and the rest of the path.
func (b *openBatch) find(ctx context.Context, whole string) (folder fs.FS, name string, err error) {
	folder = b.Files
	start := 0
	for end, c := range whole {
		if c != '/' {
			continue
		}
		at := whole[:end]
		archive, known := b.archives[at]
		if !known {
			archive, err = b.openIfArchive(ctx, folder, whole[start:end])
			if err != nil {
				return nil, "", err
			}
			b.archives[at] = archive
		}
		if archive != nil {
			folder, start = archive, end+1
		}
	}
	return folder, whole[start:], nil
}

// openIfArchive returns nil for a folder.
func (b *openBatch) openIfArchive(ctx context.Context, folder fs.FS, name string) (fs.FS, error) {
	if info, err := fs.Stat(folder, name); err != nil || info.IsDir() {
		return nil, err
	}
	head, err := filetree.Head(folder, name, mismatch.HeadSize)
	if format := signature.Of(head); b.Unpack != nil && (format == signature.SevenZip || format == signature.RAR) {
		return b.Unpack(ctx, name)
	}
	if err != nil {
		return nil, err
	}
	return zipfs.Open(folder, name)
}

// Package reads the tables of a [Packed] source's package, once.
func (s *Store) Package(ctx context.Context, source *Source) (*Package, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	b := s.batches[source.Batch]
	if b == nil {
		return nil, ErrMissing
	}
	if known := b.packages[source.Path]; known != nil {
		return known, nil
	}
	folder, name, err := b.find(ctx, source.Path)
	if err != nil {
		return nil, err
	}
	// The file stays open, since its resources are read until the program ends.
	file, size, err := filetree.OpenAt(folder, name)
	if err != nil {
		return nil, err
	}
	reader, err := rpkg.NewReader(file, size)
	if err != nil {
		_ = file.Close() // It was only read, so nothing is lost.
		return nil, err
	}
	p := &Package{reader, make(map[rrid.ID]int, reader.Len())}
	for i := range reader.Len() {
		p.entries[reader.ID(i)] = i
	}
	b.packages[source.Path] = p
	return p, nil
}

// Head returns the first bytes of a resource, which open gives. It reads them only once, so that opening another mod
// does not read the start of thousands of files again.
func (s *Store) Head(source *Source, id rrid.ID, open func() (io.ReadCloser, error)) []byte {
	key := path.Join(source.Path, id.String())
	s.mu.Lock()
	defer s.mu.Unlock()
	b := s.batches[source.Batch]
	head, known := b.heads[key]
	if !known {
		head = mismatch.RememberHead(open)()
		b.heads[key] = head
	}
	return head
}
