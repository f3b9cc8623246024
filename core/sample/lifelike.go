package sample

import (
	_ "embed"
	"math/rand/v2"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/sound"
)

var lifelikeTypes = strings.Fields("TEXT PRIM MATI TEMP TBLU LOCR DLGE RTLV WWEM WWES WWEV WBNK GFXF")

// lifelikeCost is roughly the most that one such resource takes.
const lifelikeCost = 90_000

// costOf is about how many bytes a resource takes in its real format.
func (game install) costOf(r *resourceSpec) int {
	const perLine = 200
	if r.typeName == "MATI" {
		return 5 * perLine
	}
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

// lifelike writes a resource in its type's real format, or returns nil. Its shape is seeded by its ID and its finish by
// its package too, so two copies look related but differ. padded is true if the format allows more bytes to follow.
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
		return g.brickTexture(r, shape, finish), true
	case "PRIM":
		return latheMesh(shape, finish), true
	case "MATI":
		return g.material(name, r, finish), true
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
		return flashMovie(padWithNoise([]byte("GFX"+p.file), max(64, min(r.size, lifelikeCost)))), false
	}
	const bankHeader = 13
	body := padWithNoise([]byte(p.file), max(64, min(r.size, lifelikeCost)-bankHeader))
	return codec.Put(nil, byte(0), uint32(8+len(body)), []byte("BKHD"), uint32(len(body)), body), false
}

// flashMovie is a menu's Flash file, with no pictures beside it.
func flashMovie(flash []byte) []byte {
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
