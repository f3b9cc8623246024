package workspace_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/envelope"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/workspace"
)

func TestFirstLightsShortIDsAndStreamedReferences(t *testing.T) {
	scheme := rrid.Scheme{Game: rrid.FirstLight, Platform: "ps5"}
	user, streamed := scheme.ID("[a:/user].x"), scheme.ID("[a:/streamed].x")
	entry := rpkg.Entry{
		ID: user, References: rpkg.NewReferences(rpkg.FlagsFirst, rpkg.Reference{ID: streamed, Flag: 0xDF}),
	}
	header := rpkg.Header{Version: 2, Layout: rpkg.FirstLight}
	base := must(rpkg.Build(header, rpkg.Resource{Entry: entry}))
	definition := envelope.Seal([]byte(superLine+"[a:/user].pc_x"), envelope.FirstLight)
	w := open(t, folder("Runtime", []filetree.File{
		filetree.Bytes("chunk0.rpkg", base), filetree.Bytes("packagedefinition.txt", definition),
	}))

	short := "0x" + user.String()[2:]
	equal(t, "kind", must(w.Refs(t.Context(), short, "", false)).Uses[0].Kind, rpkg.Streamed)
	equal(t, "search", len(must(w.Search(t.Context(), short)).Results), 1)
	equal(t, "findings", codesOf(must(w.Check(t.Context(), workspace.CheckOptions{All: true})).Findings), "")

	out := t.TempDir()
	must(w.ExtractFolder(t.Context(), workspace.OutputFolder{Path: out}, nil,
		workspace.ExtractOptions{Packages: w.Glacier.Packages}))
	side := must(os.Stat(filepath.Join(out, "chunk0", "BIN", user.String()+".BIN.meta")))
	equal(t, "side file", side.Size(), 40+4+9)
	equal(t, "read back",
		must(unpacked.Read(t.Context(), os.DirFS(out))).Resources[0].References.Equal(entry.References), true)
}

func TestAnotherGamesLayoutOrKeyIsFound(t *testing.T) {
	light := build(shortGlacier(siblings, "game first-light; chunk0.rpkg; adds $S"))
	for name, over := range map[string][]filetree.File{
		"layout": build(shortGlacier("", "chunk0patch10.rpkg; adds $S")),
		"key":    {filetree.Bytes("packagedefinition.txt", envelope.Seal([]byte(siblings), envelope.Hitman))},
	} {
		found := checked(t, open(t, folder("Runtime", light), loose(over...))).Findings
		equal(t, name, found[0].Code, finding.FormatOtherGame)
	}
}
