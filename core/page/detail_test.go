package page_test

import (
	"bytes"
	"cmp"
	"fmt"
	"image/png"
	"io/fs"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/core/sample"
)

func (p *browser) detail(choice game.Choice) explorer.Detail {
	p.t.Helper()
	return call[explorer.Detail](p, "detail", choice)
}

// view looks inside the row at a position of the whole table.
func (p *browser) view(position int) codec.View {
	p.t.Helper()
	return call[codec.View](p, "view", p.rows(rows.Query{})[position].Choice)
}

func TestDetailAgreesWithEveryRow(t *testing.T) {
	p := newBrowser(t, games.Table)
	for _, s := range sample.All() {
		p.open(explorer.Drop{Sample: s.ID})
		all := p.rows(rows.Query{})
		for _, row := range all {
			d := p.detail(row.Choice)
			equal(t, row.Name, []any{d.Choice, d.Facts[0].Value, d.Uses == nil}, []any{
				row.Choice, row.Source, s.Game.System == sample.C4,
			})
			moved := row.Choice
			moved.Row = 0
			equal(t, "once its row has moved", p.detail(moved).Choice, row.Choice)
			for i, link := range d.Resolution.Chain {
				if link.State != "deletes" {
					linked := all[d.Copies[i].Row-1]
					equal(t, "link", []string{linked.Name, linked.Source, linked.State},
						[]string{row.Name, link.Source, link.State})
				}
			}
			if winner := d.Resolution.Winner; winner != nil {
				equal(t, "by name", p.detail(game.Choice{Name: cmp.Or(row.Name, row.ID)}).Choice.Source, *winner)
			}
		}
		absent := p.detail(game.Choice{Name: "00123456789ABCDE"})
		equal(t, "absent", []any{absent.Resolution.Found, absent.Choice.Source, absent.Facts},
			[]any{false, "", []game.Fact{}})
	}
}

func TestDetailExplainsReferences(t *testing.T) {
	contents := "chunk1.rpkg\nadds [assembly:/a.prim].prim\nneeds [assembly:/near.prim].prim\n" +
		"wants [assembly:/far.prim].prim\n"
	for i := range 250 {
		contents += fmt.Sprintf("needs [assembly:/%d.prim].prim\n", i)
	}
	p := newBrowser(t, games.Table)
	p.open(explorer.Drop{Game: new(glacier(contents +
		"chunk0.rpkg\nadds [assembly:/near.prim].prim\nchunk2.rpkg\nadds [assembly:/far.prim].prim"))})
	uses := p.detail(game.Choice{Name: "[assembly:/a.prim].prim"}).Uses
	equal(t, "counts", []int{uses.Total, len(uses.First)}, []int{252, 200})
	for i, want := range [][]string{
		{"PRIM, needed (normal reference)", ""}, {"optional (weak reference)", "out of reach"},
		{"needed (normal reference)", "no open file has it"},
	} {
		equal(t, uses.First[i].Path, []string{uses.First[i].Note, uses.First[i].Trouble}, want)
	}
}

func TestPreview(t *testing.T) {
	for name, c := range map[string]struct {
		resource, kind, begins, note string
		longest                      int
	}{
		"text":        {"a.json].json\ntext <b>é</b>", "text", "<b>é</b>", "", 9},
		"padded text": {"a.json].json\ntext {}\nsize 100000", "text", "{}", "", 2},
		"cut in a rune": {"a.json].json\ntext " + strings.Repeat(strings.Repeat("€", 100)+"\ntext ", 120) + "x",
			"outline", "", "", 0},
		"binary": {"a.navp].navp\nsize 100000", "bytes", "0000  30 30 ", "The first 1,024 of 100,000 bytes.",
			128 * 40},
		"SVG": {"a.svg].gfx\ntext <svg/>", "text", "<svg/>", "", 6},
	} {
		t.Run(name, func(t *testing.T) {
			p := newBrowser(t, games.Table)
			p.open(p.dropGame(glacier("chunk0.rpkg\nadds [assembly:/" + c.resource)))
			got := p.view(0)
			got.Text += got.Hex
			equal(t, "preview", []any{string(got.Kind), got.Note, len(p.output)}, []any{c.kind, c.note, 0})
			if !strings.HasPrefix(got.Text, c.begins) || len(got.Text) > c.longest {
				t.Errorf("%d bytes of text: %.40q", len(got.Text), got.Text)
			}
		})
	}
}

func TestAnImageIsTheCallsOutput(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.dropGame(glacier("chunk0.rpkg\nadds [assembly:/a.png].gfx\nsize 100000")))
	choice := p.rows(rows.Query{})[0].Choice
	equal(t, "view", p.view(0).Summary, "192 × 128, PNG")
	part := explorer.Part{Subject: explorer.Subject{Choice: choice}}
	equal(t, "one channel", []any{call[explorer.Pixels](p, "picture", explorer.PictureRequest{Part: part,
		Channels: "a"}).Encoded, p.output}, []any{false, bytes.Repeat([]byte{255}, 4*192*128)})
	equal(t, "as it is", []any{call[explorer.Pixels](p, "picture",
		explorer.PictureRequest{Part: part, Channels: "rgba"}).Encoded, len(p.output)}, []any{true, 100000})
	if _, err := png.Decode(bytes.NewReader(p.output)); err != nil {
		t.Error(err)
	}
	p.readError = fs.ErrPermission
	p.refuses("thumbnail", choice, "chunk0.rpkg: ")
}

func TestPreviewOfExtremeSizes(t *testing.T) {
	for name, c := range map[string]struct {
		size       int
		compressed bool
		hex        bool
		note       string
	}{
		"empty":          {0, false, false, "is empty"},
		"a broken image": {100, false, true, "PNG picture that is incomplete"},
		"a huge block":   {codec.MaxSize + 1, true, false, "too large"},
	} {
		data := make([]byte, c.size)
		copy(data, "\x89PNG\r\n")
		file := must(rpkg.Build(rpkg.Header{Version: 1, Layout: rpkg.Classic},
			rpkg.Resource{Entry: rpkg.Entry{ID: 1, Type: rpkg.TypeOf("GFXI")}, Data: data, Compress: c.compressed}))
		p := newBrowser(t, games.Table)
		p.open(p.drop("", filetree.Bytes("chunk0.rpkg", file)))
		got := p.view(0)
		equal(t, name, []any{got.Kind, got.Hex != "", strings.Contains(got.Note, c.note), len(p.output),
			p.bytesRead <= 64<<10}, []any{codec.Bytes, c.hex, true, 0, true})
	}
}

func TestC4IsNeverPreviewed(t *testing.T) {
	p := newBrowser(t, games.Table)
	data, _ := sample.Named("c4")
	p.open(p.dropGame(data.Game))
	for i, row := range p.rows(rows.Query{}) {
		got := p.view(i)
		equal(t, row.Name, []any{got.Text + got.Hex, len(p.output), p.bytesRead}, []any{"", 0, 0})
	}
}

func TestALoneDefinitionShowsItsRoots(t *testing.T) {
	p := newBrowser(t, games.Table)
	modded, _ := sample.Named("modded")
	p.open(p.dropGame(sample.Game{System: sample.Glacier, Definition: modded.Game.Definition}))
	found := p.rows(rows.Query{Text: "boot"})
	equal(t, "row", []any{len(found), found[0].Type, found[0].Size == nil}, []any{1, "root", true})
	d := p.detail(found[0].Choice)
	equal(t, "detail", []any{d.Choice.Source, d.Facts[0].Label}, []any{"", "Root of"})
	p.refuses("view", d.Choice, "no open package holds a copy")
}
