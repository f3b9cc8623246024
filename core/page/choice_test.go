package page_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/write/extract"
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/core/sample"
	"github.com/packice/packice/core/workspace"
)

const (
	door  = "[assembly:/door.prim].pc_prim"
	paint = "[assembly:/paint.mi].pc_mi"
)

// siblings has a door and its paint in each of two partitions that cannot see each other.
func siblings(t *testing.T) *browser {
	p := newWorkshop(t)
	both := "\nadds " + door + "\nneeds " + paint + "\nadds " + paint
	p.open(explorer.Drop{Game: new(glacier("chunk0.rpkg\nchunk1.rpkg" + both + "\nchunk2.rpkg" + both +
		"\nchunk2patch10.rpkg\nadds " + door))})
	return p
}

func TestEveryActionKeepsToTheChosenCopy(t *testing.T) {
	p := siblings(t)
	for _, source := range []string{"chunk1.rpkg", "chunk2.rpkg"} {
		choice := p.rows(rows.Query{Text: door, Source: source})[0].Choice
		followed := p.detail(choice).Uses.First[0].Choice
		equal(t, "a reference", p.detail(followed).Facts[0].Value, source)
		needed := p.rows(rows.Query{Needs: choice})
		equal(t, "its needs", []string{needed[0].Source, needed[1].Source}, []string{source, source})
		p.pick(extract.Selection{Choices: []game.Choice{choice}, Needs: true})
		picked, want := p.items(""), "copied from "+source
		equal(t, "picked with its needs", []string{picked[0].Origin, picked[1].Origin}, []string{want, want})
		p.act("clear")
	}
	equal(t, "a partition's winner", p.detail(game.Choice{Name: door, Partition: "chunk2"}).Choice.Source,
		"chunk2patch10.rpkg")
}

func TestAChoiceTellsRepeatsAndUnspellableNamesApart(t *testing.T) {
	entry := rpkg.Entry{ID: 1, Type: rpkg.TypeOf("JSON")}
	file := must(rpkg.Build(rpkg.Header{Version: 1, Layout: rpkg.Classic},
		rpkg.Resource{Entry: entry, Data: []byte("first")}, rpkg.Resource{Entry: entry, Data: []byte("second")}))
	p := newBrowser(t, games.Table)
	p.open(p.drop("", filetree.Bytes("chunk0.rpkg", file)))
	equal(t, "repeats", []string{p.view(0).Text, p.view(1).Text}, []string{"first", "second"})

	pack := sample.Game{System: sample.C4, Contents: "A.pak\n  CafX.tex"}.Build().Files[0]
	data := bytes.Replace(must(fs.ReadFile(filetree.New(pack), pack.Path)), []byte("CafX"), []byte("Caf\xe9"), 1)
	p.open(p.drop("", filetree.Bytes("A.pak", data)))
	equal(t, "a name that is not UTF-8", p.detail(p.rows(rows.Query{})[0].Choice).Resolution.Found, true)
}

func TestEverySearchFindsAResourceByEveryName(t *testing.T) {
	const both = "\nadds " + door + "\nadds " + paint
	const mods = "chunk0.rpkg\nchunk0patch10.rpkg" + both + "\nchunk0patch20.rpkg" + both
	p := newBrowser(t, games.Table)
	p.open(explorer.Drop{Game: new(glacier(mods))})
	built := glacier(mods).Build()
	library := must(workspace.Open(t.Context(), workspace.Options{},
		workspace.Input{Files: filetree.New(built.Files...)}))
	library.AddPaths(built.Names)
	list := must(hashlist.Parse(t.Context(),
		fmt.Appendf(nil, "%s.PRIM,%s\n%s.MATI,%s\n", id(door), door, id(paint), paint), nil))
	matched := func(found workspace.Matches, err error) (all []string) {
		for _, match := range must(found, err).Results {
			all = append(all, match.ID.String())
		}
		return all
	}
	want := []string{id(paint)}
	for _, typed := range []string{
		paint, "[Assembly:/Paint.mi].mi", `"` + paint + `"`, id(paint), "0x" + id(paint), id(paint) + ".MATI",
		strings.ToLower(id(paint)[4:12]), "0x" + id(paint)[:8], "mati", `assembly:\paint`, "PAINT mati",
	} {
		var contested, differing []string
		for _, shared := range p.modsWith(explorer.ModsRequest{Text: typed}).Shared {
			contested = append(contested, shared.Listed.Choice.Name)
		}
		sides := explorer.Sides{Source: "chunk0patch10.rpkg", OtherSource: "chunk0patch20.rpkg"}
		for _, section := range call[explorer.ComparePage](p, "compare",
			explorer.CompareRequest{Sides: sides, Text: typed}).Sections {
			for _, row := range section.Rows {
				differing = append(differing, row.Listed.Choice.Name)
			}
		}
		equal(t, "the table, "+typed, ids(p.rows(rows.Query{Text: typed, State: "wins"})), want)
		equal(t, "mods, "+typed, contested, want)
		equal(t, "compare, "+typed, differing, want)
		equal(t, "a game, "+typed, matched(library.Search(t.Context(), typed)), want)
		equal(t, "a list, "+typed, matched(workspace.SearchList(t.Context(), list, typed)), want)
		equal(t, "extraction, "+typed,
			len(must(library.Choose(t.Context(), workspace.Choice{Search: typed})).Copies), 2)
	}
}
