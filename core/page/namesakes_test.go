package page_test

// This file tests a download whose file has the name of an installed mod, and saving one under another number.

import (
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/link"
	"github.com/packice/packice/core/page/games"
)

func TestADownloadWithAnInstalledModsFileNameIsAModOfItsOwn(t *testing.T) {
	const installed = "Game/chunk0patch100.rpkg"
	p := newBrowser(t, games.Table)
	p.open(p.drop("Game", slices.Concat(filesOf("chunk0.rpkg"), suitPatch("chunk0patch100.rpkg", "red"),
		suitPatch("chunk0patch101.rpkg", "blue"))...),
		p.drop("", zipOf("green.zip", suitPatch("chunk0patch100.rpkg", "green")...)))
	state := func() map[string][]any {
		all := map[string][]any{}
		for _, row := range p.mods().Mods {
			for _, file := range row.Files {
				all[row.ID] = append(all[row.ID], row.On, file.ID)
			}
		}
		delete(all, "chunk0patch101.rpkg")
		return all
	}
	equal(t, "rows", state(),
		map[string][]any{installed: {true, installed}, "green.zip": {true, "chunk0patch100.rpkg"}})
	equal(t, "standing", p.mods().Mods[0].Standing[:len("It changes 1 resource. It loses to green.zip.")],
		"It changes 1 resource. It loses to green.zip.")
	equal(t, "finding", slices.ContainsFunc(p.findings(finding.ModLoses), func(f finding.Finding) bool {
		return f.Message == "green.zip has a file of the same name as "+installed+
			". One folder can hold only one, so installing it overwrites that mod."
	}), true)

	shared := explorer.StoryRequest{Choice: game.Choice{Name: suitID}, Between: []string{installed, "green.zip"}}
	equal(t, "an example, which would lack the conflict", call[*link.State](p, "story", shared), nil)

	p.changeMods(explorer.ModChange{Kind: "switch", ID: installed})
	equal(t, "the installed one is off", state(),
		map[string][]any{installed: {false, installed}, "green.zip": {true, "chunk0patch100.rpkg"}})
	p.changeMods(explorer.ModChange{Kind: "switch", ID: installed, On: true})
	p.changeMods(explorer.ModChange{Kind: "switch", ID: "green.zip"})
	p.changeMods(explorer.ModChange{Kind: "switch", ID: "chunk0patch101.rpkg"})
	equal(t, "the download is off", p.suitText(), "red")
	example := call[link.State](p, "story", explorer.StoryRequest{Choice: shared.Choice}).Contents
	equal(t, "an example has a mod that is off", strings.Contains(example, "patch101"), false)
}

func TestARenumberedPatchIsSavedWithAHeaderThatMatches(t *testing.T) {
	p := newBrowser(t, games.Table)
	patch := filesOf("chunk0patch100.rpkg\nheader chunk0patch100\nadds " + suit + "\ntext red")
	install := func(name string, data []byte) {
		p.open(p.drop("Game", append(filesOf("chunk0.rpkg"), filetree.Bytes(name, data))...))
	}
	state := func() []any {
		return []any{p.mods().Mods[0].Files[0].SaveSize > 0, len(p.findings(finding.HeaderNameMismatch)), p.suitText()}
	}
	save := func(file string) []byte {
		call[[]string](p, "saveRenumbered", explorer.RenumberRequest{File: file})
		return p.output
	}
	install("chunk0patch100.rpkg", bytesOf(patch[0]))
	equal(t, "at first", state(), []any{false, 0, "red"})
	p.refuses("saveRenumbered", explorer.RenumberRequest{File: "chunk0patch100.rpkg"}, "needs renumbering")
	p.changeMods(explorer.ModChange{Kind: "place", File: "chunk0patch100.rpkg", To: "102"})
	equal(t, "in a what-if", state(), []any{true, 0, "red"})
	saved := save("chunk0patch100.rpkg")

	install("chunk0patch102.rpkg", bytesOf(patch[0]))
	equal(t, "only renamed", state(), []any{true, 1, "red"})
	equal(t, "saved from there", save("chunk0patch102.rpkg"), saved)
	install("chunk0patch102.rpkg", saved)
	equal(t, "installed", state(), []any{false, 0, "red"})
}

func TestADefinitionThatWasSavedBesideTheGamesIsReported(t *testing.T) {
	for name, want := range map[string]int{
		"packagedefinition (1).txt": 1, "packagedefinition(2).txt": 1, "packagedefinition.txt.txt": 1,
		"packagedefinition - Copy.txt": 0, "packagedefinition.txt.bak": 0,
	} {
		p := newBrowser(t, games.Table)
		definition := []byte("@chunk patchlevel=2\n")
		p.open(p.drop("Runtime", append(filesOf("chunk0.rpkg"), filetree.Bytes("packagedefinition.txt", definition),
			filetree.Bytes(name, definition))...))
		equal(t, name, len(p.findings(finding.PackageMisplaced)), want)
	}
}

func TestADownloadThatWouldOverwriteAnOfficialPatchIsAProblemUntilItIsRenumbered(t *testing.T) {
	mod := suitPatch("chunk0patch2.rpkg", "green")
	for name, download := range map[string]filetree.File{"zipped": zipOf("green.zip", mod...), "loose": mod[0]} {
		p := newBrowser(t, games.Table)
		p.open(p.drop("Game", filesOf("chunk0.rpkg\nchunk0patch2.rpkg\nadds "+sound)...), p.drop("", download))
		found := p.findings(finding.ModLoses)
		equal(t, name, len(found) == 1 && strings.Contains(found[0].Message, "overwrite the game's package"), true)
		p.changeMods(explorer.ModChange{Kind: "place", File: "chunk0patch2.rpkg", To: "30"})
		equal(t, name+", renumbered", len(p.findings(finding.ModLoses)), 0)
	}
}
