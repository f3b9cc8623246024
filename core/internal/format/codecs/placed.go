package codecs

import (
	"cmp"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
)

// Anywhere is the place of an edit that is made inside a resource, but in no one part of it.
const Anywhere = "/"

// Placed gives an edit inside a resource the place where it writes, as a JSON pointer such as
// /entities/cafe000000000001/properties/123/value. If it writes to several, its place is the one that holds them all.
// An edit that has a place already keeps it, and so does one that acts on a whole resource.
func Placed(edit codec.Edit) codec.Edit {
	c := Applying(edit.Operation)
	if edit.Place != "" || c == nil {
		return edit
	}
	var shared []string
	if c.Places != nil {
		for i, write := range c.Places.Writes(edit) {
			if i == 0 {
				shared = write.Place
			}
			shared = sharedStart(shared, write.Place)
		}
	}
	edit.Place = Pointer(shared)
	return edit
}

func sharedStart(a, b []string) []string {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return a[:n]
}

// Pointer spells the parts of a place as [Placed] does.
func Pointer(place []string) string { return cmp.Or(jsontree.Pointer(place), Anywhere) }
