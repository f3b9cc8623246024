package page_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/page/games"
)

func supposing(steps ...game.FileStep) explorer.Settings {
	return explorer.Settings{WhatIf: steps}
}

func (p *browser) modsWith(request explorer.ModsRequest) explorer.ModsPage {
	p.t.Helper()
	return call[explorer.ModsPage](p, "mods", request)
}

func (p *browser) modTables(request explorer.ModTablesRequest) []explorer.ModTable {
	p.t.Helper()
	return call[[]explorer.ModTable](p, "modTables", request)
}

func (p *browser) winnerOf(text string) string {
	p.t.Helper()
	return p.rows(rows.Query{Text: text, State: "wins"})[0].Source
}

func TestSharedResourcesCanBeNarrowed(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(explorer.Drop{Sample: "modded"})
	for request, want := range map[explorer.ModsRequest]int{
		{WithHarmless: true}: 2, {}: 1, {WithHarmless: true, Text: "MENU theme"}: 1,
		{WithHarmless: true, Mod: "chunk0patch100.rpkg"}: 2, {WithHarmless: true, Mod: "chunk3patch120.rpkg"}: 0,
	} {
		equal(t, fmt.Sprint(request), len(p.modsWith(request).Shared), want)
	}
}

func TestTheWhatIfAppliesToTheWholeSession(t *testing.T) {
	p := newBrowser(t, games.Table)
	drops := []explorer.Drop{{Sample: "modded"}}
	p.open(drops...)
	assumed := call[explorer.Overview](p, "adjust",
		supposing(game.FileStep{Source: "chunk0patch100.rpkg", To: "250"})).Settings
	equal(t, "winner", p.winnerOf("title.png"), "chunk0patch250.rpkg")
	equal(t, "summary", call[explorer.Consequences](p, "consequences", struct{}{}).Summary,
		"The winner changes for 2 resources.")

	p.refuses("adjust", supposing(game.FileStep{Source: "chunk0patch100.rpkg", To: "200"}), "is taken")
	equal(t, "after a refusal", p.winnerOf("title.png"), "chunk0patch250.rpkg")

	assumed.ModsFrom = 150
	p = newBrowser(t, games.Table)
	call[explorer.Overview](p, "restore", explorer.Log{Drops: drops, Settings: assumed})
	equal(t, "in a new worker", p.winnerOf("title.png"), "chunk0patch250.rpkg")

	opened := p.add(p.dropGame(glacier("chunk0patch250.rpkg\nadds 00AAAAAAAAAAAAAA")))
	equal(t, "once the name is taken", opened.Overview.Settings, explorer.Settings{ModsFrom: 150})
	equal(t, "said", opened.Notes[len(opened.Notes)-1],
		"What you had set for chunk0patch100.rpkg was undone: the name chunk0patch250.rpkg is taken.")
	equal(t, "first mod", p.mods().FirstMod, 150)
}

func TestASourceThatIsOffKeepsItsRow(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(explorer.Drop{Sample: "c4"})
	call[explorer.Overview](p, "adjust", supposing(game.FileStep{Source: "MyPatch2.pak", Off: true}))
	equal(t, "winner", p.winnerOf("sky"), "MyPatch1.pak")
	last := p.mods().Mods[5]
	equal(t, "row", []any{last.ID, last.On, last.Files[0].On}, []any{"MyPatch2.pak", false, false})
}

func TestCompareListsAffectedModsFirst(t *testing.T) {
	const game = "chunk0.rpkg\nadds [a:/a.b].c\nchunk0patch10.rpkg\nadds [a:/a.b].c\n"
	p := newBrowser(t, games.Table)
	p.open(p.dropGame(glacier(game)))
	updated := p.dropGame(glacier(game + "chunk0patch1.rpkg\nadds [a:/a.b].c\nadds [a:/new.b].c"))
	titles := func(sides explorer.Sides) (all []string) {
		for _, section := range call[explorer.ComparePage](p, "compare",
			explorer.CompareRequest{Sides: sides}).Sections {
			all = append(all, fmt.Sprint(section.Title, " ", section.Rows[0].Open))
		}
		return all
	}
	equal(t, "forwards", titles(explorer.Sides{Other: &updated}), []string{"chunk0patch10.rpkg true", "Added false"})
	titles(explorer.Sides{Other: &updated})
	equal(t, "bytes read to ask again", p.bytesRead, 0)
	equal(t, "backwards", titles(explorer.Sides{Other: &updated, OtherIsOlder: true})[1], "Removed false")
	equal(t, "its own packages", titles(explorer.Sides{Source: "chunk0.rpkg", OtherSource: "chunk0patch10.rpkg"}),
		[]string{"Changed true"})
	p.refuses("compare", explorer.CompareRequest{Sides: explorer.Sides{Other: &explorer.Drop{Sample: "c4"}}},
		"the other is C4's")
}

func TestAComparisonSaysWhenItsSidesSeemTheWrongWayRound(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.drop("Game", runtimeOf(firstMenu+updatedMenu)...))
	backup := p.drop("Backup", runtimeOf(firstMenu+"chunk0patch10.rpkg")...)
	reasons := map[bool]string{true: "", false: ", since only the older one has chunk0patch1.rpkg."}
	for backupIsOlder, want := range reasons {
		sides := explorer.Sides{Other: &backup, OtherIsOlder: backupIsOlder}
		summary := call[explorer.ComparePage](p, "compare", explorer.CompareRequest{Sides: sides}).Summary
		_, why, _ := strings.Cut(summary, "the wrong way round")
		equal(t, summary, why, want)
	}
}

func TestAComparisonSaysThatModsMayHideAnUpdateFromItsCounts(t *testing.T) {
	for mod, want := range map[string]bool{"": false, "\nchunk0patch10.rpkg\nadds " + menu: true} {
		p := newBrowser(t, games.Table)
		p.open(p.drop("Backup", runtimeOf(firstMenu+mod)...))
		sides := explorer.Sides{Other: new(p.drop("Game", runtimeOf(firstMenu+updatedMenu+mod)...))}
		summary := call[explorer.ComparePage](p, "compare", explorer.CompareRequest{Sides: sides}).Summary
		equal(t, summary, strings.Contains(summary, "that a mod's copy hides"), want)
	}
}

func TestLongListsAreCutShort(t *testing.T) {
	var adds strings.Builder
	for i := range 250 {
		fmt.Fprintf(&adds, "adds %016X\n", i+1)
	}
	p := newBrowser(t, games.Table)
	p.open(p.dropGame(glacier("chunk0.rpkg\nchunk0patch10.rpkg\n" + adds.String() +
		"chunk0patch20.rpkg\n" + adds.String())))
	shared := p.modsWith(explorer.ModsRequest{Learn: true}).Shared
	equal(t, "progress was reported", len(p.progress) > 0, true)
	changed := call[explorer.ComparePage](p, "compare", explorer.CompareRequest{Learn: true,
		Sides: explorer.Sides{Source: "chunk0patch10.rpkg", OtherSource: "chunk0patch20.rpkg"}}).Sections[0]
	call[explorer.Overview](p, "adjust", supposing(game.FileStep{Source: "chunk0patch20.rpkg", Off: true}))
	shifts := call[explorer.Consequences](p, "consequences", struct{}{})
	equal(t, "listed", []int{len(shared), len(changed.Rows), len(shifts.Shifts)}, []int{200, 200, 200})
	equal(t, "note", shifts.More, "The first 200 of 250 are listed.")
}
