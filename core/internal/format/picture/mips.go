package picture

import (
	"context"
	"image"
	"math"
	"sync"

	"github.com/packice/packice/core/internal/base/parallel"
)

// An average makes one pixel of a mip from four of the mip above it.
type average func(out *[4]byte, in *[4][4]byte)

// halve makes the next mip. A side of 1 stays so, and an odd side loses its last row or column.
func halve(ctx context.Context, from *image.NRGBA, mean average) (*image.NRGBA, error) {
	const rowsAtOnce = 64
	old := from.Rect.Size()
	size := image.Pt(max(1, old.X/2), max(1, old.Y/2))
	to := image.NewNRGBA(image.Rectangle{Max: size})
	right, below := 4*min(1, old.X-1), from.Stride*min(1, old.Y-1)
	return to, parallel.Each(ctx, (size.Y+rowsAtOnce-1)/rowsAtOnce, nil, func(band int) error {
		var four [4][4]byte
		for y := band * rowsAtOnce; y < min(size.Y, (band+1)*rowsAtOnce); y++ {
			for x := range size.X {
				in := from.Pix[2*y*from.Stride+8*x:]
				four[0], four[1] = [4]byte(in), [4]byte(in[right:])
				four[2], four[3] = [4]byte(in[below:]), [4]byte(in[below+right:])
				mean((*[4]byte)(to.Pix[y*to.Stride+4*x:]), &four)
			}
		}
		return nil
	})
}

func channelMean(in *[4][4]byte, c int) byte {
	return byte((int(in[0][c]) + int(in[1][c]) + int(in[2][c]) + int(in[3][c]) + 2) / 4)
}

// averageData is for heights, masks and whatever else is not a colour.
func averageData(out *[4]byte, in *[4][4]byte) {
	for c := range out {
		out[c] = channelMean(in, c)
	}
}

// gamma converts between sRGB levels and linear light of 16 bits.
type gamma struct {
	light [256]int
	level [1 << 16]byte
}

var sRGB = sync.OnceValue(func() *gamma {
	lightOf := func(level float64) int {
		level /= 255
		if level > 0.04045 {
			return int(math.Round(65535 * math.Pow((level+0.055)/1.055, 2.4)))
		}
		return int(math.Round(65535 * level / 12.92))
	}
	g := new(gamma)
	light := 0
	for level := range g.light {
		g.light[level] = lightOf(float64(level))
		for end := min(len(g.level), lightOf(float64(level)+0.5)); light < end; light++ {
			g.level[light] = byte(level)
		}
	}
	return g
})

// averageColour works in linear light, which keeps fine bright detail from going dark in the distance.
func (g *gamma) averageColour(out *[4]byte, in *[4][4]byte) {
	for c := range 3 {
		out[c] = g.level[(g.light[in[0][c]]+g.light[in[1][c]]+g.light[in[2][c]]+g.light[in[3][c]]+2)/4]
	}
	out[3] = channelMean(in, 3)
}

// averageVisible counts each colour by its alpha, so that clear pixels do not darken an edge.
func (g *gamma) averageVisible(out *[4]byte, in *[4][4]byte) {
	total := int(in[0][3]) + int(in[1][3]) + int(in[2][3]) + int(in[3][3])
	if total == 0 || total == 4*255 {
		g.averageColour(out, in)
		return
	}
	for c := range 3 {
		light := total / 2
		for i := range in {
			light += g.light[in[i][c]] * int(in[i][3])
		}
		out[c] = g.level[light/total]
	}
	out[3] = channelMean(in, 3)
}

// averageNormals adds four directions, and gives the sum a length of 1 again.
func averageNormals(out *[4]byte, in *[4][4]byte) {
	var x, y, z int
	for i := range in {
		x, y, z = x+signed(in[i][0]), y+signed(in[i][1]), z+signed(in[i][2])
	}
	putNormal(out, x, y, z)
	out[3] = channelMean(in, 3)
}

// averageFlatNormals is for normal maps that store only x and y. It first works out each z, from the length being 1.
func averageFlatNormals(out *[4]byte, in *[4][4]byte) {
	var x, y, z int
	for i := range in {
		dx, dy := signed(in[i][0]), signed(in[i][1])
		x, y, z = x+dx, y+dy, z+int(math.Round(math.Sqrt(float64(max(0, 255*255-dx*dx-dy*dy)))))
	}
	putNormal(out, x, y, z)
	out[3] = channelMean(in, 3)
}

// signed runs from -255 to 255.
func signed(level byte) int { return 2*int(level) - 255 }

// putNormal scales a direction to a length of 1 and stores it. It deliberately has a division between the
// multiplication and the addition. Some processors would otherwise fuse the two and round differently, and every
// machine must give the same bytes.
func putNormal(out *[4]byte, x, y, z int) {
	if x == 0 && y == 0 && z == 0 {
		z = 1
	}
	length := 2 * math.Sqrt(float64(x*x+y*y+z*z))
	for c, part := range [3]int{x, y, z} {
		out[c] = byte(float64(255*part)/length + 128)
	}
}
