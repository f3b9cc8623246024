package entity

// This file reads and writes the values of properties and pins.

import (
	"strings"
	"unicode"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/typetable"
)

// unconvertedType is the type under which a value that could not be made into bytes is written: as a string that holds
// its JSON. So a mod's entity can be shown and patched without the type table. No game could load such a file, so
// whoever writes one must mark it as a stand-in.
const unconvertedType = "Packice.Unconverted"

func (r *reader) readProperty(at int) Property {
	p := Property{Key: r.U32(at)}
	switch typeName, value := r.Variant(at + 8); {
	case typeName == typetable.EntityRef && value >= 0:
		p.Value = Value{Type: typeName, Refs: []Ref{r.readRef(value)}}
	case typeName == typetable.EntityRefs && value >= 0:
		p.Value = Value{Type: typeName, Refs: bin1.List(r.File, value, r.ref.size, r.readRef)}
	default:
		p.Value, p.Platform = r.readValue(at + 8)
	}
	return p
}

// readValue reads a variant. The platform is nil unless the value is unconverted and holds a platform's label.
func (r *reader) readValue(variant int) (Value, *Platform) {
	typeName, at := r.Variant(variant)
	if at < 0 {
		return Value{Type: typeName}, nil
	}
	if typeName == unconvertedType {
		return r.readUnconverted(at)
	}
	// Only small values without pointers are cached. Any other must count against the file's budget at each use.
	if known := r.shared[at]; known.Type == typeName && known.Block != nil {
		return known, nil
	}
	value := Value{Type: typeName, Block: r.take(typeName, at)}
	if value.Block.Fields == nil && len(value.Block.Data) <= 64 {
		r.shared[at] = value
	}
	return value, nil
}

func (r *reader) take(typeName string, at int) *bin1.Block {
	shape := typetable.Plain(typeName)
	// First Light's curves and references are larger than Hitman's.
	if r.Layout == FirstLight && (strings.Contains(typeName, "ZCurve") || strings.Contains(typeName, "Reference")) {
		shape = nil
	}
	if shape == nil {
		return r.withoutPadding(typeName, r.TakeUnknown(at))
	}
	b := r.Take(at, shape.Size, shape.Alignment)
	if item := shape.ListedItem(); item != nil && b.FieldAt(0).To != nil {
		items := b.FieldAt(0).To
		items.Alignment, items.Count = item.Alignment, len(items.Data)/item.Size
		if len(items.Data)%item.Size != 0 {
			r.Fail("a list in it ends in the middle of an item")
		}
	}
	return b
}

const enumSize = 4

// withoutPadding cuts an enum to its four bytes. Any other value keeps all that may belong to it, since zeros at its
// end cannot be told from padding.
func (r *reader) withoutPadding(typeName string, b *bin1.Block) *bin1.Block {
	if _, isNumber := b.Number(); isNumber && len(b.Data) >= enumSize && r.isEnum(typeName) {
		b.Data, b.Alignment = b.Data[:enumSize], enumSize
	}
	return b
}

// isEnum asks the type table, and otherwise goes by the name: E and a capital, after the last dot.
func (r *reader) isEnum(typeName string) bool {
	if shape := r.types.Shape(typeName); shape != nil {
		return shape.Kind == typetable.Enum
	}
	return hasPrefixLetter(typeName, "E") && !strings.Contains(typeName, "<")
}

// isStruct goes by the name, which for a struct starts with S or Z and a capital. A list counts too.
func isStruct(typeName string) bool {
	return hasPrefixLetter(typeName, "SZ") || strings.Contains(typeName, "<")
}

// hasPrefixLetter reports whether the part of a name after the last dot starts with one of some letters, followed by a
// capital or a digit.
func hasPrefixLetter(typeName, letters string) bool {
	name := typeName[strings.LastIndexByte(typeName, '.')+1:]
	return len(name) > 1 && strings.IndexByte(letters, name[0]) >= 0 &&
		(unicode.IsUpper(rune(name[1])) || unicode.IsDigit(rune(name[1])))
}

func (r *reader) readUnconverted(at int) (Value, *Platform) {
	held, err := jsontree.Parse(r.StringBytes(at))
	if err != nil {
		r.Fail("a value in it is damaged")
	}
	value := Value{Type: held.Get("type").Text(), JSON: held.Get("value"), Unconverted: true}
	if label := held.Get("platform"); label != nil {
		return value, &Platform{UnknownPlatform, label.Text()}
	}
	return value, nil
}

func (w *writer) putProperty(at int, p *Property) {
	w.PutInt(at, int(p.Key))
	switch {
	case p.Unconverted || p.Platform != nil && p.Platform.Number == UnknownPlatform && p.JSON != nil:
		w.putUnconverted(at+8, p.Value, p.Platform)
	case p.Type == typetable.EntityRef && len(p.Refs) == 1:
		w.putRef(w.Variant(at+8, p.Type, w.ref.size), p.Refs[0])
	case p.Type == typetable.EntityRefs:
		w.putRefs(w.Variant(at+8, p.Type, 24), p.Refs)
	default:
		w.putValue(at+8, p.Value)
	}
}

func (w *writer) putValue(at int, v Value) {
	switch {
	case v.Unconverted:
		w.putUnconverted(at, v, nil)
	case v.Block == nil && v.Type == "":
		w.Variant(at, typetable.Void, 0)
	default:
		// The game stores equal values once, except for enums and references to entities.
		isEnum := v.Block != nil && len(v.Block.Data) == enumSize && typetable.Plain(v.Type) == nil
		w.Value(at, v.Type, v.Block, !isEnum && v.Type != typetable.EntityRef && v.Type != typetable.EntityRefs)
	}
}

func (w *writer) putUnconverted(at int, v Value, platform *Platform) {
	held := jsontree.NewObject().Set("type", jsontree.NewString(v.Type)).Set("value", v.JSON)
	if platform != nil && platform.Number == UnknownPlatform {
		held.Set("platform", jsontree.NewString(platform.Label))
	}
	w.String(w.Variant(at, unconvertedType, 16), held.String())
}
