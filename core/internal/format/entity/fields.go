package entity

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/labels"
)

const connections = "Connections"

// wire is a pin, with the heading that it is listed under.
type wire struct {
	pin
	group string
}

func wiresIn(group string, pins []pin) []wire {
	wires := make([]wire, len(pins))
	for i, p := range pins {
		wires[i] = wire{p, group}
	}
	return wires
}

func (t *tree) wiresOf(entity int) []wire {
	if b := t.blueprint; b != nil && t.wires == nil {
		t.wires = map[int][]wire{}
		for _, w := range slices.Concat(wiresIn(connections, b.pins), wiresIn("Forwarded inputs", b.inputs),
			wiresIn("Forwarded outputs", b.outputs)) {
			t.wires[w.from.index] = append(t.wires[w.from.index], w)
		}
	}
	return t.wires[entity]
}

func (t *tree) fields(entity int) (fields []codec.Field) {
	for _, p := range t.properties(entity) {
		fields = append(fields, t.propertyFields("Properties", entity, p)...)
	}
	for _, w := range t.wiresOf(entity) {
		fields = append(fields, t.wireField(w))
	}
	own := []codec.Field{t.field("Entity", "Parent", t.parent(entity))}
	if t.template != nil {
		own = append(own, t.field("Entity", "Type", t.template.entities[entity].kind))
	}
	if t.blueprint == nil {
		return append(fields, own...)
	}
	n := t.blueprint.entities[entity]
	for _, a := range n.aliases {
		fields = append(fields, t.pointing("Aliases", a.name, ref{index: a.target}, a.property))
	}
	for _, g := range n.groups {
		for _, member := range g.members {
			fields = append(fields, t.pointing(g.kind, g.name, member, ""))
		}
	}
	fields = append(fields, t.field("Entity", "Name", n.name), t.field("Entity", "ID", t.id(entity)))
	fields = append(append(fields, own...), t.field("Entity", "Blueprint", n.kind))
	if n.editorOnly {
		fields = append(fields, t.field("Entity", "Editor only", true))
	}
	return fields
}

// propertyFields gives each member of a list of links a field of its own, so that each can be followed.
func (t *tree) propertyFields(group string, entity int, p property) []codec.Field {
	name := cmp.Or(t.propertyName(entity, p.key), labels.KeyText(p.key))
	key := fmt.Sprint(p.key, p.platform, p.afterInit)
	if p.platform != "" {
		name += " (" + p.platform + ")"
	}
	values, isList := p.value.([]any)
	if !isList || !slices.ContainsFunc(values, isLink) {
		values = []any{p.value}
		isList = false
	}
	fields := make([]codec.Field, len(values))
	for i, value := range values {
		place := ""
		if isList {
			place = "[" + strconv.Itoa(i) + "]"
		}
		fields[i] = t.field(group, name+place, value)
		fields[i].Key = key + place
		fields[i].Type = p.typeName
	}
	if floats, _ := p.value.([]any); p.typeName == "SMatrix43" && len(floats) == 12 {
		fields[0].Text = fmt.Sprintf("at %s\nx %s\ny %s\nz %s", t.text(floats[9:]), t.text(floats[:3]),
			t.text(floats[3:6]), t.text(floats[6:9]))
	}
	return fields
}

func isLink(value any) bool {
	switch value.(type) {
	case ref, rrid.ID:
		return true
	}
	return false
}

func (t *tree) wireField(w wire) codec.Field {
	f := t.pointing(w.group, w.output, w.to, w.input)
	if w.constant != nil {
		f.Text += " = " + t.text(w.constant)
		f.Value = fmt.Sprint(f.Value, " = ", t.plain(w.constant))
	}
	return f
}

// pointing is one of several fields of a name, each of which leads to an entity or to a part of one.
func (t *tree) pointing(group, name string, target ref, part string) codec.Field {
	f := t.field(group, name, target)
	if part != "" {
		f.Text += " → " + part
		f.Value = fmt.Sprint(f.Value, ".", part)
	}
	f.Key = fmt.Sprint(group, name, f.Value)
	return f
}

func (t *tree) field(group, name string, value any) codec.Field {
	f := codec.Field{Group: group, Name: name, Value: t.plain(value), Text: t.text(value)}
	switch v := value.(type) {
	case rrid.ID:
		f.Resource = v
	case ref:
		f.Resource = v.scene
		if v.index >= 0 && v.index < len(t.nodeOf) {
			f.Node = t.nodeOf[v.index] + 1
		}
	}
	return f
}

// plain is a value for programs, with every index resolved.
func (t *tree) plain(value any) any {
	switch v := value.(type) {
	case rrid.ID:
		if v == 0 {
			return nil
		}
		return v.String()
	case unknown:
		return map[string]any{"bytes": string(v)}
	case ref:
		return t.plainRef(v)
	case []any:
		values := make([]any, len(v))
		for i, each := range v {
			values[i] = t.plain(each)
		}
		return values
	}
	return value
}

func (t *tree) plainRef(r ref) any {
	switch {
	case r.index == outside:
		return map[string]any{"entity": idText(r.id), "scene": t.plain(r.scene), "exposed": r.exposed}
	case !t.has(r.index):
		return nil
	case r.exposed != "":
		return map[string]any{"entity": t.id(r.index), "exposed": r.exposed}
	}
	return t.id(r.index)
}

// text is a value for people.
func (t *tree) text(value any) string {
	switch v := value.(type) {
	case unknown:
		return "bytes " + string(v)
	case rrid.ID:
		if t.resource.References.Len() == 0 {
			return "not known"
		}
	case ref:
		return strings.TrimSuffix(t.refText(v)+" → "+v.exposed, " → ")
	case []any:
		texts := make([]string, len(v))
		for i, each := range v {
			texts[i] = t.text(each)
		}
		return "(" + strings.Join(texts, ", ") + ")"
	}
	if t.plain(value) == nil {
		return "none"
	}
	return fmt.Sprint(value)
}

func (t *tree) refText(r ref) string {
	switch {
	case r.index == outside:
		return idText(r.id) + " in " + t.text(r.scene)
	case !t.has(r.index):
		return "none"
	}
	return t.label(r.index)
}

// Defaults reads a list of properties that belongs to no tree, as a CPPT's does.
func Defaults(resource codec.Resource, f *bin1.File, at int) (fields []codec.Field) {
	r := &reader{File: f, Layout: Hitman3, references: resource.ReferenceIDs()}
	if resource.FirstLight() {
		r.Layout = FirstLight
	}
	t := &tree{resource: resource, template: &template{}}
	for _, p := range bin1.List(f, at, propertySize, r.readProperty) {
		fields = append(fields, t.propertyFields("", noEntity, p)...)
	}
	return fields
}
