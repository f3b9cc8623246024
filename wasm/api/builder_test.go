package api_test

import (
	"archive/zip"
	"bytes"
	"io"
	"slices"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/wasm/api"
	"github.com/packice/packice/wasm/internal/builder"
	"github.com/packice/packice/wasm/internal/explorer"
)

func TestANewResourceIsSentWhereItsReferencesAreSeen(t *testing.T) {
	for references, want := range map[string]string{
		"": "chunk0patch201.rpkg",
		"[assembly:/villa/materials/marble.mi].mi":    "chunk3patch121.rpkg",
		"9F [assembly:/villa/materials/marble.mi].mi": "chunk0patch201.rpkg",
	} {
		p := newPage(t, api.Explorer)
		p.open(explorer.Drop{Sample: "modded"})
		plan := call[builder.Plan](p, "plan", builder.PackageDraft{Steps: []builder.DraftStep{
			{Kind: "folder", Files: p.drop("mod", filetree.Bytes(sound+".PRIM", []byte("mesh"))).Files},
			{Kind: "references", ID: sound, Text: references},
		}})
		equal(t, references, plan.File, want)
	}
}

func TestUntouchedResourcesAreCopiedAsStoredAndOutputIsDeterministic(t *testing.T) {
	p := newPage(t, api.Explorer)
	game := glacier("chunk0.rpkg\nadds " + plank + "\nsize 5000\nneeds " + crate + "\nadds " + crate)
	p.open(p.dropGame(game), p.drop("", filetree.Bytes("packagedefinition.txt", []byte("@chunk patchlevel=310"))))
	draft := builder.PackageDraft{Version: 2, Number: 300, Steps: []builder.DraftStep{
		{Kind: "pick", Picks: call[[]explorer.PickedCopy](p, "pick", explorer.RowSet{})},
		{Kind: "delete", ID: crate},
	}}
	var codes []string
	for _, f := range call[builder.Plan](p, "plan", draft).Findings {
		codes = append(codes, string(f.Code))
	}
	equal(t, "the deletion is caught", slices.Contains(codes, "deletes-needed"), true)
	equal(t, "name", call[string](p, "build", draft), "chunk0patch300.rpkg")
	first := p.output
	call[string](p, "build", draft)
	equal(t, "again", p.output, first)

	stored := func(data []byte) ([]byte, rpkg.Header) {
		r := must(rpkg.NewReader(bytes.NewReader(data), int64(len(data))))
		return must(io.ReadAll(r.OpenRaw(r.Entry(0)))), r.Header
	}
	got, header := stored(first)
	want, _ := stored(p.lent[0])
	equal(t, "stored bytes", got, want)
	equal(t, "header", []any{header.Version, int(header.PatchNumber), header.Deletions[0].String()}, []any{2, 300 % 256, id(crate)})
	p.refuses("plan", builder.PackageDraft{Partition: "../x"}, "never ask")
	p.refuses("plan", builder.PackageDraft{Steps: []builder.DraftStep{{Kind: "delete", ID: "crate"}}}, "neither an RRID")
}

func TestAPatchThatOnlyDeletesIsExtractedAndAnUnrelatedFolderRefused(t *testing.T) {
	p := newPage(t, api.Explorer)
	p.open(p.dropGame(glacier("chunk0patch1.rpkg\ndeletes " + plank)))
	call[[]string](p, "extract", explorer.ExtractRequest{RowSet: explorer.RowSet{Query: explorer.Query{Source: "chunk0patch1.rpkg"}}})
	equal(t, "member", must(zip.NewReader(bytes.NewReader(p.output), int64(len(p.output)))).File[0].Name, "chunk0patch1/chunk0patch1.meta")
	files := p.drop("photos", filetree.Bytes("cat.jpg", []byte("cat"))).Files
	p.refuses("plan", builder.PackageDraft{Steps: []builder.DraftStep{{Kind: "folder", Files: files}}}, "no resources")
}
