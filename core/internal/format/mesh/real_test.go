package mesh_test

import (
	"encoding/json"
	"maps"
	"math"
	"os"
	"path"
	"slices"
	"testing"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/material"
	"github.com/packice/packice/core/internal/format/mesh"
	"github.com/packice/packice/core/internal/game/extracted"
	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/internal/query/contents"
)

type expectedModel struct {
	Materials map[rrid.ID]*struct {
		Name     string
		Textures map[string]rrid.ID
	}
	Meshes []struct {
		Material        rrid.ID
		Vertices        int
		FirstNormal     [3]float32
		FirstUV, MeanUV [2]float32
	}
}

func eachRealModel(t *testing.T, check func(t *testing.T, r codec.Resource, want expectedModel)) {
	var expected map[string]expectedModel
	must(0, json.Unmarshal(must(os.ReadFile(realfiles.Path(t, "media/expected-materials.json"))), &expected))
	if len(expected) == 0 {
		t.Fatal("no models are listed")
	}
	for name, want := range expected {
		resources := must(extracted.Merged(t.Context(), os.DirFS(realfiles.Path(t, "media/"+path.Dir(name)))))
		id, _ := rrid.Parse(path.Base(name))
		model, _ := contents.Loose(resources, id, nil, idnames.Names{})
		t.Run(name, func(t *testing.T) { check(t, model.Resource, want) })
	}
}

func TestRealMaterialsNameTheirTextures(t *testing.T) {
	eachRealModel(t, func(t *testing.T, r codec.Resource, want expectedModel) {
		found := must(must(contents.Copy{Resource: r}.Open(t.Context())).Model.Materials(t.Context()))
		if len(found.Surfaces) != len(want.Materials) {
			t.Errorf("got %+v", found.Surfaces)
		}
		for _, s := range found.Surfaces {
			expected := want.Materials[s.ID]
			mati, isOpen := r.Neighbour(s.ID)
			if expected == nil && !isOpen {
				continue
			}
			if got := must(material.Codec.Read(t.Context(), mati)); !maps.Equal(got.Textures, expected.Textures) {
				t.Errorf("%s has %v", s.ID, got.Textures)
			}
			if s.Name != expected.Name || found.Textures[s.Colour].ID != expected.Textures["mapTexture2D_01"] ||
				found.Textures[s.Normals].ID != expected.Textures["mapTexture2DNormal_01"] {
				t.Errorf("got %+v of %+v", s, found.Textures)
			}
		}
	})
}

func TestRealMeshesHaveTheirNormalsAndUVs(t *testing.T) {
	eachRealModel(t, func(t *testing.T, r codec.Resource, want expectedModel) {
		opened := must(contents.Copy{Resource: r}.Open(t.Context()))
		for i, w := range want.Meshes {
			g := mesh.Alone(must(r.Bytes()), i)
			if got := opened.Meshes[i]; got.Material != w.Material || got.Vertices != w.Vertices {
				t.Errorf("mesh %d is %+v", i, got)
			}
			var mean [2]float32
			for _, uv := range g.UVs {
				mean[0], mean[1] = mean[0]+uv[0]/float32(len(g.UVs)), mean[1]+uv[1]/float32(len(g.UVs))
			}
			n := g.Normals[0]
			for _, pair := range [][2][]float32{
				{{n[0], -n[2], n[1]}, w.FirstNormal[:]}, {g.UVs[0][:], w.FirstUV[:]}, {mean[:], w.MeanUV[:]},
			} {
				// The expected normals are as they are stored, and not quite of length 1.
				tolerance := map[int]float64{3: 0.01, 2: 0.0002}[len(pair[0])]
				near := func(a, b float32) bool { return math.Abs(float64(a-b)) < tolerance }
				if !slices.EqualFunc(pair[0], pair[1], near) {
					t.Errorf("mesh %d has %v, want %v", i, pair[0], pair[1])
				}
			}
		}
	})
}

// A normal map holds the slopes of a surface. For any surface, the slope to the right changes on the way up just as the
// slope upwards changes on the way right. So if green points up, those two changes agree.
func TestRealNormalMapsComeOutWithGreenUp(t *testing.T) {
	measured := 0
	eachRealModel(t, func(t *testing.T, r codec.Resource, _ expectedModel) {
		model := must(contents.Copy{Resource: r}.Open(t.Context())).Model
		for _, each := range must(model.Materials(t.Context())).Textures {
			if !each.IsNormals {
				continue
			}
			p := must(each.Decode(t.Context()))
			var both, reds, greens float64
			for y := 1; y < p.Rect.Dy()-1; y++ {
				for x := 1; x < p.Rect.Dx()-1; x++ {
					red := float64(p.NRGBAAt(x, y-1).R) - float64(p.NRGBAAt(x, y+1).R)
					green := float64(p.NRGBAAt(x+1, y).G) - float64(p.NRGBAAt(x-1, y).G)
					both, reds, greens = both+red*green, reds+red*red, greens+green*green
				}
			}
			if reds == 0 {
				continue // it is flat
			}
			measured++
			correlation := both / math.Sqrt(reds*greens)
			t.Logf("%s: %.2f", each.ID, correlation)
			if correlation < 0.1 {
				t.Errorf("%s has a correlation of %.2f", each.ID, correlation)
			}
		}
	})
	if measured == 0 {
		t.Error("no normal map was measured")
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
