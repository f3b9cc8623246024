package page_test

import (
	"bytes"
	"image"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/bcn"
	"github.com/packice/packice/core/internal/format/material"
	"github.com/packice/packice/core/internal/format/mesh"
	"github.com/packice/packice/core/internal/format/texture"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/screen/explorer"
)

const house, plaster rrid.ID = 0xA0, 0xA1

func referring(id rrid.ID, kind string, data []byte, to ...rrid.ID) rpkg.Resource {
	r := rpkg.Resource{Data: data}
	var references []rpkg.Reference
	for _, id := range to {
		references = append(references, rpkg.Reference{ID: id, Flag: 0x1F})
	}
	r.ID, r.Type, r.References = id, rpkg.TypeOf(kind), rpkg.NewReferences(rpkg.FlagsFirst, references...)
	return r
}

func packageFile(name string, resources ...rpkg.Resource) filetree.File {
	return filetree.Bytes(name, must(rpkg.Build(rpkg.Header{Version: 2, Patch: name != "chunk0.rpkg"}, resources...)))
}

func flatTexture(id rrid.ID, rgba []byte) rpkg.Resource {
	text, _ := texture.Draft{
		Layout: texture.Hitman3, Format: texture.BC7, Size: image.Pt(4, 4),
		Mips: [][]byte{must(bcn.Encode("BC7", bytes.Repeat(rgba, 16), 4))},
	}.Write()
	return referring(id, "TEXT", text)
}

// newHouse opens a game with a mesh whose colour texture is the wall, which is green. It also has a red texture.
func newHouse(t *testing.T) (*browser, explorer.Drop) {
	shape := mesh.Write(mesh.Part{Levels: 1, Positions: make([][3]int16, 3), Indices: []uint16{0, 1, 2}})
	p := newWorkshop(t)
	install := p.drop("Runtime", packageFile("chunk0.rpkg", referring(house, "PRIM", shape, plaster),
		referring(plaster, "MATI", material.Draft{Normals: -1}.Write(), wall),
		flatTexture(wall, green), flatTexture(0xC0, red)))
	p.open(install)
	return p, install
}

// houseColour is the first pixel of the texture that the mesh is drawn with.
func (p *browser) houseColour(withProject bool) []byte {
	p.t.Helper()
	subject := explorer.Subject{Choice: game.Choice{Name: house.String()}, WithProject: withProject}
	materials := call[explorer.ModelMaterials](p, "materials", subject)
	equal(p.t, "notes", materials.Notes, []string{})
	call[explorer.Pixels](p, "meshTexture", explorer.Part{Subject: subject, Index: materials.Surfaces[0].Colour})
	return p.output[:4]
}

func TestAMeshShowsTheProjectsTexture(t *testing.T) {
	p, _ := newHouse(t)
	equal(t, "colour with an empty project", p.houseColour(true), green)
	p.makeTexture(p.onWall(pngOf(256, red)))
	equal(t, "colour with the project", p.houseColour(true), red)
	equal(t, "colour without it", p.houseColour(false), green)
	p.act("undo")
	equal(t, "colour after undoing", p.houseColour(true), green)
}

func TestAMeshShowsATriedModsTexture(t *testing.T) {
	manifest := filetree.Bytes("manifest.json", []byte(`{"id":"A.Paint","name":"Paint","version":"1.0.0",
		"description":"","authors":["A"],"frameworkVersion":"2.33.0","contentFolders":["content"]}`))
	const tga = "content/chunk0/00000000000000B0.texture.tga"
	for name, files := range map[string][]filetree.File{
		"a package": {packageFile("chunk0patch2.rpkg", flatTexture(wall, red))},
		"a picture": {
			manifest, filetree.Bytes(tga, append([]byte{2: 2, 12: 1, 14: 1, 16: 24, 17: 0}, 1, 1, 255)),
			filetree.Bytes(tga+".meta", make([]byte, 16)),
		},
		"a material": {manifest, filetree.Bytes("content/chunk0/a.material.json", []byte(`{"MATI":"00000000000000A1",
			"Material":{"Instance":[{"Binder":[{"Texture":[
				{"Name":"mapTexture2D_01","Enabled":1,"Texture Id":"00000000000000C0"}]}]}]}}`))},
	} {
		t.Run(name, func(t *testing.T) {
			p, install := newHouse(t)
			equal(t, "colour before", p.houseColour(false), green)
			p.open(install, p.drop("Paint", files...))
			equal(t, "colour", p.houseColour(false), red)
			equal(t, "colour beside an empty project", p.houseColour(true), red)
		})
	}
}
