package codec

import (
	"slices"
	"strconv"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// SameReferences minds the order, since a resource's data refers to them by position.
func SameReferences(a, b rpkg.References) bool {
	if a.Form() == b.Form() {
		return a.Equal(b)
	}
	return slices.EqualFunc(slices.Collect(a.All()), slices.Collect(b.All()), func(x, y rpkg.Reference) bool {
		return x.ID == y.ID && a.Form().KindOf(x) == b.Form().KindOf(y)
	})
}

// IDOrPath reads a resource as modding tools' files name one: by 16 hex digits, or else by a path to hash.
func IDOrPath(text string) (id rrid.ID, isPath bool) {
	if number, err := strconv.ParseUint(text, 16, 64); err == nil && len(text) == 16 {
		return rrid.ID(number), false
	}
	return rrid.Hash(text, 0), true
}
