// Package binjson turns the values inside BIN1 files into JSON and back, in the form that ResourceTool gives them.
// A nil type table serves for the plain types.
package binjson

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/typetable"
)

// Decode gives the JSON of a variant's value. An enum's number that has no label stays a number.
func Decode(t *typetable.Table, typeName string, value *bin1.Block) (*jsontree.Value, error) {
	if value == nil {
		return jsontree.NewNull(), nil
	}
	shape := t.Shape(typeName)
	switch {
	case shape == nil:
		return nil, t.Lacks(typeName)
	case len(value.Data) < shape.Size:
		return nil, fault.New(typetable.ErrNotInTable, typetable.OtherVersion,
			"a value of the type %s is smaller than the type table says", typeName)
	}
	return DecodeAt(t, shape, value, 0)
}

// DecodeAt decodes what lies at an offset of a block, which must have room for it.
func DecodeAt(t *typetable.Table, shape *typetable.Shape, b *bin1.Block, at int) (*jsontree.Value, error) {
	data := b.Data[at:][:shape.Size]
	switch shape.Kind {
	case typetable.Boolean:
		return jsontree.NewBool(data[0] != 0), nil
	case typetable.Signed:
		return jsontree.NewInt(Signed(data)), nil
	case typetable.Unsigned:
		return jsontree.NewUint(Unsigned(data)), nil
	case typetable.Float:
		return jsontree.NewFloat(Float(data), 8*len(data)), nil
	case typetable.Text:
		return jsontree.NewString(b.StringAt(at)), nil
	case typetable.GUID:
		if shape.Name == "ZRepositoryID" {
			return jsontree.NewString(strings.ToUpper(GUID(data))), nil
		}
		return jsontree.NewString(GUID(data)), nil
	case typetable.Enum:
		if label := t.Label(shape.Name, Signed(data)); label != "" {
			return jsontree.NewString(label), nil
		}
		return jsontree.NewInt(Signed(data)), nil
	case typetable.Variant:
		typeName := b.FieldAt(at).Type
		inner, err := Decode(t, typeName, b.FieldAt(at+8).To)
		return jsontree.NewObject().Set("$type", jsontree.NewString(typeName)).Set("$val", inner), err
	case typetable.Record:
		return decodeRecord(t, shape, b, at)
	}
	items := bin1.Array{Start: at, Len: shape.Size / shape.Item.Size, Stride: shape.Item.Size}
	if shape.Kind == typetable.List {
		b, items = b.ItemsAt(at, shape.Item.Size)
	}
	all := jsontree.NewList()
	for i := range items.Len {
		item, err := DecodeAt(t, shape.Item, b, items.At(i))
		if err != nil {
			return nil, err
		}
		all.Add(item)
	}
	return all, nil
}

func decodeRecord(t *typetable.Table, shape *typetable.Shape, b *bin1.Block, at int) (*jsontree.Value, error) {
	object := jsontree.NewObject()
	for _, f := range shape.Fields {
		member, err := DecodeAt(t, f.Shape, b, at+f.At)
		if err != nil {
			return nil, err
		}
		object.Set(f.Name, member)
	}
	return object, nil
}

// Unsigned reads a whole number of up to eight bytes.
func Unsigned(data []byte) (value uint64) {
	for i, b := range data {
		value |= uint64(b) << (8 * i)
	}
	return value
}

// Signed reads a whole number of up to eight bytes that may be negative.
func Signed(data []byte) int64 {
	unused := 64 - 8*len(data)
	return int64(Unsigned(data)<<unused) >> unused
}

// Float reads a float of four or eight bytes.
func Float(data []byte) float64 {
	if len(data) == 4 {
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
	}
	return math.Float64frombits(binary.LittleEndian.Uint64(data))
}

// GUID spells sixteen bytes, whose first three groups are little-endian.
func GUID(data []byte) string {
	return fmt.Sprintf("%08x-%04x-%04x-%x-%x", Unsigned(data[:4]), Unsigned(data[4:6]), Unsigned(data[6:8]),
		data[8:10], data[10:16])
}
