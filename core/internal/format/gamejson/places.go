package gamejson

// This file lets these resources be compared with other mods' work, place by place.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
)

func writesOf(e codec.Edit) (writes []codec.Write) {
	value, err := jsontree.Parse([]byte(e.Value))
	switch {
	case err != nil:
	case e.Operation == MergeItems:
		writes = mergeWrites(nil, nil, value)
	case e.Operation == SetField:
		place, _ := jsontree.SplitPointer(value.Get("path"))
		writes = []codec.Write{{Place: place, Value: value.Get("value"), Needs: max(0, len(place)-1)}}
	case e.Operation == PatchJSON:
		writes = patchWrites(value)
	case e.Operation == ListResource:
		writes = []codec.Write{{Place: []string{e.Place}, Value: value}}
	default:
		writes = []codec.Write{itemWrite(destinationsAt, destinationOf(value))}
	}
	for i := range writes {
		describe(&writes[i])
	}
	return writes
}

// mergeWrites has a write for each value that is no object. A list is replaced whole, and null is a value too.
func mergeWrites(writes []codec.Write, place []string, value *jsontree.Value) []codec.Write {
	if value.Kind() != jsontree.Object && place != nil {
		return append(writes, codec.Write{Place: place, Value: value})
	}
	for name, member := range value.Members() {
		writes = mergeWrites(writes, append(slices.Clip(place), name), member)
	}
	return writes
}

func itemWrite(list []string, item *jsontree.Value) codec.Write {
	return codec.Write{Place: append(slices.Clip(list), codec.ItemPart(item.Key())), Value: item, Needs: len(list)}
}

// patchWrites assumes that a path which ends in a number leads into a list. A value that is copied or moved is not
// known without the resource, so a description stands for it.
func patchWrites(operation *jsontree.Value) (writes []codec.Write) {
	name, value := operation.Get("op").Text(), operation.Get("value")
	place, valid := jsontree.SplitPointer(operation.Get("path"))
	from, hasFrom := jsontree.SplitPointer(operation.Get("from"))
	if hasFrom && (name == "copy" || name == "move") {
		value = jsontree.NewString("what was at " + operation.Get("from").Text())
	}
	if hasFrom && name == "move" {
		writes = append(writes, removal(from))
	}
	last := len(place) - 1
	switch {
	case !valid || name == "test":
		return nil
	case name == "remove":
		return append(writes, removal(place))
	case value == nil:
		return nil
	case name == "replace":
		return append(writes, codec.Write{Place: place, Value: value, Needs: len(place)})
	case last >= 0 && isIndex(place[last]):
		added := itemWrite(place[:last], value)
		added.Shifts = place[last] != "-"
		return append(writes, added)
	}
	return append(writes, codec.Write{Place: place, Value: value, Needs: max(last, 0)})
}

func removal(place []string) codec.Write {
	if last := len(place) - 1; last >= 0 && isIndex(place[last]) {
		return codec.Write{
			Place: append(slices.Clip(place[:last]), codec.PositionPart(place[last])), Needs: last, Shifts: true,
		}
	}
	return codec.Write{Place: place, Needs: len(place)}
}

func isIndex(part string) bool {
	_, err := strconv.ParseUint(part, 10, 31)
	return part == "-" || err == nil
}

func describe(w *codec.Write) {
	place := w.Place
	if w.IsItem() {
		place = place[:len(place)-1]
	}
	w.Key, w.Label = strings.Join(place, "/"), "the whole resource"
	if len(place) == 0 {
		return
	}
	w.Label = place[len(place)-1]
	if len(place) > 1 {
		w.Label = strings.Join(place[1:], "/")
	}
	if w.IsItem() || w.Value.Kind() == jsontree.List {
		w.Label = "the " + w.Label + " list"
	}
	if len(place) > 1 {
		w.Label += " of " + place[0]
	}
	if w.IsItem() {
		w.Label = "an item of " + w.Label
	}
}

type tree struct{ codec.JSONTree }

func openTree(r codec.Resource) (codec.Tree, error) {
	d, err := open(r)
	if err != nil {
		return nil, err
	}
	title := func(place []string) string {
		if d.form.idKey() == "" || len(place) == 0 {
			return ""
		}
		return titleOf(d.root.Get(place[0]))
	}
	return tree{codec.JSONTree{Root: d.root, Describe: describe, CaptionOf: title}}, nil
}

// titleOf is an item's name for people, or "".
func titleOf(item *jsontree.Value) string {
	return cmp.Or(item.Peek("CommonName").Text(), item.Peek("Title").Text(), item.Peek("Name").Text())
}

// Resembles allows for the framework, which holds every number as a float and puts a comment in each destination.
func (t tree) Resembles(other codec.Tree) bool {
	var rule func(a, b *jsontree.Value) (equal, decided bool)
	rule = func(a, b *jsontree.Value) (equal, decided bool) {
		if x, isNumber := a.Float(); isNumber {
			y, isOtherNumber := b.Float()
			return x == y, isOtherNumber
		}
		if a.Get(comment) == nil && b.Get(comment) == nil {
			return false, false
		}
		a, b = a.Clone(), b.Clone()
		a.Delete(comment)
		b.Delete(comment)
		return jsontree.EqualBy(a, b, rule), true
	}
	return jsontree.EqualBy(t.Root, other.At(nil), rule)
}

const comment = "_comment"
