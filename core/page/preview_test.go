package page_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/builder"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/write/extract"
)

// seen is what every tab shows of the open game. Where a row lies and how a copy is stored are left out.
func (p *browser) seen(other explorer.Drop) map[string]string {
	p.t.Helper()
	all := map[string]string{}
	ask := func(name, method string, request any) {
		r := p.send(p.t.Context(), method, request)
		if r.Errors != nil {
			p.t.Errorf("%s %s: %v", name, method, r.Errors)
		}
		lines := slices.Sorted(strings.Lines(string(p.output)))
		all[name+" "+method] = fmt.Sprintf("%s %.2000q", placement.ReplaceAll(r.Result, nil), lines)
	}
	winners := rows.Query{State: "wins"}
	for _, row := range p.rows(winners) {
		name := row.Choice.Name + " in " + row.Choice.Source
		// Links between tabs name a copy without its row.
		row.Choice.Row = 0
		subject := explorer.Subject{Choice: row.Choice}
		inside := call[explorer.Inside](p, "view", subject)
		ask(name, "view", subject)
		ask(name, "usedBy", row.Choice)
		ask(name, "detail", row.Choice)
		ask(name, "story", row.Choice)
		for method, applies := range map[string]bool{
			"outline": inside.Kind == "outline", "fields": inside.Kind == "outline", "saveAs": len(inside.Files) > 0,
			"picture": inside.Kind == "image", "model": inside.Kind == "model",
		} {
			if applies {
				ask(name, method, map[string]any{"subject": subject, "count": 100})
			}
		}
	}
	for _, search := range []string{"", "json"} {
		var found []string
		for _, row := range p.rows(rows.Query{Text: search}) {
			found = append(found, fmt.Sprint(row.ID, " ", row.Source, " ", row.State, " ", *row.Size))
		}
		all["rows with "+search] = fmt.Sprint(slices.Sorted(slices.Values(found)))
	}
	ask("", "groups", explorer.GroupsRequest{By: "source"})
	ask("", "export", explorer.ExportRequest{Format: "csv"})
	ask("", "gallery", explorer.RowsRequest{Query: winners, Count: 100})
	ask("", "measure", extract.Selection{Query: winners})
	// A preview is one mod, and an installed build is one for each patch, so their names are left out.
	for _, f := range call[explorer.Checked](p, "check", nil).Findings {
		if f.Code == finding.ModLoses {
			f = finding.Finding{Code: f.Code, IDs: f.IDs}
		}
		all["check"] += fmt.Sprint(f)
	}
	mods := p.modsWith(explorer.ModsRequest{Learn: true})
	for _, shared := range mods.Shared {
		all["shared"] += fmt.Sprint(shared.Listed, shared.IsLost)
	}
	var changed []string
	for _, mod := range mods.Mods {
		contents := call[explorer.ModContents](p, "modContents", explorer.ModContentsRequest{Mod: mod.ID})
		for _, r := range contents.Resources {
			changed = append(changed, r.Listed.Choice.Name+r.What+string(must(json.Marshal(r.Changes))))
		}
	}
	all["changed"] = fmt.Sprint(slices.Sorted(slices.Values(changed)))
	ask("", "definition", nil)
	for _, patch := range []string{"chunk1patch10.rpkg", "chunk0patch10.rpkg"} {
		ask(patch, "compare", explorer.CompareRequest{Sides: explorer.Sides{Source: "chunk1.rpkg", OtherSource: patch}})
	}
	ask("", "changes", explorer.Pair{
		Older: explorer.Subject{Choice: game.Choice{Name: theme, Source: "chunk1.rpkg"}},
		Newer: explorer.Subject{Choice: game.Choice{Name: theme, Source: "chunk1patch10.rpkg"}},
	})
	sides := explorer.CompareRequest{Sides: explorer.Sides{Other: &other, OtherIsOlder: true}, Learn: true}
	ask("", "compare", sides)
	ask("", "exportDifferences", explorer.DifferencesRequest{CompareRequest: sides, Format: "csv"})
	call[[]string](p, "extract",
		explorer.ExtractRequest{Selection: extract.Selection{Query: winners}, SideFiles: "none"})
	for _, f := range p.download() {
		all[f.Path+" extract"] = string(bytesOf(f))
	}
	return all
}

var placement = regexp.MustCompile(`"row":\d+|"label":"(Stored|Offset)","value":"[^"]*"`)

func TestEveryTabShowsThePreviewAsItShowsTheInstalledBuild(t *testing.T) {
	const more = "chunk0patch1.rpkg\nadds [a:/title.png].gfx\nadds " + sound +
		"\nadds [a:/door.prim].prim\nneeds " + sound +
		"\nchunk2patch20.rpkg\nadds " + theme + "\ntype JSON\ntext 1"
	for _, situation := range []string{"the first build", "an earlier build is installed", "a what-if"} {
		t.Run(situation, func(t *testing.T) {
			p, clean := newWorkshop(t), runtimeOf("lifelike\n"+threeChunks+more)
			runtime, settings := clean, explorer.Settings{}
			p.openRuntime(runtime)
			p.translate("Quit", "Çık")
			p.addFiles(p.drop("mine", themeFile("", "first")))
			switch situation {
			case "an earlier build is installed":
				runtime = p.install(runtime)
			case "a what-if":
				settings = supposing(game.FileStep{Source: "chunk2patch20.rpkg", Off: true})
				call[explorer.Overview](p, "adjust", settings)
			}
			other := p.drop("Clean", clean...)
			// Nothing that was worked out for an earlier preview may be shown for this one.
			call[explorer.Overview](p, "showProject", true)
			p.seen(other)
			p.addFiles(p.drop("mine", themeFile("", "second")))
			p.translate("Quit", "")
			p.translate("Play", "Oyna")
			p.pick(extract.Selection{Query: rows.Query{Source: "chunk0patch1.rpkg"}})
			p.editItem(builder.ItemEdit{Kind: "delete", ID: sound})
			call[explorer.Overview](p, "showProject", true)
			equal(t, "the preview", p.themeIn("chunk1"), `"second"`)
			got := p.seen(other)
			var mods []string
			for _, mod := range p.mods().Mods {
				mods = append(mods, mod.Name)
			}
			equal(t, "mods", slices.Sorted(slices.Values(mods)), []string{"Your project", "chunk2patch20.rpkg"})

			equal(t, "the deletion is found", strings.Contains(got["check"], string(finding.DeletesNeeded)), true)

			p.install(runtime)
			call[explorer.Overview](p, "adjust", settings)
			want := p.seen(other)
			equal(t, "questions", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
			for _, question := range slices.Sorted(maps.Keys(want)) {
				if got[question] != want[question] {
					t.Errorf("%s:\n got %s\nwant %s", question, got[question], want[question])
				}
			}
		})
	}
}
