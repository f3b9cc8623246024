package page_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/bcn"
	"github.com/packice/packice/core/internal/format/texture"
	"github.com/packice/packice/core/internal/game"
	edits "github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/screen/builder"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/projects"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/page/encoders"
)

const wall, wallMips rrid.ID = 0xB0, 0xB1

var red, green, clearBlue = []byte{255, 1, 1, 255}, []byte{1, 255, 1, 255}, []byte{0, 0, 254, 0}

func pngOf(side int, rgba []byte) []byte {
	pixels := image.NewNRGBA(image.Rect(0, 0, side, side))
	pixels.Pix = bytes.Repeat(rgba, side*side)
	var file bytes.Buffer
	must(0, png.Encode(&file, pixels))
	return file.Bytes()
}

// newStudio opens a game with one opaque BC7 texture, which has a TEXD.
func newStudio(t *testing.T) (*browser, explorer.Drop) {
	draft := texture.Draft{Layout: texture.Hitman3, Format: texture.BC7, Size: image.Pt(256, 256), First: 1}
	for side := 256; side > 0; side /= 2 {
		draft.Mips = append(draft.Mips, must(bcn.Encode("BC7", bytes.Repeat([]byte{9, 9, 9, 255}, side*side), side)))
	}
	var text, texd rpkg.Resource
	text.Data, texd.Data = draft.Write()
	text.ID, text.Type, texd.ID, texd.Type = wall, rpkg.TypeOf("TEXT"), wallMips, rpkg.TypeOf("TEXD")
	text.References = rpkg.NewReferences(rpkg.FlagsFirst, rpkg.Reference{ID: wallMips, Flag: 0x9F})
	p := newWorkshop(t)
	install := p.drop("Runtime", filetree.Bytes("chunk0.rpkg", must(rpkg.Build(rpkg.Header{Version: 2}, text, texd))))
	p.open(install)
	return p, install
}

// encodePlanned does what the page does with a picture that has been planned, up to the last call.
func (p *browser) encodePlanned(planned builder.PlannedPicture) projects.BatchFiles {
	p.t.Helper()
	strips := call[[]builder.Strip](p, "pictureStrips", nil)
	worker := newBrowser(p.t, encoders.Table)
	worker.lent = [][]byte{p.output}
	var blocks []byte
	for _, s := range strips {
		call[bool](worker, "encodeStrip",
			encoders.EncodeRequest{Offset: s.Offset, Length: s.Length, Width: s.Width, Format: planned.Format})
		blocks = append(blocks, worker.output...)
	}
	lent := p.drop("", filetree.Bytes("blocks", blocks)).Files[0]
	id := fmt.Sprint("texture", lent.Handle)
	listed := call[[]builder.TextureFile](p, "finishPicture", builder.EncodedPicture{Blocks: lent, Batch: id})
	output := bytes.NewBuffer(p.output)
	var files []filetree.File
	for _, file := range listed {
		files = append(files, filetree.Bytes(file.Path, output.Next(file.Size)))
	}
	return projects.BatchFiles{ID: id, Files: p.drop("", files...).Files}
}

func (p *browser) makeTexture(request builder.PlanPictureRequest) builder.PlannedPicture {
	p.t.Helper()
	planned := call[builder.PlannedPicture](p, "planPicture", request)
	change[bool](p, "addTexture", p.encodePlanned(planned))
	return planned
}

func (p *browser) onWall(data []byte) builder.PlanPictureRequest {
	return builder.PlanPictureRequest{
		GivenPicture: project.GivenPicture{Path: "new.png", Target: edits.Target{ID: wall}},
		File:         &p.drop("", filetree.Bytes("new.png", data)).Files[0],
	}
}

// addPicture adds a folder that has a picture for the wall, and returns it unencoded.
func (p *browser) addPicture(folder string, data []byte) builder.PlanPictureRequest {
	p.t.Helper()
	added := p.addFiles(p.drop(folder, filetree.Bytes(wall.String()+".png", data)))
	equal(p.t, "pictures", len(added.Pictures), 1)
	return builder.PlanPictureRequest{GivenPicture: added.Pictures[0]}
}

// wallColour is the first pixel of the project's copy.
func (p *browser) wallColour() []byte {
	p.t.Helper()
	subject := explorer.Subject{Choice: game.Choice{Name: wall.String()}, In: "project"}
	call[explorer.Pixels](p, "picture",
		explorer.PictureRequest{Part: explorer.Part{Subject: subject}, Channels: "rgba"})
	return p.output[:4]
}

func (p *browser) inputs() []builder.ProjectInput {
	return call[builder.ItemsPage](p, "items", builder.ItemsRequest{}).Inputs
}

func TestASecondPictureTakesThePlaceOfTheFirst(t *testing.T) {
	p, _ := newStudio(t)
	p.makeTexture(p.onWall(pngOf(512, red)))
	equal(t, "resources of a large texture", len(p.items("")), 2)
	p.makeTexture(p.onWall(pngOf(1, green)))
	equal(t, "resources of one too small for a TEXD", len(p.items("")), 1)
	equal(t, "colour", p.wallColour(), green)
	p.act("undo")
	equal(t, "colour after undoing", p.wallColour(), red)
	p.editItem(builder.ItemEdit{Kind: "remove", ID: wallMips.String()})
	equal(t, "resources after one part is removed", len(p.items("")), 0)
}

func TestAPictureStartsFromTheCopyBeneathTheInstalledBuild(t *testing.T) {
	p, install := newStudio(t)
	p.makeTexture(p.onWall(pngOf(256, clearBlue)))
	p.build()
	p.open(install, p.drop("Runtime", p.download()...))
	equal(t, "note about the old alpha", p.makeTexture(p.onWall(pngOf(256, red))).Note, "")
	equal(t, "colour", p.wallColour(), red)
}

func TestATextureBelongsToTheInputThatItsPictureCameWith(t *testing.T) {
	p, _ := newStudio(t)
	first := p.addPicture("first", pngOf(256, red))
	p.makeTexture(p.addPicture("second", pngOf(256, green)))
	equal(t, "warnings", p.plan().Warnings, []string{"first/00000000000000B0.png is left out, because it has not " +
		"been encoded. If that failed or was cancelled, add it again."})
	p.makeTexture(first)
	equal(t, "warnings once it is encoded", len(p.plan().Warnings), 0)
	equal(t, "colour of the later input", p.wallColour(), green)
	change[bool](p, "projectAct", projects.ProjectAct{Kind: "move-later", Name: first.Input})
	equal(t, "colour after moving", p.wallColour(), red)

	again := p.addPicture("first", pngOf(1, clearBlue))
	p.makeTexture(again)
	equal(t, "inputs after adding one again", len(p.inputs()), 2)
	equal(t, "colour after adding it again", p.wallColour(), clearBlue)
	p.act("undo")
	equal(t, "colour after one undo", p.wallColour(), red)
	p.act("redo")
	change[bool](p, "projectAct", projects.ProjectAct{Kind: "remove-input", Name: again.Input})
	equal(t, "colour without it", p.wallColour(), green)
}

func TestATextureIsRefusedOnceItsInputOrProjectHasGone(t *testing.T) {
	p, _ := newStudio(t)
	batch := p.encodePlanned(call[builder.PlannedPicture](p, "planPicture", p.addPicture("edits", pngOf(16, red))))
	p.act("undo")
	p.refuses("addTexture", batch, "no longer has the files")
	batch = p.encodePlanned(call[builder.PlannedPicture](p, "planPicture", p.onWall(pngOf(16, red))))
	p.startProject("other")
	p.refuses("addTexture", batch, "another project")
}

func TestTwoChangedPicturesForOneTextureAreNotBothTaken(t *testing.T) {
	p, _ := newStudio(t)
	added := p.addFiles(p.drop("edits",
		filetree.Bytes(wall.String()+".jpg", pngOf(16, red)), filetree.Bytes(wall.String()+".png", pngOf(16, green))))
	equal(t, "pictures and problems", []int{len(added.Pictures), len(added.Problems)}, []int{1, 1})
}
