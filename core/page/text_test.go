package page_test

import (
	"os"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/translator"
	"github.com/packice/packice/core/internal/write/extract"
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/core/sample"
)

func openText(t *testing.T) *browser {
	p := newWorkshop(t)
	p.add(explorer.Drop{Sample: "contents"})
	return p
}

func (p *browser) lines(query translator.TextQuery) []translator.TextRow {
	p.t.Helper()
	return call[translator.TextRows](p, "textRows", translator.TextRowsRequest{Query: query, Count: 100}).Rows
}

func TestTextIsFoundByWordsNameKeyAndTranslation(t *testing.T) {
	p := openText(t)
	quit := p.lines(translator.TextQuery{Search: "quit"})[0]
	change[bool](p, "textEdit", translator.TextEdit{ID: quit.ID, Text: "Çıkış"})
	for _, search := range []string{"BEENDEN", "ui_quit", strings.ToLower(quit.ID.Key.String()), "çıkış"} {
		found := p.lines(translator.TextQuery{Search: search})
		equal(t, search, len(found), 1)
		equal(t, search, found[0].ID, quit.ID)
	}
	equal(t, "from French", p.lines(translator.TextQuery{Language: "fr", Search: "quit"})[0].ID.Source, "Quitter")
}

func TestASubtitleLeadsToItsRecording(t *testing.T) {
	const contents = `lifelike
chunk0.rpkg
  adds [assembly:/halt.wav].pc_wes
  adds 00000000000000D1
    type DLGE
    needs [assembly:/halt.wav].pc_wes
    says SPOKEN = Halt | Halte
    says SILENT = Wait | Attendez
  adds 00000000000000F1
    type LOCR
    needs [assembly:/halt.wav].pc_wes
    says MENU = Play | Jouer
`
	p := newWorkshop(t)
	p.add(p.dropGame(sample.Game{System: sample.Glacier, Contents: contents}))
	for search, want := range map[string]string{"halte": "halt", "attendez": "", "jouer": ""} {
		// French has no recordings of its own.
		id := p.lines(translator.TextQuery{Language: "fr", Search: search})[0].ID
		got := ""
		if heard := call[translator.TextLine](p, "textLine", id).Recording; heard != nil {
			got = call[explorer.Inside](p, "view", heard).Sounds[0].Title
		}
		equal(t, search, got, want)
	}
}

func TestTextFollowsAWhatIf(t *testing.T) {
	p := openText(t)
	line := p.lines(translator.TextQuery{Search: "cellar"})[0].ID
	call[explorer.Overview](p, "changeMods", explorer.ModChange{Kind: "switch", ID: "chunk3patch150.rpkg"})
	// It was typed just before the switch.
	change[bool](p, "textEdit", translator.TextEdit{ID: line, Text: "Mahzen"})
	changed := p.lines(translator.TextQuery{Filter: "changed"})
	equal(t, "source", changed[0].ID.Source, "They say the cellar is always locked.")
	equal(t, "old translation", call[translator.TextLine](p, "textLine", changed[0].ID).Old.Text, "Mahzen")
}

func TestANewWorkerSavesNothingUntilItHasLoaded(t *testing.T) {
	newBrowser(t, games.Table).refuses("projectSave", struct{}{}, "yet to be loaded")
}

func TestFiberWireIsInSixEnglishStringsOfARealPackage(t *testing.T) {
	const name = "dynamic_resources_h3-2026.rpkg"
	data := must(os.ReadFile(realfiles.Path(t, "packages/"+name)))
	p := openText(t)
	p.open(p.drop("", filetree.Bytes(name, data)))
	english := 0
	for _, row := range p.lines(translator.TextQuery{Search: "Fiber Wire"}) {
		if row.In == "" {
			english++
		}
	}
	equal(t, "strings", english, 6)
}

func TestSheetsAreToldFromOtherFiles(t *testing.T) {
	file := func(name, text string) filetree.File { return filetree.Bytes(name, []byte(text)) }
	table, meta := file(sound+".LOCR.JSON", "[]"), file(sound+".LOCR.meta.JSON", "{}")
	for _, c := range []struct {
		name, folder string
		files        []filetree.File
		sheets       int
	}{
		{"Excel's Unicode text", "", []filetree.File{file("a.txt", "key\ttranslation\n")}, 1},
		{"a workbook", "", []filetree.File{file("a.xlsx", "PK\x03\x04")}, 1},
		{"a table with its side file", "", []filetree.File{table, meta}, 1},
		{"a folder of tables", "Turkish",
			[]filetree.File{table, meta, file("menus/a.locr.json", "{}"), file("README.md", "")}, 2},
		{"a table among resources", "chunk0", []filetree.File{table, file(sound+".LOCR", "")}, 0},
		{"a hash list as CSV", "", []filetree.File{file("a.csv", sound+".PRIM,[a:/b].pc_prim\n")}, 0},
	} {
		p := newBrowser(t, games.Table)
		opened := p.add(p.drop(c.folder, c.files...))
		equal(t, c.name, [2]int{len(opened.Sheets), len(opened.Problems)}, [2]int{c.sheets, 0})
	}
}

func TestAProjectThatSpansPartitionsBecomesSeveralPatches(t *testing.T) {
	p := openText(t)
	var chosen extract.Selection
	for _, row := range p.rows(rows.Query{Type: "LOCR", State: "wins"}) {
		chosen.Choices = append(chosen.Choices, row.Choice)
	}
	p.pick(chosen)
	equal(t, "with a partition named", patchOf(p.planAs(stage.Form{Partition: "chunk3"})), "chunk3patch151.rpkg")
	p.act("undo")
	equal(t, "file", p.build(), "mine.zip")
	equal(t, "files", pathsOf(p.download()),
		[]string{"chunk0patch10.rpkg", "chunk3patch151.rpkg", "project-mine.packice.json"})
}
