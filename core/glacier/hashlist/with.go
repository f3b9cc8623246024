package hashlist

import (
	"maps"
	"slices"
)

// With returns the list followed by those entries of more that add something: a new ID, or a better text for a known
// one. Adding a small list to a large one does not copy the large one's text.
func (l *List) With(more *List) *List {
	if l.Len() == 0 {
		return more
	}
	var added []int
	for i := range more.Len() {
		if e := more.At(i); more.Find(e.ID) == i && l.addsTo(e) {
			added = append(added, i)
		}
	}
	if added == nil {
		return l
	}
	joined := l.withSpareRoom()
	for _, i := range added {
		if text, hasCapitals := more.spelled[uint32(i)]; hasCapitals {
			joined.spelled[uint32(len(joined.ids))] = text
		}
		joined.ids = append(joined.ids, more.ids[i])
		joined.types = append(joined.types, more.types[i])
		joined.folded = append(joined.folded, more.folded[more.starts[i]:more.starts[i+1]]...)
		joined.starts = append(joined.starts, uint32(len(joined.folded)))
	}
	joined.buildIndex()
	return joined
}

func (l *List) addsTo(e Entry) bool {
	at := l.Find(e.ID)
	if at < 0 {
		return true
	}
	known := l.At(at)
	return known.Text == "" && e.Text != "" || e.Verified() && !known.Verified()
}

// withSpareRoom is a list of the same entries that may be appended to.
func (l *List) withSpareRoom() *List {
	same := &List{ids: l.ids, types: l.types, folded: l.folded, starts: l.starts, spelled: map[uint32]string{}}
	maps.Copy(same.spelled, l.spelled)
	taken := l.extended.Swap(true)
	if taken {
		same.ids = slices.Clip(l.ids)
		same.types = slices.Clip(l.types)
		same.folded = slices.Clip(l.folded)
		same.starts = slices.Clip(l.starts)
	}
	return same
}
