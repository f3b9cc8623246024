package project_test

import (
	"bytes"
	"image"
	"image/png"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/bcn"
	"github.com/packice/packice/core/internal/format/texture"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/internal/write/project"
)

const textID, texdID rrid.ID = 0xB0, 0xB1

func texturedGame(t tester) *game.Game {
	draft := texture.Draft{Layout: texture.Hitman3, Format: texture.BC3, Size: image.Pt(8, 8)}
	for side := 8; side > 0; side /= 2 {
		draft.Mips = append(draft.Mips, make([]byte, draft.Format.Length(image.Pt(side, side))))
	}
	text, texd := draft.Write()
	mips := rpkg.NewReferences(rpkg.FlagsFirst, rpkg.Reference{ID: texdID, Flag: 0x9F})
	return gameOfFiles(t, []filetree.File{
		filetree.Bytes("packagedefinition.txt", []byte(sampleDefinition)),
		filetree.Bytes("chunk0.rpkg", must(rpkg.Build(rpkg.Header{Version: 2, Layout: rpkg.Classic},
			rpkg.Resource{Entry: rpkg.Entry{ID: textID, Type: rpkg.TypeOf("TEXT"), References: mips}, Data: text},
			rpkg.Resource{Entry: rpkg.Entry{ID: texdID, Type: rpkg.TypeOf("TEXD")}, Data: texd}))),
	})
}

func encode(t tester, g *game.Game, p *project.Project, given project.GivenPicture, original []byte) {
	parts := must(must(project.PlanPicture(t.Context(), g, given.Target, original, false)).
		Build(t.Context(), bcn.Encode, nil))
	made, files := project.NewTexture(g, given, "made of "+given.Path, original, parts)
	var batch []filetree.File
	for _, file := range files {
		batch = append(batch, filetree.Bytes(file.Path, file.Data))
	}
	p.Store.Put(made.Batch, edit.Batch{Files: filetree.New(batch...)})
	must(0, p.AddTexture(made))
}

func dropPicture(t tester, g *game.Game, p *project.Project, shade byte) {
	pixels := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	copy(pixels.Pix, slices.Repeat([]byte{shade}, len(pixels.Pix)))
	var file bytes.Buffer
	must(0, png.Encode(&file, pixels))
	encode(t, g, p, project.GivenPicture{Path: "new.png", Target: edit.Target{ID: textID}}, file.Bytes())
}

func TestAnOpenedModsTextureIsAPictureOfTheProject(t *testing.T) {
	const name = "content/chunk0/00000000000000B0~00000000000000B1.texture.tga"
	g, first := texturedGame(t), project.New(project.Facts{Name: "Mine"})
	patchesOf := func(p *project.Project) map[string]string {
		return filesOf(t, must(build.New(t.Context(), stage.New(g, p.Store, p.Layers(), nil), build.Order{})))
	}
	dropPicture(t, g, first, 90)
	saved := filesOf(t, asMod(t, g, first))
	// Writing the picture afresh would lose this.
	saved[name] += "footer"

	p := project.New(project.Facts{})
	added := must(p.Add(t.Context(), g, give(p, "", zipOf("Mine.zip", listed("Mine/", saved)...))))
	equal(t, "pictures", len(added.Pictures), 1)
	equal(t, "the mod before it is encoded", filesOf(t, asMod(t, g, p)), saved)
	encode(t, g, p, added.Pictures[0], must(p.ReadPicture(t.Context(), added.Pictures[0])))
	equal(t, "what the viewer shows", len(p.PicturesFor(textID)), 1)
	equal(t, "the mod", filesOf(t, asMod(t, g, p)), saved)
	equal(t, "the mod from the project's file", filesOf(t, asMod(t, g, must(imported(t.Context(), exported(t, p))))),
		saved)
	equal(t, "the patches", patchesOf(p), patchesOf(first))
	equal(t, "what patches leave out", p.Opened().Others, nil)

	p.Withdraw(edit.Target{ID: textID, Partition: "chunk0"})
	equal(t, "once it is reverted", slices.Sorted(maps.Keys(filesOf(t, asMod(t, g, p)))), []string{"manifest.json"})
	p.Undo()
	dropPicture(t, g, p, 200)
	replaced := filesOf(t, asMod(t, g, p))
	equal(t, "files once it is replaced", slices.Sorted(maps.Keys(replaced)), slices.Sorted(maps.Keys(saved)))
	equal(t, "it has the new pixels", strings.Contains(replaced[name], "\xC8\xC8\xC8\xC8"), true)
}
