package page_test

// This file tests an install whose patch level an update has reset, and what a simulated deploy does to each tab.

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/core/sample"
)

const (
	hat          = "[assembly:/hat.json].json"
	twoFramework = "\nmod a\nreplaces " + sound + " = a\nmod b\nreplaces " + plank + " = b"
	superAt      = "@partition name=super parent=none type=standard patchlevel="
)

var suitID, hatID = id("[assembly:/suit.json].pc_json"), id("[assembly:/hat.json].pc_json")

// dropInstall lends a game with two package mods, at a patch level and with a text for its own suit.
func (p *browser) dropInstall(level int, suitText, more string) explorer.Drop {
	p.t.Helper()
	return p.dropGame(sample.Game{
		System: sample.Glacier, Definition: fmt.Sprint(superAt, level),
		Contents: "chunk0.rpkg\nadds " + suit + "\ntext " + suitText + "\nadds " + hat + "\ntext plain\nadds " + sound +
			"\nadds " + plank + "\nchunk0patch100.rpkg\nadds " + suit + "\ntext red" +
			"\nchunk0patch101.rpkg\nadds " + suit + "\ntext blue\nadds " + hat + "\ntext blue" + more,
	})
}

func (p *browser) compareWith(other explorer.Drop) (page explorer.ComparePage, lines []string) {
	p.t.Helper()
	page = call[explorer.ComparePage](p, "compare", explorer.CompareRequest{Sides: explorer.Sides{Other: &other}})
	for _, section := range page.Sections {
		for _, row := range section.Rows {
			lines = append(lines, section.Title+" "+row.Listed.Choice.Name+" "+row.Change)
		}
	}
	return page, lines
}

func TestCompareSaysWhichModsStoppedLoading(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.dropInstall(310, "plain", ""))
	page, lines := p.compareWith(p.dropInstall(4, "striped", ""))
	equal(t, "rows", lines, []string{
		"chunk0patch100.rpkg " + suitID + " changed", "chunk0patch101.rpkg " + suitID + " changed",
		"chunk0patch101.rpkg " + hatID + " unloaded", "Changed " + suitID + " changed",
	})
	equal(t, "summary", page.Summary, "0 added, 0 removed, 1 changed. The update affects 2 mods. "+
		"chunk0patch100.rpkg and chunk0patch101.rpkg no longer load.")
	note := page.Sections[1].Note
	equal(t, note, strings.HasPrefix(note, "It no longer loads: it is patch 101, and the patch level"), true)

	page, lines = p.compareWith(p.dropInstall(100, "plain", ""))
	equal(t, "only the level differs", []any{page.Same, len(lines), page.Sections[0].Title, len(page.Sections)},
		[]any{false, 2, "chunk0patch101.rpkg", 1})
}

func TestASimulatedDeployNeverCountsOnOneSideOnly(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.dropInstall(310, "plain", twoFramework))
	same, updated := p.dropInstall(310, "plain", twoFramework), p.dropInstall(4, "striped", twoFramework)
	_, want := p.compareWith(updated)

	p.changeMods(explorer.ModChange{Kind: "up", ID: "b"})
	page, _ := p.compareWith(same)
	equal(t, page.Summary, page.Same && strings.Contains(page.Summary, "do not count here"), true)
	page, lines := p.compareWith(updated)
	equal(t, "an update", lines, want)
	pair := page.Sections[0].Rows[0].Pair
	equal(t, "its copies can be read", len(call[explorer.ChangesPage](p, "changes",
		explorer.ChangesRequest{Pair: *pair}).Summary) > 0 && pair.Older.In != pair.Newer.In, true)

	p.changeMods(explorer.ModChange{Kind: "deployed", On: true})
	page, _ = p.compareWith(same)
	equal(t, page.Summary, page.Same && strings.Contains(page.Summary, "Both sides"), true)

	call[explorer.Overview](p, "adjust", explorer.Settings{})
	p.add(p.drop("", zipOf("c.zip", modFiles("mod c\nreplaces "+hat+" = green")...)))
	_, lines = p.compareWith(same)
	equal(t, "a mod that is tried", lines, []string{"Changed " + hatID + " changed"})
}

func TestEveryTabAgreesThatADeployRaisesThePatchLevel(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.dropInstall(4, "plain", twoFramework))
	state := func() []any {
		report := call[string](p, "helpReport", nil)
		return []any{
			p.suitText(), len(p.findings(finding.PatchAboveLevel)), len(p.mods().Losses),
			strings.Contains(report, "does not load"),
		}
	}
	equal(t, "on disk", state(), []any{"plain", 2, 0, true})
	equal(t, "summary", p.mods().Summary, "No conflicts among the 2 mods that load. 2 mods are on but do not load.")

	p.changeMods(explorer.ModChange{Kind: "switch", ID: "b"})
	equal(t, "deployed", state(), []any{"blue", 0, 1, false})
	equal(t, "said", slices.Contains(p.steps(), "A deploy sets the patch levels to 310, "+
		"so chunk0patch100.rpkg and chunk0patch101.rpkg would then load."), true)
	equal(t, "advice", p.findings(finding.ModDisabled)[0].Hint,
		"To make that real, switch it off in the mod manager, and deploy.")
}

func TestModsThatAreOnAndDoNotLoadAreNotCalledOff(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.dropInstall(4, "plain", ""))
	equal(t, "summary", p.mods().Summary,
		"Fewer than two mods load, so there can be no conflict. 2 mods are on but do not load.")
}

func TestAFrameworkModIsAffectedByAnOfficialDeletionOfWhatItChanges(t *testing.T) {
	const mod = "\nmod c\nreplaces " + plank + " = oak"
	p := newBrowser(t, games.Table)
	p.open(p.dropInstall(310, "plain", mod))
	page, lines := p.compareWith(p.dropInstall(310, "plain", "\nchunk0patch1.rpkg\ndeletes "+plank+mod))
	equal(t, "the mod's row", []string{lines[0], page.Sections[0].Rows[0].Note}, []string{
		"c " + page.Sections[0].Rows[0].Listed.Choice.Name + " removed",
		"The framework pays no heed to deletions, so the mod brings it back.",
	})
}
