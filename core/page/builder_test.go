package page_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"slices"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/write/extract"
	"github.com/packice/packice/core/internal/write/patch"
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/core/sample"
)

func (p *browser) take(step explorer.DraftStep) {
	p.t.Helper()
	call[explorer.Stepped](p, "addStep", step)
}

func (p *browser) pick(selection extract.Selection) {
	p.t.Helper()
	p.take(explorer.DraftStep{Kind: "pick", Picks: call[explorer.Picked](p, "pick", selection).Picks})
}

func (p *browser) plan(form patch.Form) explorer.Plan {
	p.t.Helper()
	return call[explorer.Plan](p, "plan", form)
}

func (p *browser) items(text string) []explorer.DraftItem {
	p.t.Helper()
	return call[explorer.ItemsPage](p, "items", explorer.ItemsRequest{Text: text}).Items
}

func codesOf(plan explorer.Plan) (codes []string) {
	for _, f := range plan.Findings {
		codes = append(codes, string(f.Code))
	}
	return codes
}

func TestANewResourceIsSentWhereItsReferencesAreSeen(t *testing.T) {
	for references, want := range map[string]string{
		"": "chunk0patch201.rpkg",
		"[assembly:/villa/materials/marble.mi].mi":    "chunk3patch121.rpkg",
		"9F [assembly:/villa/materials/marble.mi].mi": "chunk0patch201.rpkg",
	} {
		p := newBrowser(t, games.Table)
		p.open(explorer.Drop{Sample: "modded"})
		equal(t, "built", p.add(p.drop("mod", filetree.Bytes(sound+".PRIM", []byte("mesh")))).Built, true)
		p.take(explorer.DraftStep{Kind: "references", ID: sound, Text: references})
		equal(t, references, p.plan(patch.Form{}).File, want)
	}
}

func TestUntouchedResourcesAreCopiedAsStoredAndOutputIsDeterministic(t *testing.T) {
	p := newBrowser(t, games.Table)
	official := glacier("chunk0.rpkg\nadds " + plank + "\nsize 5000\nneeds " + crate + "\nadds " + crate)
	p.open(p.dropGame(official), p.drop("", filetree.Bytes("packagedefinition.txt", []byte("@chunk patchlevel=310"))))
	p.pick(extract.Selection{})
	p.take(explorer.DraftStep{Kind: "delete", ID: crate})
	form := patch.Form{Version: 2, Number: 300}
	equal(t, "the deletion is caught", slices.Contains(codesOf(p.plan(form)), "deletes-needed"), true)
	equal(t, "name", call[string](p, "build", form), "chunk0patch300.rpkg")
	first := p.output
	call[string](p, "build", form)
	equal(t, "again", p.output, first)

	stored := func(data []byte) ([]byte, rpkg.Header) {
		r := must(rpkg.NewReader(bytes.NewReader(data), int64(len(data))))
		return must(io.ReadAll(r.OpenRaw(r.Entry(0)))), r.Header
	}
	got, header := stored(first)
	want, _ := stored(p.lent[0])
	equal(t, "stored bytes", got, want)
	equal(t, "header", []any{header.Version, int(header.PatchNumber), header.Deletions[0].String()},
		[]any{2, 300 % 256, id(crate)})
	p.refuses("plan", patch.Form{Partition: "../x"}, "never ask")
	p.refuses("addStep", explorer.DraftStep{Kind: "delete", ID: "crate"}, "neither an RRID")
}

func TestAPatchThatOnlyDeletesIsExtractedAndAnUnrelatedFolderRefused(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.dropGame(glacier("chunk0patch1.rpkg\ndeletes " + plank)))
	call[[]string](p, "extract",
		explorer.ExtractRequest{Selection: extract.Selection{Query: rows.Query{Source: "chunk0patch1.rpkg"}}})
	equal(t, "member", must(zip.NewReader(bytes.NewReader(p.output), int64(len(p.output)))).File[0].Name,
		"chunk0patch1/chunk0patch1.meta")
	files := p.drop("photos", filetree.Bytes("cat.jpg", []byte("cat"))).Files
	p.refuses("addStep", explorer.DraftStep{Kind: "folder", Files: files}, "no resources")
}

func TestTheDraftIsCheckedWithoutReadingAndOutlastsADrop(t *testing.T) {
	p := newBrowser(t, games.Table)
	modded, _ := sample.Named("modded")
	p.open(p.dropGame(modded.Game))
	p.pick(extract.Selection{Choices: []game.Choice{{Name: "[assembly:/ui/menu/title.png].gfx"}}})
	before := p.rows(rows.Query{})
	plan := p.plan(patch.Form{})
	equal(t, "plan", []any{plan.File, plan.Verdict}, []any{
		"chunk0patch201.rpkg", "Checked against the open game: 1 of 1 resource would win in chunk0.",
	})
	equal(t, "nothing is read but its own resource", int64(p.bytesRead) <= plan.Bytes, true)
	equal(t, "the open game", p.rows(rows.Query{}), before)

	p.add(p.dropGame(glacier("chunk0patch250.rpkg\nadds " + sound)))
	plan = p.plan(patch.Form{})
	equal(t, "after a drop", []any{plan.File, p.items("")[0].Origin}, []any{
		"chunk0patch251.rpkg", "copied from chunk0patch200.rpkg",
	})

	p.refuses("addStep", explorer.DraftStep{Kind: "references", ID: p.items("")[0].ID.String(), Text: "nonsense"},
		"neither an RRID")
	equal(t, "after a refusal", p.plan(patch.Form{}), plan)
	call[bool](p, "keepSteps", 0)
	equal(t, "undone", len(p.items("")), 0)
}

func TestADraftIsWarnedOfANameThatIsTaken(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(explorer.Drop{Sample: "modded"})
	p.pick(extract.Selection{Choices: []game.Choice{{Name: "[assembly:/ui/menu/title.png].gfx"}}})
	for form, taken := range map[patch.Form]bool{
		{Number: 200}: true, {Number: 1}: true, {Partition: "chunk3", Base: true}: true, {Number: 150}: false,
		{Partition: "chunk1", Number: 200}: false,
	} {
		equal(t, fmt.Sprint(form), slices.Contains(codesOf(p.plan(form)), "name-taken"), taken)
	}
	equal(t, "in the other's place", p.plan(patch.Form{Number: 200}).Verdict,
		"Checked against the open game: 1 of 1 resource would win in chunk0.")
}
