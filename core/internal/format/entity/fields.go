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

const connections, forwardedInputs, forwardedOutputs = "Connections", "Forwarded inputs", "Forwarded outputs"

// wire is a pin, with the heading that it is listed under.
type wire struct {
	Pin
	group string
}

func wiresIn(group string, pins []Pin) []wire {
	wires := make([]wire, len(pins))
	for i, p := range pins {
		wires[i] = wire{p, group}
	}
	return wires
}

func (t *tree) wiresOf(entity int) []wire {
	if b := t.blueprint; b != nil && t.wires == nil {
		t.wires = map[int][]wire{}
		for _, w := range slices.Concat(wiresIn(connections, b.Pins), wiresIn(forwardedInputs, b.Inputs),
			wiresIn(forwardedOutputs, b.Outputs)) {
			t.wires[w.From.Index] = append(t.wires[w.From.Index], w)
		}
	}
	return t.wires[entity]
}

func (t *tree) fields(entity int) (fields []codec.Field) {
	type identity struct {
		key      uint32
		platform string
	}
	// A file may have a property twice, often once for before the entity starts and once for after. The editor and
	// QuickEntity's JSON have only the last, so the others are marked.
	last := map[identity]int{}
	for i, p := range t.properties(entity) {
		last[identity{p.Key, platformName(p.Platform)}] = i
	}
	for i, p := range t.properties(entity) {
		own := t.propertyFields("Properties", entity, p)
		for j := 0; j < len(own) && last[identity{p.Key, platformName(p.Platform)}] != i; j++ {
			own[j].Name += " (set again below)"
		}
		fields = append(fields, own...)
	}
	for _, w := range t.wiresOf(entity) {
		fields = append(fields, t.wireField(w))
	}
	own := []codec.Field{t.field("Entity", "Parent", t.parent(entity))}
	if t.template != nil {
		own = append(own, t.field("Entity", "Type", t.template.Entities[entity].Factory.ID))
	}
	if t.blueprint == nil {
		return append(fields, own...)
	}
	n := t.blueprint.Entities[entity]
	for _, a := range n.Aliases {
		fields = append(fields, t.pointing("Aliases", a.Name, a.Target, a.Property))
	}
	for i, groups := range [][]Group{n.Exposed, n.Interfaces, n.Subsets} {
		for _, g := range groups {
			for _, member := range g.Members {
				fields = append(fields, t.pointing([]string{"Exposes", "Interfaces", "Subsets"}[i], g.Name, member, ""))
			}
		}
	}
	id := t.field("Entity", "ID", t.id(entity))
	id.Stored = ownID(n.ID)
	fields = append(fields, t.field("Entity", "Name", n.Name), id)
	fields = append(append(fields, own...), t.field("Entity", "Blueprint", n.Blueprint.ID))
	if n.EditorOnly {
		fields = append(fields, t.field("Entity", "Editor only", true))
	}
	return fields
}

// propertyFields gives each member of a list of links a field of its own, so that each can be followed.
func (t *tree) propertyFields(group string, entity int, p Property) []codec.Field {
	key := propertyKey{p.Key, t.propertyName(entity, p.Key)}
	name := cmp.Or(key.name, labels.KeyText(p.Key))
	platform, shown := platformName(p.Platform), t.shown(p.Value)
	fieldKey := fmt.Sprint(p.Key, platform, p.AfterInit)
	if platform != "" {
		name += " (" + platform + ")"
	}
	values, isList := shown.([]any)
	if !isList || !slices.ContainsFunc(values, isLink) {
		values = []any{shown}
		isList = false
	}
	fields := make([]codec.Field, len(values))
	for i, value := range values {
		place := ""
		if isList {
			place = "[" + strconv.Itoa(i) + "]"
		}
		fields[i] = t.field(group, name+place, value)
		fields[i].Key = fieldKey + place
		fields[i].Type = p.Type
	}
	fields[0].Stored = []any{key, fields[0].Stored}
	if floats, _ := shown.([]any); p.Type == "SMatrix43" && len(floats) == 12 {
		fields[0].Text = fmt.Sprintf("at %s\nx %s\ny %s\nz %s", t.text(floats[9:]), t.text(floats[:3]),
			t.text(floats[3:6]), t.text(floats[6:9]))
	}
	return fields
}

func isLink(value any) bool {
	switch value.(type) {
	case Ref, rrid.ID:
		return true
	}
	return false
}

func (t *tree) wireField(w wire) codec.Field {
	f := t.pointing(w.group, w.Output, w.To, w.Input)
	if constant := t.shown(w.Constant); constant != nil {
		f.Text += " = " + t.text(constant)
		f.Value = fmt.Sprint(f.Value, " = ", t.plain(constant))
		f.Stored = []any{f.Stored, t.stored(constant)}
	}
	return f
}

// pointing is one of several fields of a name, each of which leads to an entity or to a part of one.
func (t *tree) pointing(group, name string, target Ref, part string) codec.Field {
	f := t.field(group, name, target)
	if part != "" {
		f.Text += " → " + part
		f.Value = fmt.Sprint(f.Value, ".", part)
	}
	f.Key = fmt.Sprint(group, name, f.Value)
	f.Stored = []any{name, f.Stored, part}
	return f
}

func (t *tree) field(group, name string, value any) codec.Field {
	f := codec.Field{Group: group, Name: name, Value: t.plain(value), Text: t.text(value), Stored: t.stored(value)}
	switch v := value.(type) {
	case rrid.ID:
		f.Resource = v
	case Ref:
		f.Resource = v.Scene
		if v.Index == Outside {
			f.Within = IDText(v.ID)
		}
		if v.Index >= 0 && v.Index < len(t.nodeOf) {
			f.Node = t.nodeOf[v.Index] + 1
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
	case Ref:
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

func (t *tree) plainRef(r Ref) any {
	switch {
	case r.Index == Outside:
		return map[string]any{"entity": IDText(r.ID), "scene": t.plain(r.Scene), "exposed": r.Exposed}
	case !t.has(r.Index):
		return nil
	case r.Exposed != "":
		return map[string]any{"entity": t.id(r.Index), "exposed": r.Exposed}
	}
	return t.id(r.Index)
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
	case Ref:
		return strings.TrimSuffix(t.refText(v)+" → "+v.Exposed, " → ")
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

func (t *tree) refText(r Ref) string {
	switch {
	case r.Index == Outside:
		return IDText(r.ID) + " in " + t.text(r.Scene)
	case !t.has(r.Index):
		return "none"
	}
	return t.label(r.Index)
}

// Defaults reads a list of properties that belongs to no tree, as a CPPT's does.
func Defaults(resource codec.Resource, f *bin1.File, at int) (fields []codec.Field) {
	r := newReader(f, Hitman3, resource)
	if resource.FirstLight() {
		r.Layout = FirstLight
	}
	t := &tree{resource: resource, template: &Template{}}
	for _, p := range bin1.List(f, at, propertySize, r.readProperty) {
		fields = append(fields, t.propertyFields("", NoEntity, p)...)
	}
	return fields
}
