package quickentity

// This file lists the fields of an entity that is being changed, each with the ways to change it.

import (
	"fmt"
	"slices"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/typetable"
)

// groups are the headings of a form, in order. Those of the pins are in the order of [pinKinds].
var groups = []string{"Properties", "Overrides", "Connections", "Forwarded inputs", "Forwarded outputs", "Entity"}

// field is one of a document's. Its functions may be nil.
type field struct {
	codec.FormField
	// value is what is compared with the game's.
	value *jsontree.Value
	// set and remove change the field's own document.
	set    func(*jsontree.Value) error
	remove func()
	// copyTo gives another document this field exactly as it is stored, so it needs no type table.
	copyTo func(*Document)
}

func (f *field) shown() string {
	if f.Control == nil {
		return f.Text
	}
	return f.Control.Shown()
}

func (d *Document) entityFields(m member) (fields []field) {
	latest := map[propertyID]*entity.Property{}
	indexProperties(latest, m.made.Properties)
	for i := range m.made.Properties {
		if p := &m.made.Properties[i]; latest[idOf(p)] == p {
			fields = append(fields, d.propertyField(m, p))
		}
	}
	met := map[string]int{}
	for kind, pins := range d.wiringOf(m.named.ID).pins {
		for _, p := range pins {
			f := d.pinField(kind, p)
			// Equal connections are told apart by their number.
			met[f.Key]++
			f.Key += fmt.Sprint("/", met[f.Key])
			fields = append(fields, f)
		}
	}
	return append(fields, d.ownFields(m)...)
}

func propertyKeyOf(p *entity.Property) string { return fmt.Sprint("property/", idOf(p)) }

// valueField has what a property and an override share.
func (d *Document) valueField(group string, p *entity.Property) field {
	s := &speller{Document: d}
	f := field{value: s.value(p.Value)}
	f.FormField = codec.FormField{Key: propertyKeyOf(p), Group: group, Name: d.propertyName(p), Type: p.Type}
	if f.Name == keyText(p.Key) {
		f.Name = labels.KeyText(p.Key)
	}
	if p.Platform != nil {
		f.Name += " (" + s.platform(p) + ")"
	}
	shape, err := d.shapeOf(p.Type)
	if err == nil {
		err = s.err
	}
	if err != nil {
		f.Text, f.Note = codec.ValueText(f.value), sentences(err)
		return f
	}
	f.Control = new(d.controlOf(shape, f.value))
	f.set = func(value *jsontree.Value) (err error) {
		p.Value, err = d.fitted(p.Type, value)
		return err
	}
	return f
}

func (d *Document) propertyField(m member, p *entity.Property) field {
	f, id := d.valueField("Properties", p), idOf(p)
	isIt := func(other entity.Property) bool { return idOf(&other) == id }
	f.remove = func() { m.made.Properties = slices.DeleteFunc(m.made.Properties, isIt) }
	f.copyTo = func(to *Document) {
		other, _ := to.find(m.named.ID)
		other.made.Properties = append(slices.DeleteFunc(other.made.Properties, isIt), *p)
	}
	return f
}

func (d *Document) overrideFields(owner entity.Ref) (fields []field) {
	for i := range d.template.Overrides {
		o := &d.template.Overrides[i]
		if last, _ := d.overrideAt(overrideKey{o.Owner, o.Key}); o.Owner == owner && last == i {
			fields = append(fields, d.overrideField(o))
		}
	}
	return fields
}

func (d *Document) overrideField(o *entity.Override) field {
	f, key := d.valueField("Overrides", &o.Property), overrideKey{o.Owner, o.Key}
	f.remove = func() {
		removeAll(&d.template.Overrides, func(other entity.Override) bool {
			return overrideKey{other.Owner, other.Key} == key
		})
		d.overridePlaces = nil
	}
	f.copyTo = func(to *Document) { to.putOverride(*o) }
	return f
}

func (d *Document) pinField(kind int, p entity.Pin) field {
	s := &speller{Document: d}
	keyOf := func(p *entity.Pin) string {
		return fmt.Sprintf("pin/%d/%q/%q/%s", kind, p.Output, p.Input, s.target(*p).Key())
	}
	f := field{value: s.target(p)}
	f.FormField = codec.FormField{
		Key: keyOf(&p), Group: groups[slices.Index(groups, "Connections")+kind], Name: p.Output,
		Text: d.entityControl(d.refJSON(p.To)).Shown() + " → " + p.Input,
	}
	if constant := s.constant(p.Constant); constant != nil {
		f.Text += " = " + codec.ValueText(constant.Get("value"))
	}
	f.remove = func() {
		removed := false
		d.removePins(kind, func(other *entity.Pin) bool {
			isIt := !removed && other.From == p.From && keyOf(other) == keyOf(&p)
			removed = removed || isIt
			return isIt
		})
	}
	f.copyTo = func(to *Document) { to.addPin(kind, p) }
	return f
}

// ownFields are what every entity has. Setting the parent is how an entity is moved.
func (d *Document) ownFields(m member) []field {
	own := func(name, typeName string, value *jsontree.Value, put func(*reading, member, *jsontree.Value)) field {
		f := field{value: value, FormField: codec.FormField{Key: name, Group: "Entity", Name: name}}
		f.Control = new(d.controlOf(typetable.Plain(typeName), value))
		f.set = func(value *jsontree.Value) error {
			var r reading
			put(&r, m, value)
			return withOwnFix(r.err)
		}
		f.copyTo = func(to *Document) {
			other, _ := to.find(m.named.ID)
			put(new(reading), other, value)
		}
		return f
	}
	id := entity.IDText(m.named.ID)
	return []field{
		own("Name", "ZString", text(m.named.Name), func(r *reading, m member, v *jsontree.Value) {
			m.named.Name = r.text(v)
		}),
		{value: text(id), FormField: codec.FormField{Key: "ID", Group: "Entity", Name: "ID", Text: id}},
		own("Parent", typetable.EntityRef, d.refJSON(m.made.Parent), func(r *reading, m member, v *jsontree.Value) {
			m.made.Parent, m.named.Parent = r.ref(v), r.ref(v)
		}),
		own("Type", typetable.ResourceID, resourceText(m.made.Factory), func(r *reading, m member, v *jsontree.Value) {
			flag := m.made.Factory.Flag
			m.made.Factory = r.resource(v)
			m.made.Factory.Flag = flag
		}),
		own("Blueprint", typetable.ResourceID, resourceText(m.named.Blueprint),
			func(r *reading, m member, v *jsontree.Value) { m.named.Blueprint = r.resource(v) }),
		own("Editor only", "bool", jsontree.NewBool(m.named.EditorOnly), func(r *reading, m member, v *jsontree.Value) {
			m.named.EditorOnly = r.flag(v)
		}),
	}
}
