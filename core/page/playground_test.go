package page_test

import (
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/link"
	"github.com/packice/packice/core/internal/screen/playground"
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/core/sample"
)

func states(r game.Resolution) (lines []string) {
	for _, l := range r.Chain {
		lines = append(lines, l.Source+" "+l.State)
	}
	return lines
}

func TestEveryStoryPlaysAsItHappened(t *testing.T) {
	stories := []sample.Game{
		glacier("game first-light\nchunk0.rpkg\nadds [a:/a.prim].prim\nchunk1.rpkg\nchunk0patch1.rpkg\n" +
			"deletes [a:/a.prim].prim"),
		{
			System:     sample.Glacier,
			Definition: "#chunk patchlevel=1\n#dlc patchlevel=0\n#dlc patchlevel=1\n#langdlc jp",
			Contents: "dlc1.rpkg\nadds [a:/a.prim].prim\ndlc1langjp.rpkg\nadds [a:/a.prim].prim\ndlc7.rpkg\n" +
				"adds [a:/a.prim].prim",
		},
	}
	for _, s := range sample.All() {
		stories = append(stories, s.Game)
	}
	for _, told := range stories {
		p := newBrowser(t, games.Table)
		viewpoints := []string{""}
		for nodes := p.open(p.dropGame(told)).Tree; len(nodes) > 0; nodes = append(nodes[1:], nodes[0].Children...) {
			viewpoints = append(viewpoints, nodes[0].ID)
		}
		for i, row := range p.rows(rows.Query{}) {
			from := viewpoints[i%len(viewpoints)]
			want := call[explorer.Detail](p, "detail", game.Choice{Name: row.Choice.Name, From: from}).Resolution
			story := call[link.State](p, "story", game.Choice{Name: want.Name, From: from})
			got := call[playground.Outcome](p, "play", story)
			equal(t, "mistakes in "+story.Definition+story.Contents, len(got.Mistakes), 0)
			equal(t, "chain of "+want.Name+" from "+from, states(got.Resolution), states(want))
		}
	}
}

func TestPlayPlacesMistakesAndResolvesTheRest(t *testing.T) {
	got := call[playground.Outcome](newBrowser(t, games.Table), "play",
		playground.Scenario{From: "gone", Game: sample.Game{
			System: sample.Glacier, Definition: "@chunk patchlevel=1\n@nonsense",
			Contents: "chunk0.rpkg\n\nads x\nadds [a:/a.prim].prim",
		}})
	var places [][2]any
	for _, m := range got.Mistakes {
		places = append(places, [2]any{m.Field, m.Line})
	}
	equal(t, "mistakes", places, [][2]any{{"definition", 2}, {"contents", 3}})
	equal(t, "answer", []string{got.Show, got.From, *got.Resolution.Winner}, []string{
		"[a:/a.prim].pc_prim", "", "chunk0.rpkg",
	})
}

func TestDownloadedFilesOpenAsTheSameGame(t *testing.T) {
	for _, s := range sample.All() {
		p := newBrowser(t, games.Table)
		want := p.open(explorer.Drop{Sample: s.ID}).Tree
		name := call[string](p, "download", s.Game)
		equal(t, s.ID, p.open(p.drop("", filetree.Bytes(name+".zip", p.output))).Tree, want)
	}
}
