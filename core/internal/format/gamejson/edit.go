package gamejson

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"sync"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
)

// The operations. The value of each is JSON.
const (
	// MergeItems lays an object of items, by their IDs, over the repository or the unlockables.
	MergeItems = "merge-items"
	// SetField sets a field of one of those items, which must exist. Its value has a path and a value. It may have the
	// item's title, and as "was" the list that the field held.
	SetField = "set-field"
	// PatchJSON is one operation of RFC 6902.
	PatchJSON = "patch-json"
	// ListResource adds a resource to the index of contracts or of blobs.
	// Its place is the RRID, and its value is the name.
	ListResource = "list-resource"
	// AddDestination adds a contract to the menu. Its value is the contract's SMF.destinations, with its Id added.
	AddDestination = "add-destination"
)

// Codec only edits. Other codecs show these resources.
var Codec = codec.Codec{
	Matches:    codec.OfTypes("REPO", "ORES", "JSON"),
	Operations: []string{MergeItems, SetField, PatchJSON, ListResource, AddDestination}, Apply: apply,
	Places: &codec.PlaceRules{Writes: writesOf, Open: openTree}, Draft: openDraft,
}

func apply(r codec.Resource, edits []codec.Edit) (applied codec.Applied, err error) {
	d, err := open(r)
	if err != nil {
		return applied, err
	}
	unedited := sync.OnceValues(func() (*document, error) { return open(r) })
	for i, e := range edits {
		value, err := jsontree.Parse([]byte(e.Value))
		if err == nil {
			// The mod's indentation must not end up in the resource, which the framework writes compact.
			err = d.apply(e, jsontree.Trusted([]byte(value.String())), unedited)
		}
		if err != nil {
			applied.Fail(i, err)
		}
	}
	applied.Data = d.bytes()
	if len(d.references) > r.References.Len() {
		applied.References = new(rpkg.NewReferences(r.References.Form(), d.references...))
	}
	return applied, nil
}

func (d *document) apply(e codec.Edit, value *jsontree.Value, unedited func() (*document, error)) error {
	switch {
	case e.Operation == PatchJSON:
		return d.patch(value)
	case e.Operation == MergeItems && d.form.idKey() != "":
		d.merge(value)
	case e.Operation == SetField && d.form.idKey() != "":
		return d.setField(value, unedited)
	case e.Operation == ListResource && d.form == index:
		id, _ := codec.IDOrPath(e.Place)
		if d.root.Get(id.String()) == nil {
			d.root.Set(id.String(), value)
			d.refer(id)
		}
	case e.Operation == AddDestination && d.root.Get(destinationsAt...).Kind() == jsontree.List:
		addDestination(d.root.Get(destinationsAt...), value)
	default:
		return fault.New(fault.ErrUsage, "Find the mod that replaces this resource, and switch it off.",
			"the resource is not of the kind that this edit needs")
	}
	return nil
}

// maxCopied is the most that all the copy operations on one resource may add to it.
const maxCopied = 16 << 20

// patch makes one operation of RFC 6902. The framework passes over one that fails, without a word.
func (d *document) patch(operation *jsontree.Value) error {
	isCopy := operation.Get("op").Text() == "copy"
	if isCopy && d.copied > maxCopied {
		return fault.New(fault.ErrUnsupported, codec.TellAuthor,
			"the patches to this resource copy more than %d MiB", maxCopied>>20)
	}
	if from, valid := jsontree.SplitPointer(operation.Get("from")); valid && isCopy {
		d.copied += len(d.root.Follow(from).Append(nil))
	}
	patched, err := jsontree.Patch(d.root, operation)
	if err == nil && d.form != plain && patched.Kind() != jsontree.Object {
		err = errors.New("it would replace all the items with something else")
	}
	if err != nil {
		return fault.New(codec.ErrSkipped, codec.GetNewer, "%s", err)
	}
	d.root = patched
	return nil
}

func (d *document) merge(items *jsontree.Value) {
	for id, item := range items.Members() {
		item = jsontree.Merge(d.root.Get(id), item)
		if item.Kind() == jsontree.Object && item.Get(d.form.idKey()) == nil {
			item.Set(d.form.idKey(), jsontree.NewString(id))
		}
		d.root.Set(id, item)
		if d.form == repository {
			d.referToPartsOf(item)
		}
	}
}

// referToPartsOf adds an item's entity and its picture. The framework reads the entity's ID as a float, which changes
// most of them. The exact ID is what is meant.
func (d *document) referToPartsOf(item *jsontree.Value) {
	runtime := item.Get("Runtime")
	if id, err := strconv.ParseUint(cmp.Or(runtime.Text(), runtime.String()), 10, 64); err == nil && id != 0 {
		d.refer(rrid.ID(id))
	}
	if image := item.Get("Image").Text(); image != "" {
		d.refer(rrid.Hash(BlobPath(image, "gfx"), 0))
	}
}

var destinationsAt = []string{"Root", "Children"}

func destinationOf(wish *jsontree.Value) *jsontree.Value {
	place := jsontree.NewObject().Set("Row", jsontree.NewInt(3)).Set("Col", jsontree.NewInt(5))
	return jsontree.NewObject().Set("Id", wish.Get("Id")).
		Set("NarrativeContext", jsontree.NewString(cmp.Or(wish.Get("narrativeContext").Text(), "Mission"))).
		Set("Meta", jsontree.NewObject().Set("Ui", place))
}

func addDestination(list, wish *jsontree.Value) {
	placeOf := func(key string) int {
		return slices.IndexFunc(list.Items(), func(item *jsontree.Value) bool {
			return wish.Get(key) != nil && jsontree.Equal(item.Peek("Id"), wish.Get(key))
		})
	}
	at := list.Len()
	if before := placeOf("placeBefore"); before >= 0 {
		at = before
	} else if after := placeOf("placeAfter"); after >= 0 {
		at = after + 1
	}
	list.Insert(at, destinationOf(wish))
}
