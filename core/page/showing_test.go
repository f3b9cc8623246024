package page_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/explorer"
)

func TestAHitInALooseFileShowsTheNameThatMatchedAndNoPackage(t *testing.T) {
	p := newWorkshop(t)
	p.add(p.drop("mine", filetree.Bytes(looseA+".REPO", []byte(`[{"ID_": "a", "Title": "Coin", "Noise": 8}]`))))
	equal(t, "source", call[explorer.RowsPage](p, "rows", explorer.RowsRequest{Count: 1}).Rows[0].Source, "loose files")
	request := explorer.RowsRequest{Query: rows.Query{Text: "noise"}, Count: 1}
	for isDone := false; !isDone; {
		isDone = call[explorer.SearchStatus](p, "searchInside", request.Query).Done
	}
	hit := call[[]explorer.HitRow](p, "hits", request)[0]
	equal(t, "the hit", []string{hit.Match, hit.After, hit.Title},
		[]string{"Noise", " = 8", looseA + " in loose files"})
}

func TestAnAddedNodeShowsAllItsFields(t *testing.T) {
	fields := make([]codec.Field, 200)
	for i := range fields {
		fields[i] = codec.TextField(fmt.Sprint("m_field", i), "a value")
	}
	added := &codec.Outline{Nodes: []codec.Node{{Key: "a"}}, Fields: func(int) []codec.Field { return fields }}
	_, shown := must(added.ChangesFrom(t.Context(), &codec.Outline{}))[0].Excerpts()
	equal(t, "fields", strings.Count(*shown, "m_field"), len(fields))
}
