package entity

// This file turns a stored value into what the viewer shows of it.

import (
	"cmp"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/binjson"
	"github.com/packice/packice/core/internal/format/typetable"
)

// unknown is the first bytes of a value whose layout is not known, in hex.
type unknown string

// number is a float in its shortest spelling, which may be one that JSON lacks.
type number string

// MarshalJSON writes NaN and the infinities as strings.
func (n number) MarshalJSON() ([]byte, error) {
	if strings.ContainsAny(string(n), "NI") {
		return []byte(strconv.Quote(string(n))), nil
	}
	return []byte(n), nil
}

func numberOf(value float64, bits int) number {
	return number(strconv.FormatFloat(value, 'g', -1, bits))
}

// structure is the JSON of a struct, or of a list of enums or structs. It is a text so that two can be compared.
type structure string

// MarshalJSON writes it as it is.
func (s structure) MarshalJSON() ([]byte, error) { return []byte(s), nil }

// shown is nil, a bool, an int64, a uint64, a number, a string, an rrid.ID, a Ref, a structure, unknown, or an []any
// of those.
func (t *tree) shown(v Value) any {
	shape := typetable.Plain(v.Type)
	switch {
	case v.Unconverted:
		return shownJSON(v.JSON)
	case v.Type == typetable.EntityRef && len(v.Refs) == 1:
		return v.Refs[0]
	case v.Type == typetable.EntityRefs && v.Block == nil:
		refs := make([]any, len(v.Refs))
		for i, r := range v.Refs {
			refs[i] = r
		}
		return refs
	case v.Block == nil:
		return nil
	case shape != nil && !v.Block.Unknown:
		return shownPlain(shape, v.Block, 0)
	}
	if decoded, err := binjson.Decode(t.resource.Types, v.Type, v.Block); err == nil && shape == nil {
		return shownJSON(decoded)
	}
	if number, isNumber := v.Block.Number(); isNumber && !isStruct(v.Type) {
		return int64(number)
	}
	if _, isList := typetable.ItemType(v.Type); isList {
		return shownBytes(cmp.Or(v.Block.FieldAt(0).To, &bin1.Block{}))
	}
	return shownBytes(v.Block)
}

func shownJSON(value *jsontree.Value) any {
	if value.Kind() == jsontree.String {
		return value.Text()
	}
	return structure(value.String())
}

func shownPlain(shape *typetable.Shape, b *bin1.Block, at int) any {
	data := b.Data[at:][:shape.Size]
	if item := shape.ListedItem(); item != nil {
		holder, items := b.ItemsAt(at, item.Size)
		values := make([]any, items.Len)
		for i := range values {
			values[i] = shownPlain(item, holder, items.At(i))
		}
		return values
	}
	switch shape.Name {
	case "bool":
		return data[0] != 0
	case "int8", "int16", "int32", "int64":
		return binjson.Signed(data)
	case "uint8", "uint16", "uint32", "uint64":
		return binjson.Unsigned(data)
	case "float32", "float64":
		return numberOf(binjson.Float(data), 8*len(data))
	case "ZGameTime":
		const ticksPerSecond = 1 << 20
		return numberOf(float64(binjson.Signed(data))/ticksPerSecond, 32)
	case "ZString":
		return b.StringAt(at)
	case "ZGuid", "ZRepositoryID":
		return binjson.GUID(data)
	case typetable.ResourceID:
		return shownResource(b.FieldAt(at).Resource, binjson.Signed(data[4:]))
	case typetable.EntityRef:
		// This is a pin's constant. Its scene is only an index.
		return Ref{Index: int(binjson.Signed(data[12:16])), ID: binjson.Unsigned(data[:8])}
	case "ZVariant":
		return shownBytes(b)
	}
	// The rest are vectors, colours, matrices and the points of a curve.
	values := make([]any, len(data)/4)
	for i := range values {
		values[i] = numberOf(binjson.Float(data[4*i:][:4]), 32)
	}
	return values
}

func shownResource(resource bin1.Reference, index int64) any {
	switch {
	case resource.ID != 0:
		return resource.ID
	case index == -1:
		return nil
	}
	return "reference " + strconv.FormatInt(index, 10)
}

const maxUnknown = 256

// shownBytes blanks pointers and indexes, which differ between copies whose contents do not.
func shownBytes(b *bin1.Block) unknown {
	data := slices.Clone(b.Data[:min(len(b.Data), maxUnknown)])
	for _, f := range b.Fields {
		clear(data[min(f.At, len(data)):min(f.At+8, len(data))])
	}
	return unknown(hex.EncodeToString(data))
}

var platformNames = map[int]string{
	256: "PC", 512: "PS4", 768: "Xbox One", 1280: "PS5", 1536: "Xbox Series", 1792: "Switch 2", 2049: "iOS",
	2050: "macOS", 65536: "VR",
}

// platformName is "" for a property of all platforms.
func platformName(p *Platform) string {
	if p == nil {
		return ""
	}
	return cmp.Or(platformNames[p.Number], p.Label, "platform "+strconv.Itoa(p.Number))
}
