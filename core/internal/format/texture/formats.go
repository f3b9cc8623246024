package texture

import (
	"context"
	"encoding/binary"
	"image"
	"math"
)

var le = binary.LittleEndian

// Format is a way of storing pixels.
type Format struct {
	Name string
	// size is that of a pixel or, where block is set, of sixteen.
	size  int
	pixel func(data []byte) uint32
	block func(data []byte, pixels *block)
}

// block is 4 by 4 pixels, each with red in its lowest byte.
type block [16]uint32

const opaque = 0xFF << 24

// The formats.
var (
	RGBA16F = Format{Name: "RGBA16F", size: 8, pixel: halfFloats}
	RGBA8   = Format{Name: "RGBA8", size: 4, pixel: le.Uint32}
	RG8     = Format{
		Name: "RG8", size: 2, pixel: func(d []byte) uint32 { return uint32(le.Uint16(d)) | 0xFF<<16 | opaque },
	}
	A8  = Format{Name: "A8", size: 1, pixel: func(d []byte) uint32 { return grey(d[0]) }}
	BC1 = Format{Name: "BC1", size: 8, block: decodeBC1}
	BC2 = Format{Name: "BC2", size: 16, block: decodeBC2}
	BC3 = Format{Name: "BC3", size: 16, block: decodeBC3}
	BC4 = Format{Name: "BC4", size: 8, block: decodeBC4}
	BC5 = Format{Name: "BC5", size: 16, block: decodeBC5}
	BC7 = Format{Name: "BC7", size: 16, block: decodeBC7}

	// Only DDS files have these.
	bgra8 = Format{Name: "BGRA8", size: 4, pixel: func(d []byte) uint32 { return tgaPixel(d[:4]) }}
	bgrx8 = Format{Name: "BGRX8", size: 4, pixel: func(d []byte) uint32 { return tgaPixel(d[:3]) }}
	bgr8  = Format{Name: "BGR8", size: 3, pixel: bgrx8.pixel}
)

func grey(level byte) uint32 { return uint32(level)*0x010101 | opaque }

// halfFloats clips to what a screen can show.
func halfFloats(data []byte) (pixel uint32) {
	for channel := range 4 {
		half := uint32(le.Uint16(data[2*channel:]))
		if half&0x8000 == 0 {
			// Move the exponent and the fraction to where a float32 has them. Multiplying by 2^112 then corrects for
			// the different exponent bias, 127 instead of 15.
			value := math.Float32frombits(half<<13) * 0x1p112
			pixel |= uint32(min(value, 1)*255+0.5) << (8 * channel)
		}
	}
	return pixel
}

// Length is how many bytes a picture of some size takes.
func (f Format) Length(size image.Point) int {
	if f.block == nil {
		return size.X * size.Y * f.size
	}
	return (size.X + 3) / 4 * ((size.Y + 3) / 4) * f.size
}

// Decode needs [Format.Length] bytes.
func (f Format) Decode(ctx context.Context, data []byte, size image.Point) (*image.NRGBA, error) {
	out := image.NewNRGBA(image.Rectangle{Max: size})
	if f.block == nil {
		for i := range size.X * size.Y {
			le.PutUint32(out.Pix[4*i:], f.pixel(data[i*f.size:]))
		}
		return out, nil
	}
	pixels := new(block)
	for y := 0; y < size.Y; y += 4 {
		if y%256 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		for x := 0; x < size.X; x += 4 {
			f.block(data, pixels)
			data = data[f.size:]
			if x+4 <= size.X && y+4 <= size.Y {
				pixels.place(out.Pix[y*out.Stride+4*x:], out.Stride)
			} else {
				pixels.placeAtEdge(out, x, y)
			}
		}
	}
	return out, nil
}

func (b *block) place(pix []byte, stride int) {
	for row := range 4 {
		line := (*[16]byte)(pix[row*stride:])
		le.PutUint64(line[:], uint64(b[4*row])|uint64(b[4*row+1])<<32)
		le.PutUint64(line[8:], uint64(b[4*row+2])|uint64(b[4*row+3])<<32)
	}
}

func (b *block) placeAtEdge(out *image.NRGBA, left, top int) {
	for i, pixel := range b {
		if at := image.Pt(left+i%4, top+i/4); at.In(out.Rect) {
			le.PutUint32(out.Pix[out.PixOffset(at.X, at.Y):], pixel)
		}
	}
}
