package sample

import (
	_ "embed"
	"image"
	"math"
	"math/rand/v2"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/mesh"
	"github.com/packice/packice/core/internal/format/sound"
	"github.com/packice/packice/core/internal/format/texture"
)

var lifelikeTypes = strings.Fields("TEXT PRIM TEMP TBLU LOCR DLGE RTLV WWEM WWES WWEV WBNK GFXF")

// lifelikeCost is roughly the most that one such resource takes.
const lifelikeCost = 90_000

// costOf is about how many bytes a resource takes in its real format.
func (game install) costOf(r *resourceSpec) int {
	const perLine = 200
	supplied, isPatched := game.supplied[r.blueprint()]
	if !isPatched {
		return lifelikeCost
	}
	lines := len(r.entities) + len(supplied)
	for _, d := range supplied {
		lines += len(d.Properties)
	}
	return perLine * lines
}

// lifelike writes a resource in its type's real format, or gives nil. Copies share
// their shape and differ in the rest. padded is true if more bytes may follow.
func (g *generator) lifelike(r *resourceSpec, p *packageSpec) (data []byte, padded bool) {
	described := r.says != nil || r.entities != nil || r.typeName == "TBLU" && g.game.templateOf(r, p) != nil
	if r.text != nil || !described && !g.game.lifelike || !slices.Contains(lifelikeTypes, r.typeName) ||
		!g.reserve(r.line, g.game.costOf(r)) {
		return nil, false
	}
	shape, finish := seeded([]byte(r.id.String())), seeded([]byte(r.id.String()+p.file))
	name, _, _ := strings.Cut(path.Base(g.built.Names[r.id]), ".")
	switch r.typeName {
	case "TEXT":
		return bricks(shape, finish), true
	case "PRIM":
		return turned(shape, finish), true
	case "TEMP", "TBLU":
		return g.game.writeEntities(r, p), true
	case "LOCR", "DLGE", "RTLV":
		return g.game.writeText(r), false
	case "WWEM", "WWES":
		return chime(name, finish), false
	case "WWEV":
		first := chime(name, shape)
		if name == "doorbell" {
			first = doorbell
		}
		return sound.NewEvent("Play_"+name, first, chime(name, finish)), false
	case "GFXF":
		return movie(padWithNoise([]byte("GFX"+p.file), max(64, min(r.size, lifelikeCost)))), false
	}
	const bankHeader = 13
	body := padWithNoise([]byte(p.file), max(64, min(r.size, lifelikeCost)-bankHeader))
	return codec.Put(nil, byte(0), uint32(8+len(body)), []byte("BKHD"), uint32(len(body)), body), false
}

// movie is a menu's Flash file, with no pictures beside it.
func movie(flash []byte) []byte {
	var w bin1.Writer
	w.Allocate(64)
	at := w.Allocate(len(flash))
	w.Put(at, flash)
	w.Pointer(0, at)
	w.Put(8, uint64(len(flash)))
	w.Array(16, 0, 1)
	w.Array(40, 0, 1)
	return w.Bytes()
}

// bricks is a texture with all its mips.
func bricks(shape, finish *rand.PCG) []byte {
	const side = 128
	width, height := 16<<between(shape, 0, 3), 8<<between(shape, 0, 2)
	mood := moods[between(finish, 0, len(moods))]
	shades := make([]int, side)
	for i := range shades {
		shades[i] = between(shape, 0, 40)
	}
	draft := texture.Draft{Layout: texture.Hitman3, Format: texture.RGBA8, Size: image.Pt(side, side), Compress: true}
	for step := 1; step <= side; step *= 2 {
		var pixels []byte
		for y := step / 2; y < side; y += step {
			for x := step / 2; x < side; x += step {
				along := (x + y/height%2*width/2) % side
				shade := mix(mood[0], mood[1], shades[(along/width+y/height*11)%side]+along%width*20/width, 100)
				if along%width == 0 || y%height == 0 {
					shade = mix(mood[2], mood[0], 1, 3)
				}
				pixels = append(pixels, shade.R, shade.G, shade.B, shade.A)
			}
		}
		draft.Mips = append(draft.Mips, pixels)
	}
	text, _ := draft.Write()
	return text
}

// turned is a shape as a lathe makes it, in two levels of detail.
func turned(shape, finish *rand.PCG) []byte {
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
		for ring, radius := range radii {
			for side := range sides {
				sin, cos := math.Sincos(2 * math.Pi * float64(side) / float64(sides))
				place := func(share float64) int16 { return int16(math.Round(1000 * float64(radius) * share)) }
				part.Positions = append(part.Positions, [3]int16{place(cos), place(sin), int16(1000 * heights[ring])})
				here, next := uint16(ring*sides+side), uint16(ring*sides+(side+1)%sides)
				if ring > 0 {
					part.Indices = append(part.Indices, here-uint16(sides), next-uint16(sides), next,
						here-uint16(sides), next, here)
				}
			}
		}
		parts = append(parts, part)
	}
	return mesh.Write(parts...)
}

// doorbell is two notes in Wwise Vorbis, which the tests of package vorbis generate. The other sounds are PCM.
//
//go:embed games/doorbell.wem
var doorbell []byte

// chime is a fading note.
func chime(name string, source *rand.PCG) []byte {
	const rate = 8000
	period := between(source, 10, 30)
	samples := make([]int16, between(source, rate/2, rate))
	for i := range samples {
		samples[i] = int16((i%period - period/2) * 400 * (len(samples) - i) / len(samples))
	}
	return sound.NewWem(name, rate, samples)
}
