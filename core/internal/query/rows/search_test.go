package rows

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/sample"
)

// largeTable has more rows than a stretch, and more folders than a sort has buckets. Its names are in a hash list.
func largeTable(t *testing.T) (table *Table, all []Row) {
	random := rand.New(rand.NewPCG(1, 2))
	const inEach = rowsPerCall * 5 / 9
	var files []filetree.File
	var list strings.Builder
	for chunk := range 2 {
		lines := []string{fmt.Sprintf("chunk%d.rpkg", chunk)}
		for i := range inEach {
			kind := []string{"prim", "mi", "json"}[random.IntN(3)]
			lines = append(lines, fmt.Sprintf("adds [a:/w%d/n%x.c].%s", random.IntN(9000), i, kind))
		}
		built := sample.Game{System: sample.Glacier, Contents: strings.Join(lines, "\n")}.Build()
		files = append(files, built.Files...)
		for _, id := range slices.Sorted(maps.Keys(built.Names)) {
			fmt.Fprintf(&list, "%s.PRIM,%s\n", id, built.Names[id])
		}
	}
	g, _, err := game.Open(t.Context(), game.Options{}, intake.Input{Name: "Runtime", Files: filetree.New(files...)})
	if err != nil {
		t.Fatal(err)
	}
	g.Names.List, err = hashlist.Parse(t.Context(), []byte(list.String()), nil)
	if err != nil {
		t.Fatal(err)
	}
	table = New(g)
	all = selected(t, table, Query{})
	if len(all) != 2*inEach {
		t.Fatalf("%d rows", len(all))
	}
	return table, all
}

func selected(t *testing.T, table *Table, q Query) []Row {
	s, err := table.Select(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	rows := make([]Row, s.Len())
	for i := range rows {
		rows[i] = s.Row(i)
	}
	return rows
}

func sameCopy(a, b Row) bool { return a.Choice == b.Choice }

func TestSearchingGivesWhatReadingEachRowDoes(t *testing.T) {
	table, all := largeTable(t)
	property.Check(t, func(r *rapid.T) {
		row := rapid.SampledFrom(all).Draw(r, "row")
		part := rapid.Custom(func(r *rapid.T) string {
			text := rapid.SampledFrom([]string{row.Short, row.ID[:15], row.ID[1:], row.Type, "4"}).Draw(r, "of")
			start := rapid.IntRange(0, len(text)-1).Draw(r, "start")
			return strings.ToLower(text[start:rapid.IntRange(start+1, len(text)).Draw(r, "end")])
		})
		words := rapid.SliceOfN(part, 1, 3).Draw(r, "words")
		want := slices.DeleteFunc(slices.Clone(all), func(row Row) bool {
			return slices.ContainsFunc(words, func(word string) bool {
				inID := len(word) >= 4 && strings.Contains(strings.ToLower(row.ID), word)
				return !inID && !strings.Contains(row.Name, word) && !strings.EqualFold(row.Type, word)
			})
		})
		if got := selected(t, table, Query{Text: strings.Join(words, " ")}); !slices.EqualFunc(got, want, sameCopy) {
			r.Fatalf("got %d rows, want %d", len(got), len(want))
		}
	})
}

func TestFoldersThatShareABucketSortByName(t *testing.T) {
	table, all := largeTable(t)
	slices.SortStableFunc(all, func(a, b Row) int {
		return cmp.Or(cmp.Compare(path.Dir(a.Short)+"/", path.Dir(b.Short)+"/"), cmp.Compare(a.Name, b.Name))
	})
	if !slices.EqualFunc(selected(t, table, Query{Sort: "name"}), all, sameCopy) {
		t.Error("the order differs from a plain sort's")
	}
}
