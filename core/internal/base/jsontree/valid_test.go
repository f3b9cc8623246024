package jsontree_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/packice/packice/core/internal/base/jsontree"
)

func checkAcceptance(t *testing.T, text string) {
	t.Helper()
	_, err := jsontree.Parse([]byte(text))
	mayBeTooDeep := strings.Count(text, "[")+strings.Count(text, "{") > jsontree.MaxDepth
	if isValid := json.Valid([]byte(text)); (err == nil) != isValid && (err == nil || !mayBeTooDeep) {
		t.Fatalf("Parse(%q) gives the error %v, but json.Valid is %v", text, err, isValid)
	}
}

const everyToken = ` {"a\n\u00e9": [-0.5e+10, 12E3, true, false, null, {}, [ ]], "é" : "\"" } `

func TestParseAcceptsWhatEncodingJSONDoesAfterAnyOneChange(t *testing.T) {
	for at := range len(everyToken) + 1 {
		before, after := everyToken[:at], everyToken[at:]
		checkAcceptance(t, before)
		checkAcceptance(t, before+after[min(1, len(after)):])
		for c := range 256 {
			added := string([]byte{byte(c)})
			checkAcceptance(t, before+added+after)
			checkAcceptance(t, before+added+after[min(1, len(after)):])
		}
	}
}

func FuzzParseAcceptsWhatEncodingJSONDoes(f *testing.F) {
	f.Add(everyToken)
	f.Fuzz(checkAcceptance)
}
