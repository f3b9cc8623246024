package text

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsontree"
)

// jsonPart is a value in a JSON file, which knows where it is. A part of the wrong kind reads as an empty one, and the
// first such mistake in the file is kept. So a reader needs to look for an error only once, at its end.
type jsonPart struct {
	value *jsontree.Value
	// place is a path such as rootContainer.containers[2].weight. It is empty for the whole file.
	place   string
	failure *error
}

// fail takes the rest of a sentence that begins with the part's place.
func (p jsonPart) fail(format string, args ...any) {
	if *p.failure == nil {
		*p.failure = fault.New(fault.ErrDamaged, "Correct the file, or tell its author.", "%s %s",
			cmp.Or(p.place, "the file"), fmt.Sprintf(format, args...))
	}
}

var kindNames = map[jsontree.Kind]string{
	jsontree.Bool: "true or false", jsontree.Number: "a number", jsontree.String: "a text in quotes",
	jsontree.List: "a list", jsontree.Object: "an object",
}

// is reports whether the part is of the kind that it must be, and fails if it is not.
func (p jsonPart) is(kind jsontree.Kind) bool {
	switch p.value.Kind() {
	case kind:
		return true
	case jsontree.Absent:
		p.fail("is missing")
	default:
		p.fail("must be %s", kindNames[kind])
	}
	return false
}

func (p jsonPart) text() string {
	p.is(jsontree.String)
	return p.value.Text()
}

// get is an object's member, which may be absent.
func (p jsonPart) get(name string) jsonPart {
	p.is(jsontree.Object)
	return p.member(name, p.value.Get(name))
}

func (p jsonPart) member(name string, value *jsontree.Value) jsonPart {
	if p.place != "" {
		name = p.place + "." + name
	}
	return jsonPart{value, name, p.failure}
}

// members stops early once the file has failed, and so does items.
func (p jsonPart) members() iter.Seq2[string, jsonPart] {
	return func(yield func(string, jsonPart) bool) {
		p.is(jsontree.Object)
		for name, value := range p.value.Members() {
			if *p.failure != nil || !yield(name, p.member(name, value)) {
				return
			}
		}
	}
}

func (p jsonPart) items() iter.Seq[jsonPart] {
	return func(yield func(jsonPart) bool) {
		p.is(jsontree.List)
		for i, value := range p.value.Items() {
			if *p.failure != nil || !yield(jsonPart{value, fmt.Sprintf("%s[%d]", p.place, i), p.failure}) {
				return
			}
		}
	}
}
