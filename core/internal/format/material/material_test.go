package material

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/codec"
)

var glaze = Draft{Name: "glaze.mi", Shader: 2, Colour: 1, Normals: 0, Tint: [3]float32{1, 0.5, -1}, Gloss: 0.35}

// withReferences is a MATI whose references are A0, A1 and A2.
func withReferences(data []byte) codec.Resource {
	return codec.Of(1, "MATI", data, codec.Resource{ID: 0xA0}, codec.Resource{ID: 0xA1}, codec.Resource{ID: 0xA2})
}

func TestWhatIsWrittenIsRead(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		index := rapid.IntRange(-1, 4)
		d := Draft{
			Name: rapid.StringMatching(`[a-zé_.]{0,30}`).Draw(t, "name"), Colour: index.Draw(t, "colour"),
			Normals: index.Draw(t, "normals"), Blends: rapid.Bool().Draw(t, "blends"),
			CutsOut: rapid.Bool().Draw(t, "cuts out"), TwoSided: rapid.Bool().Draw(t, "two-sided"),
		}
		m, err := Read(withReferences(d.Write()))
		if err != nil {
			t.Fatal(err)
		}
		ids := map[int]rrid.ID{0: 0xA0, 1: 0xA1, 2: 0xA2}
		got := fmt.Sprint(m.Name, m.Colour(), m.Normals(), m.Blends, m.CutsOut, m.TwoSided, m.LacksReferences())
		want := fmt.Sprint(d.Name, ids[d.Colour], ids[d.Normals], d.Blends, d.CutsOut, d.TwoSided,
			max(d.Colour, d.Normals) > 2)
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestTheViewerListsTexturesColoursAndValues(t *testing.T) {
	d := glaze
	d.Gloss = float32(math.NaN())
	contents, err := show(t.Context(), withReferences(d.Write()))
	if err != nil {
		t.Fatal(err)
	}
	got, err := json.Marshal(contents.View)
	const want = `{"kind":"material","note":"","summary":"2 textures, 1 colour and 1 value","hint":"glaze.mi",` +
		`"textures":{"mapTexture2DNormal_01":"00000000000000A0","mapTexture2D_01":"00000000000000A1"},` +
		`"colours":{"Diffuse_Color_01_Value":[1,0.5,-1]},"values":{"ShaderLOD_Gloss":["NaN"]}}`
	if string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
	fields := contents.Outline.Fields
	if f := fields(0)[0]; f.Resource != 0xA1 || !f.IsPicture {
		t.Errorf("the colour texture is %+v", f)
	}
	if f := fields(1)[0]; f.Text != "1, 0.5, -1" || f.Colour != "#ff8000" {
		t.Errorf("the colour is %+v", f)
	}
	if f := fields(4)[3]; f.Resource != 0xA2 {
		t.Errorf("the shader is %+v", f)
	}
	if loose, _ := show(t.Context(), codec.Of(1, "MATI", d.Write())); !strings.Contains(loose.Note, "its .meta") {
		t.Errorf("without references, the note is %q", loose.Note)
	}
}

func TestATextureThatIsOffOrIsANormalMapGivesNoColour(t *testing.T) {
	for want, given := range map[rrid.ID][]texture{
		7: {{name: colourName, enabled: true, id: 7}},
		0: {{name: colourName, id: 7}, {name: colourName, enabled: true, use: asNormalMap, id: 7}},
	} {
		for _, each := range given {
			if got := (&Material{textures: []texture{each}}).Colour(); got != want {
				t.Errorf("%+v gives %s", each, got)
			}
		}
	}
}

// holding is a MATI whose root has these nodes.
func holding(children ...node) []byte {
	w := &treeWriter{data: make([]byte, 8)}
	root := w.add(w.record(node{tag: "INST", kind: listNode, children: children}))
	header := w.add(codec.Put(nil, uint32(4), make([]byte, rootAt-4), root))
	copy(w.data, codec.Put(nil, header))
	return w.data
}

func TestEachLimitIsReachedAndThenNamed(t *testing.T) {
	var nested func(depth int) node
	nested = func(depth int) node {
		if depth == 1 {
			return node{tag: "ENAB", kind: integerNode}
		}
		return node{tag: "BIND", kind: listNode, children: []node{nested(depth - 1)}}
	}
	for _, l := range []struct {
		limit int
		with  func(n int) []node
		want  string
	}{
		{maxDepth, func(n int) []node { return []node{nested(n - 1)} }, "nested over 8 deep"},
		{maxNodes, func(n int) []node { return slices.Repeat([]node{nested(1)}, n-1) }, "over 16,384 properties"},
		{maxText, func(n int) []node {
			return []node{{tag: "NAME", kind: textNode, text: strings.Repeat("a", n)}}
		}, "a name of over 1,024 bytes"},
		{maxNumbers, func(n int) []node {
			return []node{{tag: "VALU", floats: make([]float32, n)}}
		}, "over 64 numbers"},
	} {
		if _, err := readBinary(holding(l.with(l.limit)...), nil); err != nil {
			t.Errorf("at the limit of %q: %v", l.want, err)
		}
		if _, err := readBinary(holding(l.with(l.limit+1)...), nil); !strings.Contains(fmt.Sprint(err), l.want) {
			t.Errorf("got %v, want %q", err, l.want)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	whole := glaze.Write()
	for length := range whole {
		if _, err := readBinary(whole[:length], nil); !strings.Contains(fmt.Sprint(err), "cut short") {
			t.Fatalf("cut to %d bytes: %v", length, err)
		}
	}
	root := bytes.Index(whole, []byte("TSNI"))
	for want, damage := range map[string][]byte{
		"no material header":                          []byte("XXXX"),
		"nested over 8 deep":                          codec.Put([]byte("TSNI"), uint32(root)),
		"one of its properties would be past the end": codec.Put([]byte("TSNI"), uint32(len(whole))),
		"the unknown type 9":                          codec.Put([]byte("TSNI"), uint64(0), uint32(9)),
	} {
		damaged := bytes.Clone(whole)
		copy(damaged[root:], damage)
		if _, err := readBinary(damaged, nil); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

const materialJSON = `{"Material":{"Instance":[{"Name":"sign.mi","Binder":[{
	"Render State":[{"Blend Enabled":0,"Alpha Test Enabled":1,"Culling Mode":"TwoSided"}],
	"Texture":[{"Name":"mapTexture2D_01","Enabled":1,"Texture Id":"[assembly:/a.tex].pc_tex"},
		{"Name":"mapTexture2DNormal_01","Enabled":true,"Texture Id":"00000000000000A0"}]}]}]}}`

func standIn(data []byte) codec.Resource {
	r := codec.Of(1, "MATI", data)
	r.StandIn = "This is the mod's material file."
	return r
}

func TestAModsMaterialNamesTexturesByPathOrID(t *testing.T) {
	m, err := Read(standIn([]byte(materialJSON)))
	if err != nil || m.Colour() != rrid.Hash("[assembly:/a.tex].pc_tex", 0) || m.Normals() != 0xA0 ||
		m.Blends || !m.CutsOut || !m.TwoSided {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestARealModsMaterial(t *testing.T) {
	data, err := os.ReadFile(realfiles.Path(t, "media/meshes/miami_shop_closed_sign_a.material.json"))
	if err != nil {
		t.Fatal(err)
	}
	if m, err := Read(standIn(data)); err != nil || m.Colour() != 0x6E95E3F3FAC6DA || m.Normals() != 0xBEF744B339F13D {
		t.Errorf("got %+v, %v", m, err)
	}
}

func FuzzMaterialJSON(f *testing.F) {
	f.Add([]byte(materialJSON))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := Read(standIn(data)); (m == nil) == (err == nil) {
			t.Fatalf("got %v and %v", m, err)
		}
	})
}
