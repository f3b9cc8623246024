package jsontree

import (
	"bytes"
	"iter"
	"slices"
)

// fewMembers is how many names are quicker to look through than to index.
const fewMembers = 16

// open parses a container's direct children, and leaves each of them unparsed.
func (v *Value) open() {
	if v.Kind() < List || v.raw == nil {
		return
	}
	raw := v.raw
	v.raw = nil
	// Most containers are small. Counting their items first lets them be allocated together.
	var few [8][2][]byte
	found := few[:0]
	var spelled [256]byte
	quoted := spelled[:0]
	for name, item := range scan(raw) {
		found, quoted = append(found, [2][]byte{name, item}), append(quoted, name...)
	}
	// The names are cut out of one string, unless one has an escape.
	names, hasEscapes := string(quoted), bytes.IndexByte(quoted, '\\') >= 0
	values := make([]Value, len(found))
	v.items = make([]*Value, 0, len(found))
	if v.kind == Object {
		v.names = make([]string, 0, len(found))
	}
	for i, each := range found {
		values[i] = Value{kind: kindOf(each[1]), raw: each[1]}
		if v.kind == List {
			v.items = append(v.items, &values[i])
			continue
		}
		name := names[1 : len(each[0])-1]
		names = names[len(each[0]):]
		if hasEscapes {
			name = Plain(each[0])
		}
		// Of two members with one name, the later counts.
		v.Set(name, &values[i])
	}
}

func (v *Value) placeOf(name string) int {
	if len(v.names) <= fewMembers {
		return slices.Index(v.names, name)
	}
	if v.places == nil {
		v.places = make(map[string]int, cap(v.names))
		for at, each := range v.names {
			v.places[each] = at
		}
	}
	if at, found := v.places[name]; found {
		return at
	}
	return -1
}

// Get follows the names of members from an object inwards. It is nil if one is absent.
func (v *Value) Get(names ...string) *Value {
	for _, name := range names {
		if v.Kind() != Object {
			return nil
		}
		v.open()
		at := v.placeOf(name)
		if at < 0 {
			return nil
		}
		v = v.items[at]
	}
	return v
}

// Peek is like [Value.Get] for one name, but it leaves an unparsed object unparsed. Use the result only for reading,
// since a change to it may not reach the object.
func (v *Value) Peek(name string) *Value {
	if v.Kind() != Object || v.raw == nil {
		return v.Get(name)
	}
	var last *Value
	for quoted, item := range scan(v.raw) {
		if isNamed(quoted, name) {
			last = Trusted(item)
		}
	}
	return last
}

// Set gives an object's member a value, in its place or else at the end. A nil value sets nothing.
// It returns the object, so that calls can follow each other.
func (v *Value) Set(name string, value *Value) *Value {
	v.open()
	switch at := v.placeOf(name); {
	case value == nil:
	case at >= 0:
		v.items[at] = value
	default:
		if v.places != nil {
			v.places[name] = len(v.names)
		}
		v.names, v.items = append(v.names, name), append(v.items, value)
	}
	return v
}

// Within returns an object's member of some kind, List or Object. It is made empty if it is absent or another kind.
func (v *Value) Within(name string, kind Kind) *Value {
	member := v.Get(name)
	if member.Kind() != kind {
		member = &Value{kind: kind}
		v.Set(name, member)
	}
	return member
}

// Delete removes an object's member, and reports whether there was one.
func (v *Value) Delete(name string) bool {
	if v.Get(name) == nil {
		return false
	}
	at := v.placeOf(name)
	v.names, v.items, v.places = slices.Delete(v.names, at, at+1), slices.Delete(v.items, at, at+1), nil
	return true
}

// Members yields an object's members in order, and nothing for any other kind.
func (v *Value) Members() iter.Seq2[string, *Value] {
	return func(yield func(string, *Value) bool) {
		if v.Kind() != Object {
			return
		}
		v.open()
		for i, name := range v.names {
			if !yield(name, v.items[i]) {
				return
			}
		}
	}
}

// Items are a list's, and nil for any other kind.
func (v *Value) Items() []*Value {
	if v.Kind() != List {
		return nil
	}
	v.open()
	return v.items
}

// Item is one of a list's, or nil if there is no such item.
func (v *Value) Item(index int) *Value {
	if items := v.Items(); index >= 0 && index < len(items) {
		return items[index]
	}
	return nil
}

// Add puts items at the end of a list.
func (v *Value) Add(items ...*Value) { v.Insert(v.Len(), items...) }

// Insert puts items into a list, before an index.
func (v *Value) Insert(index int, items ...*Value) {
	v.items = slices.Insert(v.Items(), index, items...)
}

// Len counts a container's items or members.
func (v *Value) Len() int {
	if v.Kind() < List {
		return 0
	}
	v.open()
	return len(v.items)
}
