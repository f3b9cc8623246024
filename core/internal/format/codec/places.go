package codec

// This file describes any resource as a tree of places, so that one piece of code can say where two mods meet in it.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/internal/base/jsontree"
)

// Write is what an edit leaves at one place.
type Write struct {
	// Place runs from the outside in, such as an entity, its properties, and one of those.
	// If its last part is from [ItemPart], the place is one item of a list.
	Place []string
	// Value is nil if nothing is left there.
	Value *jsontree.Value
	// Needs is how many parts of Place must exist already. The edit cannot be made otherwise.
	Needs int
	// Stops is true if Simple Mod Framework then stops, and false if it passes over the edit.
	Stops bool
	// Shifts is true if it puts an item in or takes one out at a position, which moves the items after it.
	Shifts bool
	// Label names the place for people, and Key for programs.
	Label, Key string
}

const itemMark = "\x00"

// ItemPart ends the place of a list's item. key tells the item from others.
func ItemPart(key string) string { return itemMark + key }

// IsItem reports whether a write adds one item to a list, or takes one out.
func (w Write) IsItem() bool {
	return len(w.Place) > 0 && strings.HasPrefix(w.Place[len(w.Place)-1], itemMark)
}

// PlaceRules is a codec's knowledge of places.
type PlaceRules struct {
	// Writes says what one of the codec's edits would do, whatever it is made in.
	Writes func(Edit) []Write
	// Open reads a resource that the codec matches. It may be nil.
	Open func(Resource) (Tree, error)
	// Same compares two values. ItemKey returns the same key for two items of a list that are the same. If either is
	// nil, values are compared as plain JSON.
	Same    func(a, b *jsontree.Value) bool
	ItemKey func(*jsontree.Value) string
}

// Tree is a resource that has been read for comparing.
type Tree interface {
	// At is the value at a place, or nil.
	At(place []string) *jsontree.Value
	// Caption names the thing that a place belongs to, such as an entity or an item. It may be "".
	Caption(place []string) string
	// WritesFrom lists the writes that would turn an older copy into this one. The same codec must have opened both.
	WritesFrom(older Tree) []Write
	// Resembles reports whether another copy holds the same, apart from what converting it may have changed.
	Resembles(other Tree) bool
}

// SameValue compares two values, either of which may be absent. The rules may be nil.
func (r *PlaceRules) SameValue(a, b *jsontree.Value) bool {
	if r == nil || r.Same == nil || a == nil || b == nil {
		return jsontree.Equal(a, b)
	}
	return r.Same(a, b)
}

// Inside follows the rest of a place into a value. The rules may be nil.
func (r *PlaceRules) Inside(value *jsontree.Value, rest []string) *jsontree.Value {
	keyOf := (*jsontree.Value).Key
	if r != nil && r.ItemKey != nil {
		keyOf = r.ItemKey
	}
	for i, part := range rest {
		key, isItem := strings.CutPrefix(part, itemMark)
		if isItem {
			value = value.Item(slices.IndexFunc(value.Items(), func(v *jsontree.Value) bool { return keyOf(v) == key }))
		} else {
			value = value.Follow(rest[i : i+1])
		}
	}
	return value
}

// ValueText is a value for people, with a text out of its quotes. The value must not be nil.
func ValueText(value *jsontree.Value) string {
	if value.Kind() == jsontree.String && value.Text() != "" {
		return value.Text()
	}
	return value.String()
}

// ValueChange is the change of one value into another. Either may be nil.
func ValueChange(where string, before, after *jsontree.Value) Change {
	change := Change{Where: where}
	if before != nil {
		change.Old, change.OldText = before, new(ValueText(before))
	}
	if after != nil {
		change.New, change.NewText = after, new(ValueText(after))
	}
	return change
}

// PositionPart ends the place of an item that is taken out by its position.
func PositionPart(position string) string { return ItemPart("#" + position) }

// PositionOf reads a part of a place that may be a position in a list.
func PositionOf(part string) (position int, isPosition bool) {
	digits := strings.TrimPrefix(part, PositionPart(""))
	// Most parts are names, and an error from Atoi is slow to make.
	if digits == "" || digits[0] > '9' {
		return 0, false
	}
	position, err := strconv.Atoi(digits)
	return position, err == nil
}
