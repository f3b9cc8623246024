package page_test

// This file has a modder's edits to resources that a game update has changed too.

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/screen/builder"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/reviser"
)

func TestAFileDirectlyInAChunksFolderIsComparedWithTheCopyThatLoads(t *testing.T) {
	const id, first = "00000000000000C1", `{"a":1}`
	const copyOfIt = "\nadds " + id + "\ntype JSON\ntext "
	for name, isBuilt := range map[string]bool{
		"chunk0/" + id + ".json": true, "chunk0/JSON/" + id + ".json": false,
		"chunk0/" + id + ".JSON": true, "chunk0/JSON/" + id + ".JSON": false,
	} {
		p := newWorkshop(t)
		p.openRuntime(runtimeOf("chunk0.rpkg" + copyOfIt + first + "\nchunk0patch1.rpkg" + copyOfIt + `{"a":2}`))
		p.addResources(p.drop("mine", filetree.Bytes(name, []byte(first))))
		p.plan()
		items := p.items("")
		equal(t, name+" is built", len(items) == 1 && !items[0].Unchanged, isBuilt)
	}
}

func TestAStringThatWasRetypedAfterAnUpdateCountsOnceAndIsRevertedWhole(t *testing.T) {
	p := newWorkshop(t)
	act := func(kind, text string) {
		drafted := reviser.Drafted{Subject: explorer.Subject{Choice: game.Choice{Name: menu}}}
		change[codec.Done](p, "draftAct", reviser.DraftAct{Drafted: drafted, Act: codec.Act{
			Kind: kind, Node: labels.KeyText(labels.LineKey("PLAY")), Field: "en",
			Controls: []codec.Control{{Kind: codec.TextControl, Text: text}},
		}})
	}
	counted := func() string { return call[builder.ItemsPage](p, "items", builder.ItemsRequest{}).Lines }
	p.openRuntime(runtimeOf(firstMenu))
	act(codec.Set, "Start")
	updated := runtimeOf(firstMenu + "chunk0patch1.rpkg\nadds " + menu + "\ntype LOCR\nsays PLAY = Play game")
	p.openRuntime(updated)
	equal(t, "after the update", counted(), "1 translated line")
	act(codec.Set, "Start now")
	equal(t, "retyped", counted(), "1 translated line")
	p.openRuntime(runtimeOf(strings.Replace(strings.Replace(firstMenu, menu, "00000000000000B9", 1), "PLAY", "GO", 1)))
	equal(t, "in a game without it", counted(), "1 translated line")
	for _, f := range p.plan().Findings {
		equal(t, f.Message, strings.Count(f.Message, menu) < 2, true)
	}
	p.openRuntime(updated)
	act(codec.Revert, "")
	equal(t, "reverted", counted(), "")
	p.openRuntime(runtimeOf(firstMenu))
	equal(t, "in the game before the update", counted(), "")
}

func TestTheListHasTheSizeOfTheRepositoryWithAModsItem(t *testing.T) {
	const before = `[{"ID_":"a"}]`
	p := newWorkshop(t)
	p.openRuntime(runtimeOf("chunk0.rpkg\nadds " + modelItems + "\ntype REPO\ntext " + before))
	p.addResources(p.drop("mine", filetree.Bytes("chair.repository.json", []byte(`{"b":{"Name":"Chair"}}`))))
	equal(t, "it has grown", int(p.items("")[0].Size) > len(before), true)
}

func TestAnExtractedResourceThatWasEditedKeepsALaterUpdateOrWarnsOfIt(t *testing.T) {
	const id = "00000000000000C1"
	for _, c := range []struct{ kind, first, edited, updated, want string }{
		{"JSON", `{"a":1,"b":1}`, `{"a":5,"b":1}`, `{"a":2,"b":2,"c":2}`, `{"a":5,"b":2,"c":2}`},
		{"REPO", `[{"ID_":"u","a":1}]`, `[{"ID_":"u","a":5}]`, `[{"ID_":"u","a":1},{"ID_":"v"}]`,
			`[{"ID_":"u","a":5},{"ID_":"v"}]`},
		{"JSON", `{"a":{"b":1}}`, `{"a":{"b":5}}`, `{"c":2}`, `{"a":{"b":5}}`},
		{"PRIM", "first", "edited", "updated", "edited"},
	} {
		copyOfIt := "\nadds " + id + "\ntype " + c.kind + "\ntext "
		p := newWorkshop(t)
		p.openRuntime(runtimeOf("chunk0.rpkg" + copyOfIt + c.first))
		p.addResources(p.drop("mine", filetree.Bytes("chunk0/"+c.kind+"/"+id+"."+c.kind, []byte(c.edited))))
		isWarned := func() bool { return strings.Contains(strings.Join(p.plan().Warnings, " "), "undoes that update") }
		equal(t, "a warning before the update", isWarned(), false)

		updated := runtimeOf("chunk0.rpkg" + copyOfIt + c.first + "\nchunk0patch1.rpkg" + copyOfIt + c.updated)
		p.openRuntime(updated)
		equal(t, "a warning about "+c.edited, isWarned(), c.want == c.edited)
		p.build()
		var patch filetree.File
		for _, file := range p.download() {
			if strings.HasSuffix(file.Path, ".rpkg") {
				patch = file
			}
		}
		built := must(rpkg.NewReader(bytes.NewReader(bytesOf(patch)), patch.Size))
		equal(t, "what is built", string(must(io.ReadAll(must(built.Open(built.Entry(0)))))), c.want)
	}
}
