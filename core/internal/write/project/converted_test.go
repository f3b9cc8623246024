package project_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image/png"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/texture"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/query/contents"
	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/internal/write/extract"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/sample"
)

const convertible = `chunk0.rpkg
  adds 00000000000000A1
    type JSON
    text {"z":1.50,"list":[1,{"a/b":2},3],"big":18446744073709551615}
  adds 00204D1AFD76AB13
    type REPO
    text [{"ID_":"a","Name":"Kettle","Damage":1.0,"Tags":["x"],"In":{"k":1}},{"ID_":"b","Name":"Pan"}]
  adds 00000000000000A2
    type LOCR
    says PLAY = Play
    says QUIT = Quit
  adds 00000000000000A3
    type TEMP
    needs 00000000000000A4
    entity Boathouse/Door m_bLocked = true
    entity Boathouse/Lantern m_nPower = 2
  adds 00000000000000A4
    type TBLU
  adds [assembly:/notes.txt].pc_text
    type NOTE
    text two words
chunk0patch1.rpkg
  lifelike
  adds [assembly:/logo.png].pc_gfx
  adds [assembly:/chair.prim].pc_prim
    needs [assembly:/oak.mi].pc_mi
  adds [assembly:/oak.mi].pc_mi
  adds [assembly:/bell.wav].pc_wes
  adds [assembly:/doorbell.event].pc_wwiseevent
`

const (
	jsonFile    = "chunk0/JSON/00000000000000A1.json"
	itemsFile   = "chunk0/REPO/00204D1AFD76AB13.json"
	stringsFile = "chunk0/LOCR/00000000000000A2.locr.json"
	entityFile  = "chunk0/TEMP/00000000000000A3.entity.json"
	viewFile    = "chunk0/TEMP/00000000000000A3.json"
)

// texts are some files' contents, by their paths.
type texts map[string]string

func (all texts) files() (files []filetree.File) {
	for _, name := range slices.Sorted(maps.Keys(all)) {
		files = append(files, filetree.Bytes(name, []byte(all[name])))
	}
	return files
}

func (all texts) endingIn(ending string) string {
	names := slices.Sorted(maps.Keys(all))
	return names[slices.IndexFunc(names, func(name string) bool { return strings.HasSuffix(name, ending) })]
}

func (all texts) with(name, old, replacement string) texts {
	changed := maps.Clone(all)
	changed[name] = strings.Replace(all[name], old, replacement, 1)
	return changed
}

func gameOfFiles(t tester, files []filetree.File) *game.Game {
	g, _, err := game.Open(t.Context(), game.Options{}, intake.Input{Name: "Runtime", Files: filetree.New(files...)})
	return must(g, err)
}

func convertibleGame(t tester) *game.Game {
	built := sample.Game{System: sample.Glacier, Definition: sampleDefinition, Contents: convertible}.Build()
	equal(t, "mistakes", len(built.Mistakes), 0)
	g := gameOfFiles(t, built.Files)
	for _, path := range []string{
		"notes.txt].pc_text", "logo.png].pc_gfx", "chair.prim].pc_prim", "bell.wav].pc_wes",
		"doorbell.event].pc_wwiseevent",
	} {
		g.Names.Own[rrid.Hash("[assembly:/"+path, 0)] = "[assembly:/" + path
	}
	return g
}

const sampleDefinition = "@partition name=super parent=none type=standard patchlevel=310\n"

func convertedFolder(t tester, g *game.Game, byPath bool) texts {
	var out bytes.Buffer
	must(extract.Zip(t.Context(), g, &out, nil,
		extract.Options{Convert: true, ByPath: byPath, Packages: g.Glacier.Packages}))
	archive, all := must(zip.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len()))), texts{}
	for _, member := range archive.File {
		all[member.Name] = string(must(fs.ReadFile(archive, member.Name)))
	}
	return all
}

func givenBack(t tester, g *game.Game, folder texts) (*project.Project, project.Added) {
	p := project.New(project.Facts{})
	return p, must(p.Add(t.Context(), g, give(p, "edits", folder.files()...)))
}

// builtGame is the game with the project's patches, and the IDs that they hold.
func builtGame(t tester, g *game.Game, p *project.Project) (*game.Game, []rrid.ID) {
	o := must(build.New(t.Context(), stage.New(g, p.Store, p.Layers(), nil), build.Order{}))
	files := sample.Game{System: sample.Glacier, Definition: sampleDefinition, Contents: convertible}.Build().Files
	must(0, o.Write(t.Context(), func(name string, fill func(io.Writer) error) error {
		var data bytes.Buffer
		err := fill(&data)
		files = append(files, filetree.Bytes(name, data.Bytes()))
		return err
	}, nil))
	var ids []rrid.ID
	for _, changed := range o.Changed {
		ids = append(ids, changed.ID)
	}
	return gameOfFiles(t, files), ids
}

// conversionOf is the first file that the winning copy converts to.
func conversionOf(t tester, g *game.Game, name string) string {
	id, _, _ := intake.IDBefore(name)
	opened, _, err := contents.OpenTyped(t.Context(), g, id.String(), "", "")
	var out bytes.Buffer
	must(0, must(opened, err).Files[0].Write(t.Context(), &out))
	return out.String()
}

func parsed(text string) *jsontree.Value { return must(jsontree.Parse([]byte(text))) }

func TestAnUntouchedFolderBuildsNothing(t *testing.T) {
	g := convertibleGame(t)
	for _, byPath := range []bool{false, true} {
		folder := convertedFolder(t, g, byPath)
		resaved := maps.Clone(folder)
		for name, text := range folder {
			var picture bytes.Buffer
			switch {
			case strings.HasSuffix(name, ".json"):
				resaved[name] = "\ufeff" + strings.ReplaceAll(string(parsed(text).Indented()), "\n", "\r\n  ")
			case strings.HasSuffix(name, ".txt"):
				resaved[name] = "\ufeff" + text + "\r\n"
			case strings.HasSuffix(name, ".png"):
				must(0, (&png.Encoder{CompressionLevel: png.NoCompression}).
					Encode(&picture, must(png.Decode(strings.NewReader(text)))))
				resaved[name] = picture.String()
			}
		}
		for _, ending := range []string{".txt", ".png", ".glb", ".wem", ".ogg", ".wav", ".entity.json", ".locr.json"} {
			equal(t, "a file that ends in "+ending, folder[folder.endingIn(ending)] != "", true)
		}
		for _, files := range []texts{folder, resaved} {
			p, added := givenBack(t, g, files)
			equal(t, "added", added, project.Added{Notes: []string{"Nothing in edits differs from the game."}})
			equal(t, "has edits", p.HasEdits(), false)
		}
	}
}

func TestAnUntouchedPictureBuildsNothingInAnotherFormat(t *testing.T) {
	g := convertibleGame(t)
	folder := convertedFolder(t, g, false)
	name := folder.endingIn(".png")
	pixels := texture.Straight(must(png.Decode(strings.NewReader(folder[name]))))
	const trueColour, alphaAndTopFirst = 2, 0x28
	tga := codec.Put(nil, []byte{2: trueColour, 11: 0}, uint16(pixels.Rect.Dx()), uint16(pixels.Rect.Dy()),
		[]byte{32, alphaAndTopFirst})
	for rgba := range slices.Chunk(pixels.Pix, 4) {
		tga = append(tga, rgba[2], rgba[1], rgba[0], rgba[3])
	}
	name = strings.TrimSuffix(name, ".png") + ".tga"
	_, added := givenBack(t, g, texts{name: string(tga)})
	equal(t, "untouched", added, project.Added{Notes: []string{"Nothing in edits differs from the game."}})

	tga[len(tga)-2] ^= 1
	_, added = givenBack(t, g, texts{name: string(tga)})
	equal(t, "edited", len(added.Pictures), 1)
}

// An uncompressed TGA of the largest size is longer than any other converted file may be.
func TestAPictureIsHeldToTheLimitOfPictures(t *testing.T) {
	g, p := convertibleGame(t), project.New(project.Facts{})
	file := filetree.Bytes(convertedFolder(t, g, false).endingIn(".png"), nil)
	file.Size = 1 << 30
	problems := must(p.Add(t.Context(), g, give(p, "edits", file))).Problems
	equal(t, problems[0].Cause, strings.HasSuffix(problems[0].Cause, "is 402,653,184"), true)
}

func TestAPictureInAFormatThatIsNotReadIsToBeSavedAsAPNG(t *testing.T) {
	g := convertibleGame(t)
	name := strings.TrimSuffix(convertedFolder(t, g, false).endingIn(".png"), ".png") + ".bmp"
	_, added := givenBack(t, g, texts{name: "BM"})
	equal(t, "the advice", added.Problems[0].Fix, "Open it in a picture editor, and save it as a PNG.")
}

func TestAChangeBecomesASmallEdit(t *testing.T) {
	g := convertibleGame(t)
	folder := convertedFolder(t, g, false)
	for _, c := range []struct{ name, old, replacement, place string }{
		{jsonFile, `"a/b":2`, `"a/b":2.50`, "/list/1/a~1b"},
		{jsonFile, `615`, `614`, "/big"},
		{itemsFile, `1.0`, `5`, "/a/Damage"},
		{itemsFile, `,"Name":"Pan"`, ``, "/b/Name"},
		{itemsFile, `"Pan"}`, `"Pan"},{"ID_":"c","Name":"Pot"}`, "/c"},
		{itemsFile, `,{"ID_":"b","Name":"Pan"}`, ``, "/b"},
		{stringsFile, `"Quit"`, `"Leave"`, "en/"},
		{entityFile, `"value": 2`, `"value": 47.5`, "/entities/"},
	} {
		edited := folder.with(c.name, c.old, c.replacement)
		p, added := givenBack(t, g, edited)
		equal(t, "problems", added.Problems, nil)
		edits := p.Layers()[0].Edits
		if len(edits) != 1 || !strings.HasPrefix(edits[0].Place, c.place) {
			t.Fatalf("%s in %s gives %v", c.replacement, c.name, edits)
		}
		built, ids := builtGame(t, g, p)
		equal(t, "changed", ids, []rrid.ID{edits[0].ID})
		equal(t, "converted again", conversionOf(t, built, c.name), edited[c.name])

		// Giving the folder again, as it was, takes the change back.
		must(p.Add(t.Context(), g, give(p, "edits", folder.files()...)))
		equal(t, "has edits", p.HasEdits(), false)
	}
}

func TestWhatCannotBeBuiltIsRefusedByName(t *testing.T) {
	g := convertibleGame(t)
	folder := convertedFolder(t, g, false)
	const number = "\"float32\",\n\t\t\t\t\t\"value\": 2"
	door := parsed(folder[entityFile]).Get("rootEntity").Text()
	folder["a.entity.patch.json"] = `{"tempHash":"00000000000000A3","tbluHash":"00000000000000A4","patch":[]}`
	adding := func(property string) string {
		return fmt.Sprintf(`[{"SubEntityOperation":[%q,{"AddProperty":["m_n",%s]}]}]`, door, property)
	}
	for _, c := range []struct{ name, old, replacement, says string }{
		{jsonFile, `1.50`, `1,50`, "line 1"},
		{itemsFile, `"ID_":"b"`, `"ID_":"a"`, "two items have the ID_ a"},
		{itemsFile, `"ID_":"b",`, ``, "item 2 has no ID_"},
		{viewFile, `"Lantern"`, `"Lamp"`, "Make the change in the TEMP's .entity.json"},
		{entityFile, number, `"uint8", "value": 256`, "256"},
		{entityFile, number, `"EColour", "value": "eRed"`, "Get ZHMTypes.json"},
		{entityFile, `"value": 2`, `"value": "two"`, "two"},
		{"a.entity.patch.json", "[]", adding(`{"type":"uint8","value":256}`), "256"},
		{"a.entity.patch.json", "[]", adding(`{"type":"EColour","value":"eRed"}`), "Get ZHMTypes.json"},
		{"a.entity.patch.json", "[]", `[{"SubEntityOperation":["cafe",{"SetName":"x"}]}]`, "cafe"},
		{folder.endingIn(".glb"), "glTF", "gltf", "cannot convert it back"},
		{folder.endingIn(".wem"), "RIFF", "RIFX", "it is not a .wem"},
		{folder.endingIn(".ogg"), "Packice", "Audacit", "Make a .wem of it with Wwise"},
		{folder.endingIn(".wav"), "data", "DATA", "Make a .wem of it with Wwise"},
		{folder.endingIn(".txt"), "two", "three", "To use its bytes as they are"},
	} {
		p, added := givenBack(t, g, folder.with(c.name, c.old, c.replacement))
		if len(added.Problems) != 1 || added.Problems[0].File != "edits/"+c.name ||
			!strings.Contains(added.Problems[0].Cause+added.Problems[0].Fix, c.says) || p.HasEdits() {
			t.Errorf("%s in %s gives %v, want %q", c.replacement, c.name, added.Problems, c.says)
		}
	}
}

func TestAChangedPictureIsSortedOut(t *testing.T) {
	g := convertibleGame(t)
	for _, byPath := range []bool{false, true} {
		folder := convertedFolder(t, g, byPath)
		name := folder.endingIn(".png")
		_, added := givenBack(t, g, folder.with(name, "IDAT", "XDAT"))
		target := edit.Target{ID: rrid.Hash("[assembly:/logo.png].pc_gfx", 0), Partition: "chunk0"}
		equal(t, "pictures", added.Pictures,
			[]project.GivenPicture{{Input: "0/0", Path: "edits/" + name, Target: target}})
	}
}

func TestNewResourcesOutlastTheirFiles(t *testing.T) {
	g := convertibleGame(t)
	folder := convertedFolder(t, g, false)
	entity := strings.NewReplacer("000000A3", "000000B3", "000000A4", "000000B4").Replace(folder[entityFile])
	patch := fmt.Sprintf(`{"tempHash":"00000000000000B3","tbluHash":"00000000000000B4","patch":[
		{"RemoveEntityByID":"cafe"}, {"SubEntityOperation":[%s,{"SetName":"Shed"}]}]}`,
		parsed(entity).Get("rootEntity"))
	const table = `{"hash":"00000000000000B2","languages":{"xx":{},"en":{"CAFE0001":"New"}}}`
	p, added := givenBack(t, g, texts{
		"a.entity.patch.json": patch, "b.entity.json": entity, "c.locr.json": table,
		"d.repository.json": `{"b":{"Name":"Wok"}}`,
	})
	equal(t, "problems", added.Problems, nil)
	equal(t, "warnings of the operation that is skipped", len(p.Warnings()), 1)

	var file bytes.Buffer
	must(0, p.Export(t.Context(), &file, nil))
	imported, files, err := project.Import(t.Context(), bytes.NewReader(file.Bytes()), int64(file.Len()))
	equal(t, "files", len(must(files, err)), 0)
	built, ids := builtGame(t, g, imported)
	equal(t, "changed", len(ids), 4)
	root := parsed(entity).Get("rootEntity").Text()
	shed := parsed(conversionOf(t, built, "00000000000000B3.json"))
	equal(t, "name", shed.Get("entities", root, "name").Text(), "Shed")
	equal(t, "strings", parsed(conversionOf(t, built, "00000000000000B2.json")).String(), table)
	equal(t, "items", conversionOf(t, built, itemsFile), strings.Replace(folder[itemsFile], "Pan", "Wok", 1))
}

func TestStringsThatAFileLeavesOutStay(t *testing.T) {
	g := convertibleGame(t)
	p, added := givenBack(t, g, texts{
		"some.locr.json":             `{"hash":"00000000000000A2","languages":{"en":{"PLAY":"Go"}}}`,
		"turkish.locr.json":          `{"hash":"00000000000000A2","languages":{"tr":{"PLAY":"Oyna"}}}`,
		"00000000000000A2.LOCR.JSON": `[[{"Language":"en"}]]`,
	})
	equal(t, "sheets", added.Sheets, []string{"edits/00000000000000A2.LOCR.JSON", "edits/turkish.locr.json"})
	equal(t, "warnings", p.Warnings(),
		[]string{"edits/some.locr.json lacks 1 string of the game's. What it leaves out stays as it is."})
	built, _ := builtGame(t, g, p)
	equal(t, "strings", conversionOf(t, built, stringsFile),
		strings.Replace(conversionOf(t, g, stringsFile), `"Play"`, `"Go"`, 1))
}

func TestAStandInIsNeverBuilt(t *testing.T) {
	g := convertibleGame(t)
	operation := fmt.Sprintf(`{"SubEntityOperation":[%s,{"AddProperty":["m_e",{"type":"EColour","value":"eRed"}]}]}`,
		parsed(conversionOf(t, g, entityFile)).Get("rootEntity"))
	layer := &edit.Layer{Edits: []edit.Edit{
		{Target: edit.Target{ID: 0xA3}, With: 0xA4, Edit: codec.Edit{Operation: quickentity.Patch, Value: operation}},
	}}
	_, err := build.New(t.Context(), stage.New(g, &edit.Store{}, []*edit.Layer{layer}, nil), build.Order{})
	equal(t, fmt.Sprint(err), strings.Contains(fmt.Sprint(err), "00000000000000A3 cannot be built"), true)
}

func randomValue(t *rapid.T) *jsontree.Value {
	return parsed(rapid.SampledFrom([]string{
		`1`, `0.10`, `9007199254740993`, `"é\n"`, `null`, `[]`, `{}`, `[3,1]`, `{"k":{"~":[1]}}`,
	}).Draw(t, "value"))
}

// changeAnywhere adds, replaces or removes something at a random depth. It leaves items' IDs alone.
func changeAnywhere(t *rapid.T, root *jsontree.Value, place []string) {
	holder := root.Follow(place)
	parts := []string{"new/"}
	if holder.Kind() == jsontree.List {
		parts = []string{"-"}
		for i := range holder.Len() {
			parts = append(parts, fmt.Sprint(i))
		}
	} else {
		for name := range holder.Members() {
			parts = append(parts, name)
		}
	}
	place = append(place, rapid.SampledFrom(slices.DeleteFunc(parts, func(s string) bool { return s == "ID_" })).
		Draw(t, "part"))
	if root.Follow(place).Kind() >= jsontree.List && rapid.Bool().Draw(t, "deeper") {
		changeAnywhere(t, root, place)
		return
	}
	// It fails if there is nothing to remove or replace, which is no change.
	_, _ = jsontree.Patch(root, jsontree.NewObject().Set("path", jsontree.NewString(jsontree.Pointer(place))).
		Set("op", jsontree.NewString(rapid.SampledFrom([]string{"add", "replace", "remove"}).Draw(t, "op"))).
		Set("value", randomValue(t)))
}

func changeEntity(t *rapid.T, file *jsontree.Value) {
	var ids []string
	for id := range file.Get("entities").Members() {
		ids = append(ids, id)
	}
	id := rapid.SampledFrom(ids).Draw(t, "entity")
	e := file.Get("entities", id)
	switch rapid.IntRange(0, 2).Draw(t, "change") {
	case 0:
		e.Set("name", jsontree.NewString(rapid.StringMatching(`[a-zé]{1,4}`).Draw(t, "name")))
	case 1:
		e.Within("properties", jsontree.Object).Set("4000000000",
			parsed(fmt.Sprintf(`{"type":"int32","value":%d}`, rapid.Int32().Draw(t, "number"))))
	default:
		file.Get("entities").Set(fmt.Sprintf("cafe%012x", len(ids)), e.Clone().Set("parent", jsontree.NewString(id)))
	}
}

func TestWhatIsBuiltConvertsToWhatWasGiven(t *testing.T) {
	g := convertibleGame(t)
	folder := convertedFolder(t, g, false)
	property.Check(t, func(t *rapid.T) {
		files := map[string]*jsontree.Value{}
		for _, name := range []string{jsonFile, itemsFile, stringsFile, entityFile} {
			files[name] = parsed(folder[name])
		}
		changes := []func(){
			func() { changeAnywhere(t, files[jsonFile], nil) },
			func() {
				changeAnywhere(t, files[itemsFile], []string{fmt.Sprint(rapid.IntRange(0, 1).Draw(t, "item"))})
			},
			func() { files[itemsFile] = jsontree.NewList(files[itemsFile].Item(1), files[itemsFile].Item(0)) },
			func() { changeEntity(t, files[entityFile]) },
			func() {
				files[stringsFile].Get("languages", rapid.SampledFrom([]string{"en", "fr"}).Draw(t, "language")).
					Set("CAFE0001", jsontree.NewString(rapid.StringMatching(`[a-zé"]{0,9}`).Draw(t, "text")))
			},
		}
		for range rapid.IntRange(1, 8).Draw(t, "changes") {
			changes[rapid.IntRange(0, len(changes)-1).Draw(t, "file")]()
		}
		edited := texts{}
		for name, content := range files {
			edited[name] = string(content.Indented())
		}
		p, added := givenBack(t, g, edited)
		equal(t, "problems", added.Problems, nil)
		built, _ := builtGame(t, g, must(project.Load(saved(p), nil)))
		for name, content := range files {
			equal(t, name, parsed(conversionOf(t, built, name)).Key(), content.Key())
		}
	})
}
