package entity_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/binjson"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/typetable"
)

var madeUpTypes = must(typetable.Parse("types.json", []byte(`{
"enums": [
	{"name": "EMood", "size": 4, "values": [{"name": "Calm", "value": 0}, {"name": "Angry", "value": 7}]},
	{"name": "Gear", "size": 1, "values": [{"name": "Low", "value": 1}, {"name": "High", "value": 2}]}],
"structs": [
	{"name": "point", "size": 8, "alignment": 4, "fields": [
		{"name": "x", "type": "int32", "offset": 0}, {"name": "y", "type": "int32", "offset": 4}]},
	{"name": "SCar", "size": 48, "alignment": 8, "fields": [
		{"name": "gear", "type": "Gear", "offset": 0}, {"name": "name", "type": "ZString", "offset": 8},
		{"name": "stops", "type": "TArray<ZString>", "offset": 24}]}]}`)))

// tableValues are of types that Packice knows only from the table. The zero at the end of the point looks like padding.
var tableValues = []struct{ typeName, value string }{
	{"EMood", `"Angry"`}, {"point", `{"x":5,"y":0}`}, {"Gear", `"High"`}, {"EMood", `9`},
	{"SCar", `{"gear":"Low","name":"Taxi","stops":["Here","There"]}`}, {"TArray<Gear>", `["Low","High","Low"]`},
	{"TArray<SCar>", `[{"gear":"High","name":"","stops":[]}]`},
}

func encoded(typeName, value string) entity.Value {
	block := must(binjson.Encode(madeUpTypes, typeName, must(jsontree.Parse([]byte(value)))))
	return entity.Value{Type: typeName, Block: block}
}

// everything makes a pair that has something in each list. Its references are the first of thousandOthers.
func everything() (*entity.Template, *entity.Blueprint) {
	reference := func(i int) bin1.Reference {
		return bin1.Reference{Reference: rpkg.Reference{ID: thousandOthers[i].ID}, Place: i + 1}
	}
	head := entity.Head{Layout: entity.Hitman3, Kind: 1, Scenes: []bin1.Reference{reference(1)}}
	nobody, root, car := entity.Ref{Index: entity.NoEntity}, entity.Ref{}, entity.Ref{Index: 1}
	far := entity.Ref{Index: entity.Outside, ID: 0xF, Scene: reference(1).ID}
	template := &entity.Template{
		Head: head, Blueprint: reference(0),
		Entities:  []entity.Made{{Parent: nobody, Factory: reference(2)}, {Parent: root, Factory: reference(3)}},
		Overrides: []entity.Override{{Owner: far, Property: entity.Property{Key: 1, Value: encoded("bool", "true")}}},
	}
	template.Entities[0].Properties = []entity.Property{
		{Key: 1, Value: entity.Value{Type: typetable.EntityRefs, Refs: []entity.Ref{car, far}}, AfterInit: true},
		{Key: 2, Value: encoded("ZString", `"Wide"`), Platform: &entity.Platform{Number: 256}},
	}
	for i, v := range tableValues {
		template.Entities[1].Properties = append(template.Entities[1].Properties,
			entity.Property{Key: uint32(i), Value: encoded(v.typeName, v.value)})
	}
	pin := func(from, to entity.Ref, name string, constant entity.Value) []entity.Pin {
		return []entity.Pin{{From: from, To: to, Output: name, Input: "In", Constant: constant}}
	}
	void := entity.Value{Type: typetable.Void}
	return template, &entity.Blueprint{
		Head: head,
		Entities: []entity.Named{{
			Parent: nobody, Blueprint: reference(4), ID: 0xA, Name: "Root",
			Aliases:    []entity.Alias{{Name: "Mood", Property: "m_eMood", Target: car}},
			Exposed:    []entity.Group{{Name: "Cars", Members: []entity.Ref{car}, IsList: true}},
			Interfaces: []entity.Group{{Name: "ICar", Members: []entity.Ref{car}}},
			Subsets:    []entity.Group{{Name: "Traffic", Members: []entity.Ref{car, root}}},
		}, {Parent: root, Blueprint: reference(5), ID: 0xB, Name: "Car", EditorOnly: true}},
		Pins: pin(root, car, "Go", encoded("int32", "3")), Inputs: pin(root, car, "Start", void),
		Outputs: pin(root, car, "Done", void), FarAdded: pin(far, car, "Opened", void),
		FarRemoved: pin(far, far, "Closed", void), Deleted: []entity.Ref{far},
	}
}

func TestEveryListIsReadAsItWasWritten(t *testing.T) {
	template, blueprint := everything()
	data := template.Write(entity.AsRead)
	if !bytes.Equal(must(readHalf("TEMP", data, nil)).Write(entity.AsRead), data) {
		t.Error("the TEMP has changed")
	}
	if diff := cmp.Diff(blueprint, must(readHalf("TBLU", blueprint.Write(entity.AsRead), nil)), byValue); diff != "" {
		t.Error(diff)
	}
}

func TestValuesOfUnknownTypesSurviveAnEditThatMovesThem(t *testing.T) {
	for _, types := range []*typetable.Table{nil, madeUpTypes} {
		for length := range 16 {
			original, _ := everything()
			template := must(readHalf("TEMP", original.Write(entity.AsRead), types)).(*entity.Template)
			template.Entities[0].Properties[1].Value = encoded("ZString", `"`+strings.Repeat("x", length)+`"`)
			// In reverse, each value has another neighbour, which would overwrite whatever was cut off it.
			slices.Reverse(template.Entities[1].Properties)
			edited := must(readHalf("TEMP", template.Write(entity.AsRead), types)).(*entity.Template)
			for _, p := range edited.Entities[1].Properties {
				got, err := binjson.Decode(madeUpTypes, p.Type, p.Block)
				if want := tableValues[p.Key]; err != nil || p.Type != want.typeName || got.String() != want.value {
					t.Fatalf("%s became the %s %s: %v", want, p.Type, got, err)
				}
			}
			if !cmp.Equal(edited.Overrides, original.Overrides, byValue) ||
				len(edited.Entities[1].Properties) != len(tableValues) {
				t.Fatal("something else has changed")
			}
		}
	}
}

func viewOfEverything(t *testing.T, types *typetable.Table) codec.View {
	t.Helper()
	template, blueprint := everything()
	beside := slices.Clone(thousandOthers[:6])
	beside[0] = codec.Of(beside[0].ID, "TBLU", blueprint.Write(entity.AsRead), thousandOthers...)
	r := codec.Of(1, "TEMP", template.Write(entity.AsRead), beside...)
	r.Types = types
	contents := must(entity.Codec.Read(t.Context(), r))
	contents.Complete(&contents.View)
	return contents.View
}

func TestTheViewersJSONHasAllThatAnEntityHolds(t *testing.T) {
	view := viewOfEverything(t, nil)
	view.Entities[1].Properties = nil
	const car, far = `"000000000000000b"`, `{"entity":"000000000000000f","exposed":"","scene":"00000000000A0001"}`
	want := `[[{"id":"000000000000000a","name":"Root","parent":null,
		"type":"00000000000A0002","blueprint":"00000000000A0004",
		"properties":[
			{"id":"00000001","name":"","type":"TArray<SEntityTemplateReference>","value":[` + car + `,` + far + `],
				"afterInit":true},
			{"id":"00000002","name":"","type":"ZString","value":"Wide","platform":"PC"}],
		"connections":[{"output":"Go","to":` + car + `,"input":"In","constant":3}],
		"forwardedInputs":[{"output":"Start","to":` + car + `,"input":"In"}],
		"forwardedOutputs":[{"output":"Done","to":` + car + `,"input":"In"}],
		"aliases":[{"name":"Mood","entity":` + car + `,"property":"m_eMood"}],
		"exposed":[{"name":"Cars","entities":[` + car + `]}],
		"interfaces":[{"name":"ICar","entities":[` + car + `]}],
		"subsets":[{"name":"Traffic","entities":[` + car + `,"000000000000000a"]}]},
		{"id":` + car + `,"name":"Car","parent":"000000000000000a",
		"type":"00000000000A0003","blueprint":"00000000000A0005","editorOnly":true,"properties":null}],
		[{"entity":` + far + `,"overrides":[{"id":"00000001","name":"","type":"bool","value":true}],"deleted":true,
		"connectionsAdded":[{"output":"Opened","to":` + car + `,"input":"In"}],
		"connectionsRemoved":[{"output":"Closed","to":` + far + `,"input":"In"}]}]]`
	got := must(json.Marshal([]any{view.Entities, view.Others}))
	if !jsontree.Equal(must(jsontree.Parse(got)), must(jsontree.Parse([]byte(want)))) {
		t.Errorf("got %s", got)
	}
}

func TestEnumsAreLabelsWithTheTableAndNumbersWithout(t *testing.T) {
	with, without := viewOfEverything(t, madeUpTypes), viewOfEverything(t, nil)
	for i, v := range tableValues {
		if got := must(json.Marshal(with.Entities[1].Properties[i].Value)); string(got) != v.value {
			t.Errorf("with the table, %s is %s", v, got)
		}
	}
	const bytesOnly = `{"bytes":"`
	for i, want := range map[int]string{0: "7", 2: "2", 3: "9", 4: bytesOnly, 5: bytesOnly + "010201", 6: bytesOnly} {
		if got := must(json.Marshal(without.Entities[1].Properties[i].Value)); !bytes.HasPrefix(got, []byte(want)) {
			t.Errorf("without the table, %s is %s", tableValues[i], got)
		}
	}
}

func TestAValueThatPointsToItselfIsRefused(t *testing.T) {
	template, _ := everything()
	loop := &bin1.Block{Data: make([]byte, 8), Alignment: 8, Unknown: true}
	loop.Fields = []bin1.Field{{To: loop}}
	template.Overrides[0].Value = entity.Value{Type: "SLoop", Block: loop}
	_, err := readHalf("TEMP", template.Write(entity.AsRead), nil)
	if err == nil || !strings.Contains(err.Error(), "points back to itself") {
		t.Error(err)
	}
}
