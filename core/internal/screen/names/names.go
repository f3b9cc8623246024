// Package names holds the hash list that a page has loaded.
package names

import (
	"context"
	"io"
	"runtime"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/internal/game/intake/listkind"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/words"
)

// Store is the list in use, which is nil until one is loaded.
type Store struct {
	host host.Host
	List *hashlist.List
	// OnDrop must let go of all that shares the list's memory, names included.
	OnDrop func()
}

// New returns an empty store.
func New(h host.Host) *Store { return &Store{host: h, OnDrop: func() {}} }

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
		if isList, packed := listkind.OfNames(f.Alone(s.host)); isList {
			lists = append(lists, ListFile{File: f, Packed: packed})
		}
	}
	return lists, nil
}

// Arrival is a list that has been dropped. Size is that of its plain text.
type Arrival struct {
	Size    int64 `json:"size"`
	HasMain bool  `json:"hasMain"`
}

// HowToMerge says whether a list is added to the others, becomes the main one, or needs the user to choose.
func (s *Store) HowToMerge(_ context.Context, list Arrival) (idnames.Merge, error) {
	return idnames.HowToMerge(list.Size, list.HasMain), nil
}

// Load reads lists in plain text in place of the one in use, and says how many names they have.
// WebAssembly's memory never shrinks, so the old list goes first, and is gone even if this fails.
func (s *Store) Load(ctx context.Context, files []host.File) (string, error) {
	if s.List != nil {
		s.List = nil
		s.OnDrop()
		runtime.GC()
	}
	var all *hashlist.List
	for _, f := range files {
		list, err := s.read(ctx, f)
		if err != nil {
			return "", err
		}
		all = all.With(list)
	}
	return s.use(ctx, all)
}

// Added is what a list brought to the one in use.
type Added struct {
	Lines int `json:"lines"`
	// Count says how many names there are now.
	Count string `json:"count"`
}

// Add adds a list to the one in use, and writes the lines that were new to the call's output.
func (s *Store) Add(ctx context.Context, f host.File) (Added, error) {
	list, err := s.read(ctx, f)
	if err != nil {
		return Added{}, err
	}
	known := s.List.Len()
	all := s.List.With(list)
	return host.Stream(s.host, func(out io.Writer) (Added, error) {
		for i := known; i < all.Len(); i++ {
			_, _ = io.WriteString(out, all.At(i).String()+"\n") // out keeps its first error
		}
		count, err := s.use(ctx, all)
		return Added{all.Len() - known, count}, err
	})
}

func (s *Store) read(ctx context.Context, f host.File) (*hashlist.List, error) {
	if f.Size > hashlist.MaxSize {
		return nil, fault.In(f.Path, fault.New(fault.ErrUnsupported, "Use the list of one game.",
			"the list is longer than %d MiB", hashlist.MaxSize>>20))
	}
	const step = 32 << 20
	text := make([]byte, f.Size)
	for at := int64(0); at < f.Size; at += step {
		s.host.Progress("Reading names", at, 2*f.Size)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if _, err := s.host.ReadAt(f.Handle, text[at:min(at+step, f.Size)], at); err != nil {
			return nil, fault.In(f.Path, err)
		}
	}
	list, err := hashlist.Parse(ctx, text, func(done, total int64) {
		s.host.Progress("Reading names", total+done, 2*total)
	})
	if err != nil {
		return nil, fault.In(f.Path, err)
	}
	return list, nil
}

// use makes a list the one in use, and counts its names in words.
func (s *Store) use(ctx context.Context, list *hashlist.List) (string, error) {
	verified, err := list.Verify(ctx)
	if err != nil {
		return "", err
	}
	paths, hints := 0, 0
	for i, isPath := range verified {
		// A hint does not count once a later line has given the path.
		if isPath {
			paths++
		} else if list.Folded(i) != "" && list.Find(list.At(i).ID) == i {
			hints++
		}
	}
	s.List = list
	if hints == 0 {
		return words.Count(paths, "name"), nil
	}
	return words.Count(paths+hints, "name") + ", " + words.Number(paths) + " verified", nil
}
