package quickentity

// This file converts properties' values. QuickEntity spells most as ResourceTool does, and a few in a way of its own.

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/binjson"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/typetable"
)

// spelling converts a type that QuickEntity writes differently from ResourceTool.
type spelling struct {
	decode func(b *bin1.Block, at int) *jsontree.Value
	encode func(b *bin1.Block, at int, value *jsontree.Value) error
}

var spellings = map[string]spelling{
	typetable.ResourceID:     {decodeResource, encodeResource},
	typetable.Matrix:         {decodeMatrix, encodeMatrix},
	typetable.Colour:         colourSpelling(3),
	typetable.ColourAndAlpha: colourSpelling(4),
}

// given is a value that has come as JSON. It is converted when the document is checked, since one operation may change
// a property's type and only the next its value.
func given(typeName string, value *jsontree.Value) entity.Value {
	return entity.Value{Type: typeName, JSON: value, Unconverted: true}
}

// typed reads {type, value}.
func (r *reading) typed(value *jsontree.Value) entity.Value {
	if value.Get("value") == nil {
		r.misfit(value, "an object with a type and a value")
		// A value that came as JSON always has some, since it may be spelled without a document.
		return given("", jsontree.NewNull())
	}
	return given(inside(r, value, "type", r.text), value.Get("value"))
}

func holdsRefs(typeName string) bool {
	return typeName == typetable.EntityRef || typeName == typetable.EntityRefs
}

// valueJSON spells a property's value. d may be nil if the value came as JSON.
func (d *Document) valueJSON(v entity.Value) (*jsontree.Value, error) {
	itemType, isList := typetable.ItemType(v.Type)
	own, isOwn := spellings[itemType]
	if !isList {
		own, isOwn = spellings[v.Type]
	}
	if v.Unconverted && holdsRefs(v.Type) {
		// Converting gives the references one spelling. If that fails, the value is shown as it was given.
		_ = d.convert(&v)
	}
	switch {
	case v.JSON != nil && (v.Unconverted || !holdsRefs(v.Type)):
		return v.JSON, nil
	case v.Type == typetable.EntityRef && len(v.Refs) == 1:
		return d.refJSON(v.Refs[0]), nil
	case v.Type == typetable.EntityRefs:
		return jsontree.ListOf(v.Refs, d.refJSON), nil
	case !isOwn || v.Block == nil:
		return binjson.Decode(d.Types, v.Type, v.Block)
	case !isList:
		return own.decode(v.Block, 0), nil
	}
	holder, items := v.Block.ItemsAt(0, typetable.Plain(itemType).Size)
	list := jsontree.NewList()
	for i := range items.Len {
		list.Add(own.decode(holder, items.At(i)))
	}
	return list, nil
}

// constantJSON is a pin's constant, which keeps ResourceTool's form.
func (d *Document) constantJSON(v entity.Value) (*jsontree.Value, error) {
	if v.JSON != nil {
		return v.JSON, nil
	}
	return binjson.Decode(d.Types, v.Type, v.Block)
}

// storedJSON stands for a value that cannot be converted, where it is only to be shown or compared.
func storedJSON(b *bin1.Block) *jsontree.Value {
	if number, isNumber := b.Number(); isNumber {
		return jsontree.NewInt(int64(number))
	}
	return jsontree.NewObject().Set("bytes", jsontree.NewString(hex.EncodeToString(b.Fingerprint())))
}

// convert gives a property's value its bytes, or its references to entities.
func (d *Document) convert(v *entity.Value) error {
	var r reading
	converted := entity.Value{Type: v.Type, JSON: v.JSON}
	itemType, isList := typetable.ItemType(v.Type)
	switch own, isOwn := spellings[v.Type]; {
	case v.Type == typetable.EntityRef:
		converted.Refs = []entity.Ref{r.ref(v.JSON)}
	case v.Type == typetable.EntityRefs:
		for _, item := range r.items(v.JSON) {
			converted.Refs = append(converted.Refs, r.ref(item))
		}
	case isOwn:
		converted.Block = binjson.NewBlock(typetable.Plain(v.Type))
		r.err = own.encode(converted.Block, 0, v.JSON)
	case isList && itemType == typetable.ResourceID && slices.ContainsFunc(v.JSON.Items(), (*jsontree.Value).IsNothing):
		// QuickEntity allows null for a single resource, but not in a list.
		return binjson.Misfit(jsontree.NewNull(), "a resource")
	case isList && spellings[itemType].encode != nil:
		converted.Block = binjson.NewBlock(typetable.Plain(v.Type))
		r.err = binjson.PutList(typetable.Plain(itemType), converted.Block, 0, v.JSON, spellings[itemType].encode)
	default:
		return d.convertConstant(v)
	}
	if r.err == nil {
		d.restoreAxes(converted)
		*v = converted
	}
	return r.err
}

func (d *Document) convertConstant(v *entity.Value) error {
	b, err := binjson.Encode(d.Types, v.Type, v.JSON)
	if err == nil {
		v.Block, v.Unconverted = b, false
	}
	return err
}

func decodeResource(b *bin1.Block, at int) *jsontree.Value {
	if resource := b.FieldAt(at).Resource; resource.ID != 0 {
		return resourceJSON(resource)
	}
	return jsontree.NewNull()
}

func encodeResource(b *bin1.Block, at int, value *jsontree.Value) error {
	var r reading
	field := bin1.Field{Kind: bin1.ResourceField, At: at}
	if value.IsNothing() {
		binary.LittleEndian.PutUint64(b.Data[at:], math.MaxUint64)
	} else {
		field.Resource = r.resource(value)
	}
	b.Fields = append(b.Fields, field)
	return r.err
}

func floatAt(b *bin1.Block, at int) float64 { return binjson.Float(b.Data[at:][:4]) }

func putFloat(b *bin1.Block, at int, value float64) {
	binary.LittleEndian.PutUint32(b.Data[at:], math.Float32bits(float32(value)))
}

func colourSpelling(channels int) spelling {
	decode := func(b *bin1.Block, at int) *jsontree.Value {
		levels := make([]byte, channels)
		for i := range levels {
			if level := math.Round(255 * floatAt(b, at+4*i)); level > 0 {
				levels[i] = byte(min(level, 255))
			}
		}
		return jsontree.NewString("#" + hex.EncodeToString(levels))
	}
	encode := func(b *bin1.Block, at int, value *jsontree.Value) error {
		digits, marked := strings.CutPrefix(value.Text(), "#")
		levels, err := hex.DecodeString(digits)
		if !marked || err != nil || len(levels) < channels {
			return binjson.Misfit(value, "a colour such as #"+strings.Repeat("ff", channels))
		}
		for i, level := range levels[:channels] {
			putFloat(b, at+4*i, float64(level)/255)
		}
		return nil
	}
	return spelling{decode, encode}
}
