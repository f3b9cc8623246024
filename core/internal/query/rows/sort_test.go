package rows

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/sample"
)

func TestSortingByBucketsGivesWhatAPlainSortDoes(t *testing.T) {
	folder := func(r Row) string { return r.Short[:strings.LastIndexByte(r.Short, '/')+1] }
	plain := map[string]func(a, b Row) int{
		"id":   func(a, b Row) int { return cmp.Compare(a.ID, b.ID) },
		"size": func(a, b Row) int { return cmp.Compare(*a.Size, *b.Size) },
		"type": func(a, b Row) int { return cmp.Compare(a.Type, b.Type) },
		"name": func(a, b Row) int { return cmp.Or(cmp.Compare(folder(a), folder(b)), cmp.Compare(a.Name, b.Name)) },
	}
	resource := rapid.Custom(func(t *rapid.T) string {
		path := rapid.StringMatching(`\[a:(/(x|xxxxxxxxy?)){0,3}/[ab]{1,10}\.c\]\.(prim|mi|json)`).Draw(t, "path")
		return fmt.Sprintf("adds %s\nsize %d\n", path, rapid.IntRange(1, 1000).Draw(t, "size"))
	})
	ctx := t.Context()
	property.Check(t, func(t *rapid.T) {
		lines := strings.Join(rapid.SliceOfN(resource, 1, 30).Draw(t, "resources"), "")
		built := sample.Game{System: sample.Glacier,
			Contents: "chunk0.rpkg\n" + lines + "chunk1.rpkg\n" + lines}.Build()
		g, _, err := game.Open(ctx, game.Options{}, intake.Input{Name: "Runtime", Files: filetree.New(built.Files...)})
		if err != nil {
			t.Fatal(err)
		}
		g.Names.Own = built.Names
		table := New(g)
		list := func(q Query) []Row {
			s, err := table.Select(ctx, q)
			if err != nil {
				t.Fatal(err)
			}
			rows := make([]Row, s.Len())
			for i := range slices.Backward(rows) {
				rows[i] = s.Row(i)
			}
			return rows
		}
		text := rapid.SampledFrom([]string{"", "ab"}).Draw(t, "search")
		for column, compare := range plain {
			got, want := list(Query{Text: text, Sort: column}),
				slices.SortedStableFunc(slices.Values(list(Query{Text: text})), compare)
			if !slices.EqualFunc(got, want, func(a, b Row) bool { return a.Choice == b.Choice }) {
				t.Fatalf("by %s: got %v", column, got)
			}
		}
	})
}
