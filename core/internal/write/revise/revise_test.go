package revise_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/gamejson"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/write/project"
)

const (
	whole       = "The whole file"
	others      = "Changes to other scenes"
	addOverride = "add-override|" + others + "||00000000000000B1|abc|m_bOn|bool"
	overridden  = "0000000000000abc in 00000000000000B1"
	someGUID    = "12345678-1234-4234-8234-123456789abc"
)

// changes has acts, a part of what they come to, and the one act that takes them back.
var changes = []struct {
	id         rrid.ID
	acts       string
	want, back string
}{
	{plainJSON, "set|" + whole + "|big|18446744073709551614",
		`{"z":1.50,"list":[1,{"a/b":2},3],"big":18446744073709551614,"on":true}`, "revert|" + whole + "|big"},
	{plainJSON, "set|" + whole + "|list › 1 › a/b|2.50", `[1,{"a/b":2.50},3]`, "set|" + whole + "|list › 1 › a/b|2"},
	{plainJSON, "remove|" + whole + "|z", `{"list"`, "revert|" + whole + "|z"},
	{plainJSON, "remove|" + whole + "|list › 2", `2}],`, "revert|" + whole + "|list › 2"},
	{plainJSON, "json|" + whole + "||[1]", `[1]`, "revert|" + whole},
	{repository, "set|Kettle|Damage|7", `"Name":"Kettle","Damage":7,"Tags"`, "set|Kettle|Damage|1"},
	{repository, "set|Kettle|Tags|x|y", `"Damage":1.0,"Tags":["x","y"]`, "revert|Kettle|Tags"},
	{repository, "remove|Kettle|In › k", `"In":{}`, "revert|Kettle|In › k"},
	{repository, "add-field|Kettle||n|Number|1e3|In", `"In":{"k":1,"n":1e3}`, "revert|Kettle|In › n"},
	{repository, "add-field|Pan||Hot|True or false|true", `"Pan","Hot":true`, "remove|Pan|Hot"},
	{repository, "duplicate|Pan||" + someGUID, `{"ID_":"` + someGUID + `","Name":"Pan"}]`, "revert|" + someGUID},
	{repository, "remove|Kettle", `[{"ID_":"b"`, "revert|Kettle"},
	{unlockables, "duplicate|KIT", `{"Id":"KIT_2","Guid":"`, "remove|KIT_2"},
	{unlockables, "set|KIT|Properties › Unlocks", `"Unlocks":[]`, "revert|KIT"},

	{scene, "set|Door|m_bLocked|false", `"m_bLocked":{"type":"bool","value":false}`, "set|Door|m_bLocked|true"},
	{scene, "set|Lantern|m_fPower|0.25", `"value":0.25`, "set|Lantern|m_fPower|2.50"},
	{scene, "set|Door|m_pMesh|00000000000000B2", `{"resource":"00000000000000B2","flag":"`, "revert|Door|m_pMesh"},
	{scene, "set|Door|m_rLight|", `"SEntityTemplateReference","value":null`, "set|Door|m_rLight|lantern"},
	{scene, "remove|Door|m_bLocked", `"properties":{"m_rLight"`, "revert|Door|m_bLocked"},
	{scene, "add-property|Rake||m_tint|SColorRGB;set|Rake|m_tint|#FF8000", `"#ff8000"`, "revert|Rake|m_tint"},
	{scene, "add-property|Rake||m_eMood|EMood;set|Rake|m_eMood|Cross", `"value":"Cross"`, "remove|Rake|m_eMood"},
	{scene, `add-property|Rake||m_pet|SPet;set|Rake|m_pet|{"legs":4}`, `{"legs":4}`, "revert|Rake"},
	{scene, "add-property|Rake||m_at|SMatrix43;set|Rake|m_at|1|2|3", `"position":{"x":1,"y":2,"z":3}}`, "revert|Rake"},
	{scene, "add-property|Rake||m_n|TArray<uint64>;set|Rake|m_n|1|18446744073709551615", `[1,18446744073709551615]`,
		"revert|Rake|m_n"},
	{scene, "add-connection|Rake||OnTrodden|Door|Open", `"OnTrodden":{"Open":["`, "remove|Rake|OnTrodden"},
	{scene, "remove|Door|OnOpened", `}}},"`, "revert|Door|OnOpened"},
	{scene, "set|Rake|Name|Hoe", `"name":"Hoe"`, "revert|Hoe|Name"},
	{scene, "set|Rake|Parent|", `"parent":null,"name":"Rake"`, "set|Rake|Parent|Shed"},
	{scene, "add-entity|Shed||Spade", `"name":"Spade"`, "revert|Spade"},
	{scene, "duplicate|House", `"name":"House copy"`, "remove|House copy"},
	{scene, "remove|House", `"name":"Shed"`, "revert|House"},
	{scene, `json|Rake||{"parent":null,"name":"Hoe","factory":"00000000000000B3","blueprint":"00000000000000B4"}`,
		`"name":"Hoe","factory":"00000000000000B3"`, "revert|Hoe"},
	{scene, addOverride + ";set|" + overridden + "|m_bOn|true", `:{"type":"bool","value":true}}}]`,
		"revert|" + overridden + "|m_bOn"},
}

func (d *desk) text() string {
	r := d.built(d.id)
	if d.id != scene {
		return string(must(r.Bytes()))
	}
	return must(must(quickentity.Read(r)).JSON()).String()
}

func TestEachChangeIsBuiltAndItsRevertLeavesNoEdit(t *testing.T) {
	for _, c := range changes {
		t.Run(c.acts, func(t *testing.T) {
			d := newDesk(t, c.id)
			before := d.text()
			d.do(strings.Split(c.acts, ";")...)
			if got := d.text(); got == before || !strings.Contains(got, c.want) {
				t.Fatalf("it lacks %s: %s", c.want, got)
			}
			if !slices.ContainsFunc(d.open().Outline().Nodes, func(n codec.Node) bool { return n.Mark != "" }) {
				t.Error("no node is marked")
			}
			d.do(c.back)
			d.expectNoEdits()
		})
	}
}

func TestWhatDoesNotFitIsRefusedAndChangesNothing(t *testing.T) {
	for _, c := range []struct {
		id          rrid.ID
		acts, cause string
	}{
		{repository, "set|Kettle|Damage|1,5", "not a number"},
		{repository, "set|Kettle|Damage|", "not a number"},
		{repository, "add-field|Pan||Name|Text|x", "already"},
		{repository, "add-field|Pan||Hot|True or false|yes", "neither"},
		{repository, "duplicate|Pan||a", "not a GUID"},
		{repository, `json|Pan||{"ID_":"a"}`, "must stay"},
		{unlockables, "duplicate|KIT||KIT", "already"},
		{scene, "set|Lantern|m_fPower|1e39", "1e39"},
		{scene, "set|Lantern|m_fPower|1e-60", "would become 0"},
		{scene, "add-property|Rake||m_n|uint8;set|Rake|m_n|256", "256"},
		{scene, "add-property|Rake||m_n|uint32;set|Rake|m_n|-1", "-1"},
		{scene, "add-property|Rake||m_n|int32;set|Rake|m_n|1.5", "1.5"},
		{scene, "add-property|Rake||m_at|SMatrix43;set|Rake|m_at|1e39", "1e39"},
		{scene, "add-property|Rake||m_at|SMatrix43;set|Rake|m_at|0|0|0|0|30|0|0|0|1", "rotation would be lost"},
		{scene, `json|Rake||{"propertys":{}}`, `no key called "propertys"`},
		{scene, `json|Rake||{"properties":{"a":{"postinit":true}}}`, `no key called "postinit"`},
		{scene, "add-property|Rake||m_c|SColorRGB;set|Rake|m_c|#ff000080", "colour"},
		{scene, "add-property|Rake||m_e|EMood;set|Rake|m_e|Glad", "Glad"},
		{scene, "add-property|Rake||m_x|ENone", "ENone"},
		{scene, "add-property|Rake||m_sName|bool", "already"},
		{scene, "set|Door|m_rLight|Moon", "no entity"},
		{scene, "set|House|Parent|Door", "form a loop"},
		{scene, "set|Rake|Type|", "resource"},
		{scene, "remove|Lantern", "m_rLight of Door and the connection OnOpened of Door"},
		{scene, "remove|Scene", "root"},
		{scene, "remove|Shed;revert|Rake", "Shed"},
		{scene, "json|Rake||{", "JSON"},
	} {
		t.Run(c.acts, func(t *testing.T) {
			d, acts := newDesk(t, c.id), strings.Split(c.acts, ";")
			d.do(acts[:len(acts)-1]...)
			version := d.Version()
			_, err := d.try(acts[len(acts)-1])
			if err == nil || !strings.Contains(err.Error(), c.cause) || d.Version() != version {
				t.Errorf("got %v, and %d changes", err, d.Version()-version)
			}
		})
	}
}

func TestAnEnumSaysWhereToGetTheTypeTable(t *testing.T) {
	d := newDesk(t, scene)
	d.do("add-property|Rake||m_eMood|EMood")
	if got := d.field("Rake", "m_eMood").Control.Options; !slices.Equal(got, []string{"Calm", "Cross"}) {
		t.Errorf("the labels are %v", got)
	}
	d.game.Names.Types = nil
	if f := d.field("Rake", "m_eMood"); f.Control != nil || !strings.Contains(f.Note, "ZHMTypes.json") {
		t.Errorf("without the table it is %+v", f)
	}
}

func TestAChangeIsComparedWithTheGameAndMadeOnTopOfOtherEdits(t *testing.T) {
	d := newDesk(t, repository)
	d.Edit("merging", edit.Edit{Target: edit.Target{ID: repository}, Edit: codec.Edit{
		Operation: gamejson.MergeItems, Place: "/a", Value: `{"a":{"Damage":5,"Name":"Urn"}}`,
	}})
	if f := d.field("Urn", "Damage"); f.Was != "1.0" || f.Control.Text != "5" {
		t.Errorf("the field is %+v", f)
	}
	d.do("revert|Urn|Damage")
	if got := d.text(); !strings.Contains(got, `"Name":"Urn","Damage":1.0`) {
		t.Errorf("it is %s", got)
	}
}

// Some acts may be refused, since an earlier one may have removed or renamed what they act on.
func TestAnyActsAreStoredUndoneAndRevertedToTheGamesBytes(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		d := newDesk(t, rapid.SampledFrom([]rrid.ID{plainJSON, repository, unlockables, scene}).Draw(t, "resource"))
		original := must(d.built(d.id).Bytes())
		for range rapid.IntRange(1, 6).Draw(t, "acts") {
			before, version := d.text(), d.Version()
			_, _ = d.open().Do(t.Context(), anyAct(t, d))
			if after := d.text(); d.Version() != version {
				d.Undo()
				if d.text() != before {
					t.Fatalf("undoing gives %s, not %s", d.text(), before)
				}
				d.Redo()
				if d.text() != after {
					t.Fatalf("redoing gives %s, not %s", d.text(), after)
				}
			}
		}
		var stored bytes.Buffer
		was := d.text()
		must(0, d.Save(&stored))
		d.Project = must(project.Load(stored.Bytes(), nil))
		if d.text() != was {
			t.Fatalf("the stored project gives %s, not %s", d.text(), was)
		}
		// One revert may have to wait for another, as that of a child does for its parent's.
		for range 8 {
			for _, n := range d.open().Outline().Nodes {
				if n.Mark != "" {
					_, _ = d.open().Do(t.Context(), codec.Act{Kind: codec.Revert, Node: n.Key})
				}
			}
		}
		d.expectNoEdits()
		if !bytes.Equal(must(d.built(d.id).Bytes()), original) {
			t.Fatalf("the bytes are not the game's")
		}
	})
}

func anyAct(t *rapid.T, d *desk) codec.Act {
	editor := d.open()
	nodes := editor.Outline().Nodes
	node := nodes[rapid.IntRange(0, len(nodes)-1).Draw(t, "node")].Key
	form, acts := editor.Form(node), []codec.Act{{Kind: codec.Revert}}
	for _, offer := range form.Offers {
		acts = append(acts, codec.Act{Kind: offer.Kind, Controls: offer.Controls})
	}
	for _, f := range form.Inputs {
		acts = append(acts, codec.Act{Kind: codec.Revert, Field: f.Key}, codec.Act{Kind: codec.Remove, Field: f.Key})
		if f.Control != nil {
			acts = append(acts, codec.Act{Kind: codec.Set, Field: f.Key, Controls: []codec.Control{*f.Control}})
		}
	}
	act := acts[rapid.IntRange(0, len(acts)-1).Draw(t, "act")]
	typed := rapid.SampledFrom([]string{"7", "bool", "Rake", "Door", "false", "00000000000000B1"})
	texts := rapid.SliceOfN(typed, 0, 4).
		Draw(t, "texts")
	act.Node, act.Controls = node, slices.Clone(act.Controls)
	for i, c := range act.Controls {
		act.Controls[i] = typeInto(c, &texts)
	}
	return act
}
