package quickentity_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/typetable"
)

// difference compares two entities' JSON without the help of Diff. The order of a list counts only inside a value.
func difference(got, want *jsontree.Value) string {
	return cmp.Diff(contentsKey(want, ""), contentsKey(got, ""))
}

func contentsKey(v *jsontree.Value, name string) string {
	var parts []string
	switch {
	case name == "value" || name == "refersTo" || v.Kind() < jsontree.List:
		return v.Key()
	case name == "propertyOverrides":
		for _, group := range v.Items() {
			for _, owner := range group.Get("entities").Items() {
				for name, p := range group.Get("properties").Members() {
					parts = append(parts, owner.Key()+name+p.Key())
				}
			}
		}
	default:
		for _, item := range v.Items() {
			parts = append(parts, contentsKey(item, ""))
		}
		for name, member := range v.Members() {
			parts = append(parts, name+":"+contentsKey(member, name))
		}
	}
	slices.Sort(parts)
	return "(" + strings.Join(parts, "\n") + ")"
}

func TestJSONSurvivesTheBinaryForm(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		_, file := randomEntity(t)
		for _, types := range []*typetable.Table{madeUpTypes, nil} {
			r := binaryOf(t, file, types)
			if diff := difference(jsonOfPair(r), file); diff != "" {
				t.Fatal(diff)
			}
			if again, _ := apply(r); !sameBytes(again, r) || !sameBytes(*again.Other, *r.Other) {
				t.Fatalf("an empty patch changes the bytes of %s", file)
			}
		}
	})
}

// nearCopy gives each property another value of its type. Two unrelated entities seldom differ in only that.
func nearCopy(m maker, file *jsontree.Value) *jsontree.Value {
	near := file.Clone()
	for _, e := range near.Get("entities").Members() {
		holders := []*jsontree.Value{e.Get("properties")}
		for _, properties := range e.Get("platformSpecificProperties").Members() {
			holders = append(holders, properties)
		}
		for _, holder := range holders {
			for _, p := range holder.Members() {
				p.Set("value", jsonOf(m.value(p.Get("type").Text())))
			}
		}
	}
	return near
}

func TestAMadePatchGivesTheSecondVersion(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		m, first := randomEntity(t)
		_, unrelated := randomEntity(t)
		for _, second := range []*jsontree.Value{unrelated, nearCopy(m, first)} {
			for _, types := range []*typetable.Table{madeUpTypes, nil} {
				r := binaryOf(t, first, types)
				patch := must(quickentity.Diff(must(quickentity.Read(r)), parsed(t, second, types)))
				result, failure := apply(r, patch...)
				if diff := difference(jsonOfPair(result), second); failure != nil || diff != "" {
					t.Fatal(failure, diff, patch)
				}
				expectNoDifference(t, must(quickentity.Read(result)), parsed(t, second, types))
			}
		}
	})
}

// operations makes one of each operation but those on comments. Their targets may be absent, but what they bring is
// sound, since writes say nothing of a value that does not fit its type or a reference that leads nowhere.
func (m maker) operations(file *jsontree.Value) (all []*jsontree.Value) {
	add := func(name string, arguments ...string) {
		all = append(all, jsonOf(`{'`+name+`':`+argumentOf(arguments)+`}`))
	}
	add("SetRootEntity", m.id())
	add("SetSubType", "'template'")
	add("AddEntity", m.pick(allIDs...), m.entity("null"))
	add("RemoveEntityByID", m.pick(allIDs...))
	add("AddPropertyOverrideConnection", `{'entity':`+m.someone()+`,'propertyName':'p','propertyOverride':`+one+`}`)
	add("AddPropertyOverride", m.overrideGroup(m.someone()))
	// A removal also needs the value to match, which a write cannot say. So these name the value that is there.
	add("RemovePropertyOverride", `{'entities':[@A],'properties':{'z':`+one+`}}`)
	for _, group := range file.Get("propertyOverrides").Items() {
		add("RemovePropertyOverride", group.String())
		for name, p := range group.Get("properties").Members() {
			add("RemovePropertyOverrideConnection", `{'entity':`+group.Get("entities").Item(0).String()+
				`,'propertyName':'`+name+`','propertyOverride':`+p.String()+`}`)
		}
	}
	for _, verb := range []string{"Add", "Remove"} {
		add(verb+"ExternalScene", m.pick("@6", "@9"))
		add(verb+"OverrideDelete", m.outside())
		add(verb+"PinConnectionOverride", m.farPin(m.someone()))
		add(verb+"PinConnectionOverrideDelete", m.farPin(m.someone()))
		add(verb+"ExtraFactoryDependency", m.extra())
		add(verb+"ExtraBlueprintDependency", m.extra())
	}
	return append(all, m.entityOperations(file)...)
}

func argumentOf(arguments []string) string {
	if len(arguments) == 1 {
		return arguments[0]
	}
	return "[" + strings.Join(arguments, ",") + "]"
}

func (m maker) entityOperations(file *jsontree.Value) (all []*jsontree.Value) {
	id, name := m.pick(allIDs...), m.pick(names...)
	e := file.Get("entities", jsonOf(id).Text())
	add := func(name string, arguments ...string) { all = append(all, on(id, name, argumentOf(arguments))) }
	add("SetParent", m.pick("null", m.outside()))
	add("SetName", name)
	add("SetFactory", "'[assembly:/a.entitytemplate].pc_entitytype'")
	add("SetFactoryFlag", m.pick("null", "'5F'"))
	add("SetBlueprint", "@8")
	add("SetEditorOnly", m.pick("null", "true", "false"))
	add("AddPropertyAliasConnection", name, m.alias())
	add("RemoveConnectionForPropertyAlias", name, m.alias())
	add("SetExposedEntity", name, m.exposed())
	add("SetExposedInterface", name, m.id())
	add("AddSubset", name, m.id())
	add("RemoveSubset", name, m.id())
	for _, what := range []string{"PropertyAlias", "ExposedEntity", "ExposedInterface", "AllSubsetsFor"} {
		add("Remove"+what, name)
	}
	for _, k := range [][3]string{
		{"Event", "Trigger", "Event"}, {"InputCopy", "Trigger", "Input"}, {"OutputCopy", "Propagate", "Output"},
	} {
		add("Add"+k[0]+"Connection", name, "'One'", m.target(m.someone()))
		add("Remove"+k[0]+"Connection", name, "'One'", m.id())
		add("RemoveAll"+k[0]+"ConnectionsFor"+k[1], name, "'One'")
		add("RemoveAll"+k[0]+"ConnectionsFor"+k[2], name)
	}
	add("RemovePlatformSpecificPropertiesForPlatform", "'PC'")
	for _, name := range propertyNames {
		for _, specific := range []string{"", "PlatformSpecific"} {
			target, p := name, e.Get("properties", jsonOf(name).Text())
			if specific != "" {
				target, p = "'PC',"+name, e.Get("platformSpecificProperties", "PC", jsonOf(name).Text())
			}
			typeName := "TArray<int32>"
			if p != nil {
				typeName = p.Get("type").Text()
			}
			add("Set"+specific+"PropertyValue",
				`{'platform':'PC','property_name':`+name+`,'value':`+m.value(typeName)+`}`)
			add("Add"+specific+"Property", target, m.property())
			add("Set"+specific+"PropertyType", target, "'"+typeName+"'")
			add("Set"+specific+"PropertyPostInit", target, m.value("bool"))
			add("Remove"+specific+"PropertyByName", strings.Split(target, ",")...)
			if item, isList := typetable.ItemType(typeName); isList {
				add("Patch"+specific+"ArrayPropertyValue", target,
					`[{'`+m.pick("AddItem", "RemoveItemByValue")+`':`+m.value(item)+`}]`)
			}
		}
	}
	return all
}

// countAt counts the items of a list that are at the place of an item.
func countAt(tree codec.Tree, place []string) (count int) {
	for _, item := range tree.At(place[:len(place)-1]).Items() {
		if codec.ItemPart(quickentity.ItemKey(item)) == place[len(place)-1] {
			count++
		}
	}
	return count
}

func TestWritesAgreeWithApplying(t *testing.T) {
	rules := quickentity.Codec.Places
	outcomes := map[string]bool{}
	property.Check(t, func(t *rapid.T) {
		m, file := randomEntity(t)
		r := binaryOf(t, file, madeUpTypes)
		before := must(rules.Open(r))
		for _, o := range m.operations(file) {
			writes := rules.Writes(editsOf(o)[0])
			result, failure := apply(r, o)
			if failure != nil && strings.Contains(failure.Error(), "still refers") {
				continue // Writes cannot know what refers to a thing that is removed.
			}
			shouldStop := slices.ContainsFunc(writes, func(w codec.Write) bool {
				return w.Stops && before.At(w.Place[:w.Needs]) == nil
			})
			if writes == nil || shouldStop != stops(failure) {
				t.Fatalf("%s has the writes %v, and gives %v in %s", o, writes, failure, file)
			}
			if shouldStop {
				continue
			}
			outcomes[must(quickentity.ParseOperation(o)).Name] = true
			after := must(rules.Open(result))
			for _, w := range writes {
				// A list may hold an item twice, and most removals take only the first.
				tookOne := w.IsItem() && w.Value == nil && countAt(after, w.Place) < countAt(before, w.Place)
				if got := after.At(w.Place); !tookOne && !rules.SameValue(got, w.Value) {
					t.Fatalf("%s leaves %s at %q, and its write says %s, in %s", o, got, w.Place, w.Value, file)
				}
			}
			for _, change := range after.WritesFrom(before) {
				if !slices.ContainsFunc(writes, func(w codec.Write) bool { return overlap(w, change) }) {
					t.Fatalf("%s also changes %q, in %s", o, change.Place, file)
				}
			}
		}
	})
	if len(outcomes) < 55 {
		t.Errorf("only %d operations were ever made", len(outcomes))
	}
}

// Removing an entity puts off removing its pins and subsets, which no later operation may notice.
func TestOperationsAfterARemovalAreAsIfItHadBeenChecked(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		m, file := randomEntity(t)
		r, id := binaryOf(t, file, madeUpTypes), m.pick(allIDs...)
		removal := jsonOf(`{'RemoveEntityByID':` + id + `}`)
		without, failure := apply(r, removal)
		if failure != nil {
			return
		}
		for _, o := range append(m.operations(file), jsonOf(`{'AddEntity':[`+id+`,`+m.entity("null")+`]}`)) {
			want, wantFailure := apply(without, o)
			got, gotFailure := apply(r, removal, o)
			diff := difference(jsonOfPair(got), jsonOfPair(want))
			if diff != "" || stops(gotFailure) != stops(wantFailure) {
				t.Fatalf("%s after removing %s gives %v, and not %v: %s", o, id, gotFailure, wantFailure, diff)
			}
		}
	})
}

// overlap reports whether one place is inside the other. An item counts as its list.
func overlap(a, b codec.Write) bool {
	length := min(len(a.Place), len(b.Place))
	if a.IsItem() && b.IsItem() {
		length--
	}
	return slices.Equal(a.Place[:length], b.Place[:length])
}
