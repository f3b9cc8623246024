package quickentity_test

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/typetable"
)

const entityA, entityB = "/entities/000000000000000a", "/entities/000000000000000b"

// sampleWith is the sample with a value at a path, or with "" nothing there.
func sampleWith(path, value string) *jsontree.Value {
	change := jsonOf(`{'op':'remove','path':'` + path + `'}`)
	if value != "" {
		change.Set("op", jsonOf(`'add'`)).Set("value", jsonOf(value))
	}
	return must(jsontree.Patch(sample(), change))
}

func firstProblem(file *jsontree.Value, types *typetable.Table) error {
	d, err := quickentity.Parse(file, types)
	if err != nil {
		return err
	}
	problems := d.Check()
	// Whatever is wrong, the rest can still be written and read.
	must(quickentity.Read(pairOf(d.Write(), types)))
	if problems == nil {
		return nil
	}
	return problems[0].Why
}

// repeated joins some items with commas. A # in the item stands for its number.
func repeated(count int, item string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = strings.ReplaceAll(item, "#", fmt.Sprint(i))
	}
	return strings.Join(items, ",")
}

func hugeOverride(entities int) string {
	return `{'entities':[` + repeated(entities, `{'ref':'#','externalScene':@5}`) + `],'properties':{` +
		repeated(10, `'p#':{'type':'ZString','value':'`+strings.Repeat("x", 1000)+`'}`) + `}}`
}

func TestABadEntityGetsAnErrorThatNamesThePlace(t *testing.T) {
	const p, inA = entityA + "/properties/p", "in the entity 000000000000000a (Full)"
	typed := func(typeName, value string) string { return `{'type':'` + typeName + `','value':` + value + `}` }
	deep := strings.Repeat(`{'$type':'ZVariant','$val':`, 60) + `{'$type':'bool','$val':true}` + strings.Repeat("}", 60)
	for _, c := range []struct{ path, value, place, cause string }{
		{"/quickEntityVersion", `2.1`, "QuickEntity 2.1", "upgrades"},
		{"/quickEntityVersion", `3.2`, "QuickEntity 3.2", "made for Simple Mod Framework 2"},
		{"/quickEntityVersion", "", "at quickEntityVersion", "nothing"},
		{"/comments", "", "at comments", "a list"},
		{"/subType", `'level'`, "at subType", "template, scene or brick"},
		{"/entities", `[]`, "at entities", "an object"},
		{"/entities/door", bare, "at entities/door", "an entity's ID"},
		{"/rootEntity", `@E`, "the root", "no entity 000000000000000e"},
		{entityA + "/name", `5`, "0a/name", "a text"},
		{entityA + "/factoryFlag", `'high'`, "000a", "a flag"},
		{entityA + "/events/Out/In", `@B`, "events/Out/In", "a list"},
		{entityA + "/parent", `@B`, inA, "form a loop"},
		{entityB + "/parent", `@B`, "000b (Bare)", "form a loop"},
		{entityB + "/factory", `@1`, "000b (Bare)", "this very TEMP"},
		{entityA + "/platformSpecificProperties/N64", `{'p':` + yes + `}`, inA, "no platform N64"},
		{p, `{'type':'bool'}`, "properties/p", "a type and a value"},
		{p, typed("bool", `'yes'`), "at p", "true or false"},
		{p, typed("uint8", `256`), inA, "256 does not fit"},
		{p, typed("EMood", `'Sad'`), inA, "no label Sad"},
		{p, typed("EColour", `'Red'`), inA, "does not describe the type EColour"},
		{p, typed("SColorRGB", `'red'`), inA, "a colour"},
		{p, typed("SMatrix43", `{}`), inA, "a rotation"},
		{p, typed("TArray<ZRuntimeResourceID>", `[@3,null]`), inA, "null where a resource"},
		{p, typed("SEntityTemplateReference", `@E`), "000a (Full)", "no entity 000000000000000e"},
		{p, typed("ZVariant", deep), inA, "nested more than"},
		{p, typed(strings.Repeat("TArray<", 100_000), `[]`), inA, "does not describe"},
		{"/propertyOverrides/-", hugeOverride(5000), "at propertyOverrides", "16 MiB"},
	} {
		t.Run(c.cause, func(t *testing.T) {
			expectError(t, firstProblem(sampleWith(c.path, c.value), madeUpTypes), c.place, c.cause)
		})
	}
}

func TestAMalformedOperationIsRefused(t *testing.T) {
	for operation, want := range map[string]string{
		`[]`:                     "an operation",
		`{'SetSubType':1,'B':2}`: "an operation",
		`{'Explode':1}`:          `no operation "Explode"`,
		`{'SetName':'x'}`:        `no operation "SetName"`,
		`{'AddEntity':[@A]}`:     "at AddEntity, there is",
		`{'AddEntity':[@A,{}]}`:  "at AddEntity/name",
		`{'SubEntityOperation':[@A,{'SubEntityOperation':[@A,{'SetName':'x'}]}]}`:        "no operation",
		`{'AddPinConnectionOverride':{'fromPin':'','toPin':'','value':{'type':'bool'}}}`: "a type and a value",
		`{'SubEntityOperation':['door',{'SetName':'x'}]}`:                                "an entity's ID",
		`{'SubEntityOperation':[@A,{'SetPropertyValue':{'property_name':'p'}}]}`:         "at SetPropertyValue",
		`{'SubEntityOperation':[@A,{'PatchArrayPropertyValue':['q',[{'Sort':1}]]}]}`:     "a step such as AddItem",
	} {
		_, err := quickentity.ParseOperation(jsonOf(operation))
		expectError(t, err, want)
	}
}

func TestPatchesThatAskForTooMuchWorkAreStopped(t *testing.T) {
	r := binaryOf(t, sample(), madeUpTypes)
	steps := repeated(50_000, `{'AddItemAfter':[-1,#]}`)
	_, failure := apply(r, on(`@A`, "PatchArrayPropertyValue", `['q',[`+steps+`]]`))
	expectError(t, failure, "the list q", "too long")
	overHalf := jsonOf(`{'AddPropertyOverride':` + hugeOverride(900) + `}`)
	_, failure = apply(r, overHalf, overHalf)
	expectError(t, failure, "16 MiB")
}

func TestACircleIsBlamedOnTheOperationThatClosesIt(t *testing.T) {
	failed := must(quickentity.Codec.Apply(binaryOf(t, sample(), madeUpTypes),
		editsOf(on(`@A`, "SetParent", `@C`), on(`@C`, "SetParent", `@B`), on(`@B`, "SetParent", `@C`)))).Failed
	if len(failed) != 1 || !errors.Is(failed[2], codec.ErrCycle) {
		t.Error(failed)
	}
}

func TestAVeryLongChainOfParentsIsRead(t *testing.T) {
	file := sample()
	for i := 16; i < 20_000; i++ {
		e := jsonOf(bare).Set("parent", jsontree.NewString(fmt.Sprintf("%x", i+1))).
			Set("subsets", jsonOf(fmt.Sprintf(`{'Sub':['%x']}`, i)))
		file.Get("entities").Set(fmt.Sprintf("%x", i), e)
	}
	file.Get("entities").Set(fmt.Sprintf("%x", 20_000), jsonOf(bare))
	if nodes := must(quickentity.Codec.Read(t.Context(), binaryOf(t, file, nil))).Outline.Nodes; len(nodes) < 19_985 {
		t.Error(len(nodes))
	}
}

// exercise uses a document in every way. One that has no problems must come back from its binary form.
func exercise(t *testing.T, d *quickentity.Document, types *typetable.Table) {
	problems := d.Check()
	_, _ = d.JSON()
	r := pairOf(d.Write(), types)
	again, err := quickentity.Read(r)
	if err != nil {
		if problems == nil {
			t.Fatal("it cannot be read back:", err)
		}
		return
	}
	_, _ = again.JSON()
	_, _ = quickentity.Diff(again, d)
	contents := must(quickentity.Codec.Read(t.Context(), r))
	contents.Complete(&contents.View)
}

func FuzzParse(f *testing.F) {
	f.Add(sample().String(), true)
	for typeName, values := range simpleValues {
		f.Add(sampleWith(entityA+"/properties/p", `{'type':'`+typeName+`','value':`+values[1]+`}`).String(), false)
	}
	f.Fuzz(func(t *testing.T, text string, hasTypes bool) {
		types := map[bool]*typetable.Table{true: madeUpTypes}[hasTypes]
		if file, err := jsontree.Parse([]byte(text)); err == nil {
			if d, err := quickentity.Parse(file, types); err == nil {
				exercise(t, d, types)
			}
		}
	})
}

func FuzzPatch(f *testing.F) {
	previous := `{}`
	add := func(operation *jsontree.Value) {
		f.Add(operation.String(), previous, len(previous)%2 == 0)
		previous = operation.String()
	}
	for _, c := range documentCases() {
		add(jsonOf(`{'` + c.name + `':` + c.argument + `}`))
	}
	for _, c := range entityCases() {
		add(on(`@A`, c.name, c.argument))
		add(on(`@A`, c.name, cmp.Or(c.absent, c.argument)))
	}
	base := parsed(f, sample(), madeUpTypes).Write()
	f.Fuzz(func(t *testing.T, first, second string, hasTypes bool) {
		r := pairOf(base, map[bool]*typetable.Table{true: madeUpTypes}[hasTypes])
		edits := []codec.Edit{
			{Operation: quickentity.Patch, Value: first}, {Operation: quickentity.Patch, Value: second},
		}
		result := pairOf(must(quickentity.Codec.Apply(r, edits)), r.Types)
		exercise(t, must(quickentity.Read(result)), r.Types)
		rules := quickentity.Codec.Places
		tree := must(rules.Open(result))
		for _, w := range slices.Concat(rules.Writes(edits[0]), tree.WritesFrom(must(rules.Open(r)))) {
			tree.At(w.Place)
		}
	})
}
