package material

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/words"
)

// Codec is the viewer. It leaves a mod's .material.json to be shown as the text that it is.
var Codec = codec.Codec{
	Matches: func(r codec.Resource, _ []byte) bool { return r.Type == "MATI" && r.StandIn == "" },
	Read:    show,
}

// stateNames are the names that a .material.json gives the parts of the render state.
var stateNames = map[string]string{
	"NAME": "Name", "ENAB": "Enabled", "BENA": "Blend Enabled", "ATST": "Alpha Test Enabled",
	"AREF": "Alpha Reference", "FENA": "Fog Enabled", "CULL": "Culling Mode", "ZBIA": "Z Bias", "ZOFF": "Z Offset",
	"DBDE": "Decal Blend Diffuse", "DBNE": "Decal Blend Normal", "DBSE": "Decal Blend Specular",
	"DBRE": "Decal Blend Roughness", "DBEE": "Decal Blend Emission", "SSVR": "Subsurface Red",
	"SSVG": "Subsurface Green", "SSVB": "Subsurface Blue", "SSBW": "Subsurface Value",
}

func show(_ context.Context, r codec.Resource) (codec.Contents, error) {
	m, err := Read(r)
	if err != nil {
		return codec.Contents{}, err
	}
	view := codec.View{
		Kind: codec.Material, Hint: m.Name,
		Textures: map[string]rrid.ID{}, Colours: byName(m.colours), Values: byName(m.values),
		Summary: fmt.Sprintf("%s, %s and %s", words.Count(len(m.textures), "texture"),
			words.Count(len(m.colours), "colour"), words.Count(len(m.values), "value")),
	}
	for _, t := range m.textures {
		if t.id != 0 {
			view.Textures[t.name] = t.id
		}
	}
	if m.LacksReferences() {
		view.Note = "Some of its textures are missing from its list of references."
		if r.References.Len() == 0 {
			view.Note = "Its textures are unknown, because " + codec.NoReferences + "."
		}
	}
	return codec.Contents{View: view, Outline: m.outline()}, nil
}

func byName(values []value) map[string][]any {
	all := map[string][]any{}
	for _, v := range values {
		all[v.name] = forJSON(v.numbers)
	}
	return all
}

// forJSON spells out the numbers that JSON cannot hold, such as NaN.
func forJSON(numbers []float32) []any {
	all := make([]any, len(numbers))
	for i, number := range numbers {
		all[i] = number
		if wide := float64(number); math.IsNaN(wide) || math.IsInf(wide, 0) {
			all[i] = fmt.Sprint(number)
		}
	}
	return all
}

// outline has a node for each group of properties that is not empty.
func (m *Material) outline() *codec.Outline {
	var groups [][]codec.Field
	outline := &codec.Outline{Fields: func(node int) []codec.Field { return groups[node] }}
	add := func(label string, fields []codec.Field) {
		if len(fields) > 0 {
			outline.Nodes = append(outline.Nodes, codec.Node{Key: label, Label: label})
			groups = append(groups, fields)
		}
	}
	add("Textures", fieldsOf(m.textures, texture.field))
	add("Colours", fieldsOf(m.colours, value.colourField))
	add("Values", fieldsOf(m.values, value.field))
	add("Render state", fieldsOf(m.state, node.field))
	add("Material", []codec.Field{
		codec.TextField("Name", m.Name), codec.TextField("Class", m.class), codec.TextField("Tags", m.tags),
		link("Shader", m.shader), link("Effects", m.effects),
	})
	return outline
}

func fieldsOf[T any](all []T, field func(T) codec.Field) (fields []codec.Field) {
	for _, each := range all {
		fields = append(fields, field(each))
	}
	return fields
}

func link(name string, id rrid.ID) codec.Field {
	if id == 0 {
		return codec.TextField(name, "none")
	}
	f := codec.TextField(name, id.String())
	f.Resource = id
	return f
}

// switched marks a property that is off in its value too, so that a comparison sees it.
func switched(f codec.Field, enabled bool) codec.Field {
	if !enabled {
		f.Text += " (switched off)"
		f.Value = f.Text
	}
	return f
}

func (t texture) field() codec.Field {
	f := link(t.name, t.id)
	if t.isUnlisted {
		f = codec.TextField(t.name, "not among its references")
	}
	f.Type, f.IsPicture = t.use, t.id != 0
	return switched(f, t.enabled)
}

func (v value) field() codec.Field {
	texts := make([]string, len(v.numbers))
	for i, number := range v.numbers {
		texts[i] = strconv.FormatFloat(float64(number), 'g', -1, 32)
	}
	return switched(codec.Field{Name: v.name, Text: strings.Join(texts, ", "), Value: forJSON(v.numbers)}, v.enabled)
}

func (v value) colourField() codec.Field {
	f := v.field()
	if len(v.numbers) >= 3 {
		f.Colour = "#"
		for _, share := range v.numbers[:3] {
			level := 0
			if share > 0 {
				level = int(min(share, 1)*255 + 0.5)
			}
			f.Colour += fmt.Sprintf("%02x", level)
		}
	}
	return f
}

func (n node) field() codec.Field {
	name := cmp.Or(stateNames[n.tag], n.tag)
	switch n.kind {
	case floatsNode:
		return value{name, true, n.floats}.field()
	case integerNode:
		return codec.Field{Name: name, Text: strconv.Itoa(n.integer), Value: n.integer}
	}
	return codec.TextField(name, n.text)
}
