package document_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/document"
)

func of(text string) codec.Contents {
	contents, err := document.Of(codec.Resource{Type: "REPO"}, []byte(text))
	if err != nil {
		panic(err)
	}
	return contents
}

func TestChanges(t *testing.T) {
	for _, c := range [][3]string{
		{`{"a":1,"b":"\u0041"}`, "\ufeff{ \"b\": \"A\",\r\n \"a\": 1.0 }\n", `[]`},
		{`{"a":{"b":[1,"x]"]}}`, `{"a":{"b":[1,"y\"",[]]}}`, `[a.b[1], "x]" → "y\"" a.b[2], added: []]`},
		{`[{"ID_":"p","Title":"Pin","n":1},{"ID_":"q"}]`, `[{"ID_":"q"},{"ID_":"p","Title":"Pin","n":null}]`,
			`[[Pin p].n, 1 → null]`},
		{`[{"Id":"p"}]`, `[]`, `[[p], removed: {"Id":"p"}]`},
		{`[9007199254740993]`, `[9007199254740992]`, `[[0], 9007199254740993 → 9007199254740992]`},
		{`{"a":[]}`, `{"a":{}}`, `[a, [] → {}]`},
		{"one\ntwo\nthree\n", "one\n2\nthree\n", `[Line 2, two → 2]`},
		{"one\ntwo\nthree\n", "1\n2\nthree\n", `[Line 1, one → 1 Line 2, two → 2]`},
		{"a\nb\nc\n", "zero\r\na\r\nc\r\n!\r\n", `[Line 1, added: zero Line 2, removed: b Line 4, added: !]`},
		{"one\ntwo\n", "one\n\ttwo\n", "[Line 2, two → \ttwo]"},
	} {
		if got := fmt.Sprint(of(c[1]).ChangesFrom(of(c[0]))); got != c[2] {
			t.Errorf("%s to %s: %s", c[0], c[1], got)
		}
	}
}

func TestEachOfManyChangesInALongTextIsListed(t *testing.T) {
	var older, newer strings.Builder
	for i := range 20_000 {
		fmt.Fprintln(&older, "line", i)
		if i%50 == 7 {
			newer.WriteString("changed ")
		}
		fmt.Fprintln(&newer, "line", i)
	}
	changes := of(newer.String() + "one more\n").ChangesFrom(of(older.String()))
	if len(changes) != 401 || changes[200].String() != "Line 10008, line 10007 → changed line 10007" {
		t.Errorf("%d changes", len(changes))
	}
}

func TestALongDocumentIsSearchedByItsParts(t *testing.T) {
	filler := strings.Repeat(`{"ID_":"f","Name":"Filler"},`, 2000)
	o := of(`{"items":[` + filler +
		`{"ID_":"w","Name":"wire","Title":"Fiber Wire","Stats":{"Noise":[0]}}],"version":3}`).Outline
	found, err := o.Search(t.Context(), "NOISE")
	if got := fmt.Sprint(len(o.Nodes), o.Nodes[2001], found[2000:], o.Fields(2001)[3].Name, o.Nodes[2002].Note,
		err); got != "2003 {w Fiber Wire w 1 } [false true false]Stats.Noise[0]3<nil>" {
		t.Error(got)
	}
}
