// Package gamejson edits the resources that hold JSON or can be edited as JSON: the repository, plain JSON, and the
// three kinds of ORES that Simple Mod Framework merges mods into.
package gamejson

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
)

// form is how a resource holds its JSON.
type form int

const (
	plain form = iota
	// repository and unlockables are lists of items. They are edited as objects, by their items' IDs.
	repository
	unlockables
	// index is the list of contracts or of blobs. It is edited as an object of RRIDs and their names.
	index
)

// document is a resource that has been read for editing.
type document struct {
	form form
	root *jsontree.Value
	// references are the resource's, with those that edits have added.
	references []rpkg.Reference
	referred   map[rrid.ID]bool
	// copied counts the bytes that copy operations have added.
	copied int
}

// idKey is the member that tells an item from the others, or "" for a form that has no items.
func (f form) idKey() string { return map[form]string{repository: "ID_", unlockables: "Id"}[f] }

func open(r codec.Resource) (*document, error) {
	data, err := r.Bytes()
	if err != nil {
		return nil, err
	}
	d := &document{references: slices.Collect(r.References.All())}
	switch r.Type {
	case "REPO":
		d.form = repository
	case "ORES":
		f, err := bin1.Open(data)
		if err != nil {
			return nil, err
		}
		if f.IsPointer(0) {
			d.form, d.root = index, readIndex(f)
			return d, f.Err
		}
		d.form, data = unlockables, f.StringBytes(0)
	}
	d.root, err = jsontree.Parse(bytes.TrimRight(bytes.TrimPrefix(data, []byte("\ufeff")), "\x00"))
	if err != nil || d.form != plain && d.root.Kind() != jsontree.List {
		return nil, codec.Unreadable("it is not the JSON that a %s holds", r.Type)
	}
	if d.form != plain {
		d.root = keyed(d.root, d.form.idKey())
	}
	return d, nil
}

func keyed(list *jsontree.Value, idKey string) *jsontree.Value {
	object := jsontree.NewObject()
	for i, item := range list.Items() {
		id := item.Peek(idKey).Text()
		if id == "" {
			id = keyOfUnnamed(i)
		}
		object.Set(id, item)
	}
	return object
}

// keyOfUnnamed stands for the ID of an item that has none.
func keyOfUnnamed(index int) string { return "item " + strconv.Itoa(index) }

const recordSize = 24

func readIndex(f *bin1.File) *jsontree.Value {
	object := jsontree.NewObject()
	records := f.Array(0, recordSize)
	for i := range records.Len {
		at := records.At(i)
		if !f.IsPointer(at + 8) {
			f.Fail("it is a kind of ORES that Packice does not edit")
			break
		}
		object.Set(rrid.ID(uint64(f.U32(at+16))<<32|uint64(f.U32(at+20))).String(), jsontree.NewString(f.String(at)))
	}
	return object
}

// bytes writes the document in the form that it was read from.
func (d *document) bytes() []byte {
	if d.form == plain {
		return d.root.Append(nil)
	}
	var names []string
	var items []*jsontree.Value
	for name, item := range d.root.Members() {
		names, items = append(names, name), append(items, item)
	}
	switch d.form {
	case repository:
		return jsontree.NewList(items...).Append(nil)
	case unlockables:
		return NewUnlockables(jsontree.NewList(items...).Append(nil))
	}
	var w bin1.Writer
	records := w.Array(w.Allocate(24), len(items), recordSize)
	for i, item := range items {
		id, _ := codec.IDOrPath(names[i])
		w.String(records.At(i), item.Text())
		w.Put(records.At(i)+16, uint32(id>>32), uint32(id&math.MaxUint32))
	}
	return w.Bytes()
}

// NewUnlockables is the ORES that holds a JSON list of unlockables.
func NewUnlockables(list []byte) []byte {
	var w bin1.Writer
	w.String(w.Allocate(16), string(list))
	return w.Bytes()
}

// NewIndex is an ORES of contracts or blobs that lists none.
func NewIndex() []byte { return (&document{form: index, root: jsontree.NewObject()}).bytes() }

// Contracts gives the resource of each contract that the game's index lists, by the contract's own ID.
func Contracts(r codec.Resource) (map[string]rrid.ID, error) {
	d, err := open(r)
	if err != nil {
		return nil, err
	}
	if d.form != index {
		return nil, codec.Unreadable("it is not an index of contracts")
	}
	byName := map[string]rrid.ID{}
	for id, name := range d.root.Members() {
		byName[name.Text()], _ = codec.IDOrPath(id)
	}
	return byName, nil
}

// onlineFlag is the flag that the framework gives to every reference that it adds to these resources.
const onlineFlag = 0x9F

// refer adds a reference, unless the resource has it.
func (d *document) refer(id rrid.ID) {
	if d.referred == nil {
		d.referred = map[rrid.ID]bool{}
		for _, r := range d.references {
			d.referred[r.ID] = true
		}
	}
	if !d.referred[id] {
		d.referred[id] = true
		d.references = append(d.references, rpkg.Reference{ID: id, Flag: onlineFlag})
	}
}

// BlobPath is the Resource ID of an image or a JSON file that the game would otherwise fetch from its servers.
func BlobPath(name, extension string) string {
	return "[assembly:/_pro/online/default/cloudstorage/resources/" + name + "].pc_" + extension
}
