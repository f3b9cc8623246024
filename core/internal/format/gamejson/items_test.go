package gamejson_test

import (
	"strings"
	"testing"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/gamejson"
)

func TestAnItemsEditsMeetAnUpdate(t *testing.T) {
	item := func(fields string) string { return `[{"ID_":"u","Title":"Coin",` + fields + `}]` }
	repository := func(items string) codec.Resource { return codec.Of(1, "REPO", []byte(items)) }
	list := func(items string) string { return item(`"Perks":[` + items + `]`) }
	for name, c := range map[string]struct {
		game string
		// edited has versions of the game's, whose edits are made in turn.
		edited               []string
		update, want, failed string
	}{
		"another field": {item(`"A":1`), []string{item(`"A":2`)}, item(`"A":1,"B":1`), item(`"A":2,"B":1`), ""},
		"the item goes": {item(`"A":1`), []string{item(`"A":2,"B":3`)}, `[]`, `[]`, "no longer has the item Coin (u)"},
		"its part goes": {item(`"In":{"A":1}`), []string{item(`"In":{"A":2}`)}, list(""), list(""), "no longer has In"},
		"both append":   {list("1"), []string{list("1,2")}, list("1,3"), list("1,3,2"), ""},
		"the same":      {list("1"), []string{list("1,2,2")}, list("1,2,3"), list("1,2,3,2"), ""},
		"a removal":     {list("1,2"), []string{list("2")}, list("1,2,3"), list("1,2,3"), "Perks list of Coin (u)"},
		"the list goes": {list("1"), []string{list("1,2")}, item(`"A":1`), item(`"A":1`), "no longer has Perks"},
		"no update":     {list("1,2"), []string{list("1"), list("2")}, list("1,2"), list("2"), ""},
		"a new item":    {`[]`, []string{list("1")}, `[]`, list("1"), ""},
	} {
		var edits []codec.Edit
		for _, version := range c.edited {
			more, err := gamejson.EditsTo(repository(c.game), jsontree.Trusted([]byte(version)))
			if err != nil {
				t.Fatal(err)
			}
			edits = append(edits, more...)
		}
		applied, err := gamejson.Codec.Apply(repository(c.update), edits)
		if err != nil || string(applied.Data) != c.want {
			t.Errorf("%s: got %s and %v, want %s", name, applied.Data, err, c.want)
		}
		for i := range edits {
			why := applied.Failed[i]
			if (why == nil) != (c.failed == "") || why != nil && !strings.Contains(why.Error(), c.failed) {
				t.Errorf("%s: edit %d failed with %v, want %q", name, i, why, c.failed)
			}
		}
	}
}
