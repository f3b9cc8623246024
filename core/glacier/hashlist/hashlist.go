// Package hashlist holds the community's lists of RRIDs and their paths.
//
// A list of 1.6 million names takes little more memory than its text. This
// package reads the plain form; package listfile reads the packed ones.
package hashlist

import (
	"context"
	"iter"
	"strings"
	"sync/atomic"
	"unsafe"

	"github.com/packice/packice/core/glacier/bulk"

	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/idindex"
)

// List is a hash list. It does not change once read, and a nil *List is empty.
type List struct {
	ids   []rrid.ID
	types []rpkg.Type
	index idindex.Index
	// folded is every text in lower case, each followed by a newline, so that a search is one scan.
	folded []byte
	// starts has one more element than there are entries.
	starts []uint32
	// spelled has the original text, by position, of the few entries that contain capitals.
	spelled map[uint32]string
	// extended is set once [List.With] has appended to these arrays in place. That is safe only once, so any later call
	// copies them.
	extended atomic.Bool
}

// Entry is one line of a list.
type Entry struct {
	ID   rrid.ID
	Type rpkg.Type
	// Text is a path, a hint or empty.
	Text string
}

// HintMark stands before a hint wherever it could be taken for a path. A list that is read drops it.
const HintMark = "hint: "

// Verified reports whether the text is the path: it hashes to the ID. Any other text is a hint.
func (e Entry) Verified() bool { return e.Text != "" && rrid.Hash(e.Text, e.ID.Top()) == e.ID }

// String is the entry's line in a list, without a line ending.
func (e Entry) String() string { return e.ID.String() + "." + e.Type.String() + "," + e.Text }

// Len is the number of entries.
func (l *List) Len() int {
	if l == nil {
		return 0
	}
	return len(l.ids)
}

// At returns the i-th entry.
func (l *List) At(i int) Entry { return Entry{l.ids[i], l.types[i], l.Text(i)} }

// Text is At(i).Text, at less cost.
func (l *List) Text(i int) string {
	if text, ok := l.spelled[uint32(i)]; ok {
		return text
	}
	return l.Folded(i)
}

// Folded is the i-th text in lower case.
func (l *List) Folded(i int) string {
	// The bytes never change, so a string may share them.
	return unsafe.String(&l.folded[l.starts[i]], l.starts[i+1]-l.starts[i]-1)
}

// Find returns the position of an ID, or -1. If the ID is listed more than once, a verified path is preferred to a
// hint, and a hint to an empty text.
func (l *List) Find(id rrid.ID) int {
	if l == nil {
		return -1
	}
	return l.index.Find(id)
}

// Path is the verified path of an ID, or "".
func (l *List) Path(id rrid.ID) string {
	if at := l.Find(id); at >= 0 && l.At(at).Verified() {
		return l.Text(at)
	}
	return ""
}

// Search yields, in order, the position of each entry whose text contains part,
// in any letter case. It stops early if ctx ends.
func (l *List) Search(ctx context.Context, part string) iter.Seq[int] {
	const stretch = 1 << 15
	// No text holds a newline, so neither may a match.
	needle := []byte(strings.ReplaceAll(resid.Lower(part), "\n", "\x00"))
	return func(yield func(int) bool) {
		for first := 0; first < l.Len() && ctx.Err() == nil; first += stretch {
			last := min(first+stretch, l.Len())
			for i := first; i < last; i++ {
				// Nearly every text has any one letter, and finding it there is quicker than a call to the kernel.
				if len(needle) != 1 || strings.IndexByte(l.Folded(i), needle[0]) < 0 {
					at := bulk.Index(l.folded[l.starts[i]:l.starts[last]], needle)
					if at < 0 {
						break
					}
					i = entryAt(l.starts[:last+1], i, l.starts[i]+uint32(at))
				}
				if !yield(i) {
					return
				}
			}
		}
	}
}

// entryAt finds the entry, from the i-th on, whose text includes an offset. It doubles its step until it has passed the
// offset, and then halves it again. That beats a plain binary search, because hits are often close together.
func entryAt(starts []uint32, i int, place uint32) int {
	step := 1
	for ; i+step < len(starts) && starts[i+step] <= place; step *= 2 {
		i += step
	}
	for step /= 2; step > 0; step /= 2 {
		if i+step < len(starts) && starts[i+step] <= place {
			i += step
		}
	}
	return i
}
