package api_test

import (
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/sample"
	"github.com/packice/packice/core/workspace"
	"github.com/packice/packice/wasm/api"
	"github.com/packice/packice/wasm/internal/explorer"
	"github.com/packice/packice/wasm/internal/link"
	"github.com/packice/packice/wasm/internal/playground"
)

func states(r workspace.Resolution) (lines []string) {
	for _, l := range r.Chain {
		lines = append(lines, l.Source+" "+l.State)
	}
	return lines
}

func TestEveryStoryPlaysAsItHappened(t *testing.T) {
	games := []sample.Game{
		glacier("game first-light\nchunk0.rpkg\nadds [a:/a.prim].prim\nchunk1.rpkg\nchunk0patch1.rpkg\ndeletes [a:/a.prim].prim"),
		{
			System: sample.Glacier, Definition: "#chunk patchlevel=1\n#dlc patchlevel=0\n#dlc patchlevel=1\n#langdlc jp",
			Contents: "dlc1.rpkg\nadds [a:/a.prim].prim\ndlc1langjp.rpkg\nadds [a:/a.prim].prim\ndlc7.rpkg\nadds [a:/a.prim].prim",
		},
	}
	for _, s := range sample.All() {
		games = append(games, s.Game)
	}
	for _, game := range games {
		p := newPage(t, api.Explorer)
		viewpoints := []string{""}
		for nodes := p.open(p.dropGame(game)).Tree; len(nodes) > 0; nodes = append(nodes[1:], nodes[0].Children...) {
			viewpoints = append(viewpoints, nodes[0].ID)
		}
		for i, row := range p.rows(explorer.Query{}) {
			from := viewpoints[i%len(viewpoints)]
			want := call[explorer.Detail](p, "detail", explorer.DetailRequest{Handle: &row.Handle, From: from}).Resolution
			story := call[link.State](p, "story", explorer.Subject{Name: want.Name, From: from})
			got := call[playground.Outcome](p, "play", story)
			equal(t, "mistakes in "+story.Definition+story.Contents, len(got.Mistakes), 0)
			equal(t, "chain of "+want.Name+" from "+from, states(got.Resolution), states(want))
		}
	}
}

func TestPlayPlacesMistakesAndResolvesTheRest(t *testing.T) {
	got := call[playground.Outcome](newPage(t, api.Explorer), "play", playground.Scenario{From: "gone", Game: sample.Game{
		System: sample.Glacier, Definition: "@chunk patchlevel=1\n@nonsense", Contents: "chunk0.rpkg\n\nads x\nadds [a:/a.prim].prim",
	}})
	var places [][2]any
	for _, m := range got.Mistakes {
		places = append(places, [2]any{m.Field, m.Line})
	}
	equal(t, "mistakes", places, [][2]any{{"definition", 2}, {"contents", 3}})
	equal(t, "answer", []string{got.Show, got.From, *got.Resolution.Winner}, []string{"[a:/a.prim].pc_prim", "", "chunk0.rpkg"})
}

func TestDownloadedFilesOpenAsTheSameGame(t *testing.T) {
	for _, s := range sample.All() {
		p := newPage(t, api.Explorer)
		want := p.open(explorer.Drop{Sample: s.ID}).Tree
		name := call[string](p, "download", s.Game)
		equal(t, s.ID, p.open(p.drop("", filetree.Bytes(name+".zip", p.output))).Tree, want)
	}
}
