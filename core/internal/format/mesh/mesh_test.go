package mesh

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/material"
	"github.com/packice/packice/core/internal/format/texture"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// sign is a triangle that stands upright and faces along -Y, which becomes +Z.
func sign() Part {
	corner := func(u, v float64) Attributes {
		return Attributes{[3]float64{0, -1, 0}, [3]float64{1, 0, 0}, [3]float64{0, 0, -1}, [2]float64{u, v}}
	}
	return Part{
		Levels: 1, Scale: 1, Positions: [][3]int16{{}, {9000, 0, 0}, {0, 0, 9000}}, Indices: []uint16{0, 1, 2},
		Attributes: []Attributes{corner(0, 1), corner(1, 1), corner(0, 0)},
	}
}

// flat is a TEXT with one mip of one colour.
func flat(id rrid.ID, size image.Point, rgba ...byte) codec.Resource {
	text, _ := texture.Draft{
		Layout: texture.Hitman3, Format: texture.RGBA8, Size: size, Mips: [][]byte{bytes.Repeat(rgba, size.X*size.Y)},
	}.Write()
	return codec.Of(id, "TEXT", text)
}

var (
	paint = flat(0xC, image.Pt(2, 2), 200, 100, 50, 7)
	bumps = flat(0xD, image.Pt(2, 2), 128, 204, 0, 0)
	plain = material.Draft{Name: "sign.mi", Colour: 0, Normals: 1}
)

// signWith is the sign, with one reference.
func signWith(r codec.Resource) codec.Resource { return codec.Of(1, "PRIM", Write(sign()), r) }

func paintedWith(d material.Draft, textures ...codec.Resource) codec.Resource {
	return signWith(codec.Of(0xB, "MATI", d.Write(), textures...))
}

func alone(r codec.Resource) codec.Resource {
	r.Neighbour = codec.Of(0, "", nil).Neighbour
	return r
}

func glbOf(t *testing.T, r codec.Resource) []byte {
	var file bytes.Buffer
	must(0, must(read(t.Context(), r)).Files[0].Write(t.Context(), &file))
	return file.Bytes()
}

// describeGLB gives each material's alpha mode, and the first pixels of its colour texture and its normal map.
func describeGLB(file []byte) (described string) {
	type slot *struct{ Index int }
	var root struct {
		Materials []struct {
			AlphaMode            string
			NormalTexture        slot
			PBRMetallicRoughness struct{ BaseColorTexture slot }
		}
		Textures    []struct{ Source int }
		Images      []struct{ BufferView int }
		BufferViews []struct{ ByteOffset int }
	}
	c := &codec.Cursor{Data: file}
	length := c.Seek(12).U32()
	text := c.Seek(20).Take(length)
	must(0, json.Unmarshal(text, &root))
	for _, m := range root.Materials {
		described += m.AlphaMode
		for _, s := range []slot{m.PBRMetallicRoughness.BaseColorTexture, m.NormalTexture} {
			if s == nil {
				described += " none"
				continue
			}
			at := root.BufferViews[root.Images[root.Textures[s.Index].Source].BufferView].ByteOffset
			described += fmt.Sprint(" ", must(png.Decode(bytes.NewReader(file[c.At+8+at:]))).At(0, 0))
		}
	}
	return described
}

func TestAMeshIsDrawnWithWhateverCanBeRead(t *testing.T) {
	const colour, normals = " {200 100 50 255}", " {128 204 229 255}"
	glass, fence := plain, plain
	glass.Blends, fence.CutsOut = true, true
	for name, c := range map[string]struct {
		model      codec.Resource
		want, note string
	}{
		"whole":         {paintedWith(plain, paint, bumps), "OPAQUE" + colour + normals, ""},
		"blended":       {paintedWith(glass, paint, bumps), "BLEND {200 100 50 7}" + normals, ""},
		"cut out":       {paintedWith(fence, paint, bumps), "MASK {200 100 50 7}" + normals, ""},
		"no normal map": {paintedWith(material.Draft{Normals: -1}, paint), "OPAQUE" + colour + " none", ""},
		"no references": {codec.Of(1, "PRIM", Write(sign())), "", "needs its .meta"},
		"unlisted material": {codec.Of(1, "PRIM", Write(Part{
			Levels: 1, Positions: make([][3]int16, 1), Indices: []uint16{0, 0, 0}, Material: 1,
		}), paint), "", "The material of 1 part is not among its references."},
		"missing material": {alone(paintedWith(plain)), "OPAQUE none none", "0B is not drawn: it is not open"},
		"not a material":   {signWith(paint), "OPAQUE none none", "it is a TEXT, not a MATI"},
		"cut material":     {signWith(codec.Of(0xB, "MATI", plain.Write()[:99])), "OPAQUE none none", "cut short"},
		"unlisted texture": {paintedWith(plain, paint), "OPAQUE" + colour + " none", "not among its references"},
		"missing texture": {signWith(alone(codec.Of(0xB, "MATI", plain.Write(), paint, bumps))), "OPAQUE none none",
			"0D is not drawn: it is not open"},
		"damaged texture": {paintedWith(plain, codec.Of(0xC, "TEXT", []byte{1}), bumps), "OPAQUE none" + normals,
			"The texture 000000000000000C is not drawn"},
	} {
		notes := strings.Join(must(must(read(t.Context(), c.model)).Model.Materials(t.Context())).Notes, " ")
		if got := describeGLB(glbOf(t, c.model)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		if !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%s: the notes are %q", name, notes)
		}
	}
}

func TestVerticesFollowGLTF(t *testing.T) {
	mirrored, bare := sign(), sign()
	mirrored.Attributes[1].Bitangent[2] = 1
	bare.Attributes = nil
	for name, c := range map[string]struct {
		part Part
		want string
	}{
		"stored":   {sign(), "[0 0 1] [1 0 0 1] [1 1]"},
		"mirrored": {mirrored, "[0 0 1] [1 0 0 -1] [1 1]"},
		"all zero": {bare, "[0 0 1] [0 1 0 1] [0 0]"},
	} {
		g := must(read(t.Context(), codec.Of(1, "PRIM", Write(c.part)))).Model.Geometry(0)
		got := strings.ReplaceAll(fmt.Sprintf("%.0f %.0f %.0f", g.Normals[1], g.Tangents[1], g.UVs[1]), "-0", "0")
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

// submeshOfSign is the offset of the submesh in a model that has only the sign.
const submeshOfSign = 16 + 3*(8+16) + 6

func TestAMeshWhoseAttributesAreMissingKeepsItsShape(t *testing.T) {
	data := Write(sign())
	data[submeshOfSign+72] = 0xFF // so many sets of UVs would run past the end
	contents := must(read(t.Context(), codec.Of(1, "PRIM", data, paint)))
	g := contents.Model.Geometry(0)
	if !strings.Contains(contents.Note, "UVs of 1 part are missing") ||
		g.Normals[0][2] < 0.99 || g.Parts[0].Surface != -1 {
		t.Errorf("got %q and %+v", contents.Note, g)
	}
}

func TestDamageIsNamed(t *testing.T) {
	whole := Write(sign())
	for length := range whole {
		if _, err := readMeshes(whole[:length]); !strings.Contains(fmt.Sprint(err), "cut short") {
			t.Fatalf("cut to %d bytes: %v", length, err)
		}
	}
	for want, at := range map[string]int{
		"it has no model header":                           len(whole) - 18,
		"its list of parts would be past the end":          len(whole) - 6,
		"its part 1 is not a mesh":                         submeshOfSign + 80 + 2,
		"its part 1 would be past the end":                 submeshOfSign + 46,
		"part 1 has a triangle that uses a missing vertex": submeshOfSign - 2,
	} {
		damaged := bytes.Clone(whole)
		damaged[at] = 9
		if _, err := readMeshes(damaged); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// glTF's validator refuses a file with a direction that is not of length 1, or a number that is not finite.
func TestAnyBytesGiveUnitDirections(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		m := &mesh{vertices: 3, floats: true, indices: []byte{0, 0, 1, 0, 2, 0}}
		some := rapid.OneOf(rapid.Byte(), rapid.SampledFrom([]byte{0x7F, 0x80, 0xFF}))
		m.positions = rapid.SliceOfN(some, 36, 36).Draw(t, "positions")
		m.attributes = rapid.SliceOfN(some, 48, 48).Draw(t, "attributes")
		m.uvScale[0] = math.Float32frombits(rapid.Uint32().Draw(t, "scale"))
		g := join([]*mesh{m})
		for i, normal := range g.Normals {
			tangent := vector(g.Tangents[i][:3])
			got := fmt.Sprintf("%.3f %.3f %.2f", vector(normal).length(), tangent.length(), 1+tangent.dot(normal))
			if got != "1.000 1.000 1.00" || finite(g.UVs[i][0]) != g.UVs[i][0] {
				t.Fatalf("vertex %d has %s and %v", i, got, g.UVs[i])
			}
		}
	})
}

func TestAGLBIsUntouchedWhateverTexturesItWasWrittenWith(t *testing.T) {
	file := glbOf(t, paintedWith(plain, paint, bumps))
	wrote := must(read(t.Context(), alone(paintedWith(plain)))).Wrote
	if !wrote(file) || wrote(nil) {
		t.Error("it does not know its own file")
	}
	for at := range file {
		changed := bytes.Clone(file)
		changed[at]++
		if wrote(changed) {
			t.Fatalf("a change at %d is missed", at)
		}
	}
	other := sign()
	other.Scale = 2
	if must(read(t.Context(), codec.Of(1, "PRIM", Write(other)))).Wrote(file) {
		t.Error("another mesh takes the file for its own")
	}
}

func TestMaterialsAndTexturesAreLimited(t *testing.T) {
	wide := flat(0xC, image.Pt(4096, 2), 1, 2, 3, 4)
	for count, want := range map[int]string{
		8: "8 (2048,1) []", 9: "9 (1024,1) []", 256: "256 (256,1) []",
		257: "256 (256,1) [Only its first 256 materials are drawn.]",
	} {
		parts := slices.Repeat([]Part{sign()}, count)
		var materials []codec.Resource
		for i := range parts {
			parts[i].Material, wide.ID = uint16(i), rrid.ID(1000+i)
			materials = append(materials, codec.Of(rrid.ID(2+i), "MATI", material.Draft{Normals: -1}.Write(), wide))
		}
		model := codec.Of(1, "PRIM", Write(parts...), materials...)
		found := must(must(read(t.Context(), model)).Model.Materials(t.Context()))
		pixels := must(found.Textures[0].Decode(t.Context()))
		got := fmt.Sprint(len(found.Textures), pixels.Rect.Size(), found.Notes)
		if got != want || !bytes.HasSuffix(pixels.Pix, []byte{1, 2, 3, 255}) {
			t.Errorf("%d materials: got %s, want %s", count, got, want)
		}
	}
}

func TestADamagedTEXDLeavesTheSmallerMips(t *testing.T) {
	text, texd := texture.Draft{
		Layout: texture.Hitman3, Format: texture.RGBA8, Size: image.Pt(16, 1), First: 1, Compress: true,
		Mips: [][]byte{make([]byte, 64), bytes.Repeat([]byte{9, 8, 7, 6}, 8)},
	}.Write()
	clear(texd)
	model := paintedWith(plain, codec.Of(0xC, "TEXT", text, codec.Of(0xE, "TEXD", texd)))
	if got := describeGLB(glbOf(t, model)); got != "OPAQUE {9 8 7 255} none" {
		t.Error(got)
	}
}

// FuzzWrittenGLB holds that the file of any mesh that reads has the positions and triangles that the viewer draws.
func FuzzWrittenGLB(f *testing.F) {
	f.Add(Write(sign()))
	f.Add(Write(sign(), sign()))
	f.Fuzz(func(t *testing.T, prim []byte) {
		contents, err := read(t.Context(), codec.Of(1, "PRIM", prim))
		if err != nil || contents.Files == nil {
			return
		}
		got, want := cornersInGLB(glbOf(t, codec.Of(1, "PRIM", prim))), [][3]float32{}
		drawn := contents.Model.Geometry(0)
		for _, index := range drawn.Indices {
			want = append(want, drawn.Positions[index])
		}
		if !slices.Equal(got, want) {
			t.Fatalf("the corners are %v, and not %v", got, want)
		}
	})
}

// cornersInGLB gives the position of each corner of each triangle.
func cornersInGLB(file []byte) (corners [][3]float32) {
	var root struct {
		Meshes []struct {
			Primitives []struct {
				Attributes struct{ Position int }
				Indices    int
			}
		}
		Accessors   []struct{ BufferView, Count int }
		BufferViews []struct{ ByteOffset, ByteLength int }
	}
	c := &codec.Cursor{Data: file}
	length := c.Seek(12).U32()
	must(0, json.Unmarshal(c.Seek(20).Take(length), &root))
	decode := func(accessor int, into any) {
		view := root.BufferViews[root.Accessors[accessor].BufferView]
		must(binary.Decode(file[c.At+8+view.ByteOffset:][:view.ByteLength], binary.LittleEndian, into))
	}
	for _, p := range root.Meshes[0].Primitives {
		positions := make([][3]float32, root.Accessors[p.Attributes.Position].Count)
		indices := make([]uint32, root.Accessors[p.Indices].Count)
		decode(p.Attributes.Position, positions)
		decode(p.Indices, indices)
		for _, index := range indices {
			corners = append(corners, positions[index])
		}
	}
	return corners
}
