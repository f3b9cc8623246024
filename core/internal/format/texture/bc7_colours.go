package texture

// A colour is worked on as four lanes of 16 bits, so that one multiplication serves all its channels.
// From the lowest they are red, blue, green and alpha, an order that one shift turns into a pixel.
const (
	eachLane  = 0x0001_0001_0001_0001
	alphaLane = 0x00FF_0000_0000_0000
)

// endpoint takes the lowest bits of four runs.
func endpoint(redGreen, blueAlpha uint64, width uint) uint64 {
	mask := uint64(1<<width-1) * 0x1_0000_0001
	return redGreen&mask | blueAlpha&mask<<16
}

// withLowBit gives every channel one more bit.
func withLowBit(lanes, bit uint64) uint64 { return lanes<<1 | bit&1*eachLane }

// widen makes each lane 8 bits, by repeating its top bits below it.
func widen(lanes uint64, width uint) uint64 {
	return (lanes<<(8-width) | lanes>>(2*width-8)) & (255 * eachLane)
}

// alphaBytes and alphaShifts say where each rotation puts alpha, in a pixel and among the lanes.
var (
	alphaBytes  = [4]uint32{opaque, 0xFF, 0xFF << 8, 0xFF << 16}
	alphaShifts = [4]uint8{48, 0, 32, 16}
)

func rotated(lanes, rotation uint64) uint64 {
	shift := alphaShifts[rotation&3] & 63
	difference := (lanes>>shift ^ lanes>>48) & 255
	return lanes ^ difference<<shift ^ difference<<48
}

// ramp interpolates between two colours, in all four lanes at once. Where a channel decreases, its lane of step is
// negative and borrows from the next lane. Adding start cancels that, because every lane of the result is positive.
type ramp struct{ start, step uint64 }

func rampOf(first, second uint64) ramp { return ramp{first<<6 + 32*eachLane, second - first} }

// at takes a weight out of 64.
func (r ramp) at(weight uint64) uint32 {
	return pixelOf((r.start + r.step*weight) >> 6 & (255 * eachLane))
}

func pixelOf(lanes uint64) uint32 { return uint32(lanes | lanes>>24) }

func fourShades(shades *[4]uint32, first, second uint64) {
	r := rampOf(first, second)
	shades[0], shades[1], shades[2], shades[3] = pixelOf(first), r.at(21), r.at(43), pixelOf(second)
}

func eightShades(shades *[8]uint32, first, second uint64) {
	r := rampOf(first, second)
	shades[0], shades[1], shades[2], shades[3] = pixelOf(first), r.at(9), r.at(18), r.at(27)
	shades[4], shades[5], shades[6], shades[7] = r.at(37), r.at(46), r.at(55), pixelOf(second)
}
