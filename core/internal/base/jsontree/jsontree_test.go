package jsontree_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/property"
)

// failer is a test or one case of a property.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func parse(t failer, text string) *jsontree.Value {
	t.Helper()
	v, err := jsontree.Parse([]byte(text))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return v
}

// decoded is what encoding/json makes of a text, with numbers as they are spelled.
func decoded(t failer, text []byte) (value any) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return value
}

// walked gives the same as decoded, and takes every container apart on the way.
func walked(v *jsontree.Value) any {
	switch v.Kind() {
	case jsontree.Bool:
		return v.IsTrue()
	case jsontree.Number:
		return json.Number(v.String())
	case jsontree.String:
		return v.Text()
	case jsontree.List:
		items := []any{}
		for _, item := range v.Items() {
			items = append(items, walked(item))
		}
		return items
	case jsontree.Object:
		members := map[string]any{}
		for name, member := range v.Members() {
			members[name] = walked(member)
		}
		return members
	}
	return nil
}

// Names and scalars are few, so that duplicates and equal values with different spellings are common.
var (
	names   = rapid.SampledFrom([]string{`"a"`, `"\u0061"`, `"b"`, `""`, `"0"`, `"\""`, `"a/~"`, `"é"`, `"\\"`})
	gaps    = rapid.SampledFrom([]string{"", "", " ", "\r\n\t"})
	scalars = rapid.OneOf(names, rapid.SampledFrom(strings.Fields(`null true false 0 -0 -0.0 1 1.0 10e-1 -1.5 1e21
		1000000000000000000000 9007199254740992 9007199254740993 9007199254740992.0 18446744073709551615 1e999
		"]},:" "\ud83d\ude00" "😀" "\n<&>"`)))
)

func texts(depth int) *rapid.Generator[string] {
	if depth == 0 {
		return scalars
	}
	inner := texts(depth - 1)
	return rapid.Custom(func(r *rapid.T) string {
		brackets := rapid.SampledFrom([]string{"", "[]", "{}"}).Draw(r, "brackets")
		if brackets == "" {
			return scalars.Draw(r, "scalar")
		}
		items := rapid.SliceOfN(inner, 0, 4).Draw(r, "items")
		for i := range items {
			items[i] = gaps.Draw(r, "gap") + items[i] + gaps.Draw(r, "gap")
			if brackets == "{}" {
				items[i] = names.Draw(r, "name") + gaps.Draw(r, "gap") + ":" + items[i]
			}
		}
		return brackets[:1] + gaps.Draw(r, "gap") + strings.Join(items, ",") + brackets[1:]
	})
}

func checkAgainstEncodingJSON(t failer, text string) {
	v, want := parse(t, text), decoded(t, []byte(text))
	if got := string(v.Append(nil)); got != strings.TrimSpace(text) {
		t.Fatalf("untouched, it is written as %s", got)
	}
	members, _ := want.(map[string]any)
	for name, member := range members {
		if peeked := v.Peek(name); peeked == nil || !reflect.DeepEqual(walked(peeked), member) {
			t.Fatalf("Peek(%q) is %s", name, peeked)
		}
	}
	if got := walked(v); !reflect.DeepEqual(got, want) {
		t.Fatalf("read %#v, not %#v", got, want)
	}
	marshalled, _ := json.Marshal(v)
	for _, written := range [][]byte{v.Append(nil), []byte(v.String()), v.Indented(), marshalled} {
		again := parse(t, string(written))
		if !reflect.DeepEqual(decoded(t, written), want) || !jsontree.Equal(v, again) || v.Key() != again.Key() {
			t.Fatalf("it is written as %s", written)
		}
	}
}

func TestReadingAndWritingAgreeWithEncodingJSON(t *testing.T) {
	property.Check(t, func(r *rapid.T) { checkAgainstEncodingJSON(r, " "+texts(3).Draw(r, "text")+"\n") })
	checkAgainstEncodingJSON(t, `{"a": 1, "b": 2, "\u0061": 3}`)
}

func TestEqualAndKey(t *testing.T) {
	// The values in a group are equal to each other, and to no other.
	groups := [][]string{
		{"null"}, {"true"}, {"false"}, {`"1"`}, {`""`}, {"[]", "[ ]"}, {"{}"},
		{"[null]"}, {`{"a":null}`}, {`{"b":null}`}, {"1e-7", "0.0000001"},
		{"0", "-0", "0.0", "-0.0", "0e5"}, {"1", "1.0", "10e-1"}, {"-1"}, {"0.1", "0.10", "1E-1"},
		{"1e21", "1000000000000000000000"}, {"9007199254740992", "9007199254740992.0"}, {"9007199254740993"},
		{"18446744073709551615"}, {"18446744073709551614"}, {"1e999"}, {"-1e999"},
		{`"é/"`, `"\u00e9\/"`}, {"[1,2]", "[1.0, 2]"}, {"[2,1]"}, {"[12]"},
		{`{"a":1,"b":2}`, `{"b":2, "\u0061":1}`, `{"a":0,"b":2,"a":1}`},
	}
	for i, group := range groups {
		for j, other := range groups {
			for _, a := range group {
				for _, b := range other {
					equal, sameKey := jsontree.Equal(parse(t, a), parse(t, b)), parse(t, a).Key() == parse(t, b).Key()
					if equal != (i == j) || sameKey != (i == j) {
						t.Errorf("%s and %s: Equal is %t, and the same Key is %t", a, b, equal, sameKey)
					}
				}
			}
		}
	}
}

func TestEqualAndKeyAgree(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		values := rapid.SliceOfN(texts(2), 20, 20).Draw(r, "values")
		for _, a := range values {
			for _, b := range values {
				if x, y := parse(r, a), parse(r, b); jsontree.Equal(x, y) != (x.Key() == y.Key()) {
					r.Fatalf("Equal and Key disagree about %s and %s", a, b)
				}
			}
		}
	})
}

func TestEqualByAsksItsRuleAtEveryDepth(t *testing.T) {
	anyCase := func(a, b *jsontree.Value) (equal, decided bool) {
		return strings.EqualFold(a.Text(), b.Text()), a.Kind() == jsontree.String && b.Kind() == jsontree.String
	}
	for other, want := range map[string]bool{`{"a":["X",1]}`: true, `{"a":["y",1]}`: false, `{"a":["X",2]}`: false} {
		if jsontree.EqualBy(parse(t, `{"a":["x",1]}`), parse(t, other), anyCase) != want {
			t.Errorf("%s: want %t", other, want)
		}
	}
}

// spoil changes every container in a value.
func spoil(v *jsontree.Value) {
	for _, item := range v.Items() {
		spoil(item)
	}
	for name, member := range v.Members() {
		spoil(member)
		v.Set(name, jsontree.NewInt(7))
	}
	switch v.Kind() {
	case jsontree.List:
		v.Insert(0, jsontree.NewNull())
	case jsontree.Object:
		v.Set("new", jsontree.NewNull()).Delete("a")
	}
}

func TestACloneIsIndependent(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		original := parse(r, texts(3).Draw(r, "text"))
		if rapid.Bool().Draw(r, "taken apart") {
			walked(original)
		}
		want, first, second := original.String(), original.Clone(), original.Clone()
		spoil(first)
		if original.String() != want {
			r.Fatalf("the original became %s", original)
		}
		spoil(original)
		if second.String() != want {
			r.Fatalf("the clone became %s", second)
		}
	})
}

func TestUntouchedPartsKeepTheirBytes(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		a, b := texts(2).Draw(r, "a"), texts(2).Draw(r, "b")
		v := parse(r, `{ "z": `+a+`, "list": [ `+b+`, {"x": 1} ] }`)
		v.Get("list").Item(1).Set("y", jsontree.NewBool(true))
		if got := string(v.Append(nil)); got != `{"z":`+a+`,"list":[`+b+`,{"x":1,"y":true}]}` {
			r.Fatalf("got %s", got)
		}
	})
}

// An object of over 16 members finds them through an index, which must follow every change.
func TestAnObjectKeepsItsOrderThroughChanges(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		v, values := jsontree.NewObject(), map[string]*jsontree.Value{}
		var order []string
		for step, number := range rapid.SliceOfN(rapid.IntRange(0, 40), 80, 200).Draw(r, "names") {
			name := strconv.Itoa(number)
			if v.Get(name) != values[name] {
				r.Fatalf("%s is %s", name, v.Get(name))
			}
			if step%5 == 4 {
				if v.Delete(name) != (values[name] != nil) {
					r.Fatalf("Delete(%s) is wrong", name)
				}
				order, values[name] = slices.DeleteFunc(order, func(each string) bool { return each == name }), nil
				continue
			}
			if values[name] == nil {
				order = append(order, name)
			}
			values[name] = jsontree.NewInt(int64(step))
			v.Set(name, values[name])
		}
		var got []string
		for name := range v.Members() {
			got = append(got, name)
		}
		if !slices.Equal(got, order) || v.Len() != len(order) {
			r.Fatalf("got %v, not %v", got, order)
		}
	})
}

func TestNewValues(t *testing.T) {
	within := parse(t, `{"a":1,"b":[1]}`)
	within.Within("a", jsontree.Object).Set("skipped", nil)
	within.Within("b", jsontree.List).Add(jsontree.NewInt(2))
	within.Within("c", jsontree.List)
	for want, v := range map[string]*jsontree.Value{
		"-9223372036854775808":      jsontree.NewInt(math.MinInt64),
		"18446744073709551615":      jsontree.NewUint(math.MaxUint64),
		"0.1":                       jsontree.NewFloat(float64(float32(0.1)), 32),
		"-0":                        jsontree.NewFloat(math.Copysign(0, -1), 64),
		"1e+21":                     jsontree.NewFloat(1e21, 64),
		"[null,null]":               jsontree.NewList(jsontree.NewFloat(math.NaN(), 64), nil),
		`"<é>\"\\\n"`:               jsontree.NewString("<é>\"\\\n"),
		"[true,false]":              jsontree.ListOf([]bool{true, false}, jsontree.NewBool),
		`{"a":{},"b":[1,2],"c":[]}`: within,
		`{"a":3,"b":2}`:             parse(t, `{"a":1,"b":2,"a":3}`).Set("b", jsontree.NewInt(2)),
		`{"a":{"x":null,"y":[3],"z":1}}`: jsontree.Merge(parse(t, `{"a":{"x":1,"y":[1,2]}}`),
			parse(t, `{"a":{"z":1,"y":[3],"x":null}}`)),
	} {
		if v.String() != want {
			t.Errorf("got %s, not %s", v, want)
		}
	}
	property.Check(t, func(r *rapid.T) {
		text, number := rapid.String().Draw(r, "text"), rapid.Float64().Draw(r, "number")
		got, _ := parse(r, jsontree.NewFloat(number, 64).String()).Float()
		if got != number || parse(r, jsontree.NewString(text).String()).Text() != text {
			r.Fatalf("one of them does not read back")
		}
	})
}

func TestAnAbsentValueCanBeRead(t *testing.T) {
	v := parse(t, `{"a":[1]}`).Get("a", "b", "c")
	_, isNumber := v.Float()
	if v != nil || !v.IsNothing() || v.IsTrue() || v.IsWhole() || isNumber || v.Text() != "" || v.Len() != 0 ||
		v.Item(0) != nil || v.Peek("a") != nil || v.Clone() != nil || v.Delete("a") || v.String() != "null" ||
		jsontree.Equal(v, jsontree.NewNull()) || !jsontree.Equal(v, nil) {
		t.Error("it reads as something")
	}
}

func TestScanNamesMembersAndItems(t *testing.T) {
	for text, want := range map[string]string{
		`{ "\u0061" : [ 1 ] , "b":"]" }`: `a=[ 1 ] b="]" `, `[1,{}]`: "[0]=1 [1]={} ", "[ ]": "",
	} {
		var got strings.Builder
		for name, value := range jsontree.Scan([]byte(text)) {
			fmt.Fprintf(&got, "%s=%s ", name, value)
		}
		if got.String() != want || jsontree.IsEmpty([]byte(text)) != (want == "") {
			t.Errorf("%s: got %s", text, &got)
		}
	}
}

func nested(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

func TestAMistakeIsNamedByItsLine(t *testing.T) {
	parse(t, nested(jsontree.MaxDepth))
	parse(t, `"\"`+nested(jsontree.MaxDepth+1)+`"`)
	for _, c := range []struct {
		text, line string
		kind       error
	}{
		{"", "line 1: ", fault.ErrDamaged},
		{"{\n\"a\": 1,\n}\n", "line 3: ", fault.ErrDamaged},
		{"[\n\"a\n\"]", "line 2: ", fault.ErrDamaged},
		{"1\n2", "line 2: ", fault.ErrDamaged},
		{"\n" + nested(jsontree.MaxDepth+1), "line 2: it is nested more than 200", fault.ErrUnsupported},
		{nested(1 << 20), "line 1: ", fault.ErrDamaged},
	} {
		_, err := jsontree.Parse([]byte(c.text))
		if !errors.Is(err, c.kind) || !strings.HasPrefix(err.Error(), c.line) {
			t.Errorf("%.20q: %v", c.text, err)
		}
	}
	text := []byte("[\n\"a\"]")
	err := jsontree.Explain(text, json.Unmarshal(text, new([]int)))
	if !strings.HasPrefix(err.Error(), "line 2: this s") {
		t.Error(err)
	}
}

func FuzzParseAndPatch(f *testing.F) {
	for _, c := range patches {
		f.Add(c.document, c.operation)
	}
	f.Fuzz(func(t *testing.T, text, operation string) {
		document, err := jsontree.Parse([]byte(text))
		// encoding/json replaces bytes that are not UTF-8, and this package keeps them.
		if err != nil || !utf8.ValidString(text+" "+operation) {
			return
		}
		checkAgainstEncodingJSON(t, text)
		parsed, _ := jsontree.Parse([]byte(operation))
		checkPatch(t, document, parsed)
	})
}
