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
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/builder"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/write/extract"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/sample"
)

func TestANewResourceIsSentWhereItsReferencesAreSeen(t *testing.T) {
	for references, want := range map[string]string{
		"": "chunk0patch201.rpkg",
		"[assembly:/villa/materials/marble.mi].mi":    "chunk3patch121.rpkg",
		"9F [assembly:/villa/materials/marble.mi].mi": "chunk0patch201.rpkg",
	} {
		p := newWorkshop(t)
		p.open(explorer.Drop{Sample: "modded"})
		p.addResources(p.drop("mod", filetree.Bytes(sound+".PRIM", []byte("mesh"))))
		p.editItem(builder.ItemEdit{Kind: "references", ID: sound, Text: references})
		equal(t, references, patchOf(p.plan()), want)
	}
}

func TestUntouchedResourcesAreCopiedAsStoredAndOutputIsDeterministic(t *testing.T) {
	p := newWorkshop(t)
	official := glacier("chunk0.rpkg\nadds " + plank + "\nsize 5000\nneeds " + crate + "\nadds " + crate)
	p.open(p.dropGame(official), p.drop("", filetree.Bytes("packagedefinition.txt", []byte("@chunk patchlevel=310"))))
	p.pick(extract.Selection{})
	p.editItem(builder.ItemEdit{Kind: "delete", ID: crate})
	form := stage.Form{Version: 2, Number: 300}
	equal(t, "the deletion is caught", slices.Contains(codesOf(p.planAs(form)), "deletes-needed"), true)
	equal(t, "name", p.build(), "mine.zip")
	first, files := p.output, p.download()
	equal(t, "files", pathsOf(files), []string{"chunk0patch300.rpkg", "project-mine.packice.json"})
	p.build()
	equal(t, "again", p.output, first)

	stored := func(data []byte) ([]byte, rpkg.Header) {
		r := must(rpkg.NewReader(bytes.NewReader(data), int64(len(data))))
		return must(io.ReadAll(r.OpenRaw(r.Entry(0)))), r.Header
	}
	got, header := stored(bytesOf(files[0]))
	want, _ := stored(p.lent[0])
	equal(t, "stored bytes", got, want)
	equal(t, "header", []any{header.Version, int(header.PatchNumber), header.Deletions[0].String()},
		[]any{2, 300 % 256, id(crate)})
	p.setOptions(project.Options{Form: stage.Form{Partition: "../x"}})
	p.refuses("plan", nil, "never ask")
	p.refuses("editItem", builder.ItemEdit{Kind: "delete", ID: "crate"}, "neither an RRID")
}

func TestAPatchThatOnlyDeletesIsExtractedAndAnUnrelatedFolderRefused(t *testing.T) {
	p := newWorkshop(t)
	p.open(p.dropGame(glacier("chunk0patch1.rpkg\ndeletes " + plank)))
	call[[]string](p, "extract",
		explorer.ExtractRequest{Selection: extract.Selection{Query: rows.Query{Source: "chunk0patch1.rpkg"}}})
	equal(t, "member", must(zip.NewReader(bytes.NewReader(p.output), int64(len(p.output)))).File[0].Name,
		"chunk0patch1/chunk0patch1.meta")
	added := p.addFiles(p.drop("photos", filetree.Bytes("cat.jpg", []byte("cat"))))
	equal(t, "photos", []any{added.Taken, added.Problems[0].Cause}, []any{false, "it holds no resources"})
}

func TestTheProjectIsCheckedWithoutReadingAndOutlastsADrop(t *testing.T) {
	p := newWorkshop(t)
	modded, _ := sample.Named("modded")
	p.open(p.dropGame(modded.Game))
	p.pick(extract.Selection{Choices: []game.Choice{{Name: "[assembly:/ui/menu/title.png].gfx"}}})
	before := p.rows(rows.Query{})
	plan := p.plan()
	equal(t, "plan", []any{patchOf(plan), plan.Verdict}, []any{
		"chunk0patch201.rpkg", "Checked against the open game: 1 of 1 resource would win in chunk0.",
	})
	equal(t, "nothing is read but its own resource", int64(p.bytesRead) <= plan.Bytes, true)
	equal(t, "the open game", p.rows(rows.Query{}), before)

	p.add(p.dropGame(glacier("chunk0patch250.rpkg\nadds " + sound)))
	plan = p.plan()
	equal(t, "after a drop", []any{patchOf(plan), p.items("")[0].Origin}, []any{
		"chunk0patch251.rpkg", "copied from chunk0patch200.rpkg",
	})

	p.refuses("editItem", builder.ItemEdit{Kind: "references", ID: p.items("")[0].ID.String(), Text: "nonsense"},
		"neither an RRID")
	equal(t, "after a refusal", p.plan(), plan)
	p.act("undo")
	equal(t, "undone", len(p.items("")), 0)
}

func TestABuildIsWarnedOfANameThatIsTaken(t *testing.T) {
	p := newWorkshop(t)
	p.open(explorer.Drop{Sample: "modded"})
	p.pick(extract.Selection{Choices: []game.Choice{{Name: "[assembly:/ui/menu/title.png].gfx"}}})
	for form, taken := range map[stage.Form]bool{
		{Number: 200}: true, {Number: 1}: true, {Partition: "chunk3", Base: true}: true, {Number: 150}: false,
		{Partition: "chunk1", Number: 200}: false,
	} {
		equal(t, fmt.Sprint(form), slices.Contains(codesOf(p.planAs(form)), "name-taken"), taken)
	}
	equal(t, "in the other's place", p.planAs(stage.Form{Number: 200}).Verdict,
		"Checked against the open game: 1 of 1 resource would win in chunk0.")
}
