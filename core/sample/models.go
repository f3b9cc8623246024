package sample

// This file makes up a mesh, its material and its textures.

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/material"
	"github.com/packice/packice/core/internal/format/mesh"
	"github.com/packice/packice/core/internal/format/texture"
)

// isNormalMap goes by the mark that the games' own paths have.
func (g *generator) isNormalMap(id rrid.ID) bool {
	return strings.Contains(g.built.Names[id], "(asnormalmap)")
}

// material takes its shader and its textures from among its references, by their paths.
func (g *generator) material(name string, r *resourceSpec, finish *rand.PCG) []byte {
	first := func(kind string, isNormalMap bool) int {
		return slices.IndexFunc(r.references, func(to rpkg.Reference) bool {
			return defaultType(g.built.Names[to.ID]) == kind && g.isNormalMap(to.ID) == isNormalMap
		})
	}
	return material.Draft{
		Name: name + ".mi", Shader: first("MATE", false), Colour: first("TEXT", false), Normals: first("TEXT", true),
		Tint: [3]float32{1, 0.95, 0.85}, Gloss: float32(between(finish, 0, 100)) / 100,
	}.Write()
}

// brickTexture is a texture with all its mips.
func (g *generator) brickTexture(r *resourceSpec, shape, finish *rand.PCG) []byte {
	const side = 128
	width, height := 16<<between(shape, 0, 3), 8<<between(shape, 0, 2)
	mood := moods[between(finish, 0, len(moods))]
	shades := make([]int, side)
	for i := range shades {
		shades[i] = between(shape, 0, 40)
	}
	shadeAt := func(x, y int) color.NRGBA {
		along := (x + y/height%2*width/2) % side
		if along%width == 0 || y%height == 0 {
			return mix(mood[2], mood[0], 1, 3)
		}
		return mix(mood[0], mood[1], shades[(along/width+y/height*11)%side]+along%width*20/width, 100)
	}
	if g.isNormalMap(r.id) {
		shadeAt = fluting
	}
	draft := texture.Draft{Layout: texture.Hitman3, Format: texture.RGBA8, Size: image.Pt(side, side), Compress: true}
	for step := 1; step <= side; step *= 2 {
		var pixels []byte
		for y := step / 2; y < side; y += step {
			for x := step / 2; x < side; x += step {
				shade := shadeAt(x, y)
				pixels = append(pixels, shade.R, shade.G, shade.B, shade.A)
			}
		}
		draft.Mips = append(draft.Mips, pixels)
	}
	text, _ := draft.Write()
	return text
}

// fluting is a normal map of upright grooves, as on a column.
func fluting(x, _ int) color.NRGBA {
	return color.NRGBA{R: byte(208 - x%16*10), G: 128, B: 255, A: 255}
}

// latheMesh is a shape as a lathe makes it, in two levels of detail. Its material is its first reference.
func latheMesh(shape, finish *rand.PCG) []byte {
	radii := []int{0, 20, 20, 15}
	for range 5 {
		radii = append(radii, between(shape, 3, 9))
	}
	bowl := between(finish, 12, 24)
	radii = append(radii, bowl-4, bowl, bowl-2, 0)
	heights := []int{-22, -22, -18, -17, -14, -8, -2, 4, 9, 12, 18, 18, 14}
	var parts []mesh.Part
	for level, sides := range []int{24, 8} {
		part := mesh.Part{Levels: 1 << level, Scale: 1}
		climbed := 0.0
		for ring, radius := range radii {
			below, above := max(ring-1, 0), min(ring+1, len(radii)-1)
			climbed += math.Hypot(float64(radius-radii[below]), float64(heights[ring]-heights[below]))
			// The outline's direction here, outwards and upwards.
			slope := math.Atan2(float64(heights[above]-heights[below]), float64(radii[above]-radii[below]))
			up, out := math.Sincos(slope)
			// A ring ends where it began, with a vertex of its own for the texture's other edge.
			for side := range sides + 1 {
				turn := float64(side) / float64(sides)
				sin, cos := math.Sincos(2 * math.Pi * turn)
				place := func(share float64) int16 { return int16(math.Round(1000 * float64(radius) * share)) }
				part.Positions = append(part.Positions, [3]int16{place(cos), place(sin), int16(1000 * heights[ring])})
				part.Attributes = append(part.Attributes, mesh.Attributes{
					Normal: [3]float64{up * cos, up * sin, -out}, Tangent: [3]float64{-sin, cos, 0},
					Bitangent: [3]float64{-out * cos, -out * sin, -up}, UV: [2]float64{2 * turn, 3 - climbed/40},
				})
				if here, under := uint16(ring*(sides+1)+side), uint16(below*(sides+1)+side); ring > 0 && side < sides {
					part.Indices = append(part.Indices, under, under+1, here+1, under, here+1, here)
				}
			}
		}
		parts = append(parts, part)
	}
	return mesh.Write(parts...)
}
