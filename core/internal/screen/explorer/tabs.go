package explorer

import (
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/gametext"
)

// tabsFor lists the tabs that have something to show or do. A what-if changes none.
func tabsFor(shown *game.Game) (tabs []string) {
	if shown.Folder.IsLoose() {
		return []string{"resources", "check", "build", "find"}
	}
	g := shown.Undeployed()
	sources := len(g.Real().SourceNames())
	glacier := g.Glacier != nil
	hasMods := len(g.Mods()) > 0
	for _, tab := range []struct {
		name    string
		applies bool
	}{
		{"resources", !onlyMods(g) || len(g.Framework) > 0},
		{"mods", g.HasFramework() || hasMods || len(downloads(g)) > 0 || sources > 1 || len(g.ModFiles()) > 1},
		{"check", true},
		{"compare", sources > 0},
		{"text", glacier && gametext.IsIn(g.Glacier)},
		{"build", true},
		{"find", glacier && !onlyMods(g)},
	} {
		if tab.applies {
			tabs = append(tabs, tab.name)
		}
	}
	return tabs
}

func onlyMods(g *game.Game) bool { return g.HasFramework() && !g.HasPackageFiles() }
