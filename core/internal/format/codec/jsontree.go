package codec

import (
	"slices"

	"github.com/packice/packice/core/internal/base/jsontree"
)

// JSONTree is the [Tree] of a resource that is plain JSON, or can be described as such.
type JSONTree struct {
	Root *jsontree.Value
	// Describe fills in a write's label and key.
	Describe func(*Write)
	// CaptionOf may be nil.
	CaptionOf func(place []string) string
}

// At implements [Tree].
func (t JSONTree) At(place []string) *jsontree.Value { return (*PlaceRules)(nil).Inside(t.Root, place) }

// Caption implements [Tree].
func (t JSONTree) Caption(place []string) string {
	if t.CaptionOf == nil {
		return ""
	}
	return t.CaptionOf(place)
}

// Resembles implements [Tree].
func (t JSONTree) Resembles(other Tree) bool { return jsontree.Equal(t.Root, other.At(nil)) }

// WritesFrom implements [Tree]. A list that has only grown is taken as new items, and any other as set whole.
func (t JSONTree) WritesFrom(older Tree) (writes []Write) {
	add := func(place []string, value *jsontree.Value) {
		writes = append(writes, Write{Place: slices.Clone(place), Value: value})
		t.Describe(&writes[len(writes)-1])
	}
	var walk func(place []string, before, after *jsontree.Value)
	walk = func(place []string, before, after *jsontree.Value) {
		switch {
		case jsontree.Equal(before, after):
		case after.Kind() == jsontree.Object && (before.Kind() == jsontree.Object || before == nil && after.Len() > 0):
			for name, member := range after.Members() {
				walk(append(place, name), before.Get(name), member)
			}
			for name := range before.Members() {
				if after.Get(name) == nil {
					add(append(place, name), nil)
				}
			}
		case before.Kind() == jsontree.List && after.Kind() == jsontree.List && after.Len() > before.Len() &&
			slices.EqualFunc(before.Items(), after.Items()[:before.Len()], jsontree.Equal):
			for _, item := range after.Items()[before.Len():] {
				add(append(place, ItemPart(item.Key())), item)
			}
		default:
			add(place, after)
		}
	}
	walk(nil, older.At(nil), t.Root)
	return writes
}
