package codec

import (
	"slices"

	"github.com/packice/packice/core/glacier/rpkg"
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
