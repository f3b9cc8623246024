package api_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/wasm/api"
	"github.com/packice/packice/wasm/internal/explorer"
	"github.com/packice/packice/wasm/internal/hasher"
	"github.com/packice/packice/wasm/internal/names"
)

const (
	scene = "[assembly:/levels/dock.entity].pc_entitytemplate"
	crate = "[[assembly:/props/wood/crate.prim].prim](low).pc_prim"
	plank = "[assembly:/props/plank.mi].pc_mi"
	sound = "00000000000000E1"
)

func id(path string) string { return rrid.Hash(path, 0).String() }

var listText = fmt.Sprintf("# names\n%s.TEMP,%s\n%s.PRIM,%s\n%s.MATI,%s\n%s.WWEM,=Cmd(); @Hint\n", id(scene), scene, id(crate), crate, id(plank), plank, sound)

// namedGame opens a game from disk, and then its hash list.
func namedGame(t *testing.T) *page {
	p := newPage(t, api.Explorer)
	p.open(p.dropGame(glacier(strings.Join([]string{
		"chunk0.rpkg", "adds " + plank, "size 100", "needs " + crate, "adds " + sound, "size 1000",
		"chunk1.rpkg", "adds " + scene, "size 200", "needs " + crate, "wants 00000000000000FF", "adds " + crate, "needs " + sound,
		"chunk1patch1.rpkg", "adds " + crate, "size 400", "needs " + plank,
	}, "\n"))))
	equal(t, "before the list", len(p.rows(explorer.Query{Text: "crate"})), 0)
	lists := call[[]names.ListFile](p, "findLists", p.drop("", filetree.Bytes("a.txt", []byte("@chunk")), filetree.Bytes("b.txt", []byte(listText))).Files)
	equal(t, "lists", len(lists), 1)
	equal(t, "loaded", call[string](p, "loadNames", lists[0].File), "4 names, 3 verified")
	return p
}

func ids(rows []explorer.Row) (all []string) {
	for _, row := range rows {
		all = append(all, row.ID)
	}
	return all
}

func TestNamesAreSearchedSortedAndForgotten(t *testing.T) {
	p := namedGame(t)
	for _, c := range []struct {
		query explorer.Query
		want  []string
	}{
		{explorer.Query{Text: "WOOD prim", State: "wins"}, []string{id(crate)}},
		{explorer.Query{Text: "@hint"}, []string{sound}},
		{explorer.Query{Folder: "assembly:/props/", Partition: "chunk0"}, []string{id(plank)}},
		{explorer.Query{Sort: "name", State: "wins"}, []string{id(scene), id(plank), id(crate), sound}},
	} {
		equal(t, fmt.Sprint(c.query), ids(p.rows(c.query)), c.want)
	}
	equal(t, "hint", p.rows(explorer.Query{Text: sound})[0].Hint, true)
	call[bool](p, "forgetNames", struct{}{})
	equal(t, "forgotten", len(p.rows(explorer.Query{Text: "WOOD prim", State: "wins"})), 0)
}

func TestNeedsAndUsersFollowWinningCopies(t *testing.T) {
	p := namedGame(t)
	page := call[explorer.RowsPage](p, "rows", explorer.RowsRequest{Query: explorer.Query{Needs: id(scene)}, Count: 9})
	equal(t, "rows", ids(page.Rows), []string{id(plank), id(scene), id(crate)})
	equal(t, "needs", *page.Needs, explorer.NeedsSummary{Bytes: 700, Text: "3 resources: 1 from chunk0, 2 from chunk1. Referred to and not found: 1."})
	for name, want := range map[string]int{sound: 0, id(crate): 2} {
		equal(t, "users of "+name, call[explorer.References](p, "usedBy", explorer.Subject{Name: name}).Total, want)
	}
}

func TestGroupsDivideTheRows(t *testing.T) {
	p := namedGame(t)
	groups := func(by, folder string) []explorer.Group {
		return call[[]explorer.Group](p, "groups", explorer.GroupsRequest{By: by, Query: explorer.Query{State: "wins", Folder: folder}})
	}
	equal(t, "partitions", groups("partition", ""), []explorer.Group{
		{Key: "chunk0", Label: "chunk0", Count: 2, Bytes: 1100}, {Key: "chunk1", Label: "chunk1", Count: 2, Bytes: 600},
	})
	equal(t, "top folders", groups("folder", ""), []explorer.Group{
		{Label: "no known path", Count: 1, Bytes: 1000}, {Key: "assembly:/", Label: "assembly:", Count: 3, Bytes: 700, Divisible: true},
	})
	equal(t, "a folder", groups("folder", "assembly:/props/"), []explorer.Group{
		{Key: "assembly:/props/wood/", Label: "wood", Count: 1, Bytes: 400}, {Label: "in no subfolder", Count: 1, Bytes: 100},
	})
}

func TestExportsKeepTextAsText(t *testing.T) {
	p := namedGame(t)
	call[int](p, "export", explorer.ExportRequest{Format: "csv", Query: explorer.Query{Text: sound}})
	equal(t, "csv", must(csv.NewReader(strings.NewReader(string(p.output))).ReadAll())[1],
		[]string{"0x" + sound, "'=Cmd();' @Hint", "false", "TEMP", "1000", "chunk0.rpkg", "chunk0", "wins"})
	for text, want := range map[string]int{"": 5, "nothing like it": 0} {
		var rows []map[string]any
		call[int](p, "export", explorer.ExportRequest{Format: "json", Query: explorer.Query{Text: text}})
		must(0, json.Unmarshal(p.output, &rows))
		equal(t, "json rows", len(rows), want)
	}
}

func TestTheHasherTurnsIDsBackIntoPaths(t *testing.T) {
	p := newPage(t, api.Hasher)
	call[string](p, "loadNames", p.drop("", filetree.Bytes("list.txt", []byte(listText))).Files[0])
	got := call[hasher.HashResult](p, "hash", hasher.HashRequest{Text: "0x" + id(plank) + "\n" + sound + "\n00000000000000FF"})
	var answers []string
	for _, line := range got.Lines {
		answers = append(answers, line.Lookup+" "+line.Text)
	}
	equal(t, "answers", answers, []string{"path " + plank, "hint =Cmd(); @Hint", "unknown "})
	equal(t, "working", got.Working.ID.String(), id(plank))
}
