package page_test

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/names"
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/core/sample"
)

func (p *browser) mods() explorer.ModsPage {
	p.t.Helper()
	return call[explorer.ModsPage](p, "mods", nil)
}

func (p *browser) changeMods(change explorer.ModChange) explorer.Overview {
	p.t.Helper()
	return call[explorer.Overview](p, "changeMods", change)
}

// modFiles are those of made-up framework mods, as in their downloads.
func modFiles(contents string) (files []filetree.File) {
	for _, f := range filesOf(contents) {
		if _, inMods, isMod := strings.Cut(f.Path, "/Mods/"); isMod {
			f.Path = inMods
			files = append(files, f)
		}
	}
	return files
}

func TestAWhatIfOfModsShowsAtOnceAndIsGoneWhenReversed(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(explorer.Drop{Sample: "framework"})
	losses := func() int { return len(p.mods().Losses) }
	equal(t, "at first", losses(), 3)
	for _, step := range [][2]explorer.ModChange{
		{{Kind: "switch", ID: "Wren.FoldingChair"}, {Kind: "switch", ID: "Wren.FoldingChair", On: true}},
		{{Kind: "option", ID: "Plover.HardMode", Option: "Harder locks"},
			{Kind: "option", ID: "Plover.HardMode", Option: "Harder locks", On: true}},
	} {
		p.changeMods(step[0])
		equal(t, step[0].Kind, []int{losses(), p.bytesRead}, []int{2, 0})
		equal(t, "reversed", p.changeMods(step[1]).Settings, explorer.Settings{})
	}
	for range 3 {
		p.changeMods(explorer.ModChange{Kind: "up", ID: "Plover.ClassicArsenal"})
	}
	equal(t, "moved", []any{p.mods().Mods[0].Name, p.mods().Mods[0].Up, losses()}, []any{"Classic Arsenal", false, 2})
	said := call[explorer.Consequences](p, "consequences", nil).Summary
	equal(t, said, strings.HasSuffix(said, "no longer a conflict between Folding Chair and Classic Arsenal."), true)
	call[[]string](p, "saveConfig", nil)
	equal(t, "saved",
		bytes.Contains(p.output, []byte(`"loadOrder": ["Plover.ClassicArsenal","Wren.FoldingChair",`)), true)
}

func TestDownloadsOfOneNameStayApartAndANewVersionReplacesTheOld(t *testing.T) {
	p := newBrowser(t, games.Table)
	for _, contents := range []string{"mod a 1.0.0", "mod b", "mod a 2.0.0"} {
		p.add(p.drop("", zipOf("mod.framework.zip", modFiles(contents)...)))
	}
	var listed []string
	for _, mod := range p.mods().Mods {
		listed = append(listed, mod.ID+" "+mod.Caption)
	}
	equal(t, "mods", listed, []string{"a 2.0.0", "b 1.0.0"})
}

func TestOneBrokenManifestStopsNothingElse(t *testing.T) {
	p := newBrowser(t, games.Table)
	files := append(modFiles("mod a\nreplaces "+sound), filetree.Bytes("Cut/manifest.json", []byte("{\n id: ")))
	files = append(files, filetree.Bytes("Packages/chunk0/x.rpkg",
		must(fs.ReadFile(filetree.New(filesOf("chunk0patch1.rpkg\nadds "+sound)...), "chunk0patch1.rpkg"))))
	p.open(p.drop("Mods", files...))
	page := p.mods()
	equal(t, "packages come first", []string{page.Mods[0].ID, page.Mods[1].ID, page.Losses[0].Title},
		[]string{"Packages", "a", "Packages, then a"})
	equal(t, "named", strings.Contains(page.Mods[2].Problems[0].Message, "Cut/manifest.json: line 2"), true)
}

func TestADownloadWithAlternativesOffersTheChoice(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.drop("", zipOf("suit.zip", filesOf("Blue/chunk0patch2.rpkg\nadds "+sound+
		"\ntext blue\nRed/chunk0patch2.rpkg\nadds "+sound+"\ntext red")...)))
	equal(t, "offered", p.mods().Downloads, []explorer.Download{{Name: "suit.zip",
		Folders: []string{"suit.zip/Blue", "suit.zip/Red"}, Chosen: "suit.zip/Blue"}})
	p.add(explorer.Drop{Choose: "suit.zip/Red"})
	equal(t, "read", call[codec.View](p, "view", game.Choice{Name: sound}).Text, "red")
}

func TestAModsPathsNameItsResources(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.dropGame(glacier("chunk0.rpkg\nadds " + plank +
		"\nmod a\nname Planks\nfile x.material.json = {\"MATI\": \"" + plank + "\"}")))
	resolution := p.detail(game.Choice{Name: id(plank)}).Resolution
	equal(t, "resolution", []string{resolution.Path, resolution.Mods[0].Mod, resolution.Mods[0].How},
		[]string{plank, "Planks", "replace"})
}

func TestADownloadThatAnothersFileDisplacesIsNoAllClear(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.dropGame(sample.Game{
		System: sample.Glacier, Definition: "@chunk patchlevel=310",
		Contents: "chunk0.rpkg\nadds " + sound + "\nadds " + plank,
	}))
	p.add(p.drop("", zipOf("Red.zip", filesOf("chunk0patch2.rpkg\nadds "+sound)...)))
	p.add(p.drop("", zipOf("Other.zip", filesOf("chunk0patch2.rpkg\nadds "+plank)...)))
	equal(t, "check", call[explorer.Checked](p, "check", nil).Headline, "1 warning")
	summary := p.mods().Summary
	equal(t, summary, strings.HasSuffix(summary,
		"A file of Red.zip does not load, as another download has one of the same name."), true)
}

func TestAFolderOfDownloadsSaysWhatItCouldNotOpen(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.add(p.drop("Downloads", zipOf("a.zip", modFiles("mod a\nreplaces "+sound)...),
		filetree.Bytes("cut.zip", []byte("PK\x03\x04"))))
	equal(t, "check", call[explorer.Checked](p, "check", nil).Headline, "Only partly checked")
	equal(t, "mods", strings.HasSuffix(p.mods().Summary, "Skipped cut.zip, which could not be opened."), true)
}

func TestTwoDownloadsOfOneModOfferTheChoice(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.drop("Downloads", zipOf("new.zip", modFiles("mod a 2.0.0")...),
		zipOf("old.zip", modFiles("mod a 1.0.0")...)))
	equal(t, "offered", p.mods().Downloads,
		[]explorer.Download{{Name: "a", Folders: []string{"new.zip/a", "old.zip/a"}, Chosen: "new.zip/a"}})
	p.add(explorer.Drop{Choose: "old.zip/a"})
	equal(t, "chosen", []any{len(p.mods().Mods), p.mods().Mods[0].Caption}, []any{1, "1.0.0"})
}

func TestTheHeadlineSaysThatTheDeployStops(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(explorer.Drop{Sample: "framework"})
	stops := len(p.mods().Deploy.Stops)
	p.changeMods(explorer.ModChange{Kind: "switch", ID: "Wren.KeyHelper"})
	verdict := p.mods().Deploy
	equal(t, "headline", []any{verdict.Text, len(verdict.Stops)}, []any{"The deploy would stop.", stops + 1})
	equal(t, "the step", call[explorer.Consequences](p, "consequences", nil).Steps,
		[]string{"Switched off: Key Helper.", modsAreApplied})
}

func TestADownloadWhoseManifestCannotBeReadIsStillAMod(t *testing.T) {
	for cause, manifest := range map[string]string{
		"end of JSON": "", "line 1": `{"id": "Author.Mo`, "134,217,728": strings.Repeat(" ", 128<<20+1),
	} {
		p := newBrowser(t, games.Table)
		p.open(p.drop("Cut", filetree.Bytes("manifest.json", []byte(manifest)),
			filetree.Bytes("content/option/chunk0/0056778EFC29F027.GFXI", []byte("a"))))
		message := p.mods().Mods[0].Problems[0].Message
		equal(t, message, strings.Contains(message, "Cut/manifest.json: ") && strings.Contains(message, cause), true)
	}
}

func TestARealModWithItsManifestCutIsNeverPassedOver(t *testing.T) {
	mods := os.DirFS(realfiles.Path(t, "mods"))
	manifests := must(fs.Glob(mods, "*/manifest.json"))
	equal(t, "there are real mods", len(manifests) > 0, true)
	for _, name := range manifests {
		for _, length := range []int{0, 10, 200} {
			files := []filetree.File{filetree.Bytes(name, must(fs.ReadFile(mods, name))[:length])}
			_ = fs.WalkDir(mods, path.Dir(name), func(other string, entry fs.DirEntry, _ error) error {
				if !entry.IsDir() && other != name {
					files = append(files, filetree.Bytes(other, nil))
				}
				return nil
			})
			p := newBrowser(t, games.Table)
			p.open(p.drop("Downloads", append(files, modFiles("mod a\nreplaces "+sound)...)...))
			equal(t, name, strings.Contains(p.mods().Summary, "missing or unreadable in 1 mod"), true)
		}
	}
}

func TestAnotherProgramsBrokenManifestHidesNoPackage(t *testing.T) {
	p := newBrowser(t, games.Table)
	o := p.open(p.drop("Game", append(filesOf("chunk0.rpkg\nadds "+sound), filetree.Bytes("manifest.json", nil))...))
	equal(t, "packages", sourcesIn(o.Tree), []string{"chunk0.rpkg"})
}

func TestConflictsAreToldWithTheNamesThatAreLoadedLater(t *testing.T) {
	p := newWorkshop(t)
	p.open(p.dropGame(glacier("chunk0.rpkg\nadds " + crate + "\nchunk0patch10.rpkg\nadds " + crate +
		"\nchunk0patch11.rpkg\nadds " + crate)))
	named := func() []bool {
		inMods, inCheck := p.mods().Losses[0].Lines[0].Text, p.findings(finding.ModLoses)[0].Message
		return []bool{strings.Contains(inMods, "crate"), strings.Contains(inCheck, "crate")}
	}
	equal(t, "before", named(), []bool{false, false})
	call[string](p, "loadNames", names.Lists{Main: p.drop("", filetree.Bytes("list.txt", []byte(listText))).Files})
	equal(t, "after", named(), []bool{true, true})
}
