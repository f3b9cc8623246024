package sample

import (
	"bytes"
	"crypto/md5"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"strings"
)

// generator makes up the bytes of resources, within one budget for the game.
type generator struct {
	built *Built
	game  install
	spent int
}

func (g *generator) of(r *resourceSpec, p *packageSpec) []byte {
	file := p.file
	data := []byte(strings.Join(r.text, "\n"))
	formatted, padded := g.lifelike(r, p)
	readable := r.text != nil || r.typeName == "JSON"
	switch {
	case r.text != nil:
	case formatted != nil && !padded:
		return formatted
	case formatted != nil:
		data = formatted
	case r.typeName == "JSON":
		data = fmt.Appendf(nil, "{\"id\": \"%s\", \"from\": %q}\n", r.id, file)
	default:
		data = fmt.Appendf(nil, "%s from %s\n", r.id, file)
		if r.typeName == "GFXI" && g.reserve(r.line, pictureWidth*pictureHeight) {
			data = picture(seeded([]byte(r.id.String())), seeded(data))
		}
	}
	short := r.size - len(data)
	switch {
	case short <= 0 || !g.reserve(r.line, short):
		return data
	case readable:
		return append(data, bytes.Repeat([]byte(" "), short)...)
	}
	return padWithNoise(data, r.size)
}

func (g *generator) reserve(line, size int) bool {
	if g.spent <= maxGenerated && g.spent+size > maxGenerated {
		g.built.refuse(line, "Sizes and pictures come to more than %d MiB here, so the rest go without. "+
			"Use smaller sizes or fewer pictures.", maxGenerated>>20)
	}
	g.spent = min(g.spent+size, maxGenerated+1)
	return g.spent <= maxGenerated
}

// padWithNoise repeats each word a few times, so that the result compresses about as real data does.
func padWithNoise(data []byte, size int) []byte {
	for noise := seeded(data); len(data) < size; {
		word := noise.Uint64()
		for range 1 + word%4 {
			data = binary.LittleEndian.AppendUint64(data, word)
		}
	}
	return data[:size]
}

// seeded returns a generator whose sequence is fixed by its algorithm, and so is the same in every Go.
func seeded(seed []byte) *rand.PCG {
	sum := md5.Sum(seed)
	return rand.NewPCG(binary.LittleEndian.Uint64(sum[:]), binary.LittleEndian.Uint64(sum[8:]))
}
