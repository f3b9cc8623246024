package page_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/core/sample"
)

// crowd has three sources with the same 100 resources, of which every third differs in the last.
func crowd(system string) (g sample.Game, last string) {
	g.System = system
	if system == sample.Glacier {
		g.Contents = "chunk0.rpkg\n"
	}
	for source := range 3 {
		last = map[string]string{sample.Glacier: "chunk0patch1%d.rpkg", sample.C4: "Patch%d.pak"}[system]
		last = fmt.Sprintf(last, source)
		g.Contents += last + "\n"
		for i := range 100 {
			line := map[string]string{sample.Glacier: "adds [a:/%d.json].json\ntext %t\n",
				sample.C4: "  T%d.tex = %t\n"}[system]
			g.Contents += strings.Replace(fmt.Sprintf(line, i, source == 2 && i%3 == 0), "true", "true!", 1)
		}
	}
	return g, last
}

func TestSharedResourcesAreListedBeforeTheyAreReadAndNoPairIsReadTwice(t *testing.T) {
	for _, system := range []string{sample.Glacier, sample.C4} {
		g, last := crowd(system)
		p := newBrowser(t, games.Table)
		p.open(p.dropGame(g))
		first := p.mods()
		equal(t, "at first", []int{len(first.Shared), first.Unread, p.bytesRead}, []int{100, 200, 0})
		equal(t, "no verdict yet", first.Summary, "Not yet compared: 200 pairs of copies.")
		learn := func() (page explorer.ModsPage) {
			for page = p.mods(); page.Unread > 0; {
				page = p.modsWith(explorer.ModsRequest{Learn: true})
			}
			return page
		}
		learned := learn()
		equal(t, "the verdict", []int{learned.LostCount, learned.HarmlessCount}, []int{34, 66})

		call[explorer.Overview](p, "adjust", supposing(game.FileStep{Source: last, Off: true}))
		equal(t, "without the last", strings.HasPrefix(learn().Summary, "No conflicts"), true)
		call[explorer.Overview](p, "adjust", explorer.Settings{})
		equal(t, "remembered", p.mods(), learned)
		equal(t, "bytes read again", p.bytesRead, 0)
	}
}

func TestAComparisonIsNeverCalledTheSameBeforeItIsRead(t *testing.T) {
	g, last := crowd(sample.Glacier)
	p := newBrowser(t, games.Table)
	p.open(p.dropGame(g))
	request := explorer.CompareRequest{Sides: explorer.Sides{Source: "chunk0patch10.rpkg", OtherSource: last}}
	first := call[explorer.ComparePage](p, "compare", request)
	equal(t, "at first", []any{first.Same, first.Summary}, []any{
		false, "So far: 0 added, 0 removed, 0 changed. Not yet compared: 100 pairs of copies.",
	})
	equal(t, "an export reads the rest",
		call[int](p, "exportDifferences", explorer.DifferencesRequest{CompareRequest: request}), 34)
}
