package page_test

// This file has what goes wrong between a project, its builds and the game, when each is used a second time.

import (
	"bytes"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/builder"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/screen/projects"
	"github.com/packice/packice/core/internal/screen/translator"
	"github.com/packice/packice/core/internal/write/extract"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/core/sample"
)

const (
	theme = "00000000000000A1"
	menu  = "00000000000000B1"
)

const threeChunks = `chunk0.rpkg
  adds ` + menu + `
    type LOCR
    says PLAY = Play
    says QUIT = Quit
  adds 00000000000000D1
    type TEXT
chunk1.rpkg
  adds ` + theme + `
    type JSON
    text "dock"
chunk2.rpkg
  adds ` + theme + `
    type JSON
    text "villa"
chunk2patch1.rpkg
  adds ` + theme + `
    type JSON
    text "new villa"
`

func runtimeOf(contents string) []filetree.File {
	return sample.Game{System: sample.Glacier, Contents: contents, Definition: `
@partition name=super parent=none type=standard patchlevel=310
@partition name=dock parent=super type=standard patchlevel=310
@partition name=villa parent=super type=standard patchlevel=310
`}.Build().Files
}

// copiedOver is a folder after some files have been copied into it.
func copiedOver(folder []filetree.File, files ...filetree.File) []filetree.File {
	return append(slices.DeleteFunc(slices.Clone(folder), func(f filetree.File) bool {
		return slices.Contains(pathsOf(files), f.Path)
	}), files...)
}

func (p *browser) openRuntime(files []filetree.File) { p.open(p.drop("Runtime", files...)) }

// withThreeChunks has that game open, and an empty project.
func withThreeChunks(t *testing.T) (*browser, []filetree.File) {
	p, runtime := newWorkshop(t), runtimeOf(threeChunks)
	p.openRuntime(runtime)
	return p, runtime
}

// install builds the project, copies the result into a game, and opens that.
func (p *browser) install(runtime []filetree.File) []filetree.File {
	p.t.Helper()
	p.build()
	runtime = copiedOver(runtime, p.download()...)
	p.openRuntime(runtime)
	return runtime
}

func (p *browser) themeIn(partition string) string {
	p.t.Helper()
	return call[explorer.Inside](p, "view", game.Choice{Name: theme, From: partition}).Text
}

func themeFile(folder, text string) filetree.File {
	return filetree.Bytes(path.Join(folder, theme+".JSON"), []byte(strconv.Quote(text)))
}

func (p *browser) translate(source, text string) {
	p.t.Helper()
	line := p.lines(translator.TextQuery{Search: source})[0]
	change[bool](p, "textEdit", translator.TextEdit{ID: line.ID, Text: text})
}

// menuIn is what a player would read. No project is asked.
func menuIn(t *testing.T, runtime []filetree.File) []string {
	p := newBrowser(t, games.Table)
	p.startProject("a player's")
	p.openRuntime(runtime)
	return p.sources()
}

func TestOneIDIsEditedApartInTwoPartitions(t *testing.T) {
	p, runtime := withThreeChunks(t)
	p.addResources(p.drop("chunk2patch1", themeFile("JSON", "my villa")))
	equal(t, "the patch", patchOf(p.plan()), "chunk2patch10.rpkg")
	p.addResources(p.drop("chunk1", themeFile("JSON", "my dock")))
	p.install(runtime)
	equal(t, "what loads", []string{p.themeIn("chunk1"), p.themeIn("chunk2")}, []string{`"my dock"`, `"my villa"`})
	equal(t, "chunk0", len(p.rows(rows.Query{Text: theme, From: "chunk0", State: "wins"})), 0)
}

func TestAddingAResourceAgainKeepsItsEditsAndRemovingTwiceRemovesOne(t *testing.T) {
	p, _ := withThreeChunks(t)
	all := extract.Selection{Query: rows.Query{Text: theme, State: "wins"}}
	p.pick(all)
	first := builder.ItemEdit{Kind: "references", ID: theme, Partition: p.items("")[0].Partition, Text: menu}
	p.editItem(first)
	equal(t, "said", strings.Contains(p.pick(all)[0], "your edits are kept"), true)
	equal(t, "the edit", p.items("")[0].References, "5F "+menu+"\n")
	first.Kind = "remove"
	p.editItem(first)
	p.editItem(first)
	equal(t, "left", len(p.items("")), 1)
	p.act("undo")
	equal(t, "after one undo", len(p.items("")), 2)
}

func TestAConvertedFileIsRefusedByNameHoweverItComes(t *testing.T) {
	model := filetree.Bytes("00000000000000D1.glb", []byte("glTF"))
	p, _ := withThreeChunks(t)
	for name, drop := range map[string]explorer.Drop{
		"00000000000000D1.glb":            p.drop("", model),
		"mine/00000000000000D1.glb":       p.drop("mine", model),
		"models.zip/00000000000000D1.glb": p.drop("", zipOf("models.zip", model)),
	} {
		_, added := p.addResources(drop)
		equal(t, "problems", len(added.Problems), 1)
		equal(t, "the problem", []string{added.Problems[0].File, added.Problems[0].Cause},
			[]string{name, "it is a .glb file that differs from the game's own conversion, and the game needs a TEXT"})
		equal(t, "the build", p.plan().File, "")
	}
}

func TestAFileThatChangedOnDiskIsNamed(t *testing.T) {
	p, _ := withThreeChunks(t)
	batch := batchOf(p.drop("mine", themeFile("", "old")).Files)
	change[builder.AddedFiles](p, "addFiles", batch)
	equal(t, "at first", p.plan().HasErrors, false)
	batch.Outdated = []string{batch.Files[0].Path}
	call[bool](p, "projectOutdated", batch)
	plan := p.plan()
	equal(t, "afterwards", []any{plan.HasErrors, plan.Findings[0].Files}, []any{true, batch.Outdated})
	p.addFiles(p.drop("mine", themeFile("", "new")))
	equal(t, "added again", p.plan().HasErrors, false)
}

func TestEditsAndATranslationAreOneBuildAndAnotherProjectTakesOtherNumbers(t *testing.T) {
	p, _ := withThreeChunks(t)
	p.translate("Play", "Oyna")
	p.addFiles(p.drop("", filetree.Bytes(sound+".PRIM", []byte("mesh"))))
	p.build()
	equal(t, "files", pathsOf(p.download()), []string{"chunk0patch10.rpkg", "project-mine.packice.json"})
	built := call[projects.ProjectChanges](p, "projectChanges", nil).Summary.Built

	p.startProject("other")
	equal(t, "the first one's lines", p.plan().File, "")
	p.translate("Quit", "Çık")
	equal(t, "the patch", patchOf(call[builder.Plan](p, "plan", builder.BuildRequest{Reserved: built})),
		"chunk0patch11.rpkg")
}

func TestALineThatIsWithdrawnLeavesTheGame(t *testing.T) {
	p, runtime := withThreeChunks(t)
	p.translate("Play", "Oyna")
	p.translate("Quit", "Çık")
	runtime = p.install(runtime)
	equal(t, "installed", menuIn(t, runtime), []string{"Oyna", "Çık"})
	p.translate("Quit", "")
	change[bool](p, "projectAct", projects.ProjectAct{Kind: "rename", Name: "renamed"})
	runtime = p.install(runtime)
	equal(t, "one withdrawn", menuIn(t, runtime), []string{"Oyna", "Quit"})
	p.act("clear")
	runtime = p.install(runtime)
	equal(t, "all withdrawn", menuIn(t, runtime), []string{"Play", "Quit"})
	equal(t, "files added", len(runtime)-len(runtimeOf(threeChunks)), 2)
}

func TestABuildThatWasInstalledAfterTheGameWasOpenedIsReplacedToo(t *testing.T) {
	p, runtime := withThreeChunks(t)
	p.translate("Play", "Oyna")
	p.build()
	runtime = copiedOver(runtime, p.download()...)
	p.act("clear")
	p.addFiles(p.drop("chunk1", themeFile("", "my dock")))
	p.build()
	equal(t, "the menu", menuIn(t, copiedOver(runtime, p.download()...)), []string{"Play", "Quit"})
}

// The user may save a build and never install it, so an older one must still be replaced.
func TestEveryPatchThatAProjectWasBuiltAsIsReplaced(t *testing.T) {
	p, runtime := withThreeChunks(t)
	p.translate("Play", "Oyna")
	p.build()
	installed := copiedOver(runtime, p.download()...)
	p.act("clear")
	p.addFiles(p.drop("chunk1", themeFile("", "my dock")))
	call[*explorer.Overview](p, "restore", explorer.Log{})
	p.build()
	p.openRuntime(runtime)
	p.build()
	equal(t, "the menu", menuIn(t, copiedOver(installed, p.download()...)), []string{"Play", "Quit"})
}

func TestAnUpdateIsSeenBeneathTheInstalledTranslation(t *testing.T) {
	p, runtime := withThreeChunks(t)
	p.translate("Play", "Oyna")
	p.translate("Quit", "Çık")
	update := filesOf("chunk0patch1.rpkg\nadds " + menu + "\ntype LOCR\nsays PLAY = Play again\nsays QUIT = Quit")
	runtime = copiedOver(p.install(runtime), update...)
	p.openRuntime(runtime)
	equal(t, "changed", p.lines(translator.TextQuery{Filter: "changed"})[0].ID.Source, "Play again")
	equal(t, "built again", menuIn(t, p.install(runtime)), []string{"Play again", "Çık"})
}

func TestANewProjectFromASheetCanTakeOverItsInstalledBuild(t *testing.T) {
	t.Run("while it loads", func(t *testing.T) { testTakingOver(t, "310", "") })
	t.Run("when it replaces another language", func(t *testing.T) { testTakingOver(t, "310", "fr") })
	t.Run("when the update has reset the patch levels", func(t *testing.T) { testTakingOver(t, "1", "") })
}

func testTakingOver(t *testing.T, level, replaces string) {
	p, runtime := withThreeChunks(t)
	p.setOptions(project.Options{Replaces: replaces})
	p.translate("Play", "Oyna")
	p.translate("Quit", "Çık")
	call[bool](p, "textSheet", translator.SheetRequest{Format: "csv"})
	sheet := explorer.NewSheetFile(p.drop("", filetree.Bytes("mine.csv", p.output)).Files[0])
	update := filesOf("chunk0patch1.rpkg\nadds " + menu +
		"\ntype LOCR\nsays PLAY = Play again\nsays QUIT = Quit\nsays HELP = Help")
	runtime = copiedOver(p.install(runtime), update...)
	definition := "@partition name=super parent=none type=standard patchlevel=" + level + "\r\n"
	runtime = copiedOver(runtime, filetree.Bytes("packagedefinition.txt", []byte(definition)))
	p.startProject("on another computer")
	p.openRuntime(runtime)

	request := translator.ImportRequest{Sheets: []explorer.SheetFile{sheet}}
	equal(t, "the offer", change[translator.TextImported](p, "textImport", request).OffersTakeOver, true)
	request.TakeOver = true
	equal(t, "the offer afterwards", change[translator.TextImported](p, "textImport", request).Report.Offer, "")
	for filter, want := range map[string]string{"changed": "Play again", "new": "Help"} {
		lines := p.lines(translator.TextQuery{Filter: filter})
		equal(t, filter, []any{len(lines), lines[0].ID.Source}, []any{1, want})
	}
	equal(t, "its patch", patchOf(p.plan()), "chunk0patch10.rpkg")
	want := map[string]string{"": "Çık", "fr": "Quit"}[replaces]
	equal(t, "the English once it is built again", menuIn(t, p.install(runtime)), []string{"Play again", want, "Help"})
}

func TestTakingOverABuildTakesAllItsPatchesThoughEachLineWasRevised(t *testing.T) {
	p, runtime := withThreeChunks(t)
	p.translate("Play", "Oyna")
	p.addFiles(p.drop("chunk1", themeFile("", "withdrawn since")))
	runtime = p.install(runtime)
	p.translate("Play", "Başla")
	call[bool](p, "textSheet", translator.SheetRequest{Format: "csv"})
	sheet := explorer.NewSheetFile(p.drop("", filetree.Bytes("mine.csv", p.output)).Files[0])
	p.startProject("on another computer")

	request := translator.ImportRequest{Sheets: []explorer.SheetFile{sheet}}
	offer := change[translator.TextImported](p, "textImport", request).Report.Lines[0]
	equal(t, offer, strings.Contains(offer, "chunk0patch10.rpkg and chunk1patch10.rpkg") &&
		strings.Contains(offer, "Besides text, the installed one has 1 resource"), true)
	request.TakeOver = true
	change[translator.TextImported](p, "textImport", request)
	equal(t, "the menu", menuIn(t, p.install(runtime)), []string{"Başla", "Quit"})
	equal(t, "the theme", p.themeIn("chunk1"), `"dock"`)
}

func TestATranslationThatIsOpenedAsAModIsNotCalledInstalledAndKeepsItsID(t *testing.T) {
	p, runtime := withThreeChunks(t)
	p.setOptions(project.Options{AsMod: true})
	p.translate("Play", "Oyna")
	call[bool](p, "textSheet", translator.SheetRequest{Format: "csv"})
	sheet := explorer.NewSheetFile(p.drop("", filetree.Bytes("mine.csv", p.output)).Files[0])
	p.build()
	mod := filetree.Bytes("mine.zip", p.output)
	p.build()
	equal(t, "saving it a second time gives the same mod", bytes.Equal(p.output, bytesOf(mod)), true)
	p.addFiles(p.drop("chunk1", themeFile("", "more than text")))
	equal(t, "the ID of the next version", p.plan().Mod.ID, "Translation.mine")

	p.startProject("on another computer")
	p.openRuntime(copiedOver(runtime,
		filesOf("chunk0patch1.rpkg\nadds "+menu+"\ntype LOCR\nsays PLAY = Play again\nsays QUIT = Quit")...))
	p.addFiles(p.drop("", mod))
	imported := change[translator.TextImported](p, "textImport",
		translator.ImportRequest{Sheets: []explorer.SheetFile{sheet}})
	found := imported.Report.Findings
	equal(t, "findings", []any{len(found), found[0].Code}, []any{1, finding.SourceChanged})
	equal(t, "changed", p.lines(translator.TextQuery{Filter: "changed"})[0].ID.Source, "Play again")
}

func TestAProjectBelongsToOneGame(t *testing.T) {
	p := newWorkshop(t)
	light := runtimeOf("game first-light\nchunk0.rpkg\nadds [a:/menu.textlist].localized-textlist\nsays PLAY = Play")
	p.openRuntime(light)
	p.translate("Play", "Oyna")
	equal(t, "its game", call[projects.ProjectChanges](p, "projectChanges", nil).Summary.Game, game.FirstLight)
	equal(t, "its patch", patchOf(p.plan()), "chunk0patch100.rpkg")
	added := p.addFiles(p.drop("", themeFile("", "Hitman's")))
	equal(t, "another game's file", added.Problems[0].Cause, "it is for Hitman, and the project is for 007 First Light")
}

func TestClearIsUndoneAfterAReloadAndAProjectComesBackFromItsFile(t *testing.T) {
	p, runtime := withThreeChunks(t)
	batch := batchOf(p.drop("chunk1", themeFile("", "my dock")).Files)
	change[builder.AddedFiles](p, "addFiles", batch)
	p.translate("Play", "Oyna")
	p.pick(extract.Selection{Query: rows.Query{Type: "TEXT"}})
	p.build()
	want := p.output
	p.act("clear")
	lend := func() *host.File { return &p.drop("", filetree.Bytes("file", p.output)).Files[0] }
	call[projects.ProjectSummary](p, "projectSave", nil)
	stored := projects.StoredProject{Saved: lend(), Batches: []projects.BatchFiles{batch}}
	p.table = games.Table(p)
	p.openRuntime(runtime)
	call[projects.ProjectSummary](p, "projectLoad", stored)
	p.act("undo")
	p.build()
	equal(t, "after a reload", p.output, want)

	call[int64](p, "projectExport", false)
	file := p.output
	p = newBrowser(t, games.Table)
	p.output = file
	imported := call[projects.ImportedProject](p, "projectImport", lend())
	stored = projects.StoredProject{Saved: lend()}
	for _, f := range imported.Files {
		files := p.drop("", filetree.Bytes(f.Path, file[f.Offset:][:f.Size])).Files
		stored.Batches = append(stored.Batches, projects.BatchFiles{ID: f.Batch, Files: files})
	}
	p.openRuntime(runtime)
	call[projects.ProjectSummary](p, "projectLoad", stored)
	p.build()
	equal(t, "on another computer", p.output, want)
	equal(t, "its warnings", p.plan().Warnings, []string{})
}
