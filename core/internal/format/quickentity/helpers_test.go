package quickentity_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/typetable"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// tester is a *testing.T or a *rapid.T.
type tester interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

var madeUpTypes = must(typetable.Parse("types.json", []byte(`{
"enums": [
	{"name": "EMood", "size": 4, "values": [{"name": "Calm", "value": 0}, {"name": "Angry", "value": 7}]},
	{"name": "EVirtualPlatformID", "size": 4, "values": [
		{"name": "PC", "value": 256}, {"name": "PS5", "value": 1280}, {"name": "VR", "value": 65536}]}],
"structs": [{"name": "SPet", "size": 24, "alignment": 8, "fields": [
	{"name": "mood", "type": "EMood", "offset": 0}, {"name": "name", "type": "ZString", "offset": 8}]}]}`)))

// shorthand keeps the JSON in these tests short. @A to @F are entities, and @1 to @9 are resources.
var shorthand = func() *strings.Replacer {
	pairs := []string{"@Ref", `"SEntityTemplateReference"`, "'", `"`}
	for _, letter := range "ABCDEF" {
		pairs = append(pairs, "@"+string(letter), `"000000000000000`+strings.ToLower(string(letter))+`"`)
	}
	for _, digit := range "123456789" {
		pairs = append(pairs, "@"+string(digit), `"00AA00000000000`+string(digit)+`"`)
	}
	return strings.NewReplacer(pairs...)
}()

func jsonOf(text string) *jsontree.Value {
	return must(jsontree.Parse([]byte(shorthand.Replace(text))))
}

func parsed(t tester, file *jsontree.Value, types *typetable.Table) *quickentity.Document {
	t.Helper()
	d, err := quickentity.Parse(file, types)
	if err != nil {
		t.Fatalf("%v", err)
	}
	for _, problem := range d.Check() {
		t.Errorf("%v", problem.Why)
	}
	return d
}

var letters = labels.OfWords("n p q r s z")

const templateID, blueprintID rrid.ID = 0x00AA000000000001, 0x00AA000000000002

// pairOf is a written entity as the game would hold it. Its property names are single letters.
func pairOf(written codec.Applied, types *typetable.Table) codec.Resource {
	r, other := codec.Of(templateID, "TEMP", written.Data), codec.Of(blueprintID, "TBLU", written.Other.Data)
	r.References, other.References = *written.References, *written.Other.References
	r.Other, r.Types, r.Label = &other, types, func(key uint32) string { return letters[key] }
	r.Neighbour = func(id rrid.ID) (codec.Resource, bool) { return other, id == blueprintID }
	return r
}

func binaryOf(t tester, file *jsontree.Value, types *typetable.Table) codec.Resource {
	t.Helper()
	return pairOf(parsed(t, file, types).Write(), types)
}

func editsOf(operations ...*jsontree.Value) (edits []codec.Edit) {
	for _, o := range operations {
		edits = append(edits, codec.Edit{Operation: quickentity.Patch, Value: o.String()})
	}
	return edits
}

// apply patches a pair, and returns the result and the first failure that would stop a deploy, or else the first.
func apply(r codec.Resource, operations ...*jsontree.Value) (result codec.Resource, failure error) {
	applied := must(quickentity.Codec.Apply(r, editsOf(operations...)))
	for i := range operations {
		if why := applied.Failed[i]; why != nil && (failure == nil || !stops(failure) && stops(why)) {
			failure = why
		}
	}
	return pairOf(applied, r.Types), failure
}

func stops(failure error) bool { return failure != nil && !errors.Is(failure, codec.ErrSkipped) }

func jsonOfPair(r codec.Resource) *jsontree.Value { return must(must(quickentity.Read(r)).JSON()) }

func expectNoDifference(t tester, a, b *quickentity.Document) {
	t.Helper()
	for _, operation := range must(quickentity.Diff(a, b)) {
		t.Errorf("they differ by %.300s", operation)
	}
}

func expectError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error should mention %q: %.400v", part, err)
		}
	}
}
