package findpaths

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/pathfind"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/sample"
)

const sounds = `lifelike
chunk0.rpkg
adds [a:/moo.wwiseevent].wwisebank
type WWEV
adds [a:/neigh.wwiseevent].wwisebank
type WWEV
adds [a:/broken.wwiseevent].wwisebank
type WWEV
text not an event, and larger than none
adds [a:/crate.prim].prim`

func open(t *testing.T, made sample.Game) (*game.Game, pathfind.Task) {
	t.Helper()
	made.System = sample.Glacier
	built := made.Build()
	if len(built.Mistakes) > 0 {
		t.Fatal(built.Mistakes)
	}
	g, _, err := game.Open(t.Context(), game.Options{}, intake.Input{
		Name: built.Folder, Files: filetree.New(built.Files...),
	})
	if err != nil {
		t.Fatal(err)
	}
	task, err := Task(t.Context(), g)
	if err != nil {
		t.Fatal(err)
	}
	return g, task
}

func textsOf(entries []hashlist.Entry) (texts []string) {
	for _, entry := range entries {
		if entry.Text != "" {
			texts = append(texts, entry.Text)
		}
	}
	slices.Sort(texts)
	return texts
}

func TestNamesInsideResourcesBecomeHints(t *testing.T) {
	g, task := open(t, sample.Game{Contents: sounds})
	var last [2]int64
	err := LookInside(t.Context(), g, &task, func(done, total int64) { last = [2]int64{done, total} })
	if got := textsOf(task.Targets); err != nil || !slices.Equal(got, []string{"Play_moo", "Play_neigh"}) ||
		last != [2]int64{3, 3} {
		t.Errorf("got %q and %v, with progress at %v", got, err, last)
	}
}

func TestLookingInsideKeepsToItsBudget(t *testing.T) {
	// The smallest resource is the broken one.
	for b, want := range map[budget]int{{2, 1 << 30, 1 << 30}: 1, {9, 100, 1 << 30}: 0, {9, 1 << 30, 100}: 0} {
		g, task := open(t, sample.Game{Contents: sounds})
		err := b.readHints(t.Context(), g, task.Targets, nil)
		if got := textsOf(task.Targets); err != nil || len(got) != want {
			t.Errorf("%+v gives %q, %v", b, got, err)
		}
	}
}

func TestLookingInsideCanBeCancelled(t *testing.T) {
	g, task := open(t, sample.Game{Contents: sounds})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := LookInside(ctx, g, &task, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func pathsFound(t *testing.T, g *game.Game, task pathfind.Task) []string {
	t.Helper()
	if err := LookInside(t.Context(), g, &task, nil); err != nil {
		t.Fatal(err)
	}
	finder, err := pathfind.New(t.Context(), task)
	if err != nil {
		t.Fatal(err)
	}
	finds, _ := finder.Step(t.Context(), time.Hour)
	return textsOf(finds)
}

func TestTheDefinitionsRootsAreLearnedFrom(t *testing.T) {
	g, task := open(t, sample.Game{
		Definition: "@partition name=super parent=none type=standard patchlevel=2\n" +
			"[a:/dock_01.entity].entitytemplate\n",
		Contents: "chunk0.rpkg\nadds [a:/dock_01.entity].entitytemplate\nadds [a:/dock_02.entity].entitytemplate",
	})
	if got := pathsFound(t, g, task); !slices.Equal(got, []string{"[a:/dock_02.entity].pc_entitytemplate"}) {
		t.Errorf("found %q", got)
	}
}

func TestPathsThatAModRefersToAreFoundAndLearnedFrom(t *testing.T) {
	g, task := open(t, sample.Game{Contents: `chunk0.rpkg
adds [a:/quay/crane.prim].prim
adds [a:/yard/keg_07.prim].prim
mod Author.Dock
sets 00000000000000D0 Door/m_Shape = "[a:/Quay/Crane.prim].pc_prim"
sets 00000000000000D0 Door/m_Other = "[a:/yard/keg_01.prim].pc_prim"`})
	if got := pathsFound(t, g, task); !slices.Equal(got,
		[]string{"[a:/quay/crane.prim].pc_prim", "[a:/yard/keg_07.prim].pc_prim"}) {
		t.Errorf("found %q", got)
	}
}
