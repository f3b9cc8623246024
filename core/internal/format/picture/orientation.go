package picture

import (
	"bytes"
	"encoding/binary"
	"image"
)

// A camera stores a JPEG as its sensor lay, and notes in the Exif data which way is up. Viewers obey that note, so a
// picture that was read without it would not be the one that the user sees.

// orientation returns Exif's number, from 1 for upright to 8.
func orientation(jpeg []byte) int {
	const exifSegment, startOfScan = 0xE1, 0xDA
	for rest := jpeg[2:]; len(rest) >= 4 && rest[0] == 0xFF && rest[1] != startOfScan; {
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		if tiff, is := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); is && rest[1] == exifSegment {
			return tiffOrientation(tiff)
		}
		rest = rest[end:]
	}
	return 1
}

func tiffOrientation(tiff []byte) int {
	const orientationTag, entrySize = 0x112, 12
	var order binary.ByteOrder = binary.BigEndian
	if bytes.HasPrefix(tiff, []byte("II")) {
		order = binary.LittleEndian
	}
	if len(tiff) < 8 || int64(order.Uint32(tiff[4:]))+2 > int64(len(tiff)) {
		return 1
	}
	directory := tiff[order.Uint32(tiff[4:]):]
	entries := directory[2:]
	for range min(int(order.Uint16(directory)), len(entries)/entrySize) {
		if order.Uint16(entries) == orientationTag {
			return int(order.Uint16(entries[8:]))
		}
		entries = entries[entrySize:]
	}
	return 1
}

func (p *Picture) upright(orientation int) *Picture {
	if orientation < 2 || orientation > 8 {
		return p
	}
	// Numbers 5 to 8 are 1 to 4 with rows and columns exchanged first.
	transposed, turn := orientation > 4, (orientation-1)%4
	mirrorX, mirrorY := turn == 1 || turn == 2, turn >= 2
	size := p.Pixels.Rect.Size()
	if transposed {
		size.X, size.Y = size.Y, size.X
	}
	out := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			from := image.Pt(x, y)
			if mirrorX {
				from.X = size.X - 1 - x
			}
			if mirrorY {
				from.Y = size.Y - 1 - y
			}
			if transposed {
				from.X, from.Y = from.Y, from.X
			}
			out.SetNRGBA(x, y, p.Pixels.NRGBAAt(from.X, from.Y))
		}
	}
	return &Picture{Pixels: out, HasAlpha: p.HasAlpha}
}
