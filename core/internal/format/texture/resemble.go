package texture

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/packice/packice/core/internal/format/codec"
)

// A texture never equals the picture that it was made of, and no two tools shrink or compress alike. So both are cut
// into the same grid of cells, and only the mean of each channel in each cell is compared, which compression hardly
// moves. How far a mean may move depends on how varied the picture is in and around its cell.
const (
	// comparedPixels is the most in the mip that is compared, if the texture has one so small.
	comparedPixels = 256 * 256
	// cellSide is that of a block, so that a cell is made of whole blocks.
	cellSide = 4
	// One cell in so many may differ. That is a tenth of the smallest change that must be noticed, 1% of the area.
	cellsPerOutlier = 1000

	// These are in levels of 255. A flat colour is rounded by up to 4 in a block, and by 1 in any mip.
	roundingSlack, blockSlack = 2, 8
	// deviationShare is how much of the standard deviation within a cell may go into its mean.
	deviationShare = 0.5
	// neighbourShare is how much of the difference from the next cell may leak in through a wide filter.
	neighbourShare = 0.15
	// nearBlack is the brightest that a colour which was thrown away comes back.
	nearBlack = 8
)

const alphaChannel = 3

// Resembles reports whether a TEXT is the compressed form of a stand-in TGA, and not of another version of the picture.
// It is false if their sizes differ, or if a visible part does. Where that is unclear it is true. It returns an error
// if either cannot be read.
func Resembles(ctx context.Context, source, encoded codec.Resource) (bool, error) {
	contents, err := readTexture(ctx, encoded)
	if err != nil {
		return false, err
	}
	picture, err := tgaOf(source)
	if err != nil || picture.size != image.Pt(contents.Width, contents.Height) {
		return false, err
	}
	sizes := contents.Picture.Sizes
	level := slices.IndexFunc(sizes, func(size image.Point) bool { return size.X*size.Y <= comparedPixels })
	if level < 0 {
		level = len(sizes) - 1
	}
	mip, err := contents.Picture.Decode(ctx, level)
	if err != nil {
		return false, err
	}
	c := comparison{
		source: newGrid(sizes[level], picture.size), encoded: newGrid(sizes[level], sizes[level]),
		format: formatNamed(contents.Format), shrunk: sizes[level] != picture.size,
	}
	if err := picture.eachRow(ctx, c.source.addRow); err != nil {
		return false, err
	}
	c.addMip(mip)
	return c.outliers() <= len(c.source.cells)/cellsPerOutlier, nil
}

// comparison is a picture and a mip that have been measured on the same grid.
type comparison struct {
	source, encoded *grid
	// black counts the mip's black pixels in each cell.
	black  []int
	format *Format
	shrunk bool
}

func (c *comparison) addMip(mip *image.NRGBA) {
	c.black = make([]int, len(c.encoded.cells))
	row := make([]uint32, mip.Rect.Dx())
	for y := range mip.Rect.Dy() {
		for x := range row {
			pixel := mip.Pix[y*mip.Stride+4*x:][:4]
			row[x] = le.Uint32(pixel)
			if slices.Max(pixel[:c.colours()]) <= nearBlack {
				c.black[c.encoded.cellAt(x, y)]++
			}
		}
		c.encoded.addRow(y, row)
	}
}

// colours is how many of red, green and blue the format stores.
func (c *comparison) colours() int {
	switch c.format {
	case &A8, &BC4:
		return 1
	case &RG8, &BC5:
		return 2
	}
	return 3
}

// outliers counts the cells that differ by more than shrinking and compression can explain.
func (c *comparison) outliers() (count int) {
	// The framework reads a TGA whose alpha is 0 throughout as an opaque one. A BC1 may be written with no alpha.
	sourceHasAlpha := !c.source.alphaIsAlways(0)
	comparesAlpha := sourceHasAlpha && c.colours() == 3 && (c.format != &BC1 || !c.encoded.alphaIsAlways(255))
	for at := range c.source.cells {
		fits := !comparesAlpha || c.alphaFits(at)
		for channel := range c.colours() {
			fits = fits && c.colourFits(at, channel)
		}
		if !fits {
			count++
		}
	}
	return count
}

func (c *comparison) colourFits(at, channel int) bool {
	source, encoded := &c.source.cells[at], &c.encoded.cells[at]
	mean, deviation := source.mean(channel), source.deviation(channel)
	slack := c.slack(at, channel)
	least, most := mean-slack, mean+slack
	if c.shrunk {
		// Shrinking in linear light brightens a varied cell, to a little over the root of its mean square.
		most += 1.5 * (math.Hypot(mean, deviation) - mean)
		// Weighing pixels by their alpha moves the mean by at most this, by the Cauchy-Schwarz inequality.
		weighed := deviation * source.deviation(alphaChannel) / max(1, source.mean(alphaChannel))
		least, most = least-weighed, most+weighed
	}
	// BC1 and some filters turn a clear pixel black.
	if source.mean(alphaChannel) < 255 {
		least -= 255 * c.blackShare(at)
	}
	return least <= encoded.mean(channel) && encoded.mean(channel) <= most
}

func (c *comparison) alphaFits(at int) bool {
	source := &c.source.cells[at]
	mean, slack := source.mean(alphaChannel), c.slack(at, alphaChannel)
	if c.format != &BC1 {
		return math.Abs(c.encoded.cells[at].mean(alphaChannel)-mean) <= slack
	}
	// In BC1 a clear pixel is black, and some encoders use one for any black. So a hole in the wrong place is left to
	// the colours, and all that is asked here is that a clear cell is black. Alpha below 128 is clear, and at most one
	// pixel in 17 lies more than four deviations above the mean.
	isClear := mean+slack+4*source.deviation(alphaChannel) < 128
	return !isClear || 255*(1-c.blackShare(at)) <= mean+slack
}

func (c *comparison) blackShare(at int) float64 {
	return float64(c.black[at]) / float64(c.encoded.cells[at].count)
}

// slack is how far a cell's mean may move either way in any texture. A more varied cell is allowed more. It uses the
// less varied of the two pictures, because otherwise a newly painted logo would raise the very allowance that hides it.
func (c *comparison) slack(at, channel int) float64 {
	deviationOf := func(channel int) float64 {
		return min(c.source.cells[at].deviation(channel), c.encoded.cells[at].deviation(channel))
	}
	slack := float64(roundingSlack)
	if !c.shrunk && c.format.block == nil {
		return slack
	}
	deviation := deviationOf(channel)
	if c.shrunk {
		slack += neighbourShare * min(c.source.contrastAround(at, channel), c.encoded.contrastAround(at, channel))
	}
	if c.format.block != nil {
		slack += blockSlack
		// A block's channels share their choices, so the most varied one pulls the others with it.
		for other := range c.colours() {
			deviation = max(deviation, deviationOf(other))
		}
	}
	return slack + deviationShare*deviation
}
