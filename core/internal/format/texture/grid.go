package texture

import (
	"image"
	"math"
	"slices"
)

// grid measures a picture in cells. The grids of a picture and of its mip cover the same parts of it.
type grid struct {
	// columnEnds and rowEnds are in the picture's pixels.
	columnEnds, rowEnds []int
	cells               []cell
}

// cell has the sums of each channel's levels and of their squares.
type cell struct {
	count         int
	sums, squares [4]uint64
}

// newGrid cuts a picture of some size where the blocks of a mip end. A large mip gets several blocks in each cell.
func newGrid(mip, size image.Point) *grid {
	side := cellSide
	for mip.X*mip.Y/(side*side) > comparedPixels/(cellSide*cellSide) {
		side *= 2
	}
	ends := func(inMip, inPicture int) (ends []int) {
		for start := 0; start < inMip; start += side {
			ends = append(ends, min(start+side, inMip)*inPicture/inMip)
		}
		return ends
	}
	g := &grid{columnEnds: ends(mip.X, size.X), rowEnds: ends(mip.Y, size.Y)}
	g.cells = make([]cell, len(g.columnEnds)*len(g.rowEnds))
	return g
}

func (g *grid) cellAt(x, y int) int {
	column, _ := slices.BinarySearch(g.columnEnds, x+1)
	row, _ := slices.BinarySearch(g.rowEnds, y+1)
	return row*len(g.columnEnds) + column
}

// withSquare has each level in its low half and the level's square in its high half, so that one addition sums both.
// Neither half can overflow within a row, which has at most 65,535 pixels.
var withSquare = func() (table [256]uint64) {
	for level := range uint64(len(table)) {
		table[level] = level | level*level<<32
	}
	return table
}()

func (g *grid) addRow(y int, row []uint32) {
	cells, start := g.cells[g.cellAt(0, y):], 0
	for i, end := range g.columnEnds {
		var red, green, blue, alpha uint64
		for _, pixel := range row[start:end] {
			red += withSquare[byte(pixel)]
			green += withSquare[byte(pixel>>8)]
			blue += withSquare[byte(pixel>>16)]
			alpha += withSquare[pixel>>24]
		}
		for channel, both := range [4]uint64{red, green, blue, alpha} {
			cells[i].sums[channel] += both & math.MaxUint32
			cells[i].squares[channel] += both >> 32
		}
		cells[i].count += end - start
		start = end
	}
}

func (g *grid) alphaIsAlways(level float64) bool {
	return !slices.ContainsFunc(g.cells, func(c cell) bool { return c.mean(alphaChannel) != level })
}

// contrastAround is the largest difference between a cell's mean and a neighbour's. A texture may be tiled, so the
// cells of opposite edges are neighbours.
func (g *grid) contrastAround(at, channel int) (contrast float64) {
	columns, all := len(g.columnEnds), len(g.cells)
	rowStart := at - at%columns
	for _, next := range [4]int{
		rowStart + (at+1)%columns, rowStart + (at+columns-1)%columns, (at + columns) % all, (at + all - columns) % all,
	} {
		contrast = max(contrast, math.Abs(g.cells[next].mean(channel)-g.cells[at].mean(channel)))
	}
	return contrast
}

func (c *cell) mean(channel int) float64 { return float64(c.sums[channel]) / float64(c.count) }

// deviation is the standard deviation.
func (c *cell) deviation(channel int) float64 {
	mean := c.mean(channel)
	return math.Sqrt(max(0, float64(c.squares[channel])/float64(c.count)-mean*mean))
}
