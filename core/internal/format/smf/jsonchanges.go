package smf

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// mergeChanges reads a file whose objects are merged into the game's. Arrays are replaced whole,
// and null is a value like any other.
func mergeChanges(data []byte) (changes []Change) {
	var walk func(place []string, value any)
	walk = func(place []string, value any) {
		switch object, isObject := value.(map[string]any); {
		case isObject:
			for _, key := range slices.Sorted(maps.Keys(object)) {
				walk(append(slices.Clip(place), key), object[key])
			}
		case len(place) == 0:
		default:
			changes = append(changes, jsonChange(place, Add, value))
		}
	}
	var whole any
	_ = json.Unmarshal(data, &whole) // it was checked when it was read
	walk(nil, whole)
	return changes
}

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~")

// operationChanges reads RFC 6902 operations. One that is malformed fails silently in the framework too.
func operationChanges(data []byte) (changes []Change) {
	var file struct {
		Patch []struct {
			Op, Path string
			Value    any
		}
	}
	_ = json.Unmarshal(data, &file)
	for _, operation := range file.Patch {
		place := strings.Split(operation.Path, "/")[1:]
		for i := range place {
			place[i] = unescapePointer.Replace(place[i])
		}
		switch last := len(place) - 1; {
		case operation.Op == "test":
		case operation.Op != "replace" && last >= 0 && isIndex(place[last]):
			c := jsonChange(place[:last], Append, operation.Value)
			c.Gains = operation.Op == "add"
			changes = append(changes, c)
		case operation.Op == "remove":
			changes = append(changes, jsonChange(place, Remove, nil))
		default:
			changes = append(changes, jsonChange(place, Add, operation.Value))
		}
	}
	return changes
}

func isIndex(part string) bool {
	_, err := strconv.ParseUint(part, 10, 31)
	return part == "-" || err == nil
}

func jsonChange(place []string, action Action, value any) Change {
	c := Change{Place: place, Action: action, Value: value, Key: strings.Join(place, "/"), Label: "the whole of it"}
	if len(place) == 0 {
		return c
	}
	c.Label = place[len(place)-1]
	if _, isList := value.([]any); isList || action == Append {
		c.Label = "the " + c.Label + " list"
	}
	if len(place) > 1 {
		c.Label += " of " + place[0]
	}
	return c
}
