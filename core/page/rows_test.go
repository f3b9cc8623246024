package page_test

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/core/sample"
)

// naiveRows answers a query, the slow way, from every row in load order.
func naiveRows(all []rows.Row, sources []string, q rows.Query) []rows.Row {
	var kept []rows.Row
	for _, r := range all {
		keep := cmp.Or(q.Source, r.Source) == r.Source && cmp.Or(q.State, r.State) == r.State &&
			cmp.Or(q.Type, r.Type) == r.Type &&
			strings.HasPrefix(r.Source, q.Partition)
		for word := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(q.Text, `\`, "/"))) {
			keep = keep && (strings.Contains(strings.ToLower(r.Name), word) || strings.EqualFold(r.Type, word) ||
				len(word) >= 4 && strings.Contains(strings.ToLower(r.ID), word))
		}
		if keep {
			kept = append(kept, r)
		}
	}
	states := []string{"wins", "overridden", "deleted", "deletes", "not-loaded", "unreachable"}
	key := func(r rows.Row) string {
		// Names sort by folder first, and rows with none last, by ID.
		folder, _ := path.Split(strings.ToLower(r.Short))
		unnamed := map[bool]string{true: "\xff" + r.ID}[r.Name == ""]
		return map[string]string{
			"id": r.ID, "name": cmp.Or(folder, unnamed) + "\x00" + strings.ToLower(strings.TrimLeft(r.Name, "[")),
			"type": strings.ToLower(r.Type), "size": fmt.Sprintf("%12d", *r.Size),
			"source": fmt.Sprintf("%4d", slices.Index(sources, r.Source)),
			"state":  fmt.Sprint(slices.Index(states, r.State)),
		}[q.Sort]
	}
	slices.SortStableFunc(kept, func(a, b rows.Row) int { return strings.Compare(key(a), key(b)) })
	if q.Descending {
		slices.Reverse(kept)
	}
	return kept
}

func sourcesIn(tree []explorer.Node) []string {
	var names []string
	for _, node := range tree {
		for _, source := range node.Sources {
			names = append(names, source.Name)
		}
		names = append(names, sourcesIn(node.Children)...)
	}
	return names
}

func TestRowsMatchANaiveAnswer(t *testing.T) {
	modded, _ := sample.Named("modded")
	p := newBrowser(t, games.Table)
	for name, drop := range map[string]explorer.Drop{
		"named": {Sample: "modded"}, "mostly unnamed": p.dropGame(modded.Game), "C4": {Sample: "c4"},
	} {
		o := p.open(drop)
		all, sources := p.rows(rows.Query{}), sourcesIn(o.Tree)
		if o.System == intake.Glacier {
			sources = nil
			for _, r := range all {
				sources = append(sources, r.Source)
			}
		}
		some := all[len(all)/2]
		queries := []rows.Query{
			{}, {Text: "MENU"}, {Text: "scenes temp"}, {Text: `forest\wood`}, {Text: "tex"}, {Text: "no such thing"},
			{State: "overridden"}, {Type: some.Type}, {Source: some.Source}, {Partition: "chunk1"},
			{Text: "a", State: "wins", Source: some.Source},
		}
		if some.ID != "" {
			queries = append(queries, rows.Query{Text: some.ID}, rows.Query{Text: some.ID[:5]},
				rows.Query{Text: some.ID[12:]})
		}
		for _, q := range queries {
			for _, q.Sort = range []string{"", "id", "name", "type", "size", "source", "state"} {
				for _, q.Descending = range []bool{false, true} {
					equal(t, fmt.Sprintf("%s %+v", name, q), p.rows(q), naiveRows(all, sources, q))
				}
			}
		}
	}
}

func TestRowsFromAPartition(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(explorer.Drop{Sample: "modded"})
	for _, r := range p.rows(rows.Query{From: "harbour"}) {
		if r.Source >= "chunk3" {
			t.Fatalf("browsing from harbour shows %+v", r)
		}
	}
	equal(t, "a search", p.rows(rows.Query{From: "harbour", Text: "marble.mi"})[0].State, "unreachable")
	p.refuses("rows", explorer.RowsRequest{Query: rows.Query{From: "moon"}}, `no partition or level "moon"`)
}

func TestRowsAreBounded(t *testing.T) {
	contents := "chunk0.rpkg\n"
	for i := range 600 {
		contents += fmt.Sprintf("adds [assembly:/%d.prim].prim\n", i)
	}
	p := newBrowser(t, games.Table)
	p.open(p.dropGame(glacier(contents)))
	for _, c := range []struct{ start, count, want int }{
		{0, math.MaxInt, 500}, {590, 50, 10}, {600, 1, 0}, {-5, 10, 5}, {0, -1, 0}, {math.MaxInt, 9, 0},
	} {
		got := call[explorer.RowsPage](p, "rows", explorer.RowsRequest{Start: c.start, Count: c.count})
		equal(t, fmt.Sprint(c), []any{got.Total, len(got.Rows), got.Rows != nil}, []any{600, c.want, true})
	}
	equal(t, "a whole path finds an unnamed row", len(p.rows(rows.Query{Text: "[assembly:/7.prim].pc_prim"})), 1)
}

func TestACancelledQueryLeavesNoTrace(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(explorer.Drop{Sample: "modded"})
	all := p.rows(rows.Query{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, q := range []rows.Query{{Sort: "name"}, {Text: "menu"}} {
		equal(t, "reply", p.send(ctx, "rows", explorer.RowsRequest{Query: q, Count: 1}), reply{})
		equal(t, "asked again", p.rows(q), naiveRows(all, nil, q))
	}
}
