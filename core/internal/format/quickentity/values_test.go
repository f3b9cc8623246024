package quickentity_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/typetable"
)

const moody = `{'p':{'type':'EMood','value':'Angry'},'q':{'type':'TArray<EMood>','value':['Calm']},'r':` + one + `}`

func shownValuesOfB(t *testing.T, r codec.Resource) string {
	t.Helper()
	contents := must(quickentity.Codec.Read(t.Context(), r))
	contents.Complete(&contents.View)
	var values []any
	for _, p := range contents.Entities[1].Properties {
		values = append(values, p.Value)
	}
	return string(must(json.Marshal(values)))
}

func TestWithoutTheTableAModsEntityIsStillShownAndPatched(t *testing.T) {
	written := parsed(t, sampleWith(entityB+"/properties", moody), nil).Write()
	if !strings.Contains(written.StandIn, "type table") {
		t.Errorf("it is not marked as a stand-in: %q", written.StandIn)
	}
	r, failure := apply(pairOf(written, nil), on(`@B`, "PatchArrayPropertyValue", `['q',[{'AddItem':'Angry'}]]`),
		on(`@A`, "SetPlatformSpecificPropertyValue", `{'platform':'PC','property_name':'r','value':2}`))
	if got := shownValuesOfB(t, r); failure != nil || got != `["Angry",["Calm","Angry"],1]` {
		t.Error(got, failure)
	}
}

func TestWithoutTheTableNothingIsGuessedInAGamesEntity(t *testing.T) {
	r := binaryOf(t, sampleWith(entityB+"/properties", moody), madeUpTypes)
	r.Types = nil
	if _, err := must(quickentity.Read(r)).JSON(); !errors.Is(err, typetable.ErrNeeded) {
		t.Error("JSON needs the table:", err)
	}
	for _, o := range []*jsontree.Value{
		on(`@B`, "PatchArrayPropertyValue", `['q',[{'RemoveItemByValue':'Calm'}]]`),
		on(`@A`, "RemovePlatformSpecificPropertyByName", `['PC','p']`),
	} {
		if result, failure := apply(r, o); !errors.Is(failure, typetable.ErrNeeded) || !sameBytes(result, r) {
			t.Errorf("%s needs the table: %v", o, failure)
		}
	}
	for o, isStandIn := range map[*jsontree.Value]bool{
		on(`@B`, "SetPropertyValue", `{'property_name':'p','value':'Calm'}`): true,
		on(`@B`, "SetPropertyValue", `{'property_name':'r','value':2}`):      false,
	} {
		if applied := must(quickentity.Codec.Apply(r, editsOf(o))); applied.Failed != nil ||
			(applied.StandIn != "") != isStandIn {
			t.Errorf("%s gives %q, %v", o, applied.StandIn, applied.Failed)
		}
	}
}

func TestAValueThatResourceToolWouldGetWrongIsReportedAndDoesNotStop(t *testing.T) {
	r := binaryOf(t, sampleWith(entityB+"/properties", moody), madeUpTypes)
	for _, argument := range []string{`{'property_name':'p','value':'Sad'}`, `{'property_name':'r','value':1e10}`} {
		if _, failure := apply(r, on(`@B`, "SetPropertyValue", argument)); !errors.Is(failure, codec.ErrSkipped) {
			t.Errorf("%s: %v", argument, failure)
		}
	}
}

func TestAMatrixHasScaledColumnsAndComesBack(t *testing.T) {
	const value = `{'rotation':{'x':0,'y':0,'z':90},'position':{'x':4,'y':5,'z':6},'scale':{'x':-2,'y':3,'z':1}}`
	r := binaryOf(t, sampleWith(entityB+"/properties", `{'p':{'type':'SMatrix43','value':`+value+`}}`), madeUpTypes)
	var cells [1][]float64
	if err := json.Unmarshal([]byte(shownValuesOfB(t, r)), &cells); err != nil ||
		!slices.EqualFunc(cells[0], []float64{0, -3, 0, -2, 0, 0, 0, 0, 1, 4, 5, 6},
			func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }) {
		t.Error(cells, err)
	}
	if got := jsonOfPair(r).Get("entities", "000000000000000b", "properties", "p", "value"); !jsontree.Equal(got,
		jsonOf(value)) {
		t.Error(got)
	}
}

func TestSame(t *testing.T) {
	const path = "[assembly:/a.prim].pc_prim"
	id, _ := codec.IDOrPath(path)
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{`1`, `1.0`, true}, {`0.1`, `0.10000000149011612`, true}, {`0.1`, `0.1001`, false},
		{`9007199254740993`, `9007199254740992`, false},
		{`'` + path + `'`, `'` + id.String() + `'`, true},
		{`{'resource':'` + path + `','flag':'1F'}`, `'` + id.String() + `'`, true},
		{`{'resource':@3,'flag':'5F'}`, `@3`, false},
		{`'ABCDEF012345678'`, `'0abcdef012345678'`, true}, {`'Face'`, `'face'`, false},
		{`{'ref':'a','externalScene':null}`, `@A`, true}, {`['#FF0000']`, `['#ff0000']`, true},
	} {
		a, b := jsonOf(c.a), jsonOf(c.b)
		if quickentity.Same(a, b) != c.same || (quickentity.ItemKey(a) == quickentity.ItemKey(b)) != c.same {
			t.Errorf("that %s is the same as %s should be %t", a, b, c.same)
		}
	}
}

func TestAnOverridesSingleResourcesAreListedBeforeItsLists(t *testing.T) {
	r := binaryOf(t, sampleWith("/propertyOverrides/0/properties",
		`{'p':{'type':'TArray<ZRuntimeResourceID>','value':[@8]},'q':{'type':'ZRuntimeResourceID','value':@9}}`), nil)
	var got []rpkg.Reference
	for reference := range r.References.All() {
		reference.ID &= 0xF
		got = append(got, reference)
	}
	if !slices.EqualFunc(got, []int{2, 5, 6, 3, 9, 8, 7},
		func(r rpkg.Reference, digit int) bool { return int(r.ID) == digit && r.Flag == 0x1F }) {
		t.Error(got)
	}
}

func TestEventsThatLeadOutsideFollowTheAddedConnections(t *testing.T) {
	r := binaryOf(t, sampleWith(entityB+"/events", `{'Event':{'In':[`+far+`]}}`), nil)
	if pins := must(entity.ReadBlueprint(*r.Other)).FarAdded; len(pins) != 2 || pins[1].Output != "Event" {
		t.Error(pins)
	}
}

func TestAMadePatchSpellsASceneAsTheEntityThatItPatchesDoes(t *testing.T) {
	const path = "[assembly:/a.brick].pc_entitytype"
	before := sampleWith("/externalScenes/-", `'`+path+`'`)
	after := before.Clone()
	after.Get("entities", "000000000000000b").Set("parent", jsonOf(`{'ref':@F,'externalScene':'`+path+`'}`))
	patch := must(quickentity.Diff(must(quickentity.Read(binaryOf(t, before, nil))), parsed(t, after, nil)))
	if id, _ := codec.IDOrPath(path); !strings.Contains(patch[0].String(), id.String()) {
		t.Error(patch)
	}
}

func TestAResourceThatBecomesAnExtraIsListedOnce(t *testing.T) {
	r := binaryOf(t, sampleWith(entityB+"/factory", `@8`), nil)
	result, failure := apply(r, on(`@B`, "SetFactory", `@3`), jsonOf(`{'AddExtraFactoryDependency':@8}`))
	if failure != nil || result.References.Len() != r.References.Len() {
		t.Error(slices.Collect(result.References.All()), failure)
	}
}

func TestAFlattenedMatrixKeepsItsCellsThroughJSON(t *testing.T) {
	withMatrix := func(value string) (shown *jsontree.Value, cells [1][]float64) {
		r := binaryOf(t, sampleWith(entityB+"/properties", `{'p':{'type':'SMatrix43','value':`+value+`}}`), madeUpTypes)
		if err := json.Unmarshal([]byte(shownValuesOfB(t, r)), &cells); err != nil {
			t.Fatal(err)
		}
		return jsonOfPair(r).Get("entities", "000000000000000b", "properties", "p", "value"), cells
	}
	for _, angles := range []string{`{'x':0,'y':0,'z':0}`, `{'x':20,'y':-85,'z':130}`, `{'x':90,'y':0,'z':0}`} {
		for flat := range 8 {
			given := fmt.Sprintf(`{'rotation':%s,'position':{'x':0,'y':0,'z':0},'scale':{'x':%d,'y':%d,'z':%d}}`,
				angles, flat&1, flat&2, flat&4)
			shown, cells := withMatrix(given)
			_, again := withMatrix(shown.String())
			if !slices.EqualFunc(cells[0], again[0], func(a, b float64) bool { return math.Abs(a-b) < 1e-4 }) {
				t.Errorf("%s is shown as %s", given, shown)
			}
		}
	}
}
