package sample

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
)

const (
	pictureWidth, pictureHeight = 192, 128

	// The palette is one shade of sky for each row, then the sun, then the ridges.
	sunColour   = pictureHeight
	ridgeColour = sunColour + 1
	ridges      = 3
)

type colour [3]int

// moods holds colours of the zenith, the horizon and the nearest ridge.
var moods = [...][3]colour{
	{{44, 52, 112}, {255, 170, 120}, {38, 28, 62}},
	{{70, 140, 210}, {222, 240, 244}, {26, 78, 72}},
	{{14, 22, 56}, {96, 130, 190}, {10, 16, 38}},
	{{214, 98, 92}, {255, 222, 150}, {88, 38, 52}},
	{{30, 110, 128}, {206, 236, 190}, {16, 54, 60}},
	{{112, 84, 170}, {252, 196, 206}, {46, 34, 88}},
	{{226, 160, 70}, {255, 240, 204}, {104, 60, 40}},
}

// picture draws hills under a low sun, as a PNG. Copies of one resource share
// their hills and differ in their light, so that an override is plain to see.
func picture(land, light *rand.PCG) []byte {
	sunX := between(light, 30, 162)
	sunY := between(light, 28, 52)
	radius := between(light, 10, 17)
	mood := moods[between(light, 0, len(moods))]
	drawing := image.NewPaletted(image.Rect(0, 0, pictureWidth, pictureHeight), palette(mood))
	pixels := drawing.Pix
	for i := range pixels {
		x, y := i%pictureWidth, i/pictureWidth
		pixels[i] = byte(y)
		if (x-sunX)*(x-sunX)+(y-sunY)*(y-sunY) < radius*radius+radius {
			pixels[i] = sunColour
		}
	}
	for ridge := range ridges {
		drawRidge(pixels, ridge, land)
	}
	var file bytes.Buffer
	// Storing is quickest, and its bytes do not depend on how a compressor is tuned.
	encoder := png.Encoder{CompressionLevel: png.NoCompression}
	_ = encoder.Encode(&file, drawing) // The size and the palette are valid, and a buffer takes any write.
	return file.Bytes()
}

// drawRidge draws one line of hills, easing between random heights with the curve 3t² − 2t³. It uses whole numbers,
// because floats round differently on some processors.
func drawRidge(pixels []byte, ridge int, land *rand.PCG) {
	span := 32 + 16*ridge
	level := 56 + 20*ridge
	from, to := 0, between(land, level, level+26)
	for x := range pictureWidth {
		step := x % span
		if step == 0 {
			from, to = to, between(land, level, level+26)
		}
		for y := from + (to-from)*step*step*(3*span-2*step)/(span*span*span); y < pictureHeight; y++ {
			pixels[y*pictureWidth+x] = byte(ridgeColour + ridge)
		}
	}
}

func palette(mood [3]colour) color.Palette {
	const horizonRow = 80
	zenith, horizon, ground := mood[0], mood[1], mood[2]
	var shades color.Palette
	for y := range pictureHeight {
		shades = append(shades, mix(zenith, horizon, min(y, horizonRow), horizonRow))
	}
	shades = append(shades, mix(horizon, colour{255, 252, 240}, 4, 5))
	for ridge := range ridges {
		shades = append(shades, mix(horizon, ground, ridge+2, ridges+1))
	}
	return shades
}

func mix(from, to colour, part, whole int) color.NRGBA {
	channel := func(i int) uint8 { return uint8(from[i] + (to[i]-from[i])*part/whole) }
	return color.NRGBA{R: channel(0), G: channel(1), B: channel(2), A: 255}
}

func between(source *rand.PCG, least, limit int) int {
	return least + int(source.Uint64()%uint64(limit-least))
}
