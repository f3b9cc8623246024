package translate_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/format/sheets"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/internal/write/translate"
	"github.com/packice/packice/core/sample"
)

const definition = `@partition name=super parent=none type=standard patchlevel=2
@partition name=dock parent=super type=standard patchlevel=2
@partition name=villa parent=super type=standard patchlevel=2
`

const contents = `chunk0.rpkg
  adds [a:/menu.textlist].localized-textlist
    needs [a:/font.gfx].gfx
    says PLAY = Play | Jouer | Spielen
    says FOUND = Found {0} | {0} trouvés
    says QUIT = Quit | Quitter
  adds [a:/font.gfx].gfx
chunk1.rpkg
  adds [a:/guard.sweetdialog].dialogevent
    type DLGE
    says A = Halt | Halte
    says B = Move on | Circulez
chunk2.rpkg
  adds [a:/guard.sweetdialog].dialogevent
    type DLGE
    says A = Halt | Halte
    says B = Move on | Circulez
  adds [a:/intro.rtlv].multilanguage-video
    type RTLV
    says A = Good evening | Bonsoir
`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

// textOf opens a made-up game, with some files copied over it.
func textOf(t *testing.T, contents string, installed ...filetree.File) *gametext.Text {
	built := sample.Game{System: sample.Glacier, Definition: definition, Contents: contents}.Build()
	if len(built.Mistakes) > 0 {
		t.Fatal(built.Mistakes)
	}
	files := slices.DeleteFunc(built.Files, func(f filetree.File) bool {
		return slices.ContainsFunc(installed, func(other filetree.File) bool { return other.Path == f.Path })
	})
	g, _, err := game.Open(t.Context(), game.Options{}, intake.Input{
		Name: "Runtime", Files: filetree.New(append(files, installed...)...),
	})
	if err != nil {
		t.Fatal(err)
	}
	return must(gametext.Read(t.Context(), g, nil, nil))
}

// sheetOf is a game's sheet, with translations by source.
func sheetOf(text *gametext.Text, translations map[string]string) sheets.Sheet {
	rows := translate.NewFit(text, "en", new(translate.Work)).Sheet()
	for i := range rows {
		rows[i].Translation = translations[rows[i].Source]
		rows[i].Place = fmt.Sprint("line ", i+2)
	}
	return sheets.Sheet{File: "a.csv", Rows: rows}
}

func apply(text *gametext.Text, all ...sheets.Sheet) (*translate.Fit, []finding.Finding) {
	fit, imported := translate.NewFit(text, "en", new(translate.Work)).Import(all, false)
	return fit, append(imported.Findings, fit.Findings()...)
}

// built is a translation's build, and how many lines it has.
type built struct {
	*build.Output
	Translated int
}

// order says which language is replaced, and names a framework mod.
type order struct{ replaces, mod string }

// buildOf leaves the receipt out of the files.
func buildOf(t *testing.T, fit *translate.Fit, o order) (b built, files []filetree.File) {
	edits := must(fit.Edits(o.replaces))
	s := stage.New(fit.Text.Game, new(edit.Store), []*edit.Layer{&edits.Layer}, nil)
	b = built{must(build.New(t.Context(), s, build.Order{Mod: o.mod})), edits.Translated}
	b.Findings = append(b.Findings, edits.Findings...)
	must(0, b.Write(t.Context(), func(name string, fill func(io.Writer) error) error {
		var data bytes.Buffer
		err := fill(&data)
		if name != b.Receipt {
			files = append(files, filetree.Bytes(name, data.Bytes()))
		}
		return err
	}, nil))
	return b, files
}

// everything has each string of each winning copy, in each language.
func everything(t *testing.T, text *gametext.Text) (all []string) {
	for _, s := range must(text.List(t.Context(), "", "")).Strings {
		all = append(all, fmt.Sprintf("%s:%s %s %s", s.ID, s.Key, s.Language, s.Text))
	}
	return all
}

func states(fit *translate.Fit) map[string]translate.State {
	all := map[string]translate.State{}
	for _, row := range fit.Rows {
		all[row.Source] = row.State
	}
	return all
}

func codes(findings []finding.Finding) (all []finding.Code) {
	for _, f := range findings {
		all = append(all, f.Code)
	}
	return all
}

func TestABuildChangesEachWinningCopyOfWhatIsTranslatedAndNothingElse(t *testing.T) {
	for name, contents := range map[string]string{"Hitman": contents, "First Light": "game first-light\n" + contents} {
		t.Run(name, func(t *testing.T) {
			text := textOf(t, contents)
			property.Check(t, func(r *rapid.T) {
				sources := rapid.SampledFrom([]string{"Play", "Quit", "Halt", "Move on", "Good evening"})
				translations := rapid.MapOf(sources, rapid.StringMatching(`ç[a-zя日\n"]{0,20}`)).Draw(r, "translations")
				fit, _ := apply(text, sheetOf(text, translations))
				b, files := buildOf(t, fit, order{})
				want := everything(t, text)
				for i := range want {
					if key, source, isEnglish := strings.Cut(want[i], " en "); isEnglish && translations[source] != "" {
						want[i] = key + " en " + translations[source]
					}
				}
				if got := everything(t, textOf(t, contents, files...)); !slices.Equal(got, want) ||
					b.Translated != len(translations) || (files == nil) != (len(translations) == 0) {
					r.Fatalf("got %q in %v", got, b.Files)
				}
			})
		})
	}
}

var turkish = map[string]string{"Play": "Oyna", "Quit": "Çık", "Halt": "Dur", "Move on": "İlerle"}

func TestABuildHasAPatchForEachPartitionAndTheDefinitionIfALevelMustRise(t *testing.T) {
	text := textOf(t, contents)
	fit, _ := apply(text, sheetOf(text, turkish))
	b, files := buildOf(t, fit, order{replaces: "fr"})
	equal(t, "files", b.Files, []string{
		"chunk0patch10.rpkg", "chunk1patch10.rpkg", "chunk2patch10.rpkg", "packagedefinition.txt",
		"chunk0patch10.packice.json",
	})
	equal(t, "findings", codes(b.Findings), nil)
	after := textOf(t, contents, files...)
	menu := after.Strings[0]
	equal(t, "English and French", []string{after.In(menu, "en"), after.In(menu, "fr")}, []string{"Play", "Oyna"})
	p, entry := after.Game.Glacier.Locate(after.Resource(menu).Copy)
	equal(t, "references", p.Entry(entry).References.Len(), 1)
}

func TestAfterAnUpdateWhatFitsIsKeptAndTheRestIsListed(t *testing.T) {
	old := sheetOf(textOf(t, contents), turkish)
	update := strings.NewReplacer("= Play |", "= Play now |", "says QUIT = Quit", "says HELP = Help", "says A = Halt",
		"says C = Hello\nsays A = Halt")
	text := textOf(t, update.Replace(contents))
	fit, findings := apply(text, old)
	want := map[string]translate.State{
		"Play now": translate.Changed, "Found {0}": translate.Untranslated, "Help": translate.New,
		"Quit":  translate.Gone,
		"Hello": translate.New, "Halt": translate.Translated, "Move on": translate.Translated,
		"Good evening": translate.Untranslated,
	}
	equal(t, "states", states(fit), want)
	equal(t, "findings", codes(findings), []finding.Code{
		finding.SourceChanged, finding.StringUnknown, finding.StringNew,
	})

	// A sheet saved now loses neither the changed line nor the one that is gone.
	again, _ := apply(textOf(t, contents), sheets.Sheet{Rows: fit.Sheet()})
	equal(t, "back on the old game", []translate.State{states(again)["Play"], states(again)["Quit"]}, []translate.State{
		translate.Translated, translate.Translated,
	})
}

// withNewLines is the game after an update that adds more lines than it had, and rewords "Found {0}".
func withNewLines(count int) string {
	var added strings.Builder
	for i := range count {
		fmt.Fprintf(&added, "    says NEW%d = New %[1]d\n", i)
	}
	update := strings.NewReplacer("    says QUIT", added.String()+"    says QUIT", "= Found {0}", "= Got {0}")
	return update.Replace(contents)
}

func countNew(fit *translate.Fit) (count int) {
	for _, row := range fit.Rows {
		if row.State == translate.New {
			count++
		}
	}
	return count
}

func TestNewLinesStayMarkedUntilTheyAreTranslatedOrAcknowledged(t *testing.T) {
	updated := textOf(t, withNewLines(20))
	fit, _ := apply(updated, sheetOf(textOf(t, contents), turkish))
	equal(t, "after the update", countNew(fit), 20)
	equal(t, "a reworded line", states(fit)["Got {0}"], translate.Untranslated)

	fit.Cover()
	fit.Edit(slices.IndexFunc(fit.Rows, func(row translate.Row) bool { return row.Source == "New 0" }), "Yeni")
	equal(t, "after typing one", countNew(fit), 19)

	marked := sheets.Sheet{Rows: fit.Sheet()}
	elsewhere, _ := apply(updated, marked)
	equal(t, "its sheet, in another browser", states(elsewhere), states(fit))
	equal(t, "with no game open", countNew(translate.NewFit(new(gametext.Text), "en", elsewhere.Work)), 19)

	fit, _ = fit.Import([]sheets.Sheet{sheetOf(updated, map[string]string{"New 1": "Yeni"})}, false)
	equal(t, "after importing a sheet that has no marks", countNew(fit), 18)

	var stored []*translate.Entry
	must(0, json.Unmarshal(must(json.Marshal(fit.Work.Entries())), &stored))
	reloaded := new(translate.Work)
	reloaded.Restore(stored...)
	fit = translate.NewFit(updated, "en", reloaded)
	equal(t, "acknowledged after a reload", fit.Acknowledge(), 18)
	equal(t, "after the next update", countNew(translate.NewFit(textOf(t, withNewLines(23)), "en", fit.Work)), 3)
}

func TestLinesAreNewEvenIfTheirSheetIsImportedWithNoGameOpen(t *testing.T) {
	old, updated := textOf(t, contents), textOf(t, withNewLines(20))
	fit, _ := apply(old, sheetOf(old, turkish))
	fit, _ = translate.NewFit(new(gametext.Text), "en", fit.Work).Import([]sheets.Sheet{sheetOf(updated, nil)}, false)
	equal(t, "new lines", countNew(translate.NewFit(updated, "en", fit.Work)), 20)
}

func TestASheetWithNoSourcesMakesNothingNewUntilAnUpdate(t *testing.T) {
	text := textOf(t, contents)
	row := sheets.Row{Key: sheetOf(text, nil).Rows[0].Key, Translation: "Oyna", NoSource: true}
	fit, findings := apply(text, sheets.Sheet{Rows: []sheets.Row{row}})
	equal(t, "findings", codes(findings), nil)
	equal(t, "after an update", countNew(translate.NewFit(textOf(t, withNewLines(20)), "en", fit.Work)), 20)
}

func TestWorkOnAnotherGameMakesNothingNew(t *testing.T) {
	other, _ := apply(textOf(t, contents), sheetOf(textOf(t, contents), turkish))
	text := textOf(t, "chunk0.rpkg\nadds [a:/other.textlist].localized-textlist\nsays HELP = Help")
	equal(t, "new lines", countNew(translate.NewFit(text, "en", other.Work)), 0)
}

func TestOnAnotherPlatformRowsMatchByKeyAndSource(t *testing.T) {
	here, there := textOf(t, contents), textOf(t, "game hitman ps5\n"+contents)
	if here.Resources[0].ID == there.Resources[0].ID {
		t.Fatal("the RRIDs are the same")
	}
	want, _ := apply(here, sheetOf(here, turkish))
	got, findings := apply(there, sheetOf(here, turkish))
	equal(t, "states", states(got), states(want))
	equal(t, "findings", codes(findings), nil)
}

func TestAnInstalledBuildIsNotTakenForAnUpdate(t *testing.T) {
	text := textOf(t, contents)
	first, _ := apply(text, sheetOf(text, turkish))
	_, files := buildOf(t, first, order{})
	revised := maps.Clone(turkish)
	revised["Play"] = "Başla"
	fit, findings := apply(textOf(t, contents, files...), sheetOf(text, revised))
	equal(t, "states", states(fit), states(first))
	equal(t, "findings", codes(findings), []finding.Code{finding.TranslationInstalled})
}

func TestAnUpdateIsSeenInTheLinesThatAnInstalledBuildHides(t *testing.T) {
	text := textOf(t, contents)
	first, _ := apply(text, sheetOf(text, turkish))
	_, files := buildOf(t, first, order{})
	updated := strings.Replace(contents, "= Play |", "= Play now |", 1)
	fit, findings := apply(textOf(t, updated, files...), sheetOf(text, turkish))
	equal(t, "the line", []any{fit.Rows[0].Source, fit.Rows[0].State}, []any{"Play now", translate.Changed})
	equal(t, "findings", codes(findings), []finding.Code{finding.SourceChanged, finding.TranslationInstalled})
	_, more := buildOf(t, fit, order{})
	after := textOf(t, updated, append(files, more...)...)
	equal(t, "the game then", after.In(after.Strings[0], "en"), "Play now")
}

func TestABuildIsKnownThoughEachOfItsLinesHasBeenEditedSince(t *testing.T) {
	text := textOf(t, contents)
	fit, _ := apply(text, sheetOf(text, map[string]string{"Play": "Oyna"}))
	_, files := buildOf(t, fit, order{})
	fit.MarkBuilt()
	fit.Edit(0, "Oynat")
	row := translate.NewFit(textOf(t, contents, files...), "en", fit.Work).Rows[0]
	equal(t, "the line", []string{row.Source, row.Text()}, []string{"Play", "Oynat"})
}

func TestFindings(t *testing.T) {
	text := textOf(t, contents)
	play := func(translation string) sheets.Sheet { return sheetOf(text, map[string]string{"Play": translation}) }
	second := play("Başla")
	second.File = "b.csv"
	why := fault.New(fault.ErrDamaged, "Mend it.", "it is torn")
	damaged := play("")
	damaged.Rows[0].Damage = why
	omitted := sheets.Sheet{File: "a.xlsx", Omitted: []sheets.Omission{{Place: `worksheet "B"`, Why: why}}}
	fuzzy := sheets.Sheet{File: "a.po", Rows: []sheets.Row{{Source: "Play", OldTranslation: "Oyna", Place: "line 9"}}}
	skipped := []finding.Code{finding.RowSkipped}
	for _, c := range []struct {
		name   string
		sheets []sheets.Sheet
		want   []finding.Code
		says   string
	}{
		{"two rows disagree", []sheets.Sheet{play("Oyna"), second}, []finding.Code{finding.RowsDisagree},
			`"Oyna" (a.csv, line 2) and "Başla" (b.csv, line 2)`},
		{"two rows agree", []sheets.Sheet{play("Oyna"), play("Oyna"), play("")}, nil, ""},
		{"markup", []sheets.Sheet{sheetOf(text, map[string]string{"Found {0}": "Bulundu"})},
			[]finding.Code{finding.MarkupChanged}, "(a.csv, line 3) lacks {0}"},
		{"no key", []sheets.Sheet{{File: "a.csv", Rows: []sheets.Row{{Key: "9.6E+13", Translation: "a",
			Place: "line 2"}}}}, []finding.Code{finding.RowSkipped}, "a.csv, line 2"},
		{"a damaged row", []sheets.Sheet{damaged}, skipped, "a.csv, line 2, is left out: it is torn."},
		{"a worksheet", []sheets.Sheet{omitted}, skipped, `a.xlsx, worksheet "B", is left out`},
		{"fuzzy, with no key", []sheets.Sheet{fuzzy}, skipped, "a.po, line 9"},
		{"a new script", []sheets.Sheet{play("Играть")}, []finding.Code{finding.ScriptMissing}, "Cyrillic"},
		{"right to left", []sheets.Sheet{play("שחק")}, []finding.Code{finding.ScriptMissing, finding.RightToLeft},
			"Hebrew"},
	} {
		_, findings := apply(text, c.sheets...)
		equal(t, c.name, codes(findings), c.want)
		if len(findings) > 0 && !strings.Contains(findings[0].Message, c.says) {
			t.Errorf("%s: %q", c.name, findings[0].Message)
		}
	}
	russian := textOf(t, strings.Replace(contents, "Spielen", "Играть", 1))
	_, findings := apply(russian, play("Грати"))
	equal(t, "a script that the game has", codes(findings), nil)
}

func TestATableThatCannotBeReadIsReportedAndStopsNoOther(t *testing.T) {
	text := textOf(t, contents+"adds [a:/bad.textlist].localized-textlist\ntext no table")
	fit, findings := apply(text, sheetOf(text, turkish))
	equal(t, "findings", codes(findings), []finding.Code{finding.TextUnreadable})
	equal(t, "Play", states(fit)["Play"], translate.Translated)
	again, err := gametext.Read(t.Context(), text.Game, text, func(int64, int64) { t.Error("it is read again") })
	equal(t, "a second reading", []any{again.Unreadable, err}, []any{text.Unreadable, nil})
}

func TestNoLineIsMissingFromWorkThatTranslatesNothing(t *testing.T) {
	untranslated := sheetOf(textOf(t, contents), nil)
	updated := textOf(t, strings.Replace(contents, "says QUIT", "says HELP = Help\nsays QUIT", 1))
	_, findings := apply(updated, untranslated)
	equal(t, "a finding of new lines", slices.Contains(codes(findings), finding.StringNew), false)
}

func TestAFrameworkModOverridesLinesAndReplacesWhatItCannot(t *testing.T) {
	text := textOf(t, contents)
	fit, _ := apply(text, sheetOf(text, turkish))
	b, files := buildOf(t, fit, order{mod: "Türkçe"})
	g, _, err := game.Open(t.Context(), game.Options{}, intake.Input{Name: b.Folder, Files: filetree.New(files...)})
	if err != nil || len(g.Framework) != 1 {
		t.Fatal(err)
	}
	var edits []string
	for _, e := range g.Framework[0].Edits {
		edits = append(edits, fmt.Sprint(e.Type, " ", e.How()))
	}
	slices.Sort(edits)
	equal(t, "edits", edits, []string{"DLGE replace", "DLGE replace", "LOCR patch"})
	equal(t, "files", len(files), 5)
	equal(t, "problems", len(g.Problems), 0)
}

// Later releases must still read this.
const version1 = `{"version":1,"entries":[{"language":"en","key":"00962CB9FEA57C86:1CB77707","source":"Wire",` +
	`"text":"Tel","unsure":true,"built":"Ip"},` +
	`{"language":"en","key":"00962CB9FEA57C86:2","source":"Halt","text":"","cleared":true}]}` + "\n"

func TestWhatWasSavedLoadsWhole(t *testing.T) {
	entries := must(project.FromTranslation([]byte(version1), nil, project.Options{}))[0].Work.Entries()
	equal(t, "saved again", `{"version":1,"entries":`+string(must(json.Marshal(entries)))+"}\n", version1)
	for _, bad := range []string{`{"version":2}`, `{"version":1,"entries":[null]}`, version1[:40]} {
		if _, err := project.FromTranslation([]byte(bad), nil, project.Options{}); err == nil {
			t.Errorf("%s is taken", bad)
		}
	}
}

func TestASheetDoesNotBringBackAClearedLineUnasked(t *testing.T) {
	text := textOf(t, contents)
	sheet := sheetOf(text, turkish)
	fit, _ := apply(text, sheet)
	fit.Edit(slices.IndexFunc(fit.Rows, func(row translate.Row) bool { return row.Source == "Play" }), "")
	fit, imported := fit.Import([]sheets.Sheet{sheet}, false)
	equal(t, "at first", []any{len(imported.Differing), states(fit)["Play"]}, []any{1, translate.Untranslated})
	fit, _ = fit.Import([]sheets.Sheet{sheet}, true)
	equal(t, "once it is accepted", states(fit)["Play"], translate.Translated)
}
