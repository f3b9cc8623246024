package page_test

// This file has the game of model_test.go, and each kind of edit that can be made to it.

import (
	"fmt"
	"slices"
	"strings"
	"testing/cryptotest"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	wwise "github.com/packice/packice/core/internal/format/sound"
	"github.com/packice/packice/core/internal/game"
	edits "github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/builder"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/projects"
	"github.com/packice/packice/core/internal/screen/reviser"
	"github.com/packice/packice/core/internal/screen/translator"
	"github.com/packice/packice/core/internal/write/extract"
)

const (
	modelItems, modelScene, modelNew = "00204D1AFD76AB13", "00000000000000C1", "00000000000000E1"

	modelPoster, modelVoice, modelEvent rrid.ID = 0xD1, 0xD2, 0xD3
)

const modelGame = `chunk0.rpkg
  lifelike
  adds ` + menu + `
    type LOCR
    says PLAY = Play
    says QUIT = Quit
  adds ` + modelItems + `
    type REPO
    text [{"ID_":"a","Name":"Kettle","Damage":1,"Tags":["x"]},{"ID_":"b","Name":"Pan"}]
  adds ` + modelScene + `
    type TEMP
    needs 00000000000000C2
    entity Hall/Door m_bLocked = true
    entity Hall/Lamp m_nPower = 2
  adds 00000000000000C2
    type TBLU
  adds 00000000000000D1
    type GFXI
  adds 00000000000000D2
    type WWES
  adds 00000000000000D3
    type WWEV
chunk1.rpkg
  adds ` + theme + `
    type JSON
    text {"place":"dock"}
chunk2.rpkg
  adds ` + theme + `
    type JSON
    text {"place":"villa","guests":[1,2]}
`

// modelNewEntity adds an entity under a fixed ID, which the viewer can then change, move and delete.
const modelNewEntity = `{"tempHash": "` + modelScene + `", "tbluHash": "00000000000000C2", "patchVersion": 6, "patch": [
	{"AddEntity": ["cafe000000000001", {"parent": null, "name": "Bell", "factory": "00000000000000F1",
		"blueprint": "00000000000000F2", "properties": {"m_bLocked": {"type": "bool", "value": true}}}]}]}`

var modelMods = []string{
	"mod a\nrepository a/Damage = 5\nsets " + modelScene + " Door/m_bLocked = false",
	"mod b\nrepository a/Damage = 6\nrepository b/Name = Wok\nsays PLAY = Begin",
}

func oneOf[T any](m *modder, what string, choices ...T) T {
	if len(choices) == 0 {
		m.r.Skip()
	}
	return rapid.SampledFrom(choices).Draw(m.r, what)
}

// trying is a deed of one call.
func trying(method string, request any) deed { return func(m *modder) { m.try(method, request) } }

func adding(folder string, files ...filetree.File) deed {
	return func(m *modder) { m.try("addFiles", m.keep(folder, files...)) }
}

func (m *modder) drawArranging() deed {
	change := oneOf(m, "change", []explorer.ModChange{
		{Kind: "before", ID: "a", To: "b"}, {Kind: "before", ID: "b", To: "a"},
		{Kind: "switch", ID: "a"}, {Kind: "switch", ID: "a", On: true},
		{Kind: "switch", ID: "b"}, {Kind: "switch", ID: "b", On: true},
	}...)
	return func(m *modder) { m.log.Settings = m.changeMods(change).Settings }
}

func (m *modder) drawWord() string { return oneOf(m, "word", "7", "false", "Door", "Çık") }

// drawCopy chooses one of the game's own copies of a resource that can be changed in the viewer.
func (m *modder) drawCopy() game.Choice {
	return oneOf(m, "copy", []game.Choice{
		{Name: modelItems, Source: "chunk0.rpkg"}, {Name: modelScene, Source: "chunk0.rpkg"},
		{Name: theme, Source: "chunk1.rpkg"}, {Name: theme, Source: "chunk2.rpkg"},
	}...)
}

// modelEdits draw an edit, which may be one that is refused.
var modelEdits = map[string]func(*modder) deed{
	"viewer":       (*modder).drawViewerAct,
	"viewer again": (*modder).drawViewerAct,
	"item":         (*modder).drawItemEdit,
	"files": func(m *modder) deed {
		word := m.drawWord()
		return adding(oneOf(m, "folder", "red", "blue"), oneOf(m, "file",
			themeFile("chunk1", word), themeFile("", word), filetree.Bytes(modelNew+".JSON", []byte("[1]")),
			filetree.Bytes("chunk2/"+theme+".json", fmt.Appendf(nil, `{"place":%q,"guests":[1,2]}`, word)),
			filetree.Bytes("my.repository.json", fmt.Appendf(nil, `{"a":{"Name":%q}}`, word)),
			filetree.Bytes("my.entity.patch.json", []byte(modelNewEntity)),
			filetree.Bytes(modelVoice.String()+".wem", wwise.NewWem(word, 8000, []int16{1})),
		))
	},
	"package": func(m *modder) deed {
		packages := []string{
			"chunk1patch2.rpkg\nadds " + theme + "\ntype JSON\ntext [2]",
			"chunk0patch2.rpkg\nadds " + menu + "\ntype LOCR\nsays PLAY = Start\nsays QUIT = Quit",
		}
		if !m.asMod {
			packages = append(packages, "chunk0patch2.rpkg\ndeletes "+modelVoice.String())
		}
		return adding(oneOf(m, "folder", "red", "green"), filesOf(oneOf(m, "package", packages...))...)
	},
	"input": func(m *modder) deed {
		at := rapid.IntRange(0, 2).Draw(m.r, "input")
		kind := oneOf(m, "kind", "remove-input", "move-earlier", "move-later")
		return func(m *modder) {
			if inputs := m.inputs(); len(inputs) > 0 {
				m.try("projectAct", projects.ProjectAct{Kind: kind, Name: inputs[at%len(inputs)].ID})
			}
		}
	},
	"pick": func(m *modder) deed {
		c := m.drawCopy()
		return trying("pick", extract.Selection{Query: rows.Query{Text: c.Name, Source: c.Source}})
	},
	"line": func(m *modder) deed {
		var ids []translator.LineID
		for _, line := range m.lines(translator.TextQuery{}) {
			ids = append(ids, line.ID)
		}
		id := oneOf(m, "line", ids...)
		return trying("textEdit", translator.TextEdit{ID: id, Text: oneOf(m, "text", "A", "B", "")})
	},
	"sheet": func(m *modder) deed {
		sheet := filetree.Bytes("a.csv", []byte("key,source,translation\n"+menu+":753F3A21,Quit,"+m.drawWord()))
		return func(m *modder) {
			file := explorer.NewSheetFile(m.drop("", sheet).Files[0])
			m.try("textImport", translator.ImportRequest{Sheets: []explorer.SheetFile{file}, Replace: true})
		}
	},
	"picture": func(m *modder) deed {
		data := pngOf(4, oneOf(m, "colour", red, green))
		return func(m *modder) {
			request := m.onWall(data)
			request.Target.ID, request.Scale = modelPoster, true
			batch := m.encodePlanned(call[builder.PlannedPicture](m.browser, "planPicture", request))
			m.stored.Batches = append(m.stored.Batches, batch)
			m.try("addTexture", batch)
		}
	},
	"sound": func(m *modder) deed {
		id := oneOf(m, "sound", modelVoice, modelEvent)
		wem := filetree.Bytes("new.wem", wwise.NewWem(m.drawWord(), 8000, []int16{2}))
		if rapid.Bool().Draw(m.r, "revert") {
			return trying("revertSound", edits.SoundKey{ID: id, Place: map[rrid.ID]string{modelEvent: "0"}[id]})
		}
		return func(m *modder) { m.try("replaceSound", builder.NewSound{ID: id, Number: 1, Batch: m.keep("", wem)}) }
	},
	"clear": func(m *modder) deed {
		kind := oneOf(m, "kind", "clear-lines", "clear")
		// Clearing also sets the form back to patches.
		if m.asMod {
			kind = "clear-lines"
		}
		return trying("projectAct", projects.ProjectAct{Kind: kind})
	},
}

func (m *modder) drawItemEdit() deed {
	kind := oneOf(m, "kind", "remove", "replace", "references", "delete")
	request := builder.ItemEdit{Kind: kind, ID: theme, Text: menu}
	if items := m.items(""); len(items) > 0 {
		item := oneOf(m, "item", items...)
		request.ID, request.Partition = item.ID.String(), item.Partition
	}
	// Other bytes would make most types unreadable, and a framework mod cannot delete.
	if request.Kind == "replace" && request.ID != theme || request.Kind == "delete" && m.asMod {
		m.r.Skip()
	}
	file := themeFile("", m.drawWord())
	return func(m *modder) {
		request.Batch = new(m.keep("", file))
		m.try("editItem", request)
	}
}

// drawViewerAct chooses among all that the viewer offers for some node.
func (m *modder) drawViewerAct() deed {
	drafted := reviser.Drafted{Subject: explorer.Subject{Choice: m.drawCopy()}}
	request := reviser.DraftOutlineRequest{OutlineRequest: explorer.OutlineRequest{Subject: drafted.Subject, Count: 20}}
	if m.send(m.t.Context(), "draftOutline", request).Errors != nil {
		m.r.Skip("the project has deleted it")
	}
	node := oneOf(m, "node", call[explorer.OutlinePage](m.browser, "draftOutline", request).Rows...).Key
	form := call[reviser.DraftForm](m.browser, "draftForm", reviser.DraftNode{Drafted: drafted, Key: node})
	var acts []codec.Act
	for _, field := range form.Inputs {
		if field.Control != nil {
			acts = append(acts, codec.Act{Kind: codec.Set, Field: field.Key, Controls: []codec.Control{*field.Control}})
		}
		if field.Mark != "" {
			acts = append(acts, codec.Act{Kind: codec.Revert, Field: field.Key})
		}
	}
	for _, offer := range form.Offers {
		acts = append(acts, codec.Act{Kind: offer.Kind, Controls: offer.Controls})
	}
	act := oneOf(m, "act", acts...)
	act.Node, act.Controls = node, slices.Clone(act.Controls)
	switch {
	case act.Kind == codec.Duplicate && len(act.Controls) > 0:
		act.Controls[0].Text = "12345678-1234-4234-8234-123456789abc"
	case act.Kind == codec.SetJSON:
		act.Controls[0].Text = strings.NewReplacer("1,", "3,", "true", "false").Replace(act.Controls[0].Text)
	case act.Given("").Kind == codec.NumberControl:
		act.Controls[0].Text = oneOf(m, "number", "1", "2", "5")
	case act.Given("").Kind == codec.SwitchControl:
		act.Controls[0].Text = oneOf(m, "switch", "false", "true")
	case len(act.Controls) > 0:
		act.Controls[0].Text = m.drawWord()
	}
	seed := rapid.Uint64().Draw(m.r, "seed")
	return func(m *modder) {
		// A new entity gets a random ID, and both modders must get the same.
		cryptotest.SetGlobalRandom(m.t, seed)
		m.try("draftAct", reviser.DraftAct{Drafted: drafted, Act: act})
	}
}
