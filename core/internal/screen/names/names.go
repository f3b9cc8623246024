// Package names holds the hash list that a page has loaded.
package names

import (
	"bytes"
	"context"
	"io"
	"runtime"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/internal/base/savedtext"
	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/internal/game/intake/listkind"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/words"
)

// Store is the list in use, which is nil until one is loaded.
type Store struct {
	host host.Host
	List *hashlist.List
	// OnDrop is called before a list is replaced. It must let go of the list, and of every name taken from it, since
	// those share its memory.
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
	Size int64 `json:"size"`
	// HasMain is true if its game has a main list already.
	HasMain bool `json:"hasMain"`
}

// HowToMerge says whether a list is added to the others, becomes the main one, or needs the user to choose.
func (s *Store) HowToMerge(_ context.Context, list Arrival) (idnames.Merge, error) {
	return idnames.HowToMerge(list.Size, list.HasMain), nil
}

// GameOf says which game a list in plain text is for, going by its first lines.
func (s *Store) GameOf(ctx context.Context, f host.File) (string, error) {
	const headSize = 1 << 20
	head := make([]byte, min(f.Size, headSize))
	if _, err := s.host.ReadAt(f.Handle, head, 0); err != nil {
		return "", fault.In(f.Path, err)
	}
	// The head may end inside a character. A list that cannot be read is reported when it is loaded.
	list, _ := hashlist.Parse(ctx, bytes.ToValidUTF8(savedtext.Unicode(head), nil), nil)
	return string(idnames.GameOf(list)), ctx.Err()
}

// Lists are all the lists that a page has, in plain text.
type Lists struct {
	// Main has at most one list for each game.
	Main []host.File `json:"main"`
	// More add what is new in them.
	More []host.File `json:"more"`
}

// Load reads lists in place of the one in use, and says how many names they have.
// WebAssembly's memory never shrinks, so the old list goes first, and is gone even if this fails.
func (s *Store) Load(ctx context.Context, lists Lists) (string, error) {
	if s.List != nil {
		s.List = nil
		s.OnDrop()
		runtime.GC()
	}
	all, err := s.read(ctx, lists.Main...)
	if err != nil {
		return "", err
	}
	for _, f := range lists.More {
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

// read parses lists that have no ID in common as one text. Joining them afterwards would hold them in memory twice.
// An error names the last, which is the one that has just arrived.
func (s *Store) read(ctx context.Context, files ...host.File) (*hashlist.List, error) {
	if len(files) == 0 {
		return nil, nil
	}
	newest := files[len(files)-1].Path
	var size int64
	for _, f := range files {
		size += f.Size
	}
	if size > hashlist.MaxSize {
		return nil, fault.In(newest, fault.New(fault.ErrUnsupported, "Use the list of one game.",
			"the list is longer than %d MiB", hashlist.MaxSize>>20))
	}
	text := make([]byte, 0, size+int64(len(files)))
	for _, f := range files {
		const step = 32 << 20
		start := len(text)
		own := slices.Grow(text, int(f.Size))[start:][:f.Size]
		for at := int64(0); at < f.Size; at += step {
			s.host.Progress("Reading names", min(int64(start)+at, size), 2*size)
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			if _, err := s.host.ReadAt(f.Handle, own[at:min(at+step, f.Size)], at); err != nil {
				return nil, fault.In(f.Path, err)
			}
		}
		// Each list has an encoding of its own, and may lack its last line ending.
		text = append(append(text, bytes.TrimRight(savedtext.Unicode(own), "\x00")...), '\n')
	}
	list, err := hashlist.Parse(ctx, text, func(done, total int64) {
		s.host.Progress("Reading names", total+done, 2*total)
	})
	if err != nil {
		return nil, fault.In(newest, err)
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
