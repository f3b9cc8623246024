package quickentity

// This file gives each type of value its control, and reads what has been entered in one.

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/typetable"
)

// usualTypes are suggested for a new property. Any other type can be typed.
var usualTypes = []string{
	"bool", "float32", "int32", "uint32", "ZString", typetable.Matrix, typetable.Colour, typetable.ColourAndAlpha,
	"SVector2", "SVector3", "ZGuid", "ZGameTime", typetable.ResourceID, typetable.EntityRef, typetable.EntityRefs,
	"TArray<ZString>", "TArray<ZRuntimeResourceID>",
}

// shapeOf fails for a type that only the type table knows, if that is not loaded or lacks it.
func (d *Document) shapeOf(typeName string) (*typetable.Shape, error) {
	if shape := d.Types.Shape(typeName); shape != nil {
		return shape, nil
	}
	return nil, d.Types.Lacks(typeName)
}

func allAxes(each float64) *jsontree.Value { return vectorJSON(vector{each, each, each}) }

// firstValue is what a new property or item starts as, in QuickEntity's spelling.
func (d *Document) firstValue(shape *typetable.Shape) *jsontree.Value {
	switch shape.Name {
	case typetable.EntityRef, typetable.ResourceID:
		return jsontree.NewNull()
	case typetable.Matrix:
		return jsontree.NewObject().Set("rotation", allAxes(0)).Set("position", allAxes(0))
	case typetable.Colour:
		return text("#ffffff")
	case typetable.ColourAndAlpha:
		return text("#ffffffff")
	}
	return d.firstPlainValue(shape)
}

// firstPlainValue is in ResourceTool's spelling, which is used at every depth inside a struct.
func (d *Document) firstPlainValue(shape *typetable.Shape) *jsontree.Value {
	switch shape.Kind {
	case typetable.Boolean:
		return jsontree.NewBool(false)
	case typetable.Text:
		return text("")
	case typetable.GUID:
		return text("00000000-0000-0000-0000-000000000000")
	case typetable.Enum:
		return text(cmp.Or(d.Types.Labels(shape.Name)...))
	case typetable.Record:
		object := jsontree.NewObject()
		for _, f := range shape.Fields {
			object.Set(f.Name, d.firstPlainValue(f.Shape))
		}
		return object
	case typetable.List, typetable.FixedList:
		list := jsontree.NewList()
		for i := 0; shape.Kind == typetable.FixedList && i < shape.Size/shape.Item.Size; i++ {
			list.Add(d.firstPlainValue(shape.Item))
		}
		return list
	case typetable.Variant:
		return jsontree.NewObject().Set("$type", text(typetable.Void)).Set("$val", jsontree.NewNull())
	default:
		return jsontree.NewInt(0)
	}
}

func (d *Document) controlOf(shape *typetable.Shape, value *jsontree.Value) codec.Control {
	switch shape.Name {
	case typetable.EntityRef:
		return d.entityControl(value)
	case typetable.ResourceID:
		return resourceControl(value)
	case typetable.Colour, typetable.ColourAndAlpha:
		return codec.Control{Kind: codec.ColourControl, Text: value.Text(), Kept: d.firstValue(shape).Text()}
	case typetable.Matrix:
		return groupOf(jsontree.NewObject().Set("position", value.Get("position")).
			Set("rotation", shownAngles(value)).Set("scale", cmp.Or(value.Get("scale"), allAxes(1))))
	case "SVector2", "SVector3", "SVector4", "ZGameTime":
		return groupOf(value)
	}
	switch {
	case shape.Kind == typetable.Enum:
		return codec.Control{
			Kind:    codec.ChoiceControl,
			Text:    codec.ValueText(value),
			Options: d.Types.Labels(shape.Name),
		}
	case shape.Kind == typetable.List && value.Len() <= codec.MostItems:
		list := codec.Control{Kind: codec.ListControl, Item: new(d.controlOf(shape.Item, d.firstValue(shape.Item)))}
		for _, item := range value.Items() {
			list.Parts = append(list.Parts, d.controlOf(shape.Item, item))
		}
		return list
	}
	return codec.ControlOf(value)
}

// shownAngles has 0 for an angle that is only a rounding error, such as 9.2e-15, which is easily misread.
func shownAngles(matrix *jsontree.Value) *jsontree.Value {
	angles := jsontree.NewObject()
	for axis, angle := range matrix.Get("rotation").Members() {
		if degrees, isNumber := angle.Float(); isNumber && math.Abs(degrees) < 1e-9 {
			angle = jsontree.NewInt(0)
		}
		angles.Set(axis, angle)
	}
	return angles
}

func groupOf(object *jsontree.Value) codec.Control {
	group := codec.Control{Kind: codec.GroupControl}
	for name, member := range object.Members() {
		part := codec.ControlOf(member)
		if member.Kind() == jsontree.Object {
			part = groupOf(member)
		}
		part.Name = name
		group.Parts = append(group.Parts, part)
	}
	return group
}

// resourceControl keeps a reference's flag out of sight.
func resourceControl(value *jsontree.Value) codec.Control {
	return codec.Control{
		Kind: codec.ResourceControl, Text: cmp.Or(value.Get("resource"), value).Text(), Kept: value.Get("flag").Text(),
	}
}

// entityControl shows a reference to another scene, or to an exposed entity, as its JSON.
func (d *Document) entityControl(ref *jsontree.Value) codec.Control {
	c := codec.Control{Kind: codec.NodeControl, Text: ref.Text()}
	if ref.Kind() == jsontree.Object {
		c.Text = ref.String()
	} else if m, found := d.findByKey(ref.Text()); found {
		c.Text = codec.NodeText(m.title(), ref.Text())
	}
	return c
}

// entered reads the controls that mean more than their text.
func (d *Document) entered(c codec.Control) (*jsontree.Value, error) {
	typed := strings.TrimSpace(c.Text)
	switch isLink := c.Kind == codec.NodeControl || c.Kind == codec.ResourceControl; {
	case isLink && typed == "":
		return jsontree.NewNull(), nil
	case c.Kind == codec.NodeControl:
		return d.enteredEntity(typed)
	case c.Kind == codec.ResourceControl && c.Kept != "":
		return jsontree.NewObject().Set("resource", text(typed)).Set("flag", text(c.Kept)), nil
	case c.Kind == codec.ColourControl && len(typed) != len(c.Kept):
		return nil, codec.Refuse(fmt.Sprintf("Write it in the form %.*s.", len(c.Kept), "#rrggbbaa"),
			"%.40q is not a colour of this type", typed)
	case c.Kind == codec.ColourControl:
		return text(strings.ToLower(typed)), nil
	case c.Kind == codec.GroupControl:
		return nil, refuseLostRotation(c)
	}
	return nil, nil
}

// refuseLostRotation finds a transform that is flattened to a line or a point, of which no rotation can be stored.
func refuseLostRotation(group codec.Control) error {
	value, _ := group.Value(nil) // a mistake in it is reported when it is read in earnest
	scale, isTransform := readVector(value.Get("scale"))
	angles, _ := readVector(value.Get("rotation"))
	flatAxes := slices.DeleteFunc(scale[:], func(each float64) bool { return each != 0 })
	if isTransform && len(flatAxes) > 1 && angles != (vector{}) {
		return codec.Refuse("Use a very small scale, such as 0.0001.",
			"with a scale of 0 on two axes, the rotation would be lost")
	}
	return nil
}

// enteredEntity takes an ID, what [codec.NodeText] gives, a name that only one entity has, or a reference's JSON.
func (d *Document) enteredEntity(typed string) (*jsontree.Value, error) {
	key := strings.TrimSuffix(typed[strings.LastIndexByte(typed, '(')+1:], ")")
	if m, found := d.findByKey(key); found {
		return idJSON(m.named.ID), nil
	}
	var namesakes []uint64
	for m := range d.members {
		if strings.EqualFold(m.named.Name, typed) {
			namesakes = append(namesakes, m.named.ID)
		}
	}
	switch {
	case len(namesakes) == 1:
		return idJSON(namesakes[0]), nil
	case namesakes != nil:
		return nil, codec.Refuse("Choose one from the list.", "%d entities are named %.80s", len(namesakes), typed)
	case strings.HasPrefix(typed, "{"):
		return codec.Control{Kind: codec.JSONControl, Text: typed}.Value(nil)
	}
	return nil, codec.Refuse("Choose one from the list.", "no entity here is named %.80s", typed)
}

// fitted converts a value, and refuses one that its type cannot hold.
func (d *Document) fitted(typeName string, value *jsontree.Value) (entity.Value, error) {
	v := given(typeName, value)
	err := d.convert(&v)
	if err == nil && !strings.Contains(typeName, "float64") {
		err = refuseTooSmall(value)
	}
	return v, withOwnFix(err)
}

// refuseTooSmall finds a number that would become 0 in a float of 32 bits.
func refuseTooSmall(value *jsontree.Value) (err error) {
	if number, isNumber := value.Float(); isNumber && float32(number) == 0 {
		digits, _, _ := strings.Cut(strings.ToLower(value.String()), "e")
		if strings.ContainsAny(digits, "123456789") {
			return codec.Refuse("Type 0, or a larger number.", "%.40s is too small for its type, and would become 0",
				value)
		}
	}
	for _, member := range value.Members() {
		err = cmp.Or(err, refuseTooSmall(member))
	}
	for _, item := range value.Items() {
		err = cmp.Or(err, refuseTooSmall(item))
	}
	return err
}

// withOwnFix replaces advice that is meant for the user of somebody else's mod.
func withOwnFix(err error) error {
	if err == nil || errors.Is(err, typetable.ErrNeeded) || errors.Is(err, typetable.ErrNotInTable) {
		return err
	}
	return codec.Refuse("Correct it, and try again.", "%s", fault.In("", err).Cause)
}

// sentences spells an error for a note.
func sentences(err error) string {
	why := fault.In("", err)
	return "It cannot be edited: " + why.Cause + ". " + why.Fix
}
