package quickentity

// This file compares values as JSON. An operation need not say which type its value has, so the comparison
// recognises IDs, paths, colours and transforms by how they are written.

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
)

// Same reports whether two values are the same to the game: a path equals its ID, and numbers are compared as floats of
// 32 bits. Transforms may differ by as much as QuickEntity moves them when it converts an entity.
func Same(a, b *jsontree.Value) bool { return sameWithin(a, b, convertedTolerance) }

// sameOfType returns the comparison for values of a known type. A text that only looks like an ID is compared exactly.
func sameOfType(typeName string) func(a, b *jsontree.Value) bool {
	if holdsText(typeName) {
		return jsontree.Equal
	}
	return Same
}

func holdsText(typeName string) bool { return typeName == "ZString" || typeName == "TArray<ZString>" }

// The most that a cell of a transform may differ by. QuickEntity squares a scale that is near 1, which turns the axes
// a little too.
const exactTolerance, convertedTolerance, scaledTolerance = 2e-5, 1e-3, 2.5e-2

func sameWithin(a, b *jsontree.Value, tolerance float64) bool {
	return jsontree.EqualBy(a, b, func(a, b *jsontree.Value) (equal, decided bool) {
		if a.Get("rotation") != nil {
			x, isTransform := readTransform(a)
			y, isOtherTransform := readTransform(b)
			if tolerance == convertedTolerance && (a.Get("scale") != nil || b.Get("scale") != nil) {
				return x.near(y, scaledTolerance), isTransform && isOtherTransform
			}
			return x.near(y, tolerance), isTransform && isOtherTransform
		}
		x, y := plainest(a), plainest(b)
		if x == a && y == b {
			return false, false
		}
		return jsontree.Equal(x, y), true
	})
}

// ItemKey is the same for two items that are the same, apart from transforms, which must be equal.
func ItemKey(value *jsontree.Value) string { return plainestAtEveryDepth(value).Key() }

func plainestAtEveryDepth(value *jsontree.Value) *jsontree.Value {
	value = plainest(value)
	switch value.Kind() {
	case jsontree.List:
		return jsontree.ListOf(value.Items(), plainestAtEveryDepth)
	case jsontree.Object:
		object := jsontree.NewObject()
		for name, member := range value.Members() {
			object.Set(name, plainestAtEveryDepth(member))
		}
		return object
	}
	return value
}

// caseless matches colours and GUIDs, whose letter case means nothing.
var caseless = regexp.MustCompile(`^(?:#[[:xdigit:]]{6,8}|[[:xdigit:]]{8}-[-[:xdigit:]]{27})$`)

// parseID recognises the ID of a resource or an entity. Older tools leave out an entity's leading zeros, but a random
// ID seldom has more than four of them, and a shorter text is more likely to be a word.
func parseID(text string) (id uint64, isID bool) {
	const fewestDigits, mostDigits = 12, 16
	if len(text) < fewestDigits || len(text) > mostDigits {
		return 0, false
	}
	id, err := strconv.ParseUint(text, 16, 64)
	return id, err == nil
}

// plainest gives one spelling to a value that has several. It returns any other value itself.
func plainest(value *jsontree.Value) *jsontree.Value {
	var r reading
	text := value.Text()
	switch id, isID := parseID(text); {
	case isID:
		return idJSON(id)
	case value.Kind() == jsontree.Number && !value.IsWhole():
		number, _ := value.Float()
		return jsontree.NewFloat(float64(float32(number)), 32)
	case strings.HasPrefix(text, "[") && strings.Contains(text, "]."):
		id, _ := codec.IDOrPath(text)
		return idJSON(uint64(id))
	case len(text) >= len("#rrggbb") && caseless.MatchString(text):
		return jsontree.NewString(strings.ToLower(text))
	case value.Get("resource").Kind() == jsontree.String && value.Len() <= 2:
		resource := r.resource(value)
		if resource.Flag == usualFlag {
			return idJSON(uint64(resource.ID))
		}
		return jsontree.NewString(idJSON(uint64(resource.ID)).Text() + ":" + flagJSON(resource.Flag).Text())
	case value.Get("ref").Kind() == jsontree.String && value.Get("value") == nil:
		if ref := r.ref(value); r.err == nil {
			return (*Document)(nil).refJSON(ref)
		}
	}
	return value
}
