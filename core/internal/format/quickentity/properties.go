package quickentity

// This file has the operations on an entity's properties. Each has a twin for the properties of one platform.

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
)

// propertyName is a property as an operation names it. platform is "" for one of all platforms.
type propertyName struct{ platform, name string }

func (n propertyName) String() string {
	if n.platform != "" {
		return n.name + " (" + n.platform + ")"
	}
	return n.name
}

const propertiesPart, platformsPart = "properties", "platformSpecificProperties"

// write describes a change to one part of the property: its value, its type or its postInit. Without a part, it
// describes a change to the whole property.
func (n propertyName) write(value *jsontree.Value, part ...string) codec.Write {
	place := []string{propertiesPart, keyText(propertyKey(n.name))}
	if n.platform != "" {
		place = []string{platformsPart, n.platform, place[1]}
	}
	w := codec.Write{Place: append(place, part...), Value: value, Label: n.String(), Key: n.String()}
	if part != nil {
		w.Needs = len(place)
	}
	if part != nil && part[0] != "value" {
		w.Label = "the " + part[0] + " of " + w.Label
	}
	return w
}

// on returns a test for whether a property belongs to the platform with a label, where "" stands for all platforms.
// It fails if the type table is needed to match the label with the numbers in a game's file.
func (d *Document) on(m member, label string) (isOn func(entity.Property) bool, platform *entity.Platform, err error) {
	if label != "" {
		platform = platformOf(d.Types, label)
	}
	hasOnlyNumber := func(p entity.Property) bool { return p.Platform != nil && p.Platform.Label == "" }
	if platform != nil && platform.Number == entity.UnknownPlatform && d.Types == nil &&
		slices.ContainsFunc(m.made.Properties, hasOnlyNumber) {
		err = d.Types.Lacks(platformType)
	}
	return func(p entity.Property) bool {
		return samePlatform(p.Platform, platform) || p.Platform != nil && label != "" && p.Platform.Label == label
	}, platform, err
}

// findProperty finds the last of that name, which is the one that JSON would have. It is nil if there is none.
func (d *Document) findProperty(m member, n propertyName) (*entity.Property, error) {
	isOn, _, err := d.on(m, n.platform)
	key := propertyKey(n.name)
	for i := len(m.made.Properties) - 1; i >= 0 && err == nil; i-- {
		if p := &m.made.Properties[i]; p.Key == key && isOn(*p) {
			return p, nil
		}
	}
	return nil, err
}

// changing is a step that needs its property to exist.
func changing(n propertyName, change func(*Document, *entity.Property) error, writes func() []codec.Write) entityStep {
	return entityStep{func(d *Document, m member) error {
		p, err := d.findProperty(m, n)
		switch {
		case err != nil:
			return err
		case p == nil:
			return missing("property %s", n)
		}
		before := p.JSON
		p.Name = n.name
		d.rememberAxes(p.Value)
		err = change(d, p)
		if p.JSON != before {
			d.unchecked.noteValue(p.JSON)
		}
		return err
	}, writes}
}

func addPropertyOperations(all map[string]entityOperation) {
	for name, o := range map[string]struct {
		arguments int
		read      func(r *reading, n propertyName, argument *jsontree.Value) entityStep
	}{
		"AddProperty": {2, addProperty}, "RemovePropertyByName": {1, removeProperty},
		"SetPropertyType": {2, setPropertyType}, "SetPropertyPostInit": {2, setPostInit},
		"PatchArrayPropertyValue": {2, patchArray},
	} {
		all[name] = func(r *reading, _ uint64, argument *jsontree.Value) entityStep {
			parts := r.arguments(argument, o.arguments)
			return o.read(r, propertyName{"", r.text(parts[0])}, parts[len(parts)-1])
		}
		all[forPlatform(name)] = func(r *reading, _ uint64, argument *jsontree.Value) entityStep {
			parts := r.arguments(argument, o.arguments+1)
			return o.read(r, propertyName{r.text(parts[0]), r.text(parts[1])}, parts[len(parts)-1])
		}
	}
	all["SetPropertyValue"] = func(r *reading, _ uint64, argument *jsontree.Value) entityStep {
		return setValue(r, "", argument)
	}
	all[forPlatform("SetPropertyValue")] = func(r *reading, _ uint64, argument *jsontree.Value) entityStep {
		return setValue(r, inside(r, argument, "platform", r.text), argument)
	}
	all["RemovePlatformSpecificPropertiesForPlatform"] = removePlatform
}

// forPlatform gives the name of the operation that does the same for the properties of one platform.
func forPlatform(name string) string {
	before := "Property"
	if strings.Contains(name, "Array") {
		before = "Array"
	}
	return strings.Replace(name, before, "PlatformSpecific"+before, 1)
}

func one(w codec.Write) func() []codec.Write { return func() []codec.Write { return []codec.Write{w} } }

func setValue(r *reading, platform string, argument *jsontree.Value) entityStep {
	n, value := propertyName{platform, inside(r, argument, "property_name", r.text)}, argument.Get("value")
	if value == nil {
		r.misfit(argument, "an object with a property_name and a value")
	}
	return changing(n, func(_ *Document, p *entity.Property) error {
		p.Value = given(p.Type, value)
		return nil
	}, func() []codec.Write { return []codec.Write{n.write(value, "value")} })
}

func setPropertyType(r *reading, n propertyName, argument *jsontree.Value) entityStep {
	typeName := r.text(argument)
	return changing(n, func(d *Document, p *entity.Property) error {
		// The value is usually set next, so one that needs the type table is carried as its number.
		if typeName != p.Type {
			p.Value = given(typeName, (&speller{Document: d}).value(p.Value).Clone())
		}
		return nil
	}, one(n.write(argument, "type")))
}

func setPostInit(r *reading, n propertyName, argument *jsontree.Value) entityStep {
	afterInit := r.flag(argument)
	return changing(n, func(_ *Document, p *entity.Property) error {
		p.AfterInit = afterInit
		return nil
	}, one(n.write(jsontree.NewBool(afterInit), "postInit")))
}

func addProperty(r *reading, n propertyName, argument *jsontree.Value) entityStep {
	added := r.property(n.name, argument, nil)
	return entityStep{func(d *Document, m member) (err error) {
		_, added.Platform, _ = d.on(m, n.platform)
		old, err := d.findProperty(m, n)
		switch {
		case err != nil:
			return err
		case old != nil:
			d.rememberAxes(old.Value)
			*old = added
		default:
			m.made.Properties = append(m.made.Properties, added)
		}
		d.unchecked.noteValue(added.JSON)
		return nil
	}, func() []codec.Write {
		// Two mods that add one property are compared by each of its parts, so that the table can show their values.
		writes := []codec.Write{
			n.write((&speller{}).value(added.Value), "value"), n.write(jsontree.NewString(added.Type), "type"),
			n.write(jsontree.NewBool(added.AfterInit), "postInit"),
		}
		for i := range writes {
			writes[i].Needs = 0
		}
		return writes
	}}
}

// removeProperty is skipped if the property is absent. It stops the deploy if the entity has no properties at all,
// because QuickEntity then has no map to remove it from.
func removeProperty(_ *reading, n propertyName, _ *jsontree.Value) entityStep {
	w := n.write(nil)
	w.Needs = len(w.Place) - 1
	return entityStep{func(d *Document, m member) error {
		isOn, _, err := d.on(m, n.platform)
		key := propertyKey(n.name)
		switch {
		case err != nil:
			return err
		case !slices.ContainsFunc(m.made.Properties, isOn):
			return missing("property %s", n)
		case !removeAll(&m.made.Properties, func(p entity.Property) bool { return p.Key == key && isOn(p) }):
			return alreadyGone("property %s", n)
		}
		return nil
	}, one(w)}
}

func removePlatform(r *reading, _ uint64, argument *jsontree.Value) entityStep {
	label := r.text(argument)
	return entityStep{func(d *Document, m member) error {
		isOn, _, err := d.on(m, label)
		switch {
		case err != nil:
			return err
		case !slices.ContainsFunc(m.made.Properties, func(p entity.Property) bool { return p.Platform != nil }):
			return missing("property for %s", label)
		case label == "" || !removeAll(&m.made.Properties, isOn):
			return alreadyGone("property for %s", label)
		}
		return nil
	}, one(codec.Write{
		Place: []string{platformsPart, label}, Needs: 1, Label: "the properties for " + label, Key: label,
	})}
}
