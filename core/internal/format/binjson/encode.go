package binjson

// This file is the inverse of decode.go. Where ResourceTool silently writes something else, it returns an error.

import (
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/typetable"
)

// enumSize is what any enum takes as a variant's value, whatever it takes inside a struct or a list.
const enumSize = 4

// Encode gives a variant's value, which for void is nil.
func Encode(t *typetable.Table, typeName string, value *jsontree.Value) (*bin1.Block, error) {
	shape := t.Shape(typeName)
	switch {
	case typeName == typetable.Void:
		return nil, nil
	case shape == nil:
		return nil, t.Lacks(typeName)
	case shape.Kind == typetable.Enum:
		widened := *shape
		widened.Size, widened.Alignment = enumSize, enumSize
		shape = &widened
	}
	b := NewBlock(shape)
	err := EncodeAt(t, shape, b, 0, value)
	if err == nil && b.Depth() > bin1.MaxDepth {
		err = fault.New(fault.ErrUnsupported, tellAuthor, "the value is nested more than %d levels deep", bin1.MaxDepth)
	}
	return b, err
}

// NewBlock has room for one value.
func NewBlock(s *typetable.Shape) *bin1.Block {
	return &bin1.Block{Data: make([]byte, s.Size), Alignment: s.Alignment}
}

// PutList fills in a list of values of a shape, each by a call of put.
func PutList(
	s *typetable.Shape, b *bin1.Block, at int, list *jsontree.Value,
	put func(items *bin1.Block, at int, item *jsontree.Value) error,
) error {
	switch {
	case list.Kind() != jsontree.List:
		return Misfit(list, "a list")
	case list.Len() == 0:
		b.PutItems(at, nil)
		return nil
	case list.Len() > maxListSize/s.Size:
		return fault.New(fault.ErrUnsupported, tellAuthor, "a list in it takes more than %d MiB", maxListSize>>20)
	}
	items := &bin1.Block{Data: make([]byte, list.Len()*s.Size), Alignment: s.Alignment, Count: list.Len()}
	b.PutItems(at, items)
	for i, item := range list.Items() {
		if err := put(items, i*s.Size, item); err != nil {
			return err
		}
	}
	return nil
}

const (
	maxListSize = 64 << 20
	tellAuthor  = "Correct the value, or tell the mod's author."
)

// Misfit says that a value is not of the kind that its type needs.
func Misfit(value *jsontree.Value, needed string) error {
	if value == nil {
		return fault.New(fault.ErrDamaged, tellAuthor, "there is nothing where %s belongs", needed)
	}
	return fault.New(fault.ErrDamaged, tellAuthor, "there is %.60s where %s belongs", value, needed)
}

// EncodeAt fills in a value at an offset of a block.
func EncodeAt(t *typetable.Table, shape *typetable.Shape, b *bin1.Block, at int, value *jsontree.Value) error {
	data := b.Data[at:][:shape.Size]
	switch shape.Kind {
	case typetable.Boolean:
		if value.IsTrue() {
			data[0] = 1
		}
		return need(value, jsontree.Bool, "true or false")
	case typetable.Signed, typetable.Unsigned:
		return putWhole(data, shape, value)
	case typetable.Float:
		return putFloat(data, value)
	case typetable.Text:
		b.PutString(at, value.Text())
		return need(value, jsontree.String, "a text")
	case typetable.GUID:
		return putGUID(data, value)
	case typetable.Enum:
		return putEnum(t, data, shape, value)
	case typetable.Variant:
		typeName := value.Get("$type").Text()
		inner, err := Encode(t, typeName, value.Get("$val"))
		b.Fields = append(b.Fields,
			bin1.Field{Kind: bin1.TypeField, At: at, Type: typeName}, bin1.Field{At: at + 8, To: inner})
		return err
	case typetable.List:
		return PutList(shape.Item, b, at, value, func(items *bin1.Block, at int, item *jsontree.Value) error {
			return EncodeAt(t, shape.Item, items, at, item)
		})
	case typetable.FixedList:
		return putFixedList(t, shape, b, at, value)
	}
	return putRecord(t, shape, b, at, value)
}

func need(value *jsontree.Value, kind jsontree.Kind, needed string) error {
	if value.Kind() != kind {
		return Misfit(value, needed)
	}
	return nil
}

func putFixedList(t *typetable.Table, shape *typetable.Shape, b *bin1.Block, at int, value *jsontree.Value) error {
	if count := shape.Size / shape.Item.Size; len(value.Items()) != count {
		return Misfit(value, "a list of "+strconv.Itoa(count))
	}
	for i, item := range value.Items() {
		if err := EncodeAt(t, shape.Item, b, at+i*shape.Item.Size, item); err != nil {
			return err
		}
	}
	return nil
}

func putRecord(t *typetable.Table, shape *typetable.Shape, b *bin1.Block, at int, value *jsontree.Value) error {
	if shape.Name == typetable.ResourceID {
		b.Fields = append(b.Fields, bin1.Field{Kind: bin1.ResourceField, At: at})
	}
	for _, f := range shape.Fields {
		member := value.Get(f.Name)
		if member == nil {
			return Misfit(value, "an object with "+f.Name)
		}
		if err := EncodeAt(t, f.Shape, b, at+f.At, member); err != nil {
			return err
		}
	}
	return nil
}

func putUnsigned(data []byte, value uint64) {
	for i := range data {
		data[i] = byte(value >> (8 * i))
	}
}

// ErrOutOfRange is the kind of an error about a number that its type cannot hold.
var ErrOutOfRange = fmt.Errorf("out of range: %w", fault.ErrUnsupported)

func putWhole(data []byte, shape *typetable.Shape, value *jsontree.Value) error {
	number, isNumber := value.Float()
	if !isNumber || number != math.Trunc(number) {
		return Misfit(value, "a whole number")
	}
	digits := value.String()
	if !value.IsWhole() || number == 0 {
		// Adding zero turns -0 into 0.
		digits = strconv.FormatFloat(number+0, 'f', 0, 64)
	}
	whole, err := strconv.ParseUint(digits, 10, 8*len(data))
	if shape.Kind != typetable.Unsigned {
		var maybeNegative int64
		maybeNegative, err = strconv.ParseInt(digits, 10, 8*len(data))
		whole = uint64(maybeNegative)
	}
	if err != nil {
		return fault.New(ErrOutOfRange, tellAuthor, "%.40s does not fit the type %s", digits, shape.Name)
	}
	putUnsigned(data, whole)
	return nil
}

// putFloat takes null for NaN, which is how [Decode] spells it.
func putFloat(data []byte, value *jsontree.Value) error {
	number := math.NaN()
	switch value.Kind() {
	case jsontree.Null:
	case jsontree.Number:
		// Reading the digits as a float of 64 bits and then narrowing it would round twice.
		var err error
		number, err = strconv.ParseFloat(value.String(), 8*len(data))
		if err != nil {
			return fault.New(ErrOutOfRange, tellAuthor, "%.40s does not fit the type float%d", value, 8*len(data))
		}
	default:
		return Misfit(value, "a number")
	}
	if len(data) == 4 {
		putUnsigned(data, uint64(math.Float32bits(float32(number))))
	} else {
		putUnsigned(data, math.Float64bits(number))
	}
	return nil
}

func putGUID(data []byte, value *jsontree.Value) error {
	digits, err := hex.DecodeString(strings.ReplaceAll(value.Text(), "-", ""))
	if err != nil || len(digits) != len(data) {
		return Misfit(value, "a GUID")
	}
	copy(data, digits)
	slices.Reverse(data[:4])
	slices.Reverse(data[4:6])
	slices.Reverse(data[6:8])
	return nil
}

func putEnum(t *typetable.Table, data []byte, shape *typetable.Shape, value *jsontree.Value) error {
	if value.Kind() == jsontree.Number {
		return putWhole(data, shape, value)
	}
	number, known := t.Number(shape.Name, value.Text())
	if value.Kind() == jsontree.String && !known {
		return fault.New(typetable.ErrNotInTable, typetable.OtherVersion,
			"%s has no label %.80s in %s", shape.Name, value.Text(), t.Name)
	}
	putUnsigned(data, uint64(number))
	return need(value, jsontree.String, "a label of "+shape.Name)
}
