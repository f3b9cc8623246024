package similarity

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/internal/base/property"
)

func TestWhatIsRecalledIsWhatReadingWouldTell(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		contents := rapid.SliceOfN(rapid.IntRange(0, 2), 6, 6).Draw(t, "contents")
		k := newKnown[int]()
		asked := map[[2]int]bool{}
		for range 30 {
			a, b := rapid.IntRange(0, 5).Draw(t, "a"), rapid.IntRange(0, 5).Draw(t, "b")
			same, found := k.recall([2]int{a, b})
			if found && same != (contents[a] == contents[b]) || !found && (asked[[2]int{a, b}] || asked[[2]int{b, a}]) {
				t.Fatalf("%d and %d: %v, %v", a, b, same, found)
			}
			if !found {
				k.keep([2]int{a, b}, contents[a] == contents[b])
				asked[[2]int{a, b}] = true
			}
		}
	})
}
