package quickentity_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/quickentity"
)

const (
	far      = `{'ref':@F,'externalScene':@5}`
	farPin   = `{'fromEntity':` + far + `,'fromPin':'Old','toEntity':@A,'toPin':'In'}`
	newPin   = `{'fromEntity':` + far + `,'fromPin':'New','toEntity':@B,'toPin':'In'}`
	yes, one = `{'type':'bool','value':true}`, `{'type':'int32','value':1}`
	override = `{'entities':[` + far + `],'properties':{'p':` + yes + `}}`
	comment  = `{'parent':@A,'name':'Note','text':'Hello'}`
	alias    = `{'originalProperty':'p','originalEntity':@B}`
	bare     = `{'parent':@A,'name':'Bare','factory':@3,'blueprint':@4}`

	someProperties = `{'p':` + yes + `,'q':{'type':'TArray<int32>','value':[1,2,1]},'r':` + one + `}`
	somePins       = `{'Out':{'In':[@B,@A],'Go':[@B]},'End':{'In':[{'ref':@B,'value':` + one + `}]}}`
)

// sample has something of every kind. Entity A has it all, and B and C have nothing.
func sample() *jsontree.Value {
	return jsonOf(`{'tempHash':@1,'tbluHash':@2,'rootEntity':@A,'entities':{
		@A:{'parent':null,'name':'Full','factory':@3,'blueprint':@4,'properties':` + someProperties + `,
			'platformSpecificProperties':{'PC':` + someProperties + `,'PS5':{'p':` + yes + `}},
			'events':` + somePins + `,'inputCopying':` + somePins + `,'outputCopying':` + somePins + `,
			'propertyAliases':{'Al':[` + alias + `]},'exposedEntities':{'Ex':{'isArray':false,'refersTo':[@B]}},
			'exposedInterfaces':{'IF':@B},'subsets':{'Sub':[@B,@A]}},
		@B:` + bare + `,@C:` + bare + `},
		'propertyOverrides':[` + override + `],'overrideDeletes':[` + far + `],
		'pinConnectionOverrides':[` + farPin + `],'pinConnectionOverrideDeletes':[` + farPin + `],
		'externalScenes':[@5,@6],'subType':'scene','quickEntityVersion':3.1,
		'extraFactoryDependencies':[@7],'extraBlueprintDependencies':[@7],'comments':[` + comment + `]}`)
}

// The things that an operation may do when its target is absent.
const stopped, skipped, silent = "stops", "is skipped", "is silent"

// operationCase gives the argument of an operation, and what it leaves at a path of the JSON, where "" is nothing.
// absent is an argument whose target is absent, and then is what happens with that.
type operationCase struct{ name, argument, path, result, absent, then string }

func documentCases() []operationCase {
	connection := func(name, value string) string {
		return `{'entity':` + far + `,'propertyName':'` + name + `','propertyOverride':` + value + `}`
	}
	other := `{'entities':[@B,@C],'properties':{'q':` + one + `}}`
	cases := []operationCase{
		{"SetRootEntity", `'b'`, "/rootEntity", `@B`, `@E`, stopped},
		{"SetSubType", `'brick'`, "/subType", `'brick'`, "", ""},
		{"AddEntity", `['D',` + bare + `]`, "/entities/000000000000000d", bare, "", ""},
		{"RemoveEntityByID", `@C`, "/entities/000000000000000c", "", `@E`, skipped},
		{"AddPropertyOverrideConnection", connection("q", one), "/propertyOverrides/0/properties/q", one, "", ""},
		{
			"RemovePropertyOverrideConnection", connection("p", yes), "/propertyOverrides", `[]`,
			connection("p", `{'type':'bool','value':false}`), silent,
		},
	}
	for _, l := range []struct{ name, key, old, added, then, rest string }{
		{"ExternalScene", "externalScenes", `@6`, `@8`, skipped, `@5`},
		{"OverrideDelete", "overrideDeletes", far, `@B`, stopped, ""},
		{"Comment", "comments", comment, `{'parent':null,'name':'Other','text':''}`, stopped, ""},
		{"PinConnectionOverride", "pinConnectionOverrides", farPin, newPin, stopped, ""},
		{"PinConnectionOverrideDelete", "pinConnectionOverrideDeletes", farPin, newPin, stopped, ""},
		{"ExtraFactoryDependency", "extraFactoryDependencies", `@7`, `{'resource':@7,'flag':'5F'}`, stopped, ""},
		{"ExtraBlueprintDependency", "extraBlueprintDependencies", `@7`, `@8`, stopped, ""},
		{"PropertyOverride", "propertyOverrides", override, other, stopped, ""},
	} {
		longer := "[" + strings.TrimPrefix(l.rest+","+l.old+","+l.added, ",") + "]"
		cases = append(cases, operationCase{"Add" + l.name, l.added, "/" + l.key, longer, "", ""},
			operationCase{"Remove" + l.name, l.old, "/" + l.key, "[" + l.rest + "]", l.added, l.then})
	}
	return cases
}

// entityCases are made on entity A, and their paths start there.
func entityCases() []operationCase {
	const otherAlias, list = `{'originalProperty':'q','originalEntity':@C}`, `{'isArray':true,'refersTo':[@A,@C]}`
	const steps = `[{'AddItemAfter':[1,5]},{'AddItemBefore':[2,6]},{'RemoveItemByValue':1.0},{'AddItem':7},
		{'AddItemBefore':[99,8]},{'RemoveItemByValue':99}]`
	cases := []operationCase{
		{"SetParent", far, "/parent", far, `@E`, stopped},
		{"SetName", `'New'`, "/name", `'New'`, "", ""},
		{"SetFactory", `@8`, "/factory", `@8`, "", ""},
		{"SetFactoryFlag", `'5F'`, "/factoryFlag", `'5F'`, "", ""},
		{"SetBlueprint", `@8`, "/blueprint", `@8`, "", ""},
		{"SetEditorOnly", `true`, "/editorOnly", `true`, "", ""},

		{
			"SetPropertyValue", `{'property_name':'r','value':2}`, "/properties/r/value", `2`,
			`{'property_name':'z','value':2}`, stopped,
		},
		{"AddProperty", `['p',` + one + `]`, "/properties/p", one, "", ""},
		{"SetPropertyType", `['r','uint8']`, "/properties/r/type", `'uint8'`, `['z','uint8']`, stopped},
		{"SetPropertyPostInit", `['r',true]`, "/properties/r/postInit", `true`, `['z',true]`, stopped},
		{"RemovePropertyByName", `'r'`, "/properties/r", "", `'z'`, skipped},
		{"PatchArrayPropertyValue", `['q',` + steps + `]`, "/properties/q/value", `[5,6,2,7,8]`, `['z',[]]`, stopped},

		{"AddPropertyAliasConnection", `['Al',` + otherAlias + `]`, "/propertyAliases/Al/-", otherAlias, "", ""},
		{
			"RemoveConnectionForPropertyAlias", `['Al',` + alias + `]`, "/propertyAliases", "",
			`['Al',` + otherAlias + `]`, stopped,
		},
		{"RemovePropertyAlias", `'Al'`, "/propertyAliases", "", `'No'`, stopped},
		{"SetExposedEntity", `['Ex',` + list + `]`, "/exposedEntities/Ex", list, "", ""},
		{"RemoveExposedEntity", `'Ex'`, "/exposedEntities", "", `'No'`, stopped},
		{"SetExposedInterface", `['New',@C]`, "/exposedInterfaces/New", `@C`, `['New',@E]`, stopped},
		{"RemoveExposedInterface", `'IF'`, "/exposedInterfaces", "", `'No'`, stopped},
		{"AddSubset", `['Sub',@C]`, "/subsets/Sub/-", `@C`, `['Sub',@E]`, stopped},
		{"RemoveSubset", `['Sub',@B]`, "/subsets/Sub", `[@A]`, `['Sub',@C]`, stopped},
		{"RemoveAllSubsetsFor", `'Sub'`, "/subsets", "", `'No'`, stopped},
	}
	const platforms = "/platformSpecificProperties"
	cases = append(cases, []operationCase{
		{
			"SetPlatformSpecificPropertyValue", `{'platform':'PC','property_name':'r','value':2}`,
			platforms + "/PC/r/value", `2`, `{'platform':'PS5','property_name':'r','value':2}`, stopped,
		},
		{"AddPlatformSpecificProperty", `['VR','p',` + one + `]`, platforms + "/VR", `{'p':` + one + `}`, "", ""},
		{
			"SetPlatformSpecificPropertyType", `['PC','r','uint8']`, platforms + "/PC/r/type", `'uint8'`,
			`['VR','r','uint8']`, stopped,
		},
		{
			"SetPlatformSpecificPropertyPostInit", `['PC','r',true]`, platforms + "/PC/r/postInit", `true`,
			`['PC','z',true]`, stopped,
		},
		{"RemovePlatformSpecificPropertyByName", `['PS5','p']`, platforms + "/PS5", "", `['PS5','r']`, skipped},
		{
			"PatchPlatformSpecificArrayPropertyValue", `['PC','q',` + steps + `]`, platforms + "/PC/q/value",
			`[5,6,2,7,8]`, `['PS5','q',[]]`, stopped,
		},
		{"RemovePlatformSpecificPropertiesForPlatform", `'PC'`, platforms + "/PC", "", `'VR'`, skipped},
	}...)
	for _, k := range []struct{ key, name, forInput, forOutput string }{
		{"/events", "Event", "Trigger", "Event"}, {"/inputCopying", "InputCopy", "Trigger", "Input"},
		{"/outputCopying", "OutputCopy", "Propagate", "Output"},
	} {
		all := "RemoveAll" + k.name + "ConnectionsFor"
		cases = append(cases, []operationCase{
			{"Add" + k.name + "Connection", `['Out','In',@B]`, k.key + "/Out/In/-", `@B`, `['Out','In',@E]`, stopped},
			{
				"Remove" + k.name + "Connection", `['End','In',{'ref':@B,'value':` + one + `}]`, k.key + "/End", "",
				`['End','In',@B]`, stopped,
			},
			{all + k.forInput, `['Out','In']`, k.key + "/Out/In", "", `['End','Go']`, stopped},
			{all + k.forOutput, `'Out'`, k.key + "/Out", "", `'No'`, stopped},
		}...)
	}
	return cases
}

func on(id, name, argument string) *jsontree.Value {
	return jsonOf(`{'SubEntityOperation':[` + id + `,{'` + name + `':` + argument + `}]}`)
}

func outcomeOf(failures []error) string {
	switch {
	case failures == nil:
		return silent
	case errors.Is(failures[0], codec.ErrSkipped):
		return skipped
	}
	return stopped
}

// tryOnSample returns the sample's JSON after one operation, and all that went wrong.
func tryOnSample(t *testing.T, operation *jsontree.Value) (result *jsontree.Value, failures []error) {
	t.Helper()
	d := parsed(t, sample(), madeUpTypes)
	if err := d.Apply(must(quickentity.ParseOperation(operation)), 0); err != nil {
		failures = append(failures, err)
	}
	for _, problem := range d.Check() {
		failures = append(failures, problem.Why)
	}
	return must(d.JSON()), failures
}

func (c operationCase) check(t *testing.T, prefix string, operation func(argument string) *jsontree.Value) {
	change := jsontree.NewObject().Set("op", jsonOf(`'remove'`)).Set("path", jsontree.NewString(prefix+c.path))
	if c.result != "" {
		change.Set("op", jsonOf(`'add'`)).Set("value", jsonOf(c.result))
	}
	// The whole document is compared, so the operation must change nothing else.
	want := must(jsontree.Patch(sample(), change))
	if got, failures := tryOnSample(t, operation(c.argument)); failures != nil || !jsontree.Equal(got, want) {
		t.Errorf("%v\n got %s\nwant %s", failures, got, want)
	}
	if c.absent == "" {
		return
	}
	got, failures := tryOnSample(t, operation(c.absent))
	if outcome := outcomeOf(failures); outcome != c.then {
		t.Errorf("without its target it %s, and not %q: %v", outcome, c.then, failures)
	}
	if c.then != stopped && !jsontree.Equal(got, sample()) {
		t.Errorf("without its target it leaves %s", got)
	}
}

func TestEveryOperation(t *testing.T) {
	names := map[string]bool{}
	for _, c := range documentCases() {
		names[c.name] = true
		t.Run(c.name, func(t *testing.T) {
			c.check(t, "", func(argument string) *jsontree.Value {
				return jsonOf(`{'` + c.name + `':` + argument + `}`)
			})
		})
	}
	for _, c := range entityCases() {
		names[c.name] = true
		t.Run(c.name, func(t *testing.T) {
			c.check(t, "/entities/000000000000000a", func(argument string) *jsontree.Value {
				return on(`'A'`, c.name, argument)
			})
			if _, failures := tryOnSample(t, on(`@E`, c.name, c.argument)); outcomeOf(failures) != stopped {
				t.Errorf("on an absent entity it %s", outcomeOf(failures))
			}
		})
	}
	if len(names) != 63 {
		t.Errorf("the table has %d operations, and QuickEntity has 63", len(names))
	}
}

func TestOperationsThatStopOnlyInSomeDocuments(t *testing.T) {
	for want, operation := range map[string]*jsontree.Value{
		"no property p":                               on(`@B`, "RemovePropertyByName", `'p'`),
		"no property p (VR)":                          on(`@A`, "RemovePlatformSpecificPropertyByName", `['VR','p']`),
		"no property for PC":                          on(`@B`, "RemovePlatformSpecificPropertiesForPlatform", `'PC'`),
		"no list in the property p":                   on(`@A`, "PatchArrayPropertyValue", `['p',[{'AddItem':1}]]`),
		"still refers to the entity 000000000000000b": jsonOf(`{'RemoveEntityByID':@B}`),
		"still refers to the external scene":          jsonOf(`{'RemoveExternalScene':@5}`),
		"no external scene 00AA000000000009":          on(`@B`, "SetParent", `{'ref':@F,'externalScene':@9}`),
	} {
		_, failure := apply(binaryOf(t, sample(), madeUpTypes), operation)
		expectError(t, failure, want)
		if !stops(failure) {
			t.Errorf("%s does not stop", operation)
		}
	}
}

func sameBytes(a, b codec.Resource) bool {
	return bytes.Equal(must(a.Bytes()), must(b.Bytes())) && a.References.Equal(b.References)
}

func TestAPatchChangesOnlyWhatItNames(t *testing.T) {
	// A trip through JSON would lose this matrix's scale, which is so close to 1.
	r, _ := apply(binaryOf(t, sample(), madeUpTypes), on(`@B`, "AddProperty",
		`['s',{'type':'SMatrix43','value':{'rotation':{'x':10,'y':20,'z':30},'position':{'x':1,'y':2,'z':3},
		'scale':{'x':1.000004,'y':1,'z':1}}}]`))
	for _, types := range []bool{true, false} {
		if !types {
			r.Types = nil
		}
		renamed, failure := apply(r, on(`@B`, "SetName", `'Other'`), on(`@B`, "SetPropertyType", `['s','SMatrix43']`))
		if failure != nil || !sameBytes(renamed, r) || sameBytes(*renamed.Other, *r.Other) {
			t.Error("a new name must change the TBLU alone", failure)
		}
		set, failure := apply(r, on(`@A`, "SetPropertyValue", `{'property_name':'r','value':5}`))
		if failure != nil || sameBytes(set, r) || !sameBytes(*set.Other, *r.Other) {
			t.Error("a new value must change the TEMP alone", failure)
		}
		undone, _ := apply(set, on(`@A`, "SetPropertyValue", `{'property_name':'r','value':1}`))
		if !sameBytes(undone, r) {
			t.Error("setting the old value again does not give the old bytes")
		}
	}
}

func TestEachModMustLeaveTheEntityWhole(t *testing.T) {
	for _, pair := range [][]*jsontree.Value{
		{on(`@B`, "SetParent", `@D`), jsonOf(`{'AddEntity':[@D,` + bare + `]}`)},
		{jsonOf(`{'AddComment':` + comment + `}`), jsonOf(`{'RemoveComment':` + comment + `}`)},
	} {
		r, edits := binaryOf(t, sample(), madeUpTypes), editsOf(pair...)
		if failed := must(quickentity.Codec.Apply(r, edits)).Failed; failed != nil {
			t.Errorf("in one mod: %v", failed)
		}
		apart := []codec.Edit{edits[0], {Operation: quickentity.EndPatch}, edits[1]}
		if failed := must(quickentity.Codec.Apply(r, apart)).Failed; len(failed) != 1 {
			t.Errorf("in two mods, one of %s must fail: %v", pair, failed)
		}
	}
}
