package contents

import (
	"testing"

	"github.com/packice/packice/core/internal/base/phrase"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/document"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/mismatch"
	"github.com/packice/packice/core/internal/format/text"
)

// A sieve reads a resource's bytes in its own quick way, and must never reject one that has a hit.
func FuzzSieves(f *testing.F) {
	sieves := map[string]func(codec.Sought) codec.Sieve{
		"LOCR": text.NewSieve, "DLGE": text.NewSieve, "RTLV": text.NewSieve, "REPO": document.NewSieve,
		"TBLU": func(sought codec.Sought) codec.Sieve { return entity.NewSieve(sought) },
	}
	sieves["TEMP"] = sieves["TBLU"]
	typed := map[string]string{
		"LOCR": "wire", "DLGE": "halt", "RTLV": "go", "REPO": "coin", "TBLU": "door", "TEMP": "b",
	}
	for _, e := range examples() {
		if sieves[e.kind] != nil {
			f.Add(e.kind, e.data, typed[e.kind])
		}
	}
	f.Fuzz(func(t *testing.T, kind string, data []byte, typed string) {
		mismatch.Of(kind, data) // It too reads only bytes, and must not panic.
		sought := codec.Sought{Phrase: phrase.New(typed), Typed: phrase.Unquoted(typed)}
		if sieves[kind] == nil || sought.Phrase == nil {
			return
		}
		sieve, r := sieves[kind](sought), codec.Of(1, kind, data)
		if sieve.Passes(r, data) {
			return
		}
		opened := mustOpen(t, r)
		if opened.Outline == nil {
			return
		}
		for hit := range sieve.Hits(opened.Contents) {
			t.Fatalf("it is rejected, and has %+v", hit)
		}
	})
}
