package texture

import (
	"context"
	"image"
	"math/bits"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/memory"
	"github.com/packice/packice/core/internal/format/codec"
)

// TGACodec shows the .texture.tga of a framework mod, which stands in for the TEXT that a deploy would make of it.
var TGACodec = codec.Codec{
	Matches: func(r codec.Resource, _ []byte) bool { return r.Type == "TEXT" && r.StandIn != "" },
	Read:    readStandIn,
}

const (
	// The kinds of TGA. The bit tgaRuns is added to one that is run-length coded.
	tgaIndexed, tgaColour, tgaGrey, tgaRuns = 1, 2, 3, 8
	// These bits of the descriptor say which corner comes first.
	tgaRightFirst, tgaTopFirst = 0x10, 0x20
	// A packet's first byte has a count less one. With tgaRepeat, one pixel follows instead of so many.
	tgaRepeat, tgaLongestPacket = 0x80, 128
)

// tga is a TGA file whose header has been checked.
type tga struct {
	size       image.Point
	descriptor int
	hasRuns    bool
	// pixelSize is in bytes. A pixel of one byte is an index into palette, whose colours have red in the lowest byte.
	pixelSize int
	palette   [256]uint32
	pixels    []byte
}

func badTGA(format string, args ...any) error {
	return fault.New(fault.ErrDamaged, "Save the picture again, as a TGA of 24 or 32 bits.", format, args...)
}

func openTGA(data []byte) (*tga, error) {
	c := &codec.Cursor{Data: data}
	idLength, hasPalette, kind := c.U8(), c.U8(), c.U8()
	firstColour, colours, colourBits := c.U16(), c.U16(), c.U8()
	c.Take(4) // where it lies on a screen
	t := &tga{size: image.Pt(c.U16(), c.U16()), hasRuns: kind&tgaRuns != 0}
	depth := c.U8()
	t.pixelSize, t.descriptor = depth/8, c.U8()
	kind &^= tgaRuns
	if c.Short || hasPalette > 1 || kind < tgaIndexed || kind > tgaGrey {
		return nil, badTGA("it is not a TGA picture")
	}
	c.Take(idLength)
	palette := c.Take(hasPalette * colours * ((colourBits + 7) / 8))
	t.pixels = c.Take(c.Left())
	switch {
	case kind == tgaColour && (depth == 24 || depth == 32):
	case kind == tgaGrey && depth == 8:
		for i := range t.palette {
			t.palette[i] = grey(byte(i))
		}
	case kind == tgaIndexed && depth == 8 && (colourBits == 24 || colourBits == 32):
		for i := firstColour; i < len(t.palette) && len(palette) > 0; i++ {
			t.palette[i], palette = tgaPixel(palette[:colourBits/8]), palette[colourBits/8:]
		}
	default:
		return nil, badTGA("it is a TGA of a kind that Packice does not read, with %d bits a pixel", depth)
	}
	if err := checkSize(t.size); err != nil {
		return nil, err
	}
	least := t.size.X * t.size.Y * t.pixelSize
	if t.hasRuns {
		least = t.size.X * t.size.Y / tgaLongestPacket * (1 + t.pixelSize)
	}
	if len(t.pixels) < least {
		return nil, errShortTGA
	}
	return t, nil
}

var errShortTGA = badTGA("it is cut short")

// tgaPixel reads blue, green, red and perhaps alpha.
func tgaPixel(stored []byte) uint32 {
	if len(stored) == 4 {
		return bits.RotateLeft32(bits.ReverseBytes32(le.Uint32(stored)), -8)
	}
	return uint32(stored[2]) | uint32(stored[1])<<8 | uint32(stored[0])<<16 | opaque
}

// convert fills out with pixels from the start of stored.
func (t *tga) convert(out []uint32, stored []byte) {
	switch t.pixelSize {
	case 1:
		for i := range out {
			out[i] = t.palette[stored[i]]
		}
	case 3:
		for i := range out {
			out[i] = tgaPixel(stored[3*i : 3*i+3])
		}
	default:
		for i := range out {
			out[i] = tgaPixel(stored[4*i : 4*i+4])
		}
	}
}

// eachRow decodes one row at a time, so that a large picture can be measured or shrunk in little memory. The rows
// come from the top or from the bottom, and y counts from the top.
func (t *tga) eachRow(ctx context.Context, visit func(y int, row []uint32)) error {
	c := &codec.Cursor{Data: t.pixels}
	row := make([]uint32, t.size.X)
	// A packet may go on into the next row. A picture with no runs is read as one long packet.
	var left int
	var repeated []uint32
	if !t.hasRuns {
		left = t.size.X * t.size.Y
	}
	for y := range t.size.Y {
		if y%256 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		for rest := row; len(rest) > 0; {
			if left == 0 {
				packet := c.U8()
				left, repeated = packet%tgaLongestPacket+1, repeated[:0]
				if packet&tgaRepeat != 0 && c.Left() >= t.pixelSize {
					repeated = append(repeated, 0)
					t.convert(repeated, c.Take(t.pixelSize))
				}
			}
			part := rest[:min(left, len(rest))]
			left, rest = left-len(part), rest[len(part):]
			switch {
			case len(repeated) > 0:
				for i := range part {
					part[i] = repeated[0]
				}
			case c.Left() < len(part)*t.pixelSize:
				return errShortTGA
			default:
				t.convert(part, c.Take(len(part)*t.pixelSize))
			}
		}
		if t.descriptor&tgaRightFirst != 0 {
			slices.Reverse(row)
		}
		if t.descriptor&tgaTopFirst == 0 {
			y = t.size.Y - 1 - y
		}
		visit(y, row)
	}
	return nil
}

// DecodeTGA reads a TGA of 8, 24 or 32 bits, which may be run-length coded and may start from any corner.
func DecodeTGA(ctx context.Context, data []byte) (*image.NRGBA, error) {
	t, err := openTGA(data)
	if err != nil {
		return nil, err
	}
	return t.decode(ctx, t.size)
}

// TGAHeader is what the start of a TGA file says.
type TGAHeader struct {
	// HasAlpha is set if the pixels, or the palette's colours, have a fourth byte. AlphaIsDeclared is set if the
	// header also says that the byte is alpha, which not every program does.
	HasAlpha, AlphaIsDeclared bool
	Size                      image.Point
}

// ReadTGAHeader reports whether a file starts as a TGA does. The format has no signature, so try it after all others.
func ReadTGAHeader(data []byte) (h TGAHeader, isTGA bool) {
	if len(data) < 18 {
		return h, false
	}
	kind, depth := data[2]&^tgaRuns, data[16]
	h.Size = image.Pt(int(le.Uint16(data[12:])), int(le.Uint16(data[14:])))
	h.HasAlpha = depth == 32 || kind == tgaIndexed && data[7] == 32
	h.AlphaIsDeclared = data[17]&15 != 0
	return h, data[1] <= 1 && kind >= tgaIndexed && kind <= tgaGrey && slices.Contains([]byte{8, 15, 16, 24, 32}, depth)
}

// decode gives the picture at its own size or a smaller one.
func (t *tga) decode(ctx context.Context, size image.Point) (*image.NRGBA, error) {
	if err := memory.Need(4*int64(size.X*size.Y), "the picture"); err != nil {
		return nil, err
	}
	out := image.NewNRGBA(image.Rectangle{Max: size})
	visit := func(y int, row []uint32) {
		line := out.Pix[y*out.Stride:]
		for x, pixel := range row {
			le.PutUint32(line[4*x:], pixel)
		}
	}
	if size != t.size {
		visit = shrinkInto(out, t.size)
	}
	if err := t.eachRow(ctx, visit); err != nil {
		return nil, err
	}
	return out, nil
}

func readStandIn(_ context.Context, r codec.Resource) (codec.Contents, error) {
	t, err := tgaOf(r)
	if err != nil {
		return codec.Contents{}, err
	}
	sizes := mipSizes(t.size, bits.Len(uint(max(t.size.X, t.size.Y))))
	decode := func(ctx context.Context, size int) (*image.NRGBA, error) { return t.decode(ctx, sizes[size]) }
	return contentsOf(&codec.Picture{Sizes: sizes, Decode: decode, AlphaIsData: true}, t.size, "TGA"), nil
}

func tgaOf(r codec.Resource) (*tga, error) {
	data, err := r.Bytes()
	if err != nil {
		return nil, err
	}
	return openTGA(data)
}
