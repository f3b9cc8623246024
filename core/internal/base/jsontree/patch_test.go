package jsontree_test

import (
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/property"
)

// patches want a document, or else a part of an error. The first group has a case for each example of RFC 6902.
var patches = []struct{ document, operation, want string }{
	{`{"gun":1}`, `{"op":"add","path":"/coin","value":2}`, `{"gun":1,"coin":2}`},
	{`{"kit":[1,3]}`, `{"op":"add","path":"/kit/1","value":2}`, `{"kit":[1,2,3]}`},
	{`{"gun":1,"coin":2}`, `{"op":"remove","path":"/gun"}`, `{"coin":2}`},
	{`{"kit":[1,2,3]}`, `{"op":"remove","path":"/kit/1"}`, `{"kit":[1,3]}`},
	{`{"gun":1,"coin":2}`, `{"op":"replace","path":"/gun","value":3}`, `{"gun":3,"coin":2}`},
	{`{"a":{"x":1,"y":2},"b":{}}`, `{"op":"move","from":"/a/y","path":"/b/z"}`, `{"a":{"x":1},"b":{"z":2}}`},
	{`[1,2,3,4]`, `{"op":"move","from":"/1","path":"/3"}`, `[1,3,4,2]`},
	{`{"kit":["a",2]}`, `{"op":"test","path":"/kit/1","value":2.0}`, `{"kit":["a",2]}`},
	{`{"gun":"a"}`, `{"op":"test","path":"/gun","value":"b"}`, "does not match"},
	{`{"gun":1}`, `{"op":"add","path":"/kit","value":{"bag":{}}}`, `{"gun":1,"kit":{"bag":{}}}`},
	{`{}`, `{"op":"add","path":"/gun","value":1,"note":"ignored"}`, `{"gun":1}`},
	{`{"gun":1}`, `{"op":"add","path":"/kit/bag","value":1}`, "nothing at /kit"},
	{`{"gun":1}`, `{"op":"add","path":"/kit","value":1,"op":"remove"}`, "nothing at /kit"},
	{`{"/":1,"~1":2}`, `{"op":"remove","path":"/~01"}`, `{"/":1}`},
	{`{"gun":10}`, `{"op":"test","path":"/gun","value":"10"}`, "does not match"},
	{`[1]`, `{"op":"add","path":"/-","value":[2,3]}`, `[1,[2,3]]`},

	{`[1]`, `{"op":"add","path":"/1","value":null}`, `[1,null]`},
	{`[1]`, `{"op":"replace","path":"","value":{}}`, `{}`},
	{`[1,2]`, `{"op":"replace","path":"/1","value":3}`, `[1,3]`},
	{`{"a/b":1,"":2}`, `{"op":"copy","from":"/a~1b","path":"/"}`, `{"a/b":1,"":1}`},
	{`{"a":[]}`, `{"op":"copy","from":"","path":"/a/0"}`, `{"a":[{"a":[]}]}`},
	{`{"a":{"b":1}}`, `{"op":"move","from":"/a/b","path":"/a"}`, `{"a":1}`},
	{`{"a":1,"b":2}`, `{"op":"move","from":"/a","path":"/a"}`, `{"a":1,"b":2}`},
	{`[1]`, `{"op":"move","from":"","path":""}`, `[1]`},
	{`{"01":1,"-":2}`, `{"op":"move","from":"/01","path":"/-"}`, `{"-":1}`},
	{`[1]`, `{"op":"add","path":"/2","value":1}`, "nothing at /2"},
	{`[1]`, `{"op":"add","path":"/-1","value":1}`, "nothing at /-1"},
	{`[1,2]`, `{"op":"add","path":"/+1","value":1}`, "nothing at /+1"},
	{`[1,2]`, `{"op":"remove","path":"/01"}`, "nothing at /01"},
	{`[1]`, `{"op":"replace","path":"/-","value":1}`, "nothing at /-"},
	{`[1]`, `{"op":"replace","path":"/1","value":1}`, "nothing at /1"},
	{`[1]`, `{"op":"add","path":"/0/a","value":1}`, "nothing at /0/a"},
	{`{}`, `{"op":"test","path":"/a","value":null}`, "does not match"},
	{`{"a":1,"b":2}`, `{"op":"move","from":"/a","path":"/c/d"}`, "nothing at /c"},
	{`[1,2]`, `{"op":"move","from":"/0","path":"/2"}`, "nothing at /2"},
	{`{"a":{}}`, `{"op":"move","from":"/a","path":"/a/b"}`, "into itself"},
	{`{}`, `{"op":"copy","from":"/a","path":"/b"}`, "nothing at /a"},
	{`{}`, `{"op":"copy","path":"/b"}`, `"from" is not a JSON pointer`},
	{`{}`, `{"op":"add","path":"a","value":1}`, `"path" is not a JSON pointer`},
	{`{}`, `{"op":"add","path":"/a"}`, "no value"},
	{`{}`, `{"op":"merge","path":""}`, `no operation "merge"`},
	{`{}`, `[]`, `"path" is not a JSON pointer`},
}

// checkPatch fails unless the result is JSON that can be read again, and an error changes nothing, not even an order.
func checkPatch(t failer, document, operation *jsontree.Value) (result string) {
	t.Helper()
	walked(document)
	before := document.String()
	patched, err := jsontree.Patch(document, operation)
	if err == nil {
		return parse(t, patched.String()).String()
	}
	if patched != document || document.String() != before {
		t.Fatalf("%s failed, and left %s as %s", operation, before, patched)
	}
	return "error: " + err.Error()
}

func TestPatch(t *testing.T) {
	for _, c := range patches {
		t.Run("", func(t *testing.T) {
			got := checkPatch(t, parse(t, c.document), parse(t, c.operation))
			if got != c.want && (!strings.HasPrefix(got, "error: ") || !strings.Contains(got, c.want)) {
				t.Errorf("%s on %s: got %s, not %s", c.operation, c.document, got, c.want)
			}
		})
	}
}

// pointersIn lists the pointer of every part of a value, and some that lead just past a part.
func pointersIn(v *jsontree.Value, at string) []string {
	pointers := []string{at, at + "/-", at + "/1", at + "/x/y"}
	for i, item := range v.Items() {
		pointers = append(pointers, pointersIn(item, at+"/"+strconv.Itoa(i))...)
	}
	for name, member := range v.Members() {
		escaped := strings.NewReplacer("~", "~0", "/", "~1").Replace(name)
		pointers = append(pointers, pointersIn(member, at+"/"+escaped)...)
	}
	return pointers
}

func TestAFailedOperationLeavesTheDocumentAsItWas(t *testing.T) {
	operations := rapid.SampledFrom([]string{"move", "add", "remove", "replace", "copy", "test"})
	property.Check(t, func(r *rapid.T) {
		document := parse(r, `{"first":`+texts(2).Draw(r, "first")+`,"second":`+texts(2).Draw(r, "second")+"}")
		pointers := rapid.Map(rapid.SampledFrom(pointersIn(document, "")), jsontree.NewString)
		for range 20 {
			checkPatch(r, document.Clone(), jsontree.NewObject().
				Set("op", jsontree.NewString(operations.Draw(r, "op"))).
				Set("path", pointers.Draw(r, "path")).Set("from", pointers.Draw(r, "from")).
				Set("value", parse(r, scalars.Draw(r, "value"))))
		}
	})
}

func TestWhatAPatchAddsIsACopyWithTheSameBytes(t *testing.T) {
	document, add := parse(t, `{}`), parse(t, `{"op":"add","path":"/a","value":[ 1.0 ]}`)
	for _, operation := range []*jsontree.Value{add, parse(t, `{"op":"copy","from":"/a","path":"/b"}`)} {
		if _, err := jsontree.Patch(document, operation); err != nil {
			t.Fatal(err)
		}
	}
	document.Get("a").Add(jsontree.NewNull())
	if got := string(document.Append(nil)); got != `{"a":[1.0,null],"b":[ 1.0 ]}` || add.Get("value").Len() != 1 {
		t.Errorf("got %s, and the operation is %s", got, add)
	}
}

func TestAPatchCannotGrowADocumentWithoutEnd(t *testing.T) {
	deep, long := nested(jsontree.MaxDepth-1), `["`+strings.Repeat("a", 1<<20)+`"]`
	for _, c := range []struct{ document, operation, want string }{
		{`[]`, `{"op":"add","path":"/0","value":` + deep + "}", nested(jsontree.MaxDepth)},
		{`[[]]`, `{"op":"add","path":"/0/0","value":` + deep + "}", "nested more than 200"},
		{`{"a":` + deep + `,"b":[]}`, `{"op":"move","from":"/a","path":"/b/0"}`, "nested more than 200"},
		{long, `{"op":"copy","from":"","path":"/-"}`, "more than 1 MiB"},
	} {
		if got := checkPatch(t, parse(t, c.document), parse(t, c.operation)); !strings.Contains(got, c.want) {
			t.Errorf("%.50s: got %.50s", c.operation, got)
		}
	}
}
