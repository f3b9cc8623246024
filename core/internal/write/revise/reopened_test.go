package revise_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/internal/write/revise"
	"github.com/packice/packice/core/internal/write/translate"
	"github.com/packice/packice/core/sample"
)

const table rrid.ID = 0xA5

func (d *desk) openStrings() revise.Editor {
	g := must(new(translate.Beneath).Game(d.Context(), d.game, d.Store, d.Layers()))
	fit := translate.NewFit(must(gametext.Read(d.Context(), g, nil, nil)), "en", d.Work)
	return must(revise.OpenStrings(d.Project, d.game, fit, table, d.partition))
}

func TestAStringThatAModHasChangedIsMarkedAndCanBeReverted(t *testing.T) {
	d, number := newDesk(t, table), labels.LineKey("PLAY")
	key := text.KeyText("LOCR", number)
	expect := func(when, said, was string) {
		t.Helper()
		field := d.openStrings().Form(key).Inputs[0]
		if field.Control.Text != said || field.Was != was || (field.Mark == "") != (was == "") {
			t.Fatalf("%s: it says %q and was %q, with the mark %q", when, field.Control.Text, field.Was, field.Mark)
		}
	}
	for _, language := range []string{"en", "xx"} {
		d.Edit("adding a mod", edit.Edit{
			Target: edit.Target{ID: table},
			Edit:   codec.Edit{Operation: text.SetText, Place: text.Place(language, number), Value: "Go"},
		})
	}
	expect("with the mod", "Go", "Play")
	act := codec.Act{Kind: codec.Set, Node: key, Field: "en", Controls: []codec.Control{{Text: "Run"}}}
	must(d.openStrings().Do(t.Context(), act))
	expect("with a line on top", "Run", "Play")
	act.Kind = codec.Revert
	must(d.openStrings().Do(t.Context(), act))
	expect("once reverted", "Play", "")
	d.expectNoEdits()
	d.Undo()
	expect("once that is undone", "Run", "Play")
}

func TestTheUserIsToldWhenChangesThatNoLongerApplyAreTakenOut(t *testing.T) {
	d := newDesk(t, repository)
	d.do("set|Kettle|Damage|5")
	d.game = deskOf(t, repository, gameOf(strings.Replace(described, `"ID_":"a"`, `"ID_":"c"`, 1))).game
	if done := must(d.try("set|Pan|Name|Wok")); !strings.Contains(done.Note, "no longer has the item Kettle") {
		t.Errorf("the note is %q", done.Note)
	}
}

func TestChangingAPropertyLeavesTheBlueprintOutOfTheBuild(t *testing.T) {
	made, _ := sample.Named("first-mod")
	id := rrid.Hash("[assembly:/villa/scenes/garden_party.entity].pc_entitytemplate", 0)
	d := deskOf(t, id, made.Game)
	d.partition = "chunk3"
	d.do("set|Door_03|m_bLocked|false")
	for _, mod := range []string{"", "A mod"} {
		o := must(build.New(t.Context(), stage.New(d.game, d.Store, d.Layers(), nil), build.Order{Mod: mod}))
		if o.Count() != "1 resource" || o.Unchanged > 0 || !strings.Contains(o.Summary, " 1 resource") {
			t.Errorf("it has %v. %s", o.Changed, o.Summary)
		}
	}
}

func TestChangesBelowAnEntityThatAnUpdateRemovedAreNamedAndLeftOut(t *testing.T) {
	d := newDesk(t, scene)
	d.do("set|Rake|m_sName|New rake", "add-entity|Rake||MyChild", "set|Door|m_bLocked|false")
	rake := d.key("Rake")
	updated := strings.Replace(described, "    entity Shed/Rake m_sName = Old rake\n", "", 1)
	d.game = deskOf(t, scene, gameOf(updated)).game
	o := must(build.New(t.Context(), stage.New(d.game, d.Store, d.Layers(), nil), build.Order{}))
	for _, f := range o.Findings[:2] {
		if !strings.Contains(f.Message, rake+" (Rake)") || !strings.HasPrefix(f.Hint, "Make the change again") {
			t.Errorf("the finding is %q, with the fix %q", f.Message, f.Hint)
		}
	}
	for _, act := range []string{"set|Lantern|m_fPower|3", "set|Lantern|m_fPower|4"} {
		isChild := func(n codec.Node) bool { return n.Label == "MyChild" }
		if slices.ContainsFunc(d.open().Outline().Nodes, isChild) || d.field("Door", "m_bLocked").Mark == "" {
			t.Fatalf("before %s, the child is kept or the door's change is lost", act)
		}
		d.do(act)
	}
}

func TestAChangeThatTheGameHasForAWhileOutlastsOtherChanges(t *testing.T) {
	for _, c := range []struct {
		id                          rrid.ID
		node, field, old, new, then string
		line                        string
	}{
		{repository, "Kettle", "Damage", "1.0", "5", "b|Name", `"Damage":`},
		{scene, "Lantern", "m_fPower", "2.5", "7", "Rake|m_sName", "m_fPower = "},
	} {
		d := newDesk(t, c.id)
		usual := d.game
		d.do("set|" + c.node + "|" + c.field + "|" + c.new)
		d.game = deskOf(t, c.id, gameOf(strings.Replace(described, c.line+c.old, c.line+c.new, 1))).game
		if mark := d.field(c.node, c.field).Mark; mark != "" {
			t.Fatalf("%s is %s in a game that has its value", c.field, mark)
		}
		d.do("set|"+c.then+"|Other", "revert|"+c.then)
		d.game = usual
		if got := d.field(c.node, c.field).Control.Text; got != c.new {
			t.Errorf("%s is %s, and not %s", c.field, got, c.new)
		}
		d.do("revert|" + c.node + "|" + c.field)
		d.expectNoEdits()
	}
}
