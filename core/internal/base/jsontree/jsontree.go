// Package jsontree holds JSON that can be changed, and keeps the order of its members and the spelling of its numbers.
//
// A container is taken apart only when something inside it is asked for. So changing one item of a large document is
// quick, and the other items keep their bytes. That also means that reading a [Value] may change it, so one value must
// not be used by two goroutines at once.
package jsontree

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsonout"
)

// MaxDepth is ten times as deep as any real file is nested.
const MaxDepth = 200

// Kind is one of JSON's kinds of value.
type Kind byte

// The kinds.
const (
	Absent Kind = iota
	Null
	Bool
	Number
	String
	List
	Object
)

// Value is any JSON. The nil value is one that is absent, and every method that only reads accepts it.
type Value struct {
	kind Kind
	// raw is the value as it is written. It is nil for a container that has been taken apart.
	raw []byte
	// names has the name of each of an object's items.
	names []string
	items []*Value
	// places finds a name in a large object. It is nil until it is needed.
	places map[string]int
}

// Parse checks all of a text, and keeps it. The caller must not change it afterwards.
func Parse(data []byte) (*Value, error) {
	if isValid(data) {
		return Trusted(bytes.TrimSpace(data)), nil
	}
	if err := json.Unmarshal(data, new(json.RawMessage)); err != nil {
		return nil, Explain(data, err)
	}
	return nil, fault.New(fault.ErrUnsupported, "Get the file again, or tell its author.",
		"line %d: it is nested more than %d levels deep", lineAt(data, tooDeepAt(data, MaxDepth)), MaxDepth)
}

// Explain puts the line into an error that encoding/json gave for a text. It passes any other error on.
func Explain(data []byte, err error) error {
	mistake := func(offset int64, cause string) error {
		return fault.New(fault.ErrDamaged, "Correct that line, or get the file again.", "line %d: %s",
			lineAt(data, int(offset)-1), cause)
	}
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		if strings.HasSuffix(syntax.Error(), "exceeded max depth") {
			return mistake(syntax.Offset, "it is nested thousands of levels deep")
		}
		return mistake(syntax.Offset, syntax.Error())
	}
	if mismatch, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		return mistake(mismatch.Offset, "this "+mismatch.Value+" does not belong here")
	}
	return err
}

// LineOf returns the line of a text that has a syntax error, counted from 1.
func LineOf(data []byte, err *json.SyntaxError) int {
	// The offset is just past the bad byte. If that is a line break inside a string, it is on the next line already.
	return lineAt(data, int(err.Offset)-1)
}

func lineAt(data []byte, at int) int {
	return 1 + bytes.Count(data[:max(0, min(at, len(data)))], []byte("\n"))
}

// Trusted is [Parse] for a text that is known to be valid, with no space around it.
func Trusted(raw []byte) *Value { return &Value{kind: kindOf(raw), raw: raw} }

func kindOf(raw []byte) Kind {
	switch raw[0] {
	case '{':
		return Object
	case '[':
		return List
	case '"':
		return String
	case 't', 'f':
		return Bool
	case 'n':
		return Null
	}
	return Number
}

// NewNull is null.
func NewNull() *Value { return Trusted([]byte("null")) }

// NewBool is true or false.
func NewBool(value bool) *Value { return Trusted(strconv.AppendBool(nil, value)) }

// NewString is a text.
func NewString(text string) *Value { return Trusted(appendQuoted(make([]byte, 0, len(text)+2), text)) }

// NewInt is a whole number.
func NewInt(number int64) *Value { return Trusted(strconv.AppendInt(nil, number, 10)) }

// NewUint is a whole number that may need all 64 bits.
func NewUint(number uint64) *Value { return Trusted(strconv.AppendUint(nil, number, 10)) }

// NewFloat is the shortest number that gives back a float of 32 or 64 bits. JSON has no NaN and no infinities, so
// they become null, as they do in JavaScript.
func NewFloat(number float64, bits int) *Value {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return NewNull()
	}
	format := byte('f')
	if size := math.Abs(number); size != 0 && (size < 1e-6 || size >= 1e21) {
		format = 'e'
	}
	return Trusted(strconv.AppendFloat(nil, number, format, -1, bits))
}

// NewList is a list of some items.
func NewList(items ...*Value) *Value { return &Value{kind: List, items: items} }

// ListOf is a list with an item for each of some things.
func ListOf[T any](things []T, item func(T) *Value) *Value {
	items := make([]*Value, len(things))
	for i, thing := range things {
		items[i] = item(thing)
	}
	return NewList(items...)
}

// NewObject is an object with no members yet.
func NewObject() *Value { return &Value{kind: Object} }

// Kind is the kind of value that it is.
func (v *Value) Kind() Kind {
	if v == nil {
		return Absent
	}
	return v.kind
}

// IsNothing reports whether a value is absent or null.
func (v *Value) IsNothing() bool { return v.Kind() <= Null }

// IsTrue reports whether a value is true itself.
func (v *Value) IsTrue() bool { return v.Kind() == Bool && v.raw[0] == 't' }

// Text is a string's text. It is "" for any other kind.
func (v *Value) Text() string {
	if v.Kind() != String {
		return ""
	}
	return Plain(v.raw)
}

// Float is a number's value, and false for any other kind.
func (v *Value) Float() (float64, bool) {
	if v.Kind() != Number {
		return 0, false
	}
	number, _ := strconv.ParseFloat(string(v.raw), 64) // One that is out of range gives an infinity.
	return number, true
}

// Clone is a copy that can be changed without changing the original.
func (v *Value) Clone() *Value {
	if v == nil {
		return nil
	}
	copied := &Value{kind: v.kind, raw: v.raw, names: slices.Clone(v.names), items: slices.Clone(v.items)}
	for i, item := range copied.items {
		copied.items[i] = item.Clone()
	}
	return copied
}

// Append writes the value. What has not been taken apart keeps its spacing, and the rest has none.
func (v *Value) Append(out []byte) []byte {
	switch {
	case v == nil:
		return append(out, "null"...)
	case v.raw != nil:
		return append(out, v.raw...)
	}
	brackets := "[]"
	if v.kind == Object {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, item := range v.items {
		if i > 0 {
			out = append(out, ',')
		}
		if v.kind == Object {
			out = append(appendQuoted(out, v.names[i]), ':')
		}
		out = item.Append(out)
	}
	return append(out, brackets[1])
}

// String is the value with no spacing.
func (v *Value) String() string {
	if v != nil && v.kind < List {
		return string(v.raw)
	}
	written := v.Append(make([]byte, 0, 128))
	if !bytes.ContainsAny(written, " \t\r\n") {
		return string(written)
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, written) // It is valid.
	return compact.String()
}

// Indented is the value as a file for people to edit.
func (v *Value) Indented() []byte {
	var out bytes.Buffer
	_ = json.Indent(&out, v.Append(nil), "", "\t") // It is valid.
	return append(out.Bytes(), '\n')
}

// MarshalJSON lets a value be a part of other JSON.
func (v *Value) MarshalJSON() ([]byte, error) { return v.Append(nil), nil }

func appendQuoted(out []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return append(out, jsonout.Text(text)...)
		}
	}
	return append(append(append(out, '"'), text...), '"')
}
