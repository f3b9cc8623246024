package hashlist_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/property"
)

func TestWithKeepsWhatSaysMostAndLeavesBothListsAlone(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		draw := func() *hashlist.List {
			var text string
			for _, n := range rapid.SliceOfN(rapid.IntRange(0, 9), 1, 8).Draw(t, "ids") {
				path := fmt.Sprintf("[A:/%d].x", n)
				text += fmt.Sprintf("%s.TEMP,%s\n", rrid.Hash(path, 0),
					rapid.SampledFrom([]string{"", "Hint", path}).Draw(t, "text"))
			}
			list, _ := hashlist.Parse(t.Context(), []byte(text), nil)
			return list
		}
		// The longest of the three texts says the most.
		said := func(list *hashlist.List, id rrid.ID) int {
			if at := list.Find(id); at >= 0 {
				return len(list.Text(at))
			}
			return -1
		}
		base, one, two := draw(), draw(), draw()
		first, second := base.With(one), base.With(two)
		for n := range 10 {
			id := rrid.Hash(fmt.Sprintf("[a:/%d].x", n), 0)
			if said(first, id) != max(said(base, id), said(one, id)) ||
				said(second, id) != max(said(base, id), said(two, id)) {
				t.Fatalf("entry %d", n)
			}
		}
	})
}
