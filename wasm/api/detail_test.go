package api_test

import (
	"bytes"
	"fmt"
	"image/png"
	"io/fs"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/sample"
	"github.com/packice/packice/wasm/api"
	"github.com/packice/packice/wasm/internal/explorer"
)

func (p *page) detail(request explorer.DetailRequest) explorer.Detail {
	p.t.Helper()
	return call[explorer.Detail](p, "detail", request)
}

func (p *page) preview(handle int) explorer.Preview {
	p.t.Helper()
	return call[explorer.Preview](p, "preview", explorer.PreviewRequest{Handle: handle})
}

func TestDetailAgreesWithEveryRow(t *testing.T) {
	p := newPage(t, api.Explorer)
	for _, s := range sample.All() {
		p.open(explorer.Drop{Sample: s.ID})
		rows := p.rows(explorer.Query{})
		for _, row := range rows {
			d := p.detail(explorer.DetailRequest{Handle: &row.Handle})
			equal(t, row.Name, []any{*d.Handle, d.Facts[0].Value, d.Uses == nil}, []any{row.Handle, row.Source, s.Game.System == sample.C4})
			for i, link := range d.Resolution.Chain {
				if link.State != "deletes" {
					linked := rows[*d.Handles[i]]
					equal(t, "link", []string{linked.Name, linked.Source, linked.State}, []string{row.Name, link.Source, link.State})
				}
			}
			if winner := d.Resolution.Winner; winner != nil {
				equal(t, "by name", rows[*p.detail(explorer.DetailRequest{Name: row.Name}).Handle].Source, *winner)
			}
		}
		absent := p.detail(explorer.DetailRequest{Name: "00123456789ABCDE"})
		equal(t, "absent", []any{absent.Resolution.Found, absent.Handle == nil, absent.Facts}, []any{false, true, []explorer.Fact{}})
	}
}

func TestDetailExplainsReferences(t *testing.T) {
	contents := "chunk1.rpkg\nadds [assembly:/a.prim].prim\nneeds [assembly:/near.prim].prim\nwants [assembly:/far.prim].prim\n"
	for i := range 250 {
		contents += fmt.Sprintf("needs [assembly:/%d.prim].prim\n", i)
	}
	p := newPage(t, api.Explorer)
	p.open(explorer.Drop{Game: new(glacier(contents + "chunk0.rpkg\nadds [assembly:/near.prim].prim\nchunk2.rpkg\nadds [assembly:/far.prim].prim"))})
	uses := p.detail(explorer.DetailRequest{Name: "[assembly:/a.prim].prim"}).Uses
	equal(t, "counts", []int{uses.Total, len(uses.First)}, []int{252, 200})
	for i, want := range [][]string{{"PRIM normal", ""}, {"weak", "out of reach"}, {"normal", "not in these files"}} {
		equal(t, uses.First[i].Name, []string{uses.First[i].Note, uses.First[i].Trouble}, want)
	}
}

func TestPreview(t *testing.T) {
	for name, c := range map[string]struct {
		resource, kind, begins, note string
		longest                      int
	}{
		"text":          {"a.json].json\ntext <b>é</b>", "text", "<b>é</b>", "", 9},
		"long text":     {"a.json].json\ntext {}\nsize 100000", "text", "{} ", "The first 32,768 of 100,000 bytes.", 32 << 10},
		"cut in a rune": {"a.json].json\ntext " + strings.Repeat(strings.Repeat("€", 100)+"\ntext ", 120) + "x", "text", "€", "The first 32,768 of 36,121 bytes.", 32<<10 + 4},
		"binary":        {"a.prim].prim\nsize 100000", "hex", "0000  30 30 ", "The first 1,024 of 100,000 bytes.", 128 * 40},
		"SVG":           {"a.svg].gfx\ntext <svg/>", "text", "<svg/>", "", 6},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPage(t, api.Explorer)
			p.open(p.dropGame(glacier("chunk0.rpkg\nadds [assembly:/" + c.resource)))
			got := p.preview(0)
			equal(t, "preview", []any{got.Kind, got.Note, len(p.output)}, []any{c.kind, c.note, 0})
			if !strings.HasPrefix(got.Text, c.begins) || len(got.Text) > c.longest {
				t.Errorf("%d bytes of text: %.40q", len(got.Text), got.Text)
			}
		})
	}
}

func TestAnImageIsTheCallsOutput(t *testing.T) {
	p := newPage(t, api.Explorer)
	p.open(p.dropGame(glacier("chunk0.rpkg\nadds [assembly:/a.png].gfx\nsize 100000")))
	equal(t, "preview", []any{p.preview(0).Kind, len(p.output)}, []any{"image", 100000})
	if _, err := png.Decode(bytes.NewReader(p.output)); err != nil {
		t.Error(err)
	}
	p.readError = fs.ErrPermission
	p.refuses("preview", explorer.PreviewRequest{}, "chunk0.rpkg: ")
}

func TestPreviewOfExtremeSizes(t *testing.T) {
	for name, c := range map[string]struct {
		size       int
		compressed bool
		kind       string
	}{"empty": {0, false, "none"}, "a huge image": {8<<20 + 1, false, "hex"}, "a huge block": {64<<20 + 1, true, "none"}} {
		data := make([]byte, c.size)
		copy(data, "\x89PNG\r\n")
		file := must(rpkg.Build(rpkg.Header{Version: 1, Layout: rpkg.Classic},
			rpkg.Resource{Entry: rpkg.Entry{ID: 1, Type: rpkg.TypeOf("GFXI")}, Data: data, Compress: c.compressed}))
		p := newPage(t, api.Explorer)
		p.open(p.drop("", filetree.Bytes("chunk0.rpkg", file)))
		got := p.preview(0)
		equal(t, name, []any{got.Kind, got.Note != "", len(p.output), p.bytesRead <= 64<<10}, []any{c.kind, true, 0, true})
	}
}

func TestC4IsNeverPreviewed(t *testing.T) {
	p := newPage(t, api.Explorer)
	data, _ := sample.Named("c4")
	p.open(p.dropGame(data.Game))
	for _, row := range p.rows(explorer.Query{}) {
		got := p.preview(row.Handle)
		equal(t, row.Name, []any{got.Kind, got.Text, len(p.output), p.bytesRead}, []any{"none", "", 0, 0})
	}
}

func TestALoneDefinitionShowsItsRoots(t *testing.T) {
	p := newPage(t, api.Explorer)
	modded, _ := sample.Named("modded")
	p.open(p.dropGame(sample.Game{System: sample.Glacier, Definition: modded.Game.Definition}))
	rows := p.rows(explorer.Query{Text: "boot"})
	equal(t, "row", []any{len(rows), rows[0].Type, rows[0].Size == nil}, []any{1, "root", true})
	d := p.detail(explorer.DetailRequest{Handle: &rows[0].Handle})
	equal(t, "detail", []any{d.Handle == nil, d.Facts[0].Label}, []any{true, "Root of"})
	if got := p.preview(rows[0].Handle); got.Kind != "none" || strings.Contains(got.Note, "C4") {
		t.Errorf("preview: %+v", got)
	}
}
