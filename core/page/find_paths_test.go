package page_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/internal/query/findpaths"
	"github.com/packice/packice/core/internal/screen/finder"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/page"
	"github.com/packice/packice/core/page/games"
)

func TestWorkersFindPathsFromWhatResourcesAndModsName(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.dropGame(glacier(`lifelike
chunk0.rpkg
adds [a:/quay/crane.prim].prim
adds [a:/sounds/foghorn.wav].wem
type WWEM
adds [a:/sounds/moo.wav].wem
type WWEM
mod Author.Dock
sets 00000000000000D0 Door/m_Shape = "[a:/quay/crane.prim].pc_prim"
sets 00000000000000D0 Door/m_Sound = "[a:/sounds/moo.wav].pc_wem"
sets 00000000000000D0 Door/m_Other = "[a:/sounds/bell.wav].pc_wem"`)))
	call[finder.Tasked](p, "findTask", finder.TaskRequest{Targets: "game", Automatic: true})
	if !slices.ContainsFunc(p.progress, func(told page.Progress) bool { return told.Label == findpaths.ReadingNames }) {
		t.Errorf("the progress was %v", p.progress)
	}
	task := host.File{Handle: len(p.lent), Path: "task", Size: int64(len(p.output))}
	p.lent = append(p.lent, p.output)
	call[bool](p, "findStart", finder.StartRequest{Task: task})
	var paths []string
	for stepped := (finder.Stepped{}); !stepped.Done; {
		stepped = call[finder.Stepped](p, "findStep", []string{})
		for _, line := range stepped.Finds {
			_, path, _ := strings.Cut(line, ",")
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	equal(t, "finds", paths, []string{
		"[a:/quay/crane.prim].pc_prim", "[a:/sounds/foghorn.wav].pc_wem", "[a:/sounds/moo.wav].pc_wem",
	})
}
