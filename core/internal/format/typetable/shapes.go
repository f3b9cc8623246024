package typetable

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/packice/packice/core/internal/base/sorting"
)

// The plain types that other packages treat in a way of their own.
const (
	Void           = "void"
	EntityRef      = "SEntityTemplateReference"
	EntityRefs     = "TArray<SEntityTemplateReference>"
	ResourceID     = "ZRuntimeResourceID"
	Matrix         = "SMatrix43"
	Colour         = "SColorRGB"
	ColourAndAlpha = "SColorRGBA"
)

// Kind is a family of types.
type Kind int

// The kinds.
const (
	Boolean Kind = iota
	Signed
	Unsigned
	Float
	Text
	GUID
	Enum
	Record
	List
	FixedList
	Variant
)

// Shape is the layout of a type's values in a file.
type Shape struct {
	Name            string
	Size, Alignment int
	// Item is set for a TArray and a TFixedArray.
	Item   *Shape
	Kind   Kind
	Fields []Field

	// depth is how many levels of other types lie inside it.
	depth int
}

// Field is one member of a record.
type Field struct {
	Name  string
	At    int
	Shape *Shape
}

// ListedItem is the shape of the items of the list that a value starts with, or nil if it does not start with one.
func (s *Shape) ListedItem() *Shape {
	switch {
	case s.Kind == List:
		return s.Item
	case len(s.Fields) > 0:
		return s.Fields[0].Shape.ListedItem()
	}
	return nil
}

// plain is filled on first use. Filling it at the start would link that code into the hasher's module.
var plain struct {
	once   sync.Once
	shapes map[string]*Shape
}

func plainShapes() map[string]*Shape {
	all := map[string]*Shape{}
	add := func(name string, k Kind, size, alignment int) {
		all[name] = &Shape{Name: name, Kind: k, Size: size, Alignment: alignment}
	}
	add("bool", Boolean, 1, 1)
	for size := 1; size <= 8; size *= 2 {
		add("int"+strconv.Itoa(8*size), Signed, size, size)
		add("uint"+strconv.Itoa(8*size), Unsigned, size, size)
	}
	add("float32", Float, 4, 4)
	add("float64", Float, 8, 8)
	add("ZString", Text, 16, 8)
	add("ZVariant", Variant, 16, 8)
	add("ZGuid", GUID, 16, 4)
	add("ZRepositoryID", GUID, 16, 4)
	addRecord := func(name string, of *Shape, fieldNames ...string) {
		all[name] = recordOf(name, fieldNames, slices.Repeat([]*Shape{of}, len(fieldNames))...)
	}
	number := all["float32"]
	addRecord("SVector2", number, "x", "y")
	addRecord("SVector3", number, "x", "y", "z")
	addRecord("SVector4", number, "x", "y", "z", "w")
	addRecord(Colour, number, "r", "g", "b")
	addRecord(ColourAndAlpha, number, "r", "g", "b", "a")
	addRecord(Matrix, all["SVector3"], "XAxis", "YAxis", "ZAxis", "Trans")
	addRecord(ResourceID, all["uint32"], "m_IDHigh", "m_IDLow")
	addRecord("ZGameTime", all["int64"], "m_nTicks")
	addRecord("ZCurve", listOf("", fixedListOf("", number, 8)), "data")
	all[EntityRef] = recordOf(EntityRef, []string{"entityID", "externalSceneIndex", "entityIndex", "exposedEntity"},
		all["uint64"], all["int32"], all["int32"], all["ZString"])
	for _, item := range slices.Collect(maps.Values(all)) {
		name := "TArray<" + item.Name + ">"
		all[name] = listOf(name, item)
	}
	return all
}

// recordOf lays fields one after another, each at its alignment.
func recordOf(name string, fieldNames []string, shapes ...*Shape) *Shape {
	s := &Shape{Name: name, Kind: Record, Alignment: 1}
	for i, shape := range shapes {
		s.Size += -s.Size & (shape.Alignment - 1)
		s.Fields = append(s.Fields, Field{fieldNames[i], s.Size, shape})
		s.Size += shape.Size
		s.Alignment, s.depth = max(s.Alignment, shape.Alignment), max(s.depth, shape.depth+1)
	}
	s.Size += -s.Size & (s.Alignment - 1)
	return s
}

func listOf(name string, item *Shape) *Shape {
	return &Shape{Name: name, Kind: List, Size: 24, Alignment: 8, Item: item, depth: item.depth + 1}
}

func fixedListOf(name string, item *Shape, count int) *Shape {
	return &Shape{
		Name: name, Kind: FixedList, Size: count * item.Size, Alignment: item.Alignment, Item: item,
		depth: item.depth + 1,
	}
}

// Plain is the shape of a type that needs no table, or of a list of those. It is nil for any other.
func Plain(name string) *Shape {
	plain.once.Do(func() { plain.shapes = plainShapes() })
	return plain.shapes[name]
}

// Shape is nil for a type that the table lacks, or that has a field of such a type.
func (t *Table) Shape(name string) *Shape {
	if shape := Plain(name); shape != nil || t == nil || len(name) > maxNameLength {
		return shape
	}
	if known, found := t.shapes.Load(name); found {
		return known.(*Shape)
	}
	shape := t.shapeWithin(name, 0)
	t.shapes.Store(name, shape)
	return shape
}

const (
	// maxNesting also rules out a struct that holds a list of itself. No entity has such a value.
	maxNesting    = 16
	maxStructSize = 64 << 10
	maxNameLength = 1024
	// maxPadding is how many unused bytes a struct may have for each of its fields, and once more for itself. Without
	// it, a short list of values in JSON could stand for gigabytes.
	maxPadding = 128
)

// shapeWithin finds the shape of a type that lies some levels deep in another. It remembers only a success, because a
// type that is too deep here may be fine elsewhere.
func (t *Table) shapeWithin(name string, depth int) *Shape {
	if shape := Plain(name); shape != nil || depth > maxNesting || len(name) > maxNameLength {
		return shape
	}
	if known, found := t.shapes.Load(name); found {
		return known.(*Shape)
	}
	shape := t.workOut(name, depth)
	if shape == nil || shape.depth > maxNesting {
		return nil
	}
	t.shapes.Store(name, shape)
	return shape
}

func (t *Table) workOut(name string, depth int) *Shape {
	if e := t.enums[name]; e != nil {
		return &Shape{Name: name, Kind: Enum, Size: e.Size, Alignment: e.Size}
	}
	container, arguments := splitGeneric(name)
	var first *Shape
	if arguments != nil {
		first = t.shapeWithin(arguments[0], depth+1)
	}
	switch {
	case first == nil:
	case container == "TArray" && len(arguments) == 1:
		return listOf(name, first)
	case container == "TFixedArray" && len(arguments) == 2:
		if count, err := strconv.Atoi(arguments[1]); err == nil && count > 0 && count <= maxStructSize/first.Size {
			return fixedListOf(name, first, count)
		}
	case container == "TPair" && len(arguments) == 2:
		if second := t.shapeWithin(arguments[1], depth+1); second != nil {
			return recordOf(name, []string{"first", "second"}, first, second)
		}
	}
	return t.structShape(name, depth)
}

// structShape trusts nothing in the table, since a field that lay outside its struct could not be read or written.
func (t *Table) structShape(name string, depth int) *Shape {
	described, found := t.structs[name]
	if !found || described.Size <= 0 || described.Size > maxStructSize ||
		!slices.Contains([]int{1, 2, 4, 8, 16}, described.Alignment) {
		return nil
	}
	s := &Shape{Name: name, Kind: Record, Size: described.Size, Alignment: described.Alignment}
	for _, f := range described.Fields {
		shape := t.shapeWithin(f.Type, depth+1)
		if shape == nil {
			return nil
		}
		s.Fields, s.depth = append(s.Fields, Field{f.Name, f.Offset, shape}), max(s.depth, shape.depth+1)
	}
	sorting.Stable(s.Fields, func(a, b Field) int { return cmp.Compare(a.At, b.At) })
	end, unused := 0, s.Size
	for _, f := range s.Fields {
		// A file can list only pointers that lie at a multiple of four, in every item of a list.
		alignment := min(4, f.Shape.Alignment)
		if f.At < end || f.At > s.Size-f.Shape.Size || (f.At|s.Size|s.Alignment)%alignment != 0 {
			return nil
		}
		end, unused = f.At+f.Shape.Size, unused-f.Shape.Size
	}
	if unused > maxPadding*(len(s.Fields)+1) {
		return nil
	}
	return s
}

// splitGeneric takes apart a name such as TPair<A,TArray<B>>. Any other name has no arguments.
func splitGeneric(name string) (container string, arguments []string) {
	container, inside, isGeneric := strings.Cut(strings.TrimSuffix(name, ">"), "<")
	if !isGeneric {
		return name, nil
	}
	depth, start := 0, 0
	for i, c := range inside {
		switch {
		case c == '<':
			depth++
		case c == '>':
			depth--
		case c == ',' && depth == 0:
			arguments = append(arguments, strings.TrimSpace(inside[start:i]))
			start = i + 1
		}
	}
	return container, append(arguments, strings.TrimSpace(inside[start:]))
}

// ItemType is the type of a TArray's items, and false for any other type.
func ItemType(name string) (string, bool) {
	item, isList := strings.CutPrefix(name, "TArray<")
	return strings.TrimSuffix(item, ">"), isList
}
