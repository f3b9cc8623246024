package jsontree

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Merge lays one value over another, which it may change. Objects merge member by member. Anything else replaces what
// was there, lists and null included.
func Merge(base, over *Value) *Value {
	if base.Kind() != Object || over.Kind() != Object {
		return over
	}
	for name, member := range over.Members() {
		base.Set(name, Merge(base.Get(name), member))
	}
	return base
}

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~")

// SplitPointer takes apart a path such as /Root/Children/0. It reports false for one that lacks its first slash.
func SplitPointer(pointer *Value) (path []string, valid bool) {
	parts := strings.Split(pointer.Text(), "/")
	for i, part := range parts {
		parts[i] = unescapePointer.Replace(part)
	}
	return parts[1:], pointer.Kind() == String && parts[0] == ""
}

var escapePointer = strings.NewReplacer("~", "~0", "/", "~1")

// Pointer is the inverse of [SplitPointer].
func Pointer(path []string) string {
	var pointer strings.Builder
	for _, part := range path {
		pointer.WriteString("/" + escapePointer.Replace(part))
	}
	return pointer.String()
}

// Follow goes along a path of names and indexes. It is nil if there is nothing there.
func (v *Value) Follow(path []string) *Value {
	for _, part := range path {
		if v.Kind() == List {
			v = v.Item(indexOf(part))
		} else {
			v = v.Get(part)
		}
	}
	return v
}

// indexOf reads a list's index, which has no sign and no leading zero. It is negative for anything else.
func indexOf(part string) int {
	if index, err := strconv.Atoi(part); err == nil && strconv.Itoa(index) == part {
		return index
	}
	return -1
}

// Patch makes one operation of RFC 6902, and returns the document. After an error the document is as it was.
func Patch(document, operation *Value) (*Value, error) {
	path, valid := SplitPointer(operation.Get("path"))
	if !valid {
		return document, errors.New("its \"path\" is not a JSON pointer, such as /Root/0")
	}
	name, value := operation.Get("op").Text(), operation.Get("value").Clone()
	if value == nil && (name == "add" || name == "replace" || name == "test") {
		return document, errors.New("it has no value")
	}
	switch name {
	case "add":
		return put(document, path, value, true)
	case "replace":
		if document.Follow(path) == nil {
			return document, absent(document, path)
		}
		return put(document, path, value, false)
	case "remove":
		return document, remove(document, path)
	case "test":
		if !Equal(document.Follow(path), value) {
			return document, errors.New("the value that it tests for does not match")
		}
		return document, nil
	case "copy", "move":
		return carry(document, operation.Get("from"), path, name == "move")
	}
	return document, fmt.Errorf("there is no operation %.40q", name)
}

// absent names the first part of a path that is missing.
func absent(document *Value, path []string) error {
	length := 1
	for length < len(path) && document.Follow(path[:length]) != nil {
		length++
	}
	return fmt.Errorf("there is nothing at /%s", strings.Join(path[:min(length, len(path))], "/"))
}

func put(document *Value, path []string, value *Value, inserts bool) (*Value, error) {
	if len(path) == 0 {
		return value, nil
	}
	if tooDeepAt(value.Append(nil), MaxDepth-len(path)) >= 0 {
		return document, fmt.Errorf("the result would be nested more than %d levels deep", MaxDepth)
	}
	holder, last := document.Follow(path[:len(path)-1]), path[len(path)-1]
	index := indexOf(last)
	switch {
	case holder.Kind() == Object:
		holder.Set(last, value)
	case holder.Kind() == List && last == "-":
		holder.Add(value)
	case holder.Kind() != List || index < 0 || index > holder.Len():
		return document, absent(document, path)
	case inserts:
		holder.Insert(index, value)
	default:
		holder.items[index] = value
	}
	return document, nil
}

func remove(document *Value, path []string) error {
	if len(path) == 0 || document.Follow(path) == nil {
		return absent(document, path)
	}
	holder, last := document.Follow(path[:len(path)-1]), path[len(path)-1]
	if !holder.Delete(last) {
		index := indexOf(last)
		holder.items = slices.Delete(holder.items, index, index+1)
	}
	return nil
}

// maxCopied keeps a patch that copies a part into itself again and again from doubling without end.
const maxCopied = 1 << 20

func carry(document, pointer *Value, path []string, moves bool) (*Value, error) {
	from, valid := SplitPointer(pointer)
	value := document.Follow(from)
	switch {
	case !valid:
		return document, errors.New("its \"from\" is not a JSON pointer, such as /Root/0")
	case value == nil:
		return document, absent(document, from)
	case !moves && len(value.Append(nil)) > maxCopied:
		return document, fmt.Errorf("it copies more than %d MiB", maxCopied>>20)
	case !moves:
		return put(document, path, value.Clone(), true)
	case slices.Equal(path, from):
		return document, nil
	case len(path) > len(from) && slices.Equal(path[:len(from)], from):
		return document, errors.New("it moves a value into itself")
	}
	holder := document.Follow(from[:len(from)-1])
	names, items := slices.Clone(holder.names), slices.Clone(holder.items)
	if err := remove(document, from); err != nil {
		return document, err
	}
	moved, err := put(document, path, value, true)
	if err != nil {
		holder.names, holder.items, holder.places = names, items, nil
	}
	return moved, err
}
