package page_test

// This file has projects whose game has framework mods deployed, among them the project's own.

import (
	"strings"
	"testing"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/reviser"
	"github.com/packice/packice/core/internal/write/project"
)

const kettleGame = "chunk0.rpkg\nadds " + modelItems + "\ntype REPO\n" +
	`text [{"ID_":"a","Damage":1,"Range":2,"Price":3,"Tags":["x"]}]` + "\nchunk1.rpkg\nchunk2.rpkg\n"

// withDeployed opens the kettle's game with some mods.
func (p *browser) withDeployed(mods string) {
	p.open(p.drop("Game", runtimeOf(kettleGame+mods+"\ndeployed")...))
}

// setKettle types into a field in the viewer. A list gets an item for each text.
func (p *browser) setKettle(name string, texts ...string) {
	p.t.Helper()
	drafted := reviser.Drafted{Subject: explorer.Subject{Choice: game.Choice{Name: modelItems}}}
	form := call[reviser.DraftForm](p, "draftForm", reviser.DraftNode{Drafted: drafted, Key: "a"})
	for _, field := range form.Inputs {
		if field.Name != name {
			continue
		}
		control := *field.Control
		control.Text, control.Parts = texts[0], nil
		for i := 0; control.Item != nil && i < len(texts); i++ {
			control.Parts = append(control.Parts, *control.Item)
			control.Parts[i].Text = texts[i]
		}
		act := codec.Act{Kind: codec.Set, Node: "a", Field: field.Key, Controls: []codec.Control{control}}
		change[codec.Done](p, "draftAct", reviser.DraftAct{Drafted: drafted, Act: act})
	}
}

// savedItems is the repository file of the project's framework mod, without its spaces.
func (p *browser) savedItems() (items string) {
	p.t.Helper()
	p.setOptions(project.Options{AsMod: true, ModName: "Two", ModAuthor: "Wren"})
	p.build()
	for _, file := range p.download() {
		if strings.HasSuffix(file.Path, "repository.json") {
			items = strings.Join(strings.Fields(string(bytesOf(file))), "")
		}
	}
	return items
}

func TestAProjectsDeployedModIsLeftOutWhenItIsSavedAsPatches(t *testing.T) {
	p := newWorkshop(t)
	p.withDeployed("mod A.One\nrepository a/Price = 99")
	p.setKettle("Damage", "50")
	p.setKettle("Range", "20")
	equal(t, "the first version", p.savedItems(), `{"a":{"Damage":50,"Range":20}}`)

	p.withDeployed("mod A.One\nrepository a/Price = 99\n" +
		"mod Wren.Two\nrepository a/Damage = 50\nrepository a/Range = 20")
	p.setOptions(project.Options{})
	p.setKettle("Range", "2")
	plan := p.plan()
	equal(t, "findings", codesOf(plan), []string(nil))
	equal(t, "it warns of the old mod", strings.Contains(plan.Warnings[len(plan.Warnings)-1], "Wren.Two"), true)
	call[explorer.Overview](p, "showProject", true)
	const want = `[{"ID_":"a","Damage":50,"Range":2,"Price":99,"Tags":["x"]}]`
	equal(t, "the patched items", p.loaded()["chunk1 "+modelItems+".REPO"], want)
	call[explorer.Overview](p, "showProject", false)
	equal(t, "the second version", p.savedItems(), `{"a":{"Damage":50}}`)
	equal(t, "warnings", p.plan().Warnings, []string{})
}

func TestAListThatIsSetLeavesOutTheItemsThatAnotherModAdded(t *testing.T) {
	p := newWorkshop(t)
	p.withDeployed("mod A.One\nrepository a/Tags = [\"x\",\"theirs\"]")
	p.setKettle("Tags", "mine", "theirs")
	equal(t, "the mod", p.savedItems(), `{"a":{"Tags":["mine"]}}`)
}

func TestAModIsNotCalledLostWhileSomeOfItHolds(t *testing.T) {
	const one = "mod A.One\nrepository a/Tags = [\"x\",\"theirs\"]\nrepository a/Price = 99"
	p := newWorkshop(t)
	p.withDeployed(one)
	p.setKettle("Tags", "x", "theirs", "mine")
	message := p.plan().Findings[0].Message
	if !strings.Contains(message, "only some of the changes") || strings.Contains(message, "Nothing of") {
		t.Errorf("patches that have the mod's price: %s", message)
	}
	for tags, want := range map[string]string{
		`["theirs","more"]`: "with a list that differs", `["x","more"]`: "dropping what",
	} {
		p.withDeployed(one + "\nmod B.Two\nrepository a/Tags = " + tags)
		if message := p.findings(finding.ModLoses)[0].Message; !strings.Contains(message, want) {
			t.Errorf("a later mod with %s: %s", tags, message)
		}
	}
}
