package api_test

import (
	"context"
	"io/fs"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/sample"
	"github.com/packice/packice/wasm/api"
	"github.com/packice/packice/wasm/internal/explorer"
)

func TestOpenEverySample(t *testing.T) {
	p := newPage(t, api.Explorer)
	for _, s := range sample.All() {
		named, dropped := p.open(explorer.Drop{Sample: s.ID}), p.open(p.dropGame(s.Game))
		equal(t, s.ID, []any{named.System, named.Title, named.Empty, len(named.Problems)}, []any{s.Game.System, "Sample: " + s.Title, false, 0})
		equal(t, "the same files, dropped", []any{dropped.Summary, dropped.Tree, dropped.Levels}, []any{named.Summary, named.Tree, named.Levels})
	}
	p.refuses("open", explorer.OpenRequest{Drops: []explorer.Drop{{Sample: "absent"}}}, "nothing to open")
}

func TestOpenShowsThePartitionTree(t *testing.T) {
	o := newPage(t, api.Explorer).open(explorer.Drop{Sample: "broken"})
	villa := o.Tree[0].Children[0].Children[1]
	mod := villa.Sources[len(villa.Sources)-1]
	equal(t, "villa", []any{villa.ID, villa.Note, villa.Children[0].ID}, []any{"chunk3", "level 2", "chunk5"})
	equal(t, "its mod", []any{mod.Name, mod.Tag, mod.Loads}, []any{"chunk3patch10.rpkg", "not loaded", false})
	equal(t, "the stray", o.Tree[1].Sources[0].Name, "chunk0patch100 (1).rpkg")
	equal(t, "a level", o.Levels[0], explorer.Level{Path: "assembly:/scenes/boot.entity", Partition: "chunk0", ID: 0x00F2673C3328CB56, Home: "It loads from super (chunk0), so a new resource for it goes in a patch of chunk0."})
}

func TestAddingAModReadsOnlyTheMod(t *testing.T) {
	p := newPage(t, api.Explorer)
	modded, _ := sample.Named("modded")
	game := p.dropGame(modded.Game)
	mod := p.drop("", glacier("chunk0patch300.rpkg\nadds [assembly:/ui/menu/title.png].gfx").Build().Files...)
	p.open(game)
	if len(p.progress) == 0 {
		t.Error("no progress was reported")
	}
	for _, f := range game.Files {
		if f.Path != "Runtime/packagedefinition.txt" {
			clear(p.lent[f.Handle])
		}
	}
	o := p.open(game, mod)
	equal(t, "overview", []any{o.Title, len(o.Problems)}, []any{"Runtime + chunk0patch300.rpkg", 0})
	equal(t, "winner", p.rows(explorer.Query{Text: "[assembly:/ui/menu/title.png].gfx", State: "wins"})[0].Source, "chunk0patch300.rpkg")
}

func TestAnEditedPlaygroundIsReadAgain(t *testing.T) {
	p := newPage(t, api.Explorer)
	for _, id := range []string{"00AAAAAAAAAAAAAA", "00BBBBBBBBBBBBBB"} {
		p.open(explorer.Drop{Game: new(glacier("chunk0.rpkg\nadds " + id + "\ntype JSON\ntext same"))})
		equal(t, "ID", p.rows(explorer.Query{})[0].ID, id)
	}
}

func TestAFailedOpenNamesEachFileAndKeepsWhatWasOpen(t *testing.T) {
	p := newPage(t, api.Explorer)
	p.open(explorer.Drop{Sample: "modded"})
	before := p.rows(explorer.Query{})
	bad := p.drop("", filetree.Bytes("a.rar", []byte("Rar!\x1a\x07\x00")), filetree.Bytes("b.jpg", []byte{0xFF}))
	errs := p.refuses("open", explorer.OpenRequest{Drops: []explorer.Drop{bad}}, "a.rar: it is a RAR")
	equal(t, "second error", errs[1].File, "b.jpg")
	equal(t, "rows", p.rows(explorer.Query{}), before)
}

func TestUnreadableFilesOpenAsEmpty(t *testing.T) {
	p := newPage(t, api.Explorer)
	p.readError = fs.ErrPermission
	o := p.open(p.dropGame(glacier("chunk0.rpkg")))
	equal(t, "overview", []any{o.Empty, o.Problems[0].File, o.Problems[0].Cause}, []any{true, "chunk0.rpkg", "access was denied"})
	equal(t, "rows", len(p.rows(explorer.Query{Sort: "name"})), 0)
}

func TestACancelledOpenKeepsWhatWasOpen(t *testing.T) {
	p := newPage(t, api.Explorer)
	game := p.dropGame(glacier("chunk0.rpkg\nadds [assembly:/a.json].json\ntext kept"))
	mods := p.dropGame(glacier("chunk0patch1.rpkg\nchunk0patch2.rpkg"))
	p.open(game)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p.onProgress = cancel
	equal(t, "reply", p.send(ctx, "open", explorer.OpenRequest{Drops: []explorer.Drop{game, mods}}), reply{})
	equal(t, "preview", p.preview(0).Text, "kept")
}
