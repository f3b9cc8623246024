package texture

import "math/bits"

// InBlocks reports whether the format needs a block encoder. The others are written by [Format.AppendPixels].
func (f Format) InBlocks() bool { return f.block != nil }

// HasAlpha reports whether the format can store alpha beside colour.
func (f Format) HasAlpha() bool {
	switch f.Name {
	case RGBA16F.Name, RGBA8.Name, bgra8.Name, BC1.Name, BC2.Name, BC3.Name, BC7.Name:
		return true
	}
	return false
}

// AppendPixels stores RGBA pixels in a format that is not in blocks. A format with one channel takes red.
func (f Format) AppendPixels(out, rgba []byte) []byte {
	switch f.Name {
	case RGBA16F.Name:
		for _, level := range rgba {
			out = le.AppendUint16(out, halfFloat(level))
		}
	case bgra8.Name, bgrx8.Name, bgr8.Name:
		for ; len(rgba) > 0; rgba = rgba[4:] {
			out = append(out, []byte{rgba[2], rgba[1], rgba[0], rgba[3]}[:f.size]...)
		}
	default:
		for ; len(rgba) > 0; rgba = rgba[4:] {
			out = append(out, rgba[:f.size]...)
		}
	}
	return out
}

// halfFloat returns level / 255 as a 16-bit float. The fraction is computed with its leading one still in place, and
// adding it carries that one into the exponent, which is why the exponent starts one too low.
func halfFloat(level byte) uint16 {
	if level == 0 {
		return 0
	}
	shift := bits.LeadingZeros8(level) + 1
	return uint16((14-shift)<<10 + (int(level)<<(10+shift)+127)/255)
}
