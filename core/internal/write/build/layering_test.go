package build_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/gamejson"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/format/texture"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/write/build"
)

const textID, texdID rrid.ID = 0xB0, 0xB1

// textureOf is a TEXT and its TEXD.
func textureOf(side int, shade byte) (text, texd rpkg.Resource) {
	draft := texture.Draft{Layout: texture.Hitman3, Format: texture.BC3, Size: image.Pt(side, side), First: 1}
	for each := side; each > 0; each /= 2 {
		draft.Mips = append(draft.Mips, slices.Repeat([]byte{shade}, draft.Format.Length(image.Pt(each, each))))
	}
	small, large := draft.Write()
	return resourceOf(textID, "TEXT", small, rpkg.Reference{ID: texdID, Flag: 0x9F}), resourceOf(texdID, "TEXD", large)
}

func textured() runtime {
	text, texd := textureOf(256, 0)
	files, header := hitman(), rpkg.Header{Version: 2, Layout: rpkg.Classic, Patch: true}
	files["Runtime/chunk0patch1.rpkg"] = must(rpkg.Build(header, text, texd))
	return files
}

func own(edits ...edit.Edit) *edit.Layer { return &edit.Layer{Edits: edits, KeepUnchanged: true} }

// extracted is a folder of the game's own copies, with no side files.
func (w *workshop) extracted(g *game.Game, ids ...rrid.ID) *edit.Layer {
	layer := layerOf("extracted")
	for _, id := range ids {
		data := must(must2(copyIn(g, id, "chunk0")).Bytes())
		e := w.replacing(edit.Target{ID: id, Partition: "chunk0"}, data)
		e.Source.Type = 0
		layer.Edits = append(layer.Edits, e)
	}
	return layer
}

func codesOf(o *build.Output) (codes []finding.Code) {
	for _, f := range o.Findings {
		codes = append(codes, f.Code)
	}
	return codes
}

func TestAnUntouchedFileUndoesNoEarlierChange(t *testing.T) {
	var w workshop
	g := textured().openNamed(t)
	text, texd := textureOf(128, 7)
	larger := w.bringing(texd)
	larger.Source.Side.VideoMemory = 5
	untouched := w.extracted(g, textID, texdID, templateID, blueprintID, smf.Repository, meshID, tableID)
	for name, change := range map[string]*edit.Layer{
		"a texture":   own(w.bringing(text), larger),
		"an item":     own(inside(smf.Repository, gamejson.MergeItems, `{"u": {"Damage": 5}}`)),
		"an entity":   own(onEntity(`{"AddEntity": ["b", ` + entityPart + `]}`)),
		"a string":    own(onString("en", usualKey, "Go")),
		"a deletion":  own(edit.Whole(edit.Target{ID: meshID}, edit.Delete)),
		"an own file": layerOf("edited", w.bringing(resourceOf(meshID, "PRIM", []byte("new")))),
	} {
		want := loadedBy(mountOf(t, buildOf(t, w.stage(g, change), "")))
		for _, layers := range [][]*edit.Layer{{change, untouched}, {untouched, change}} {
			s := w.stage(g, layers...)
			equal(t, name, loadedBy(mountOf(t, buildOf(t, s, ""))), want)
			equal(t, "failures with "+name, s.Failures(), nil)
		}
	}
}

func TestAnUntouchedHalfStaysWithItsChangedOtherHalf(t *testing.T) {
	var w workshop
	g := textured().openNamed(t)
	text, texd := textureOf(128, 7)
	recoloured, _ := textureOf(256, 9)
	earlier, folder := own(w.bringing(text), w.bringing(texd)), w.extracted(g, texdID)
	before := w.stage(g, earlier, folder)
	equal(t, "resources before", len(buildOf(t, before, "").Changed), 2)

	edited := layerOf("edited", folder.Edits[0], w.bringing(recoloured))
	o := buildOf(t, stage.New(g, &w.store, []*edit.Layer{earlier, edited}, before), "")
	equal(t, "what is built", o.Changed, []build.Changed{{ID: textID, Type: "TEXT", Partition: "chunk0"}})
	equal(t, "findings", codesOf(o), nil)

	renamed := w.extracted(g, templateID, blueprintID)
	renamed.Edits[0] = w.replacing(renamed.Edits[0].Target,
		append(must(must2(copyIn(g, templateID, "chunk0")).Bytes()), 0))
	renamed.Edits[0].Source.Type = 0
	added := onEntity(`{"AddEntity": ["b", ` + entityPart + `]}`)
	added.Partition = "chunk0"
	o = buildOf(t, w.stage(g, own(added), renamed), "")
	equal(t, "the entity", o.Changed, []build.Changed{{ID: templateID, Type: "TEMP", Partition: "chunk0"}})
}

func TestBothFormsFindWhatIsWrongWithTheResources(t *testing.T) {
	var w workshop
	text, texd := textureOf(128, 7)
	lacking := strings.Replace(entityPart, "00000000000000F1", "00000000000000E9", 1)
	needy := resourceOf(meshID, "PRIM", []byte("new"), rpkg.Reference{ID: 0xE9, Flag: 0x1F})
	for name, c := range map[string]struct {
		edits []edit.Edit
		want  finding.Code
	}{
		"a TEXT alone":   {[]edit.Edit{w.bringing(text)}, finding.TexturePairMismatch},
		"a TEXD alone":   {[]edit.Edit{w.bringing(texd)}, finding.TexturePairMismatch},
		"both":           {[]edit.Edit{w.bringing(text), w.bringing(texd)}, ""},
		"an absent type": {[]edit.Edit{onEntity(`{"AddEntity": ["b", ` + lacking + `]}`)}, finding.ReferenceMissing},
		"a known type":   {[]edit.Edit{onEntity(`{"AddEntity": ["b", ` + entityPart + `]}`)}, ""},
		"a raw resource": {[]edit.Edit{w.bringing(needy)}, finding.ReferenceMissing},
		"one with its need": {
			[]edit.Edit{w.bringing(needy), w.bringing(resourceOf(0xE9, "MATI", []byte("new")))}, "",
		},
	} {
		g := textured().openNamed(t)
		for form, o := range map[string]*build.Output{
			"patches": buildOf(t, w.stage(g, own(c.edits...)), ""), "a mod": must(w.modOf(t, g, "A.Mod", c.edits...)),
		} {
			equal(t, name+" in "+form, append(slices.Compact(codesOf(o)), "")[0], c.want)
		}
	}
}

func TestPatchesAreNotSaidToWinOverAModThatIsYetToBeDeployed(t *testing.T) {
	var w workshop
	damage := func(n string) edit.Edit {
		return inside(smf.Repository, gamejson.MergeItems, `{"u": {"Damage": `+n+`}}`)
	}
	order := build.Order{Mod: "Bea.Mod"}
	order.Project = "bea"
	mod := must(build.New(t.Context(), w.stage(hitman().openNamed(t), own(damage("2"))), order))
	g, _, err := game.Open(t.Context(), game.Options{}, intake.Input{Name: "HITMAN3", Files: hitman().tree()},
		intake.Input{Name: "Bea.Mod", Files: runtime{}.with(t, mod).tree()})
	mesh := w.bringing(resourceOf(meshID, "PRIM", []byte("new")))
	o := buildOf(t, w.stage(must(g, err), own(damage("11"), mesh)), "")
	if !strings.Contains(o.Summary, "1 of 2 resources would win") || !strings.Contains(o.Summary, "Mod Framework") {
		t.Error(o.Summary)
	}
	equal(t, "whose mod is open", []bool{build.HasModOf(g, "bea"), build.HasModOf(g, "zoe")}, []bool{true, false})
}
