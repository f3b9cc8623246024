package page_test

// These tests build a translation in a game that is not the one which its players will have.

import (
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/screen/translator"
	"github.com/packice/packice/core/sample"
)

const bobsMod = "\nchunk0patch20.rpkg\nadds " + menu + "\ntype LOCR\nsays PLAY = Begin\nsays QUIT = Leave"

func warns(p *browser, text string) bool {
	return strings.Contains(strings.Join(p.plan().Warnings, "\n"), text)
}

func TestALineThatAnotherModRewordsStaysTranslated(t *testing.T) {
	p, _ := withThreeChunks(t)
	p.translate("Play", "Oyna")
	equal(t, "a warning, with no mod", warns(p, "on top of"), false)
	withBob := runtimeOf(threeChunks + bobsMod)
	p.openRuntime(withBob)
	equal(t, "findings", codesOf(p.plan()), nil)
	line := call[translator.TextLine](p, "textLine", p.lines(translator.TextQuery{})[0].ID)
	equal(t, "the line", []any{line.ID.Source, line.Text, strings.Contains(line.Problem, "“Begin”")},
		[]any{"Play", "Oyna", true})
	equal(t, "a warning", warns(p, "on top of chunk0patch20.rpkg"), true)
	equal(t, "the menu", menuIn(t, p.install(withBob)), []string{"Oyna", "Leave"})
}

func TestALineThatAnUpdateRewordsIsNotBuilt(t *testing.T) {
	p, _ := withThreeChunks(t)
	p.translate("Play", "Oyna")
	p.openRuntime(runtimeOf(threeChunks + strings.Replace(bobsMod, "patch20", "patch2", 1)))
	equal(t, "findings", codesOf(p.plan()), []string{string(finding.SourceChanged)})
}

func TestEveryBuildHasTheDefinitionThatTheFirstOneNeeded(t *testing.T) {
	clean := sample.Game{
		System: sample.Glacier, Contents: "chunk0.rpkg\nadds " + menu + "\ntype LOCR\nsays PLAY = Play",
		Definition: "@partition name=super parent=none type=standard patchlevel=4",
	}.Build().Files
	p, own := newWorkshop(t), slices.Clone(clean)
	p.openRuntime(own)
	for _, text := range []string{"One", "Two", "Three"} {
		p.translate("Play", text)
		p.build()
		files := p.download()
		equal(t, "in a friend's game", menuIn(t, copiedOver(clean, files...)), []string{text})
		own = copiedOver(own, files...)
		p.openRuntime(own)
	}
}
