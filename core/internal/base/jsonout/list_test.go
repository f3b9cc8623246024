package jsonout_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/internal/base/jsonout"
)

type report struct {
	Title string `json:"title"`
	Items []any  `json:"items"`
	Count int    `json:"count"`
}

func TestAListWrittenItemByItemIsTheSameDocument(t *testing.T) {
	items := []any{map[string]any{"a": []int{1, 2}, "items": []int{}}, "<b>", nil}
	for count := range len(items) + 1 {
		r := report{Title: "\n  \"items\": []", Items: []any{}}
		counting := func(yield func(any) bool) {
			for r.Count < count && yield(items[r.Count]) {
				r.Count++
			}
		}
		var got, want strings.Builder
		err := jsonout.WriteWithList(&got, func() (any, error) { return r, nil }, "items", counting)
		err = errors.Join(err, jsonout.Write(&want, report{r.Title, items[:count], count}))
		if err != nil || got.String() != want.String() {
			t.Errorf("got %s, want %s, %v", &got, &want, err)
		}
	}
}

func TestAListThatIsNotEmptyIsRefused(t *testing.T) {
	filled := func() (any, error) { return report{Items: []any{1}}, nil }
	if err := jsonout.WriteWithList(new(strings.Builder), filled, "items", slices.Values([]int{2})); err == nil {
		t.Error("there is no error")
	}
}
