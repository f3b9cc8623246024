package smf

import (
	"encoding/json"
	"slices"
	"strings"
)

// fieldOperation is one of QuickEntity's operations on a sub-entity.
type fieldOperation struct {
	// group is the part of the sub-entity that it acts in, and named is true if its first argument names a member of
	// that.
	group  string
	named  bool
	action Action
}

const properties = "property"

// fieldOperations leaves out those that cannot undo another mod's work. Removing all of a list of connections sets it
// to nothing.
var fieldOperations = map[string]fieldOperation{
	"SetName":                                 {"name", false, Set},
	"SetParent":                               {"parent", false, Set},
	"SetFactory":                              {"factory", false, Set},
	"SetBlueprint":                            {"blueprint", false, Set},
	"SetEditorOnly":                           {"editorOnly", false, Set},
	"SetPropertyValue":                        {properties, true, Set},
	"AddProperty":                             {properties, true, Add},
	"PatchArrayPropertyValue":                 {properties, true, Append},
	"RemovePropertyByName":                    {properties, true, Remove},
	"AddEventConnection":                      {"event", true, Append},
	"RemoveAllEventConnectionsForEvent":       {"event", true, Add},
	"AddInputCopyConnection":                  {"input", true, Append},
	"RemoveAllInputCopyConnectionsForInput":   {"input", true, Add},
	"AddOutputCopyConnection":                 {"output", true, Append},
	"RemoveAllOutputCopyConnectionsForOutput": {"output", true, Add},
	"AddPropertyAliasConnection":              {"alias", true, Append},
	"RemovePropertyAlias":                     {"alias", true, Add},
	"SetExposedInterface":                     {"interface", true, Add},
	"RemoveExposedInterface":                  {"interface", true, Remove},
	"SetExposedEntity":                        {"exposed entity", true, Add},
	"RemoveExposedEntity":                     {"exposed entity", true, Remove},
}

func entityChanges(data []byte) (changes []Change) {
	var file struct{ Patch []any }
	_ = json.Unmarshal(data, &file) // it was checked when it was read
	for _, operation := range file.Patch {
		switch name, arguments := unwrap(operation); name {
		case "AddEntity":
			changes = append(changes, entityChange(arguments[0], Add, arguments[1]))
		case "RemoveEntityByID":
			changes = append(changes, entityChange(arguments[0], Remove, nil))
		case "SubEntityOperation":
			changes = append(changes, fieldChange(arguments[0], arguments[1]))
		case "SetRootEntity":
			changes = append(changes, Change{
				Place: []string{"root"}, Value: entityID(arguments[0]), Label: "the root entity", Key: "root",
			})
		case "AddPropertyOverrideConnection":
			changes = append(changes, overrideChange(arguments[0]))
		}
	}
	return changes
}

// unwrap takes an operation apart. There are always two arguments, which may be nil.
func unwrap(operation any) (name string, arguments []any) {
	object, _ := operation.(map[string]any)
	for name, value := range object {
		list, isList := value.([]any)
		if !isList {
			list = []any{value}
		}
		return name, append(slices.Clip(list), nil, nil)
	}
	return "", []any{nil, nil}
}

// entityID ignores letter case and leading zeros.
func entityID(value any) string {
	text, _ := value.(string)
	return strings.TrimLeft(strings.ToLower(text), "0")
}

func entityChange(entity any, action Action, value any) Change {
	id := entityID(entity)
	return Change{Place: []string{id}, Action: action, Value: value, Label: "entity " + id, Key: id}
}

func fieldChange(entity, operation any) Change {
	name, arguments := unwrap(operation)
	known, isKnown := fieldOperations[name]
	if !isKnown {
		// It loses nothing by itself, and still needs the sub-entity to be there.
		return entityChange(entity, Append, operation)
	}
	c := entityChange(entity, known.action, arguments[0])
	c.Gains = known.action == Append && strings.HasPrefix(name, "Add")
	c.Place = append(c.Place, known.group)
	field := known.group
	if known.named {
		field, _ = arguments[0].(string)
		c.Value = arguments[1]
		if object, isObject := arguments[0].(map[string]any); isObject {
			field, _ = object["property_name"].(string)
			c.Value = object["value"]
		}
		c.Place = append(c.Place, field)
	}
	if typed, isObject := c.Value.(map[string]any); isObject && name == "AddProperty" {
		c.Value = typed["value"]
	}
	c.Key += "/" + field
	if known.named && known.group != properties {
		field = "the " + known.group + " " + field
	}
	c.Label = field + " of " + c.Label
	return c
}

func overrideChange(argument any) Change {
	override, _ := argument.(map[string]any)
	reference, _ := override["entity"].(map[string]any)
	scene, _ := reference["externalScene"].(string)
	property, _ := override["propertyName"].(string)
	id := entityID(reference["ref"]) + entityID(override["entity"])
	return Change{
		Place: []string{"override", strings.ToLower(scene), id, property}, Action: Add,
		Value: override["propertyOverride"],
		Label: "the override of " + property + " on entity " + id, Key: id + "/" + property,
	}
}
