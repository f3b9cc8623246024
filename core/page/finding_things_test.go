package page_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/hasher"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/screen/names"
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/core/page/hashes"
)

const (
	scene = "[assembly:/levels/dock.entity].pc_entitytemplate"
	crate = "[[assembly:/props/wood/crate.prim].prim](low).pc_prim"
	plank = "[assembly:/props/plank.mi].pc_mi"
	sound = "00000000000000E1"
)

func id(path string) string { return rrid.Hash(path, 0).String() }

var listText = fmt.Sprintf("# names\n%s.TEMP,%s\n%s.PRIM,%s\n%s.MATI,%s\n%s.WWEM,=Cmd(); @Hint\n", id(scene), scene,
	id(crate), crate, id(plank), plank, sound)

// namedGame opens a game from disk, and then its hash list.
func namedGame(t *testing.T) *browser {
	p := newBrowser(t, games.Table)
	p.open(p.dropGame(glacier(strings.Join([]string{
		"chunk0.rpkg", "adds " + plank, "size 100", "needs " + crate, "adds " + sound, "size 1000",
		"chunk1.rpkg", "adds " + scene, "size 200", "needs " + crate, "wants 00000000000000FF", "adds " + crate,
		"needs " + sound,
		"chunk1patch1.rpkg", "adds " + crate, "size 400", "needs " + plank,
	}, "\n"))))
	equal(t, "before the list", len(p.rows(rows.Query{Text: "crate"})), 0)
	lists := call[[]names.ListFile](p, "findLists",
		p.drop("", filetree.Bytes("a.txt", []byte("@chunk")), filetree.Bytes("b.txt", []byte(listText))).Files)
	equal(t, "lists", len(lists), 1)
	equal(t, "loaded", call[string](p, "loadNames", names.Lists{More: []host.File{lists[0].File}}),
		"4 names, 3 verified")
	return p
}

func ids(listed []rows.Row) (all []string) {
	for _, row := range listed {
		all = append(all, row.ID)
	}
	return all
}

func TestNamesAreSearchedSortedAndForgotten(t *testing.T) {
	p := namedGame(t)
	for _, c := range []struct {
		query rows.Query
		want  []string
	}{
		{rows.Query{Text: "WOOD prim", State: "wins"}, []string{id(crate)}},
		{rows.Query{Text: "@hint"}, []string{sound}},
		{rows.Query{Folder: "assembly:/props/", Partition: "chunk0"}, []string{id(plank)}},
		{rows.Query{Sort: "name", State: "wins"}, []string{id(scene), id(plank), id(crate), sound}},
	} {
		equal(t, fmt.Sprint(c.query), ids(p.rows(c.query)), c.want)
	}
	equal(t, "hint", p.rows(rows.Query{Text: sound})[0].Hint, true)
	call[string](p, "loadNames", nil)
	equal(t, "forgotten", len(p.rows(rows.Query{Text: "WOOD prim", State: "wins"})), 0)
}

func TestNeedsAndUsersFollowWinningCopies(t *testing.T) {
	p := namedGame(t)
	page := call[explorer.RowsPage](p, "rows", explorer.RowsRequest{
		Query: rows.Query{Needs: game.Choice{Name: id(scene)}}, Count: 9,
	})
	equal(t, "rows", ids(page.Rows), []string{id(plank), id(scene), id(crate)})
	equal(t, "needs", *page.Needs, explorer.NeedsSummary{
		Bytes: 700, Text: "3 resources: 2 from chunk1, 1 from chunk0. Referred to and not found: 1.",
	})
	for name, want := range map[string]int{sound: 0, id(crate): 2} {
		equal(t, "users of "+name, call[explorer.References](p, "usedBy", game.Choice{Name: name}).Total, want)
	}
}

func TestGroupsDivideTheRows(t *testing.T) {
	p := namedGame(t)
	groups := func(by, folder string) []rows.Group {
		return call[[]rows.Group](p, "groups", explorer.GroupsRequest{
			By: by, Query: rows.Query{State: "wins", Folder: folder},
		})
	}
	equal(t, "partitions", groups("partition", ""), []rows.Group{
		{Key: "chunk0", Label: "chunk0", Count: 2, Bytes: 1100}, {Key: "chunk1", Label: "chunk1", Count: 2, Bytes: 600},
	})
	equal(t, "top folders", groups("folder", ""), []rows.Group{
		{Label: "no known path", Count: 1, Bytes: 1000},
		{Key: "assembly:/", Label: "assembly:", Count: 3, Bytes: 700, Divisible: true},
	})
	equal(t, "a folder", groups("folder", "assembly:/props/"), []rows.Group{
		{Key: "assembly:/props/wood/", Label: "wood", Count: 1, Bytes: 400},
		{Label: "in no subfolder", Count: 1, Bytes: 100},
	})
}

func TestExportsKeepTextAsText(t *testing.T) {
	p := namedGame(t)
	call[int](p, "export", explorer.ExportRequest{Format: "csv", Query: rows.Query{Text: sound}})
	equal(t, "csv", must(csv.NewReader(strings.NewReader(string(p.output))).ReadAll())[1],
		[]string{"0x" + sound, "'=Cmd();' @Hint", "false", "TEMP", "1000", "chunk0.rpkg", "chunk0", "wins"})
	for text, want := range map[string]int{"": 5, "nothing like it": 0} {
		var exported []map[string]any
		call[int](p, "export", explorer.ExportRequest{Format: "json", Query: rows.Query{Text: text}})
		must(0, json.Unmarshal(p.output, &exported))
		equal(t, "json rows", len(exported), want)
	}
}

func TestExportsKeepTheirKeys(t *testing.T) {
	p := namedGame(t)
	call[int](p, "export", explorer.ExportRequest{Format: "csv", Query: rows.Query{Text: "plank"}})
	equal(t, "csv", strings.Fields(string(p.output))[0], "\ufeffid,name,verified,type,size,source,partition,state")
	call[int](p, "export", explorer.ExportRequest{Format: "json", Query: rows.Query{Text: "plank"}})
	const want = `[{"id":"%s","name":"%s","verified":true,"type":"MATI","size":100,"source":"chunk0.rpkg",` +
		`"partition":"chunk0","state":"wins"}` + "\n]\n"
	equal(t, "json", string(p.output), fmt.Sprintf(want, id(plank), plank))
}

func TestTheHasherTurnsIDsBackIntoPaths(t *testing.T) {
	p := newBrowser(t, hashes.Table)
	call[string](p, "loadNames", names.Lists{Main: p.drop("", filetree.Bytes("list.txt", []byte(listText))).Files})
	got := call[hasher.HashResult](p, "hash",
		hasher.HashRequest{Text: "0x" + id(plank) + "\n" + sound + "\n00000000000000FF"})
	var answers []string
	for _, line := range got.Lines {
		answers = append(answers, line.Lookup+" "+line.Text)
	}
	equal(t, "answers", answers, []string{"path " + plank, "hint =Cmd(); @Hint", "unknown "})
	equal(t, "working", got.Working.ID.String(), id(plank))
}
