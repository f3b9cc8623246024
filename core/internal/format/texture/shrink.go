package texture

import "image"

// Shrunk gives a picture at a smaller size.
func Shrunk(picture *image.NRGBA, size image.Point) *image.NRGBA {
	out, from := image.NewNRGBA(image.Rectangle{Max: size}), picture.Rect.Size()
	take, row := shrinkInto(out, from), make([]uint32, from.X)
	for y := range from.Y {
		for x := range row {
			row[x] = le.Uint32(picture.Pix[y*picture.Stride+4*x:])
		}
		take(y, row)
	}
	return out
}

// shrinkInto returns a function that takes the rows of a larger picture, in order from the top or from the bottom.
// Each pixel of out becomes the mean of those that it covers.
func shrinkInto(out *image.NRGBA, from image.Point) func(y int, row []uint32) {
	size := out.Rect.Size()
	columns := make([]int, from.X)
	widths, heights := make([]int, size.X), make([]int, size.Y)
	for x := range columns {
		columns[x] = x * size.X / from.X
		widths[columns[x]]++
	}
	for y := range from.Y {
		heights[y*size.Y/from.Y]++
	}
	sums := make([][4]int, size.X)
	rows := 0
	return func(y int, row []uint32) {
		for x, pixel := range row {
			sum := &sums[columns[x]]
			sum[0] += int(byte(pixel))
			sum[1] += int(byte(pixel >> 8))
			sum[2] += int(byte(pixel >> 16))
			sum[3] += int(pixel >> 24)
		}
		rows++
		y = y * size.Y / from.Y
		if rows < heights[y] {
			return
		}
		for x, sum := range sums {
			count := widths[x] * rows
			for channel, total := range sum {
				out.Pix[y*out.Stride+4*x+channel] = byte((total + count/2) / count)
			}
		}
		clear(sums)
		rows = 0
	}
}
