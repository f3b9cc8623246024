// Package names holds the hash list that a page has loaded.
package names

import (
	"context"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/words"
	"github.com/packice/packice/wasm/internal/host"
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
}

// Find picks the hash lists out of a drop's loose files, by their first bytes.
func (s *Store) Find(_ context.Context, files []host.File) ([]ListFile, error) {
	lists := []ListFile{}
	for _, f := range files {
		name := strings.ToLower(f.Path)
		if strings.Contains(name, "/") || strings.HasSuffix(name, ".rpkg") || strings.HasSuffix(name, ".pak") {
			continue
		}
		// A file that cannot be read is reported when it is opened.
		head, _ := filetree.Head(filetree.New(f.At(s.host, "file")), "file", 16<<10)
		begins := func(signature string) bool { return strings.HasPrefix(string(head), signature) }
		// Brotli has no signature.
		packed := begins("\x1f\x8b") || begins("7z\xbc\xaf") || begins("HMLA") || strings.HasSuffix(name, ".sml")
		if packed || hashlist.Sniff(head) {
			lists = append(lists, ListFile{f, packed})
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
		if s.host.Progress("Reading names", at, 2*f.Size); ctx.Err() != nil {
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
