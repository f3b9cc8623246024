package page_test

import (
	"context"
	"io/fs"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/core/sample"
)

func TestOpenEverySample(t *testing.T) {
	p := newBrowser(t, games.Table)
	for _, s := range sample.All() {
		named, dropped := p.open(explorer.Drop{Sample: s.ID}), p.open(p.dropGame(s.Game))
		equal(t, s.ID,
			[]any{named.System, named.Title, len(newBrowser(t, games.Table).add(explorer.Drop{Sample: s.ID}).Problems)},
			[]any{intake.System(s.Game.System), "Sample: " + s.Title, 0})
		equal(t, "the same files, dropped", []any{dropped.Summary, dropped.Tree, dropped.Levels}, []any{
			named.Summary, named.Tree, named.Levels,
		})
	}
	p.refuses("open", explorer.Drop{Sample: "absent"}, "nothing to open")
}

func TestOpenShowsThePartitionTree(t *testing.T) {
	o := newBrowser(t, games.Table).open(explorer.Drop{Sample: "broken"})
	villa := o.Tree[0].Children[0].Children[1]
	mod := villa.Sources[len(villa.Sources)-1]
	equal(t, "villa", []any{villa.ID, villa.Note, villa.Children[0].ID}, []any{"chunk3", "level 2", "chunk5"})
	equal(t, "its mod", []any{mod.Name, mod.Tag, mod.Loads}, []any{"chunk3patch10.rpkg", "not loaded", false})
	equal(t, "the stray", o.Tree[1].Sources[0].Name, "chunk0patch100 (1).rpkg")
	equal(t, "a level", o.Levels[0], game.Level{
		Path: "assembly:/scenes/boot.entity", Partition: "chunk0", ID: 0x00F2673C3328CB56,
		Home: "It loads from super (chunk0), so a new resource for it goes in a patch of chunk0.",
	})
}

func TestAddingAModReadsOnlyTheMod(t *testing.T) {
	p := newBrowser(t, games.Table)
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
	o := p.add(mod)
	equal(t, "overview", []any{o.Overview.Title, len(o.Problems)}, []any{"Runtime + chunk0patch300.rpkg", 0})
	equal(t, "winner", p.rows(rows.Query{Text: "[assembly:/ui/menu/title.png].gfx", State: "wins"})[0].Source,
		"chunk0patch300.rpkg")
}

func TestAnEditedPlaygroundIsReadAgain(t *testing.T) {
	p := newBrowser(t, games.Table)
	for _, id := range []string{"00AAAAAAAAAAAAAA", "00BBBBBBBBBBBBBB"} {
		p.open(explorer.Drop{Game: new(glacier("chunk0.rpkg\nadds " + id + "\ntype JSON\ntext same"))})
		equal(t, "ID", p.rows(rows.Query{})[0].ID, id)
	}
}

func TestAFailedOpenNamesEachFileAndKeepsWhatWasOpen(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(explorer.Drop{Sample: "modded"})
	before := p.rows(rows.Query{})
	bad := p.drop("", filetree.Bytes("a.rar", []byte("Rar!\x1a\x07\x00")), filetree.Bytes("b.jpg", []byte{0xFF}))
	archive := p.add(bad).Packed[0]
	bad.Unpacked = []explorer.Unpacked{{Handle: archive.Handle,
		Problem: fault.New(fault.ErrDamaged, "Download it again.", "it is cut short")}}
	o := p.add(bad)
	equal(t, "problems", []any{o.Overview.Inputs[1].Note, o.Problems[0].File, o.Problems[0].Cause, o.Problems[1].File},
		[]any{"Skipped: it is cut short", "a.rar", "it is cut short", "b.jpg"})
	equal(t, "rows", p.rows(rows.Query{}), before)
}

func TestUnreadableFilesOpenNothing(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.readError = fs.ErrPermission
	o := p.add(p.dropGame(glacier("chunk0.rpkg")))
	equal(t, "overview", []any{o.Overview == nil, o.Problems[0].File, o.Problems[0].Cause}, []any{
		true, "chunk0.rpkg", "access was denied",
	})
	p.refuses("rows", nil, "nothing is open")
}

func TestACancelledOpenKeepsWhatWasOpen(t *testing.T) {
	p := newBrowser(t, games.Table)
	game := p.dropGame(glacier("chunk0.rpkg\nadds [assembly:/a.json].json\ntext kept"))
	mods := p.dropGame(glacier("chunk0patch1.rpkg\nchunk0patch2.rpkg"))
	p.open(game)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p.onProgress = cancel
	equal(t, "reply", p.send(ctx, "open", mods), reply{})
	equal(t, "preview", p.view(0).Text, "kept")
}
