package page_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/screen/builder"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/page/games"
)

const modsFolder = "Simple Mod Framework/Mods/"

// packageWith is a patch that holds one resource, under any name.
func packageWith(name string) filetree.File {
	made := filetree.New(filesOf("chunk0patch1.rpkg\nadds " + sound)...)
	return filetree.Bytes(name, must(fs.ReadFile(made, "chunk0patch1.rpkg")))
}

func (p *browser) findings(code finding.Code) []finding.Finding {
	p.t.Helper()
	all := call[explorer.Checked](p, "check", nil).Findings
	return slices.DeleteFunc(all, func(f finding.Finding) bool { return f.Code != code })
}

func TestEachWayToInstallAModWhereTheFrameworkCannotSeeIt(t *testing.T) {
	manifest := []byte(`{"id": "b", "frameworkVersion": "2.33.0"}`)
	for says, file := range map[string]filetree.File{
		"Mods/B: it has no manifest.json": filetree.Bytes(modsFolder+
			"B/content/chunk0/x.entity.patch.json", nil),
		"Framework/B: it lies beside Mods": filetree.Bytes("Simple Mod Framework/B/manifest.json",
			manifest),
		"Mods/b.framework.zip: it is still packed":      filetree.Bytes(modsFolder+"b.framework.zip", nil),
		"Mods/B/b.7z: it is still packed":               filetree.Bytes(modsFolder+"B/b.7z", nil),
		"Mods/chunk0patch2.rpkg: it is a loose package": packageWith(modsFolder + "chunk0patch2.rpkg"),
		"Mods/manifest.json: a mod was unpacked":        filetree.Bytes(modsFolder+"manifest.json", manifest),
		"Mods/B v1/Install/B: it lies too deep": filetree.Bytes(modsFolder+"B v1/Install/B/manifest.json",
			manifest),
		"Mods/Suit v1/Suit: it lies too deep":        packageWith(modsFolder + "Suit v1/Suit/chunk0/suit.rpkg"),
		"Mods/Suit/suit.rpkg: it is a loose package": packageWith(modsFolder + "Suit/suit.rpkg"),
	} {
		p := newBrowser(t, games.Table)
		harmless := filetree.Bytes(modsFolder+"Managed by SMF, do not touch", nil)
		p.open(p.drop("Game", append(filesOf("chunk0.rpkg\nmod a\nreplaces "+sound+"\ndeployed"), file, harmless)...))
		found := p.findings(finding.ModMisplaced)
		if len(found) != 1 || !strings.Contains(found[0].Message, says) {
			t.Errorf("want %q, got %+v", says, found)
		}
		var shown []finding.Finding
		for _, problem := range p.mods().Problems {
			shown = append(shown, problem.Finding)
		}
		equal(t, "the Mods tab", shown, found)
	}
}

func TestAModThatIsLeftAmongTheGamesPackagesUnderAnotherNameIsNamed(t *testing.T) {
	for name, want := range map[string]int{
		"Suit.zip": 1, "chunk0patch2.rpkg.txt": 1, "backup.zip": 0, "chunk0patch2.rpkg.bak": 0, "latest-hashes.7z": 0,
	} {
		p := newBrowser(t, games.Table)
		p.open(p.drop("Runtime", append(filesOf("chunk0.rpkg"), filetree.Bytes(name, nil))...))
		equal(t, name, len(p.findings(finding.PackageMisplaced)), want)
	}
}

func TestADownloadOfPackagesInChunkFoldersIsAFrameworkMod(t *testing.T) {
	for _, name := range []string{"Suit/chunk0/suit.rpkg", "chunk0/suit.rpkg", "Suit v2/Suit/Chunk2/suit.rpkg"} {
		p := newBrowser(t, games.Table)
		p.open(p.drop("", zipOf("suit.zip", packageWith(name), filetree.Bytes("readme.txt", nil))))
		equal(t, name, call[explorer.Checked](p, "check", nil).Findings, []finding.Finding{})
		equal(t, "what it does", strings.HasPrefix(p.mods().Mods[0].Standing, "It changes 1 resource."), true)
	}
}

func TestRearrangingModsDeploysNothing(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.dropGame(glacier("chunk0.rpkg\nmod a\nafter b\nreplaces " + sound + "\nmod b\nreplaces " + plank)))
	equal(t, "at first", len(p.findings(finding.ModNotDeployed)), 1)
	p.changeMods(explorer.ModChange{Kind: "suggestion"})
	equal(t, "in the suggested order",
		[]int{len(p.findings(finding.ModOrder)), len(p.findings(finding.ModNotDeployed))}, []int{0, 1})
}

func TestABetterOrderOfDeployedModsIsNoAllClearUntilItIsDeployed(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.dropGame(glacier("chunk0.rpkg\nmod a\nafter b\nreplaces " + sound + "\nmod b\nreplaces " + plank +
		"\ndeployed")))
	equal(t, "at first", len(p.findings(finding.ModNotDeployed)), 0)
	p.changeMods(explorer.ModChange{Kind: "suggestion"})
	equal(t, "in the suggested order", len(p.findings(finding.ModNotDeployed)), 1)
}

func TestACopyThatHidesAnotherAcrossChunksIsNoAllClear(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.drop("",
		filesOf("chunk0patch10.rpkg\nadds "+sound+"\ntext a\nchunk2patch10.rpkg\nadds "+sound+"\ntext b")...))
	page := p.mods()
	equal(t, page.Summary, strings.Contains(page.Summary, "Two mods change 1 resource in different chunks"), true)
	equal(t, "the overlap",
		strings.HasSuffix(page.Losses[0].Lines[0].Text, "a level that sees both gets only the first."), true)
}

func TestABuildsFileOfAnotherFormatIsReportedAndReadOnlyOnce(t *testing.T) {
	const id = "00123456789ABCDE"
	p := newWorkshop(t)
	reported := func() int { return len(p.plan().Findings) }
	replace := func(name, data string) {
		batch := batchOf(p.drop("", filetree.Bytes(name, []byte(data))).Files)
		p.editItem(builder.ItemEdit{Kind: "replace", ID: id, Batch: &batch})
	}
	p.addFiles(p.drop("mine", filetree.Bytes(id+".TEXT", []byte("\x89PNG\r\n\x1a\n"))))
	equal(t, "a PNG in a TEXT", reported(), 1)
	// Opening the unwritten package reads a little past its tables each time, so some bytes are always read.
	atFirst := p.bytesRead
	p.editItem(builder.ItemEdit{Kind: "references", ID: id})
	equal(t, "checked again", reported(), 1)
	equal(t, "bytes that are not read again", atFirst-p.bytesRead, 8)
	replace("right.bin", "\x01\x00")
	equal(t, "replaced", reported(), 0)
	replace("wrong.json", `{"name": 1}`)
	equal(t, "replaced by JSON", reported(), 1)
}
