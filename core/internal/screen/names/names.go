// Package names holds the hash list that a page has loaded.
package names

import (
	"context"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/internal/intake/listkind"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/words"
)

// Store is the list in use, which is nil until one is loaded.
type Store struct {
	host host.Host
	List *hashlist.List
}

// New returns an empty store.
func New(h host.Host) *Store { return &Store{host: h} }

// ListFile is a dropped file that looks like a hash list.
type ListFile struct {
	File host.File `json:"file"`
	// Packed is true when the lists module must decode it first.
	Packed bool `json:"packed"`
	// Offer is set for a list that only lay among other files, which is loaded if the user asks.
	Offer string `json:"offer"`
}

// Find picks the hash lists out of some loose files, for a place that opens no games.
func (s *Store) Find(_ context.Context, files []host.File) ([]ListFile, error) {
	lists := []ListFile{}
	for _, f := range files {
		if strings.Contains(f.Path, "/") {
			continue
		}
		// A file that cannot be read is reported when it is opened.
		if isList, packed := listkind.OfFile(f.Alone(s.host)); isList {
			lists = append(lists, ListFile{File: f, Packed: packed})
		}
	}
	return lists, nil
}

// Load reads a list in plain text, and says how many names it has.
func (s *Store) Load(ctx context.Context, f host.File) (string, error) {
	if f.Size > hashlist.MaxSize {
		return "", fault.In(f.Path, fault.New(fault.ErrUnsupported, "Use the list of one game.", "the list is longer than %d MiB", hashlist.MaxSize>>20))
	}
	const step = 32 << 20
	text := make([]byte, f.Size)
	for at := int64(0); at < f.Size; at += step {
		s.host.Progress("Reading names", at, 2*f.Size)
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
		if _, err := s.host.ReadAt(f.Handle, text[at:min(at+step, f.Size)], at); err != nil {
			return "", fault.In(f.Path, err)
		}
	}
	list, err := hashlist.Parse(ctx, text, func(done, total int64) { s.host.Progress("Reading names", total+done, 2*total) })
	if err != nil {
		return "", fault.In(f.Path, err)
	}
	verified, err := list.Verify(ctx)
	if err != nil {
		return "", err
	}
	paths, hints := 0, 0
	for i, isPath := range verified {
		if isPath {
			paths++
		} else if list.Folded(i) != "" {
			hints++
		}
	}
	s.List = list
	if hints == 0 {
		return words.Count(paths, "name"), nil
	}
	return words.Count(paths+hints, "name") + ", " + words.Number(paths) + " verified", nil
}

// Forget drops the list.
func (s *Store) Forget(context.Context, struct{}) (bool, error) {
	s.List = nil
	return true, nil
}
