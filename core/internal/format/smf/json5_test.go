package smf

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func TestJSON5ReadsAsItsJSON(t *testing.T) {
	for text, want := range map[string]string{
		`{a: 1, $b_2: 2, 'c': 3, é: 4, \u0066: 5, null: 6,}`: `{"a":1,"$b_2":2,"c":3,"é":4,"f":5,"null":6}`,
		"[1, /* , ] */ 2, // ]\r3,\n]":                       `[1,2,3]`,
		"\ufeff{a\u00a0/**/:\v[[],{},],}\u2028":              `{"a":[[],{}]}`,
		"'Images\\Pic\t\\x41'":                               `"ImagesPic\tA"`,
		`['"', "'", '\'', "\"", '\\', "\/", '\0\v\n', ` +
			`"// /*"]`: `["\"","'","'","\"","\\","/","\u0000\u000b\n","// /*"]`,
		"'one \\\r\ntwo \\\nthree'":                        `"one two three"`,
		`"\ud83d\ude00 \é"`:                                `"😀 é"`,
		`[+1, -.5, 5., 1.e2, 0xFF, -0x10, -Infinity, NaN]`: `[1,-0.5,5,100,255,-16,null,null]`,
	} {
		var got, wanted any
		if err := json.Unmarshal([]byte(want), &wanted); err != nil {
			t.Fatal(err)
		}
		if err := decodeJSON5(text, &got); err != nil || !reflect.DeepEqual(got, wanted) {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
}

func TestAMistakeInJSON5IsNamedByItsLine(t *testing.T) {
	for _, mistake := range []string{
		`[,]`, `[1,,]`, `{,}`, `[1 2]`, `{1: 2}`, `{a-b: 2}`, `[word]`, `[01]`, `['\1']`, `['\xZZ']`, `['open]`,
		`[1] /* open`, `[/]`,
	} {
		err := decodeJSON5("/* one\n*/ ['two\\\nthree',\n"+mistake+"]", new(any))
		if err == nil || !strings.HasPrefix(err.Error(), "line 4: ") {
			t.Errorf("%s: got %v", mistake, err)
		}
	}
}

// JSON is a part of JSON5, so it must read the same either way.
func FuzzJSON5(f *testing.F) {
	f.Add(`{"a": [1.5e3, -0, "\u00e9\\\"", null], "b": {}}`)
	f.Add("{a: 'b\\\n', /* c */ d: [0x1F,],}")
	f.Fuzz(func(t *testing.T, text string) {
		var got, want any
		err := decodeJSON5(text, &got)
		if len(text) < maxNesting && json.Unmarshal([]byte(text), &want) == nil &&
			(err != nil || !reflect.DeepEqual(got, want)) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}
