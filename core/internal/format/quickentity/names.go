package quickentity

// This file reads and spells the ways in which JSON names an entity, a resource, a property and a platform.

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/typetable"
)

func (r *reading) id(value *jsontree.Value) uint64 {
	id, err := strconv.ParseUint(value.Text(), 16, 64)
	if err != nil {
		r.misfit(value, "an entity's ID")
	}
	return id
}

func idJSON(id uint64) *jsontree.Value { return jsontree.NewString(entity.IDText(id)) }

func (r *reading) ref(value *jsontree.Value) entity.Ref {
	switch {
	case value.IsNothing():
		return nobody
	case value.Kind() != jsontree.Object:
		return local(r.id(value))
	}
	ref := local(r.id(value.Get("ref")))
	ref.Exposed = value.Get("exposedEntity").Text()
	if scene := value.Get("externalScene"); !scene.IsNothing() {
		ref.Index, ref.Scene = entity.Outside, r.resource(scene).ID
	}
	return ref
}

// localRef reads a reference that can only be to one of the document's own entities.
func (r *reading) localRef(value *jsontree.Value) entity.Ref {
	ref := r.ref(value)
	if !ref.IsLocal() {
		r.misfit(value, "an entity of this file")
	}
	return local(ref.ID)
}

func (d *Document) refJSON(r entity.Ref) *jsontree.Value {
	switch {
	case r.Index == entity.NoEntity:
		return jsontree.NewNull()
	case r.IsLocal() && r.Exposed == "":
		return idJSON(r.ID)
	}
	object := jsontree.NewObject().Set("ref", idJSON(r.ID)).Set("externalScene", jsontree.NewNull())
	if r.Scene != 0 {
		// QuickEntity finds a scene by its text, so it must be spelled as the list of scenes has it.
		object.Set("externalScene", resourceText(cmp.Or(d.scene(r.Scene), referenceTo(r.Scene))))
	}
	if r.Exposed != "" {
		object.Set("exposedEntity", jsontree.NewString(r.Exposed))
	}
	return object
}

// scene finds one of the document's external scenes. It returns zero if the scene is not listed, or if d is nil.
func (d *Document) scene(id rrid.ID) bin1.Reference {
	if d == nil {
		return bin1.Reference{}
	}
	if d.sceneIndex == nil {
		d.sceneIndex = indexOfScenes(d.template.Scenes)
	}
	return d.sceneIndex[id]
}

// indexOfScenes keeps the first of two scenes that have the same ID.
func indexOfScenes(scenes []bin1.Reference) map[rrid.ID]bin1.Reference {
	index := make(map[rrid.ID]bin1.Reference, len(scenes))
	for _, scene := range slices.Backward(scenes) {
		index[scene.ID] = scene
	}
	return index
}

// resource reads an ID, a path, or an object with one of those and a flag.
func (r *reading) resource(value *jsontree.Value) bin1.Reference {
	text, flag := value, (*jsontree.Value)(nil)
	if value.Kind() == jsontree.Object {
		text, flag = value.Get("resource"), value.Get("flag")
	}
	if text.Kind() != jsontree.String {
		r.misfit(value, "a resource")
	}
	id, isPath := codec.IDOrPath(text.Text())
	reference := referenceTo(id)
	if isPath {
		reference.Path = text.Text()
	}
	reference.Flag = r.referenceFlag(flag)
	return reference
}

func (r *reading) referenceFlag(value *jsontree.Value) byte {
	if value.IsNothing() {
		return usualFlag
	}
	flag, err := strconv.ParseUint(value.Text(), 16, 8)
	if err != nil {
		r.misfit(value, "a flag such as 5F")
	}
	return byte(flag)
}

func resourceText(r bin1.Reference) *jsontree.Value {
	if r.Path != "" {
		return jsontree.NewString(r.Path)
	}
	return jsontree.NewString(r.ID.String())
}

func flagJSON(flag byte) *jsontree.Value { return jsontree.NewString(fmt.Sprintf("%02X", flag)) }

func resourceJSON(r bin1.Reference) *jsontree.Value {
	if r.Flag == usualFlag {
		return resourceText(r)
	}
	return jsontree.NewObject().Set("resource", resourceText(r)).Set("flag", flagJSON(r.Flag))
}

// propertyKey returns the CRC of a name. A name that is all digits is the CRC itself, in decimal.
func propertyKey(name string) uint32 {
	if name != "" && name[0] <= '9' {
		if key, err := strconv.ParseUint(name, 10, 32); err == nil {
			return uint32(key)
		}
	}
	return crc32.ChecksumIEEE([]byte(name))
}

func keyText(key uint32) string { return strconv.FormatUint(uint64(key), 10) }

// propertyName returns the name of a property, or else its CRC in decimal. It checks the name that Label gives, since
// Label also knows the keys of localised strings, which are hashed in upper case.
func (d *Document) propertyName(p *entity.Property) string {
	if p.Name == "" && d != nil && d.Label != nil {
		if name := d.Label(p.Key); name != "" && propertyKey(name) == p.Key {
			return name
		}
	}
	return cmp.Or(p.Name, keyText(p.Key))
}

const platformType = "EVirtualPlatformID"

// platformOf has a number only if the type table gives one, or the label is itself a number.
func platformOf(types *typetable.Table, label string) *entity.Platform {
	number, known := types.Number(platformType, label)
	if digits, err := strconv.ParseUint(label, 10, 31); err == nil {
		number, known = int64(digits), true
	}
	if !known {
		number = entity.UnknownPlatform
	}
	return &entity.Platform{Number: int(number), Label: label}
}

// platformLabel returns the label of a platform, or else its number. Without the type table it also returns an error.
func platformLabel(types *typetable.Table, p *entity.Platform) (string, error) {
	if label := cmp.Or(p.Label, types.Label(platformType, int64(p.Number))); label != "" {
		return label, nil
	}
	if types == nil {
		return strconv.Itoa(p.Number), types.Lacks(platformType)
	}
	return strconv.Itoa(p.Number), nil
}

func samePlatform(a, b *entity.Platform) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Number == b.Number && (a.Number != entity.UnknownPlatform || a.Label == b.Label)
}

var subTypes = []string{"template", "scene", "brick"}
