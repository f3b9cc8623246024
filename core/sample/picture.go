package sample

import "math/rand/v2"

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
	sunX, sunY, radius := between(light, 30, 162), between(light, 28, 52), between(light, 10, 17)
	pixels := make([]byte, pictureWidth*pictureHeight)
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
	return encodePNG(pictureWidth, pixels, palette(moods[between(light, 0, len(moods))]))
}

// drawRidge eases between random heights, in whole numbers: floats round differently on some processors.
func drawRidge(pixels []byte, ridge int, land *rand.PCG) {
	span, level := 32+16*ridge, 56+20*ridge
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

func palette(mood [3]colour) []byte {
	const horizonRow = 80
	zenith, horizon, ground := mood[0], mood[1], mood[2]
	var rgb []byte
	for y := range pictureHeight {
		rgb = appendMix(rgb, zenith, horizon, min(y, horizonRow), horizonRow)
	}
	rgb = appendMix(rgb, horizon, colour{255, 252, 240}, 4, 5)
	for ridge := range ridges {
		rgb = appendMix(rgb, horizon, ground, ridge+2, ridges+1)
	}
	return rgb
}

func appendMix(rgb []byte, from, to colour, part, whole int) []byte {
	for i := range from {
		rgb = append(rgb, byte(from[i]+(to[i]-from[i])*part/whole))
	}
	return rgb
}

func between(source *rand.PCG, least, limit int) int {
	return least + int(source.Uint64()%uint64(limit-least))
}
