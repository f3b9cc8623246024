package api_test

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/sample"
	"github.com/packice/packice/wasm/api"
	"github.com/packice/packice/wasm/internal/explorer"
)

// naiveRows answers a query, the slow way, from every row in load order.
func naiveRows(all []explorer.Row, sources []string, q explorer.Query) []explorer.Row {
	var rows []explorer.Row
	for _, r := range all {
		keep := cmp.Or(q.Source, r.Source) == r.Source && cmp.Or(q.State, r.State) == r.State && cmp.Or(q.Type, r.Type) == r.Type &&
			strings.HasPrefix(r.Source, q.Partition)
		for word := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(q.Text, `\`, "/"))) {
			keep = keep && (strings.Contains(strings.ToLower(r.Name), word) || strings.EqualFold(r.Type, word) ||
				len(word) >= 4 && strings.Contains(strings.ToLower(r.ID), word))
		}
		if keep {
			rows = append(rows, r)
		}
	}
	states := []string{"wins", "overridden", "deleted", "deletes", "not-loaded", "unreachable"}
	key := func(r explorer.Row) string {
		// Names sort by folder first, and rows with none last.
		folder, _ := path.Split(strings.ToLower(r.Short))
		unnamed := map[bool]string{true: "\xff"}[r.Name == ""]
		return map[string]string{
			"id": r.ID, "name": cmp.Or(folder, unnamed) + "\x00" + strings.ToLower(strings.TrimLeft(r.Name, "[")), "type": strings.ToLower(r.Type), "size": fmt.Sprintf("%12d", *r.Size),
			"source": fmt.Sprintf("%4d", slices.Index(sources, r.Source)), "state": fmt.Sprint(slices.Index(states, r.State)),
		}[q.Sort]
	}
	slices.SortStableFunc(rows, func(a, b explorer.Row) int { return strings.Compare(key(a), key(b)) })
	if q.Descending {
		slices.Reverse(rows)
	}
	return rows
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
	p := newPage(t, api.Explorer)
	for name, drop := range map[string]explorer.Drop{"named": {Sample: "modded"}, "mostly unnamed": p.dropGame(modded.Game), "C4": {Sample: "c4"}} {
		o := p.open(drop)
		all, sources := p.rows(explorer.Query{}), sourcesIn(o.Tree)
		if o.System == sample.Glacier {
			sources = nil
			for _, r := range all {
				sources = append(sources, r.Source)
			}
		}
		some := all[len(all)/2]
		queries := []explorer.Query{
			{}, {Text: "MENU"}, {Text: "scenes temp"}, {Text: `forest\wood`}, {Text: "tex"}, {Text: "no such thing"},
			{State: "overridden"}, {Type: some.Type}, {Source: some.Source}, {Partition: "chunk1"}, {Text: "a", State: "wins", Source: some.Source},
		}
		if some.ID != "" {
			queries = append(queries, explorer.Query{Text: some.ID}, explorer.Query{Text: some.ID[:5]}, explorer.Query{Text: some.ID[12:]})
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
	p := newPage(t, api.Explorer)
	p.open(explorer.Drop{Sample: "modded"})
	for _, r := range p.rows(explorer.Query{From: "harbour"}) {
		if r.Source >= "chunk3" {
			t.Fatalf("browsing from harbour shows %+v", r)
		}
	}
	equal(t, "a search", p.rows(explorer.Query{From: "harbour", Text: "marble.mi"})[0].State, "unreachable")
	p.refuses("rows", explorer.RowsRequest{Query: explorer.Query{From: "moon"}}, `no partition or level "moon"`)
}

func TestRowsAreBounded(t *testing.T) {
	contents := "chunk0.rpkg\n"
	for i := range 600 {
		contents += fmt.Sprintf("adds [assembly:/%d.prim].prim\n", i)
	}
	p := newPage(t, api.Explorer)
	p.open(p.dropGame(glacier(contents)))
	for _, c := range []struct{ start, count, want int }{{0, math.MaxInt, 500}, {590, 50, 10}, {600, 1, 0}, {-5, 10, 5}, {0, -1, 0}, {math.MaxInt, 9, 0}} {
		got := call[explorer.RowsPage](p, "rows", explorer.RowsRequest{Start: c.start, Count: c.count})
		equal(t, fmt.Sprint(c), []any{got.Total, len(got.Rows), got.Rows != nil}, []any{600, c.want, true})
	}
	equal(t, "a whole path finds an unnamed row", len(p.rows(explorer.Query{Text: "[assembly:/7.prim].pc_prim"})), 1)
}

func TestACancelledQueryLeavesNoTrace(t *testing.T) {
	p := newPage(t, api.Explorer)
	p.open(explorer.Drop{Sample: "modded"})
	all := p.rows(explorer.Query{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, q := range []explorer.Query{{Sort: "name"}, {Text: "menu"}} {
		equal(t, "reply", p.send(ctx, "rows", explorer.RowsRequest{Query: q, Count: 1}), reply{})
		equal(t, "asked again", p.rows(q), naiveRows(all, nil, q))
	}
}
