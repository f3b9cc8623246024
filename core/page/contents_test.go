package page_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/core/sample"
)

const party = "[assembly:/villa/scenes/garden_party.entity].entitytemplate"

func (p *browser) outline(request explorer.OutlineRequest) (labels []string) {
	p.t.Helper()
	request.Count = 100
	for _, row := range call[explorer.OutlinePage](p, "outline", request).Rows {
		labels = append(labels, row.Label)
	}
	return labels
}

func (p *browser) changes(pair *explorer.Pair) (lines []string) {
	p.t.Helper()
	for _, c := range call[explorer.ChangesPage](p, "changes", explorer.ChangesRequest{Pair: *pair}).Changes {
		lines = append(lines, c.Where+" "+*c.Old+" "+*c.New)
	}
	return lines
}

func TestAnOutlineIsSearchedAndFolded(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(explorer.Drop{Sample: "contents"})
	scene := explorer.Subject{Choice: game.Choice{Name: party}}
	equal(t, "by a value", p.outline(explorer.OutlineRequest{Subject: scene, Text: " WINE "}),
		[]string{"Scene", "House", "Door_03"})
	equal(t, "folded", p.outline(explorer.OutlineRequest{Subject: scene, Closed: []int{1, 4}}), []string{
		"Scene", "Garden", "House", "Security", "Alarm", "Guard_Cellar",
	})
	guard := call[explorer.FieldsPage](p, "fields", explorer.Part{Subject: scene, Index: 7}).Fields[2]
	equal(t, "a link", []any{guard.Name, guard.Text, guard.Nodes}, []any{"m_rGuard", "Guard_Cellar", []int{10, 8, 0}})
}

func TestEverySamplesResourceThatHasAViewerIsRead(t *testing.T) {
	p := newBrowser(t, games.Table)
	kinds := map[string]bool{}
	for _, name := range []string{"contents", "modded", "framework"} {
		p.open(explorer.Drop{Sample: name})
		for _, row := range p.rows(rows.Query{}) {
			inside := call[explorer.Inside](p, "view", row.Choice)
			kinds[inside.Kind] = true
			equal(t, name+": "+row.Name+": "+inside.Note,
				strings.Contains(inside.Note, "shown as bytes") || strings.Contains(inside.Note, "no names here"),
				false)
		}
	}
	equal(t, "kinds", len(kinds), 6)
}

func TestAnOverriddenTemplateKeepsTheBlueprintThatLoadedWithIt(t *testing.T) {
	const scene = "adds [a:/s.entity].entitytemplate\nneeds [a:/s.entity].entityblueprint\n%s\n" +
		"adds [a:/s.entity].entityblueprint\n"
	p := newBrowser(t, games.Table)
	p.open(explorer.Drop{Game: new(glacier(fmt.Sprintf("chunk0.rpkg\n"+scene+"chunk0patch10.rpkg\n"+scene, "entity Old",
		"entity New/Lamp")))})
	pair := p.detail(game.Choice{Name: "[a:/s.entity].entitytemplate"}).Pairs[0]
	equal(t, "older", p.outline(explorer.OutlineRequest{Subject: pair.Older}), []string{"Scene", "Old"})
	equal(t, "newer", p.outline(explorer.OutlineRequest{Subject: pair.Newer}), []string{"Scene", "New", "Lamp"})
}

func TestSideBySideShowsReorderedReferencesAndWhereALongValueDiffers(t *testing.T) {
	const theme = "%s\nadds [a:/t.json].json\ntext {\"story\":\"%s\"}\nneeds %016X\nneeds %016X\n"
	story := strings.Repeat("and so on ", 300)
	p := newBrowser(t, games.Table)
	p.open(p.dropGame(glacier(fmt.Sprintf(theme, "chunk0.rpkg", story+"left", 0xA, 0xB) +
		fmt.Sprintf(theme, "chunk0patch10.rpkg", story+"left", 0xB, 0xA) +
		fmt.Sprintf(theme, "chunk0patch20.rpkg", story+"right", 0xB, 0xA))))
	pairs := p.detail(game.Choice{Name: "[a:/t.json].json"}).Pairs
	equal(t, "reordered", p.changes(pairs[1]), []string{
		"Order of references 000000000000000B at index 1 000000000000000B at index 0",
		"Order of references 000000000000000A at index 0 000000000000000A at index 1",
	})
	if row := p.changes(pairs[0])[0]; !strings.Contains(row, `on left"`) || !strings.HasSuffix(row, `on right"`) {
		t.Error(row)
	}
}

func TestConflictsAndComparisonsLeadToTheRightTwoCopies(t *testing.T) {
	theme := func(file, colour string) string {
		return file + "\nadds [a:/t.json].json\ntext {\"c\":" + colour + "}\n"
	}
	p := newBrowser(t, games.Table)
	p.open(p.dropGame(glacier(theme("chunk0.rpkg", "1") + theme("chunk0patch10.rpkg", "2") +
		theme("chunk0patch20.rpkg", "3"))))
	table := p.modTables(explorer.ModTablesRequest{Name: p.mods().Shared[0].Listed.Choice.Name})[0]
	equal(t, "the game and the winner", p.changes(table.Pairs[0]), []string{"c 1 3"})
	equal(t, "a conflict", p.changes(table.Pairs[1]), []string{"c 2 3"})
	chain := p.detail(game.Choice{Name: "[a:/t.json].json"}).Pairs
	for range 2 {
		equal(t, "against the next copy", p.changes(chain[0]), []string{"c 2 3"})
		equal(t, "against another", p.changes(&explorer.Pair{Older: chain[1].Older, Newer: chain[0].Newer}),
			[]string{"c 1 3"})
	}
	other := p.dropGame(sample.Game{System: sample.Glacier, Contents: theme("chunk0.rpkg", "9")})
	for older, want := range map[bool]string{true: "c 9 1", false: "c 1 9"} {
		page := call[explorer.ComparePage](p, "compare",
			explorer.CompareRequest{Sides: explorer.Sides{Other: &other, OtherIsOlder: older}})
		equal(t, "a comparison", p.changes(page.Sections[0].Rows[0].Pair), []string{want})
	}
	mod := call[explorer.ModContents](p, "modContents",
		explorer.ModContentsRequest{Mod: "chunk0patch10.rpkg"})
	equal(t, "a mod that has itself lost", p.changes(mod.Resources[0].Pair), []string{"c 1 2"})
}

func TestALooseResourceIsShownAndAListNamesItsKeys(t *testing.T) {
	p := newWorkshop(t)
	table := text.NewLOCR(text.Hitman, []byte{0}, [][]text.Line{{{Key: labels.LineKey("M_A"), Text: "Wire"}}})
	opened, _ := p.addResources(p.drop("", filetree.Bytes("00962cb9fea57c86.LOCR", table)))
	lone := explorer.Subject{Choice: game.Choice{Name: opened.Lone}, In: "project"}
	request := explorer.OutlineRequest{Subject: lone}
	equal(t, "unnamed", p.outline(request), []string{text.KeyText("LOCR", labels.LineKey("M_A"))})
	call[explorer.LoadedLabels](p, "loadLabels",
		p.add(p.drop("", filetree.Bytes("names.txt", []byte("M_A\nm_a\nm_b\nm_c")))).Labels)
	equal(t, "named", p.outline(request), []string{"M_A"})
}

func TestALooseResourceSaysWhatItLacks(t *testing.T) {
	var whole bytes.Buffer
	if err := png.Encode(&whole, image.NewGray(image.Rect(0, 0, 9, 9))); err != nil {
		t.Fatal(err)
	}
	for kind, c := range map[string]struct {
		data []byte
		note string
	}{
		"TEMP": {entity.WriteTemplate(entity.Hitman3, []entity.Draft{{Parent: -1}}, 0), "its .meta"},
		"TEXD": {[]byte{0, 1, 2}, "choose the TEXT"},
		"GFXI": {whole.Bytes()[:whole.Len()-14], "shown as bytes"},
	} {
		p := newWorkshop(t)
		opened, _ := p.addResources(p.drop("", filetree.Bytes("00962CB9FEA57C86."+kind, c.data)))
		note := call[explorer.Inside](p, "view",
			explorer.Subject{Choice: game.Choice{Name: opened.Lone}, In: "project"}).Note
		if !strings.Contains(note, c.note) {
			t.Errorf("%s: the note is %q, without %q", kind, note, c.note)
		}
	}
}

func TestAllOfAFrameworkModsChangesAreListedAsText(t *testing.T) {
	lines := []string{"mod A.B 1.0.0", "  appends KIT/Properties/Unlocks = <b>"}
	for i := range 9 {
		lines = append(lines, fmt.Sprintf("  repository 5eed000%d/Title = <i>%d", i, i))
	}
	p := newBrowser(t, games.Table)
	p.add(p.drop("Mods", modFiles(strings.Join(lines, "\n"))...))
	var values []string
	for _, r := range call[explorer.ModContents](p, "modContents", explorer.ModContentsRequest{Mod: "A.B"}).Resources {
		all := call[explorer.ModChanges](p, "modChanges",
			explorer.ModChangesRequest{Mod: "A.B", Name: r.Listed.Choice.Name})
		equal(t, "the count", r.Total, len(all.Changes))
		for _, c := range all.Changes {
			values = append(values, *c.New)
		}
	}
	slices.Sort(values)
	equal(t, "values", strings.Join(values, " "), "<b> <i>0 <i>1 <i>2 <i>3 <i>4 <i>5 <i>6 <i>7 <i>8")
}
