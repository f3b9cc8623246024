package page_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/page/games"
)

const modsAreApplied = "The framework's mods are applied, as a deploy would apply them."

func TestEveryRemedyMendsItsStop(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(explorer.Drop{Sample: "framework"})
	stops := p.mods().Deploy.Stops
	equal(t, "one stop, with several remedies", len(stops) == 1 && len(stops[0].Remedies) > 1, true)
	for _, remedy := range stops[0].Remedies {
		p.changeMods(remedy.Change)
		equal(t, remedy.Text, p.mods().Deploy.Stops, []explorer.ModProblem{})
		call[explorer.Overview](p, "adjust", explorer.Settings{})
	}
}

func TestTheOtherTabsShowTheModsAppliedOnlyIfTheyAreTriedOrAskedFor(t *testing.T) {
	const installed = "chunk0.rpkg\nadds " + suit + "\ntext plain\nmod a\nreplaces " + suit + " = red"
	p := newBrowser(t, games.Table)
	state := func(o explorer.Overview) []any { return []any{p.suitText(), o.ModsApplied, p.mods().OffersAsDeployed} }
	equal(t, "as on disk", state(p.open(p.dropGame(glacier(installed)))), []any{"plain", false, true})
	asked := p.changeMods(explorer.ModChange{Kind: "deployed", On: true})
	equal(t, "asked for", state(asked), []any{"red", true, true})
	equal(t, "no longer", state(p.changeMods(explorer.ModChange{Kind: "deployed"})), []any{"plain", false, true})
	equal(t, "on a later visit", state(call[explorer.Resumed](p, "resume", asked.Settings).Overview),
		[]any{"red", true, true})
	p.changeMods(explorer.ModChange{Kind: "deployed"})

	tried := *p.add(p.drop("", zipOf("b.zip", modFiles("mod b\nreplaces "+suit+" = blue")...))).Overview
	equal(t, "tried", state(tried), []any{"blue", true, false})
	equal(t, "there is nothing to undo", tried.Settings, explorer.Settings{})
}

func TestAModWithoutItsGameHasResources(t *testing.T) {
	p := newBrowser(t, games.Table)
	overview := p.open(p.drop("", zipOf("a.zip", modFiles("mod a\nreplaces "+suit+" = red")...)))
	equal(t, "found", len(p.rows(rows.Query{Text: suit})), 1)
	equal(t, "shown", p.suitText(), "red")
	equal(t, "no game is said to be changed", overview.ModsApplied, false)
	p.changeMods(explorer.ModChange{Kind: "switch", ID: "a"})
	equal(t, "switched off", len(p.rows(rows.Query{})), 0)
}

func TestEveryChangeAndEveryContestedPlaceCanBeReached(t *testing.T) {
	var contents strings.Builder
	for _, mod := range []string{"a", "b"} {
		fmt.Fprintf(&contents, "mod %s\n", mod)
		for i := range 250 {
			fmt.Fprintf(&contents, "repository 5eed0001/Field%d = %s%d\n", i, mod, i)
		}
	}
	p := newBrowser(t, games.Table)
	p.open(p.drop("Mods", modFiles(contents.String())...))
	name := p.mods().Shared[0].Listed.Choice.Name
	for _, c := range []struct {
		further int
		text    string
		want    int
	}{{0, "", 200}, {1, "", 250}, {0, " FIELD249", 1}, {0, "a248", 1}, {0, "absent", 0}} {
		extent := explorer.Extent{Further: c.further}
		changes := call[explorer.ModChanges](p, "modChanges",
			explorer.ModChangesRequest{Extent: extent, Mod: "a", Name: name, Text: c.text})
		table := p.modTables(explorer.ModTablesRequest{Extent: extent, Name: name, Text: c.text})[0]
		equal(t, fmt.Sprint(c), []int{len(changes.Changes), len(table.Rows)}, []int{c.want, c.want})
		equal(t, "more is offered", []bool{changes.More != "", table.More != ""}, []bool{c.want == 200, c.want == 200})
	}
}

func TestTheBannerNamesEachModThatStopsTheDeployOnce(t *testing.T) {
	// Sounds are deployed after every mod's other files, so the first mod fails both before and after the second.
	const scene = "[assembly:/scene.entity].entitytemplate"
	const fails = "\nsets " + scene + " Door/m_bLocked = false\nfile 0011223344556677~1.sfx.wem = noise"
	p := newBrowser(t, games.Table)
	p.open(p.dropInstall(310, "plain", "\nmod a"+fails+"\nmod b"+fails+"\nlacks "+scene+" Door"))
	p.changeMods(explorer.ModChange{Kind: "deployed", On: true})
	summary := call[explorer.Consequences](p, "consequences", nil).Summary
	equal(t, summary, strings.HasPrefix(summary, "The real deploy would stop at a and b. "), true)
}
