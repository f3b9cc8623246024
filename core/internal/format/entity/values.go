package entity

import (
	"encoding/hex"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/bin1"
)

// reader reads one file, whose indices count its own references.
type reader struct {
	*bin1.File
	*Layout
	references []rrid.ID
	scenes     []rrid.ID
	// isTarget is worked out when a value of unknown size is first met.
	isTarget func(at int) bool
}

// ref is an entity: none, one of this tree by its index, or one of another scene by its ID.
type ref struct {
	index   int
	id      uint64
	scene   rrid.ID
	exposed string
}

const noEntity, outside = -1, -2

// property holds nil, a bool, an int64, a uint64, a number, a string, an rrid.ID, a ref, unknown, or an []any of those.
type property struct {
	key       uint32
	typeName  string
	value     any
	platform  string
	afterInit bool
}

// unknown is the first bytes of a value whose layout no file gives, in hex.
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

// resource is 0 for an index that the file has no reference for.
func (r *reader) resource(index int) rrid.ID { return itemOf(r.references, index) }

func itemOf(ids []rrid.ID, index int) rrid.ID {
	if index < 0 || index >= len(ids) {
		return 0
	}
	return ids[index]
}

func (r *reader) readRef(at int) ref {
	entity := ref{index: r.I32(at + r.ref.index), exposed: r.String(at + r.ref.exposed)}
	if entity.index == outside {
		entity.id = r.U64(at + r.ref.id)
		entity.scene = itemOf(r.scenes, r.I32(at+r.ref.scene))
	}
	return entity
}

func (r *reader) readProperty(at int) property {
	typeName, value := r.Variant(at + 8)
	return property{key: r.U32(at), typeName: typeName, value: r.readValue(typeName, value)}
}

var floatCounts = map[string]int{
	"SVector2": 2, "SVector3": 3, "SVector4": 4, "SColorRGB": 3, "SColorRGBA": 4, "SMatrix43": 12,
}

var valueSizes = map[string]int{
	"bool": 1, "int8": 1, "uint8": 1, "int16": 2, "uint16": 2, "int32": 4, "uint32": 4, "int64": 8, "uint64": 8,
	"float32": 4, "float64": 8, "ZGameTime": 8, "ZRuntimeResourceID": 8, "ZString": 16, "ZGuid": 16,
	"ZRepositoryID": 16,
}

// sizeOf is 0 for a type whose size no file gives.
func (r *reader) sizeOf(typeName string) int {
	if typeName == "SEntityTemplateReference" {
		return r.ref.size
	}
	return valueSizes[typeName] + 4*floatCounts[typeName]
}

func (r *reader) readValue(typeName string, at int) any {
	item, isList := strings.CutPrefix(strings.TrimSuffix(typeName, ">"), "TArray<")
	switch {
	case at < 0:
		return nil
	case isList && r.sizeOf(item) > 0:
		return append([]any{},
			bin1.List(r.File, at, r.sizeOf(item), func(at int) any { return r.readKnown(item, at) })...)
	case isList:
		items := r.Array(at, 1)
		return r.readUnknown(items.Start, items.Len)
	case typeName == "ZCurve" && r.Layout != FirstLight:
		return append([]any{}, bin1.List(r.File, at, 32, func(at int) any { return r.readFloats(at, 8) })...)
	case r.sizeOf(typeName) > 0:
		return r.readKnown(typeName, at)
	case isStruct(typeName):
		return r.readUnknown(at, r.room(at, maxUnknown))
	}
	// An enum is up to four bytes, and ends where the next value starts.
	return r.readSigned(at, []int{1, 1, 2, 2, 4}[r.room(at, 4)])
}

func (r *reader) readKnown(typeName string, at int) any {
	switch typeName {
	case "bool":
		return r.Bool(at)
	case "int8", "int16", "int32", "int64":
		return r.readSigned(at, valueSizes[typeName])
	case "uint8", "uint16", "uint32", "uint64":
		return r.readUnsigned(at, valueSizes[typeName])
	case "float32":
		return r.readFloat(at)
	case "float64":
		return numberOf(math.Float64frombits(r.U64(at)), 64)
	case "ZGameTime":
		const ticksPerSecond = 1 << 20
		return numberOf(float64(int64(r.U64(at)))/ticksPerSecond, 32)
	case "ZString":
		return r.String(at)
	case "ZGuid", "ZRepositoryID":
		return fmt.Sprintf("%08x-%04x-%04x-%x-%x", r.U32(at), r.readUnsigned(at+4, 2), r.readUnsigned(at+6, 2),
			r.Fixed(at+8, 2), r.Fixed(at+10, 6))
	case "ZRuntimeResourceID":
		return r.readResource(at)
	case "SEntityTemplateReference":
		return r.readRef(at)
	}
	return r.readFloats(at, floatCounts[typeName])
}

func (r *reader) readResource(at int) any {
	index := r.I32(at + 4)
	switch {
	case index == -1:
		return nil
	case r.resource(index) == 0:
		return "reference " + strconv.Itoa(index)
	}
	return r.resource(index)
}

func (r *reader) readUnsigned(at, size int) (value uint64) {
	for i, b := range r.Fixed(at, size) {
		value |= uint64(b) << (8 * i)
	}
	return value
}

func (r *reader) readSigned(at, size int) int64 {
	unused := 64 - 8*size
	return int64(r.readUnsigned(at, size)<<unused) >> unused
}

func (r *reader) readFloat(at int) number {
	return numberOf(float64(math.Float32frombits(r.U32(at))), 32)
}

func (r *reader) readFloats(at, count int) []any {
	r.Span(at, 4*count)
	values := make([]any, count)
	for i := range values {
		values[i] = r.readFloat(at + 4*i)
	}
	return values
}

const maxUnknown = 256

// readUnknown blanks pointers, which differ between copies whose contents do not.
func (r *reader) readUnknown(at, size int) unknown {
	data := append([]byte{}, r.Span(at, min(size, maxUnknown))...)
	for i := 0; i < len(data); i += 4 {
		if r.IsPointer(at + i) {
			clear(data[i:min(i+8, len(data))])
		}
	}
	return unknown(hex.EncodeToString(data))
}

// room is how many bytes there are before the next value, up to a limit.
func (r *reader) room(at, limit int) int {
	if r.isTarget == nil {
		r.isTarget = r.Targets()
	}
	size := 1
	for size < limit && !r.isTarget(at+size) {
		size++
	}
	return size
}

// isStruct goes by the name: S or Z and a capital, after the last dot.
func isStruct(typeName string) bool {
	name := typeName[strings.LastIndexByte(typeName, '.')+1:]
	return len(name) > 1 && (name[0] == 'S' || name[0] == 'Z') && unicode.IsUpper(rune(name[1])) ||
		strings.Contains(name, "<")
}
