package page_test

import (
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/projects"
)

const looseA, looseB = "00000000000000A1", "00000000000000B2"

func looseText(id, text string) filetree.File { return filetree.Bytes(id+".JSON", []byte(text)) }

// looseSide gives a resource a reference to one that is not open.
func looseSide(id string) filetree.File {
	return filetree.Bytes(id+".JSON.meta.json", []byte(`{"hash_value":"`+id+`","hash_resource_type":"JSON",
		"hash_reference_data":[{"hash":"00000000000000FF","flag":"1F"}]}`))
}

// looseTexts has what the viewer shows of each row.
func (p *browser) looseTexts() (texts []string) {
	for _, row := range p.rows(rows.Query{Sort: "id"}) {
		subject := explorer.Subject{Choice: game.Choice{Name: row.ID}}
		texts = append(texts, call[explorer.Inside](p, "view", subject).Text)
	}
	return texts
}

func TestLooseResourcesAreLookedAtAndLeaveTheProjectAlone(t *testing.T) {
	p := newWorkshop(t)
	first := p.add(p.drop("mine", looseText(looseA, "one"), looseText(looseB, "two")))
	equal(t, "for the project", first.ForProject, []string{})
	equal(t, "summary", first.Overview.Summary, "2 loose resources · no game")
	equal(t, "found", len(p.rows(rows.Query{Text: looseB})), 1)

	second := p.add(p.drop("", looseText(looseA, "newer"), looseSide(looseA)))
	equal(t, "chosen", second.Lone, looseA)
	equal(t, "the later wins", p.looseTexts(), []string{"newer", "two"})
	again := p.add(p.drop("", looseText(looseA, "newest")))
	equal(t, "given again", p.looseTexts(), []string{"newest", "two"})
	detail := call[explorer.Detail](p, "detail", game.Choice{Name: looseA})
	equal(t, "the references of its side file", detail.Uses.Total, 1)
	equal(t, "verdict", detail.Resolution.Summary, "It is a loose file.")

	inputs := again.Overview.Inputs
	equal(t, "inputs", len(inputs), 3)
	p.add(explorer.Drop{Remove: inputs[2].ID})
	equal(t, "removed", p.looseTexts(), []string{"one", "two"})
	last := p.add(explorer.Drop{Remove: inputs[0].ID})
	equal(t, "a side file alone is closed", last.Changed && last.Overview == nil, true)
	equal(t, "the project has edits", call[projects.ProjectChanges](p, "projectChanges", nil).Summary.HasEdits, false)
}

func TestWhereLooseResourcesGo(t *testing.T) {
	p := newWorkshop(t)
	onBuild := p.drop("built", looseText(looseB, "two"))
	onBuild.Build = true
	mine := p.drop("mine", looseText(looseA, "one"))
	p.add(mine)
	p.addResources(onBuild)
	equal(t, "the project is built as with no game", len(p.items("")), 1)
	equal(t, "its game", call[projects.ProjectChanges](p, "projectChanges", nil).Summary.Game, game.AnyHitman)
	equal(t, "what is open", p.looseTexts(), []string{"one"})
	call[*explorer.Overview](p, "restore", explorer.Log{Drops: []explorer.Drop{mine, onBuild}})
	equal(t, "in a new worker", p.looseTexts(), []string{"one"})

	overview := p.open(p.dropGame(glacier("chunk0.rpkg\n  adds [assembly:/a.json].pc_json")))
	equal(t, "a game closes them", []any{overview.Loose, len(overview.Inputs)}, []any{false, 1})
	equal(t, "with a game", p.add(mine).ForProject, []string{"mine"})
}

func TestLooseResourcesOfFirstLightAreKnownAsSuch(t *testing.T) {
	p := newWorkshop(t)
	overview := p.open(p.drop("", looseText("01000000000000A1", "one")))
	equal(t, "game", overview.ProjectGames[0], game.FirstLight)
}

func TestAConvertedFileIsAProblemOnlyWithoutItsResource(t *testing.T) {
	p := newWorkshop(t)
	converted := filetree.Bytes(looseA+".TEMP.JSON", []byte("{}"))
	alone := p.add(p.drop("mine", converted))
	equal(t, "alone", []any{alone.Changed, len(alone.Problems)}, []any{false, 1})
	beside := p.add(p.drop("mine", converted, filetree.Bytes(looseA+".TEMP", []byte("BIN1"))))
	equal(t, "beside it", []any{beside.Loose, len(beside.Problems), len(beside.Notes)}, []any{true, 0, 1})
}

func TestTheCheckOfLooseResourcesNeedsNoGame(t *testing.T) {
	p := newWorkshop(t)
	p.add(p.drop("mine", looseText(looseA, "one"), looseSide(looseA)))
	checked := call[explorer.Checked](p, "check", nil)
	equal(t, "headline", checked.Headline, "Only partly checked")
	equal(t, "findings", checked.Findings, []finding.Finding{})
	equal(t, "the copied report", call[string](p, "helpReport", nil), checked.Markdown())

	p.add(p.drop("more", filetree.Bytes(looseB+".TEXT", []byte("\x89PNG\r\n\x1a\n and so on")),
		filetree.Bytes("00000000000000C3.png", nil)))
	checked = call[explorer.Checked](p, "check", nil)
	if len(checked.Findings) != 1 || checked.Findings[0].Code != finding.ResourceFormat ||
		strings.Contains(checked.Markdown(), ".rpkg") || !strings.Contains(checked.Checked, "C3.png") {
		t.Errorf("the report is:\n%s", checked.Markdown())
	}
}
