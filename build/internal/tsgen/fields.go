package tsgen

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

// A field is one member of a struct's JSON object.
type field struct {
	name     string
	typ      reflect.Type
	optional bool
	quoted   bool // the "string" option applies
	tagged   bool
	depth    int // how many embedded structs lie above it
}

// jsonFields lists the fields that encoding/json writes for a struct, in its order.
func jsonFields(t reflect.Type) []field {
	all := flatten([]reflect.Type{t}, false)
	var visible []field
	for i, f := range all {
		others := slices.Delete(slices.Clone(all), i, i+1)
		if !slices.ContainsFunc(others, f.hiddenBy) {
			visible = append(visible, f)
		}
	}
	return visible
}

// hiddenBy is encoding/json's rule for a shared name: the shallower wins, then the tagged, and equals both lose.
func (f field) hiddenBy(other field) bool {
	return other.name == f.name && (other.depth < f.depth || other.depth == f.depth && (other.tagged || !f.tagged))
}

// flatten lists the fields of the last struct in a chain of embeddings, and of those it embeds in turn.
func flatten(chain []reflect.Type, behindPointer bool) []field {
	var fields []field
	for f := range chain[len(chain)-1].Fields() {
		tag := f.Tag.Get("json")
		options := strings.Split(tag, ",")
		name := options[0]
		options = options[1:]
		target := f.Type
		isPointer := f.Type.Kind() == reflect.Pointer
		if isPointer {
			target = target.Elem()
		}
		embedsStruct := f.Anonymous && target.Kind() == reflect.Struct
		switch {
		case tag == "-", !f.IsExported() && !embedsStruct:
		case embedsStruct && name == "":
			if !slices.Contains(chain, target) {
				fields = append(fields, flatten(append(chain, target), behindPointer || isPointer)...)
			}
		default:
			fields = append(fields, field{
				name: cmp.Or(name, f.Name),
				typ:  f.Type,
				optional: behindPointer || slices.Contains(options, "omitempty") ||
					slices.Contains(options, "omitzero"),
				quoted: slices.Contains(options, "string") && target.Kind() <= reflect.Float64,
				tagged: name != "",
				depth:  len(chain) - 1,
			})
		}
	}
	return fields
}
