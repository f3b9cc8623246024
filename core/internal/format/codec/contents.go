package codec

import (
	"context"
	"encoding/binary"
	"image"
	"io"
	"math"

	"github.com/packice/packice/core/fault"
)

// Contents is a resource that has been read. Whatever is costly is left until it is asked for.
type Contents struct {
	View
	// Complete adds to a view the long lists that the page gets from Outline instead. It may be nil.
	Complete func(*View)
	Outline  *Outline
	Picture  *Picture
	Model    *Model
	// Recordings has one for each of the view's sounds.
	Recordings []Recording
	// Files are what it converts to. With none, its view is saved as JSON.
	Files []File
	// AlsoAsView is true if the view is to be offered as JSON even so, after the other files.
	AlsoAsView bool
	// ChangesFrom compares with an older copy of the same kind. With none, the outlines are compared.
	ChangesFrom func(older Contents) []Change
}

// File is a form that other programs open.
type File struct {
	// Suffix follows the RRID in its name, and Label names it on a button.
	Suffix, Label string
	Write         func(ctx context.Context, out io.Writer) error
}

// Picture is an image in one or more sizes.
type Picture struct {
	// Sizes are those at hand, largest first.
	Sizes []image.Point
	// Decode gives one of them, with straight alpha.
	Decode func(ctx context.Context, size int) (*image.NRGBA, error)
	// Flaw says what is wrong with the largest size, if it can be decoded all the same. It may be nil.
	Flaw func() string
	// Encoded is true if the resource's own bytes are a file that browsers draw.
	Encoded bool
	// AlphaIsData is true where alpha seldom says how clear a pixel is.
	AlphaIsData bool
}

// Model is some meshes, in one or more levels of detail.
type Model struct {
	// Levels has the number of triangles of each, finest first.
	Levels []int
	// Geometry is all the meshes of a level as one, with Y up.
	Geometry func(level int) Geometry
}

// Geometry is triangles.
type Geometry struct {
	Positions [][3]float32
	Indices   []uint32
}

// Bytes has the positions and then the indices, as graphics cards take them.
func (g Geometry) Bytes() []byte {
	data := make([]byte, 0, 12*len(g.Positions)+4*len(g.Indices))
	for _, position := range g.Positions {
		for _, value := range position {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(value))
		}
	}
	return Put(data, g.Indices)
}

// Bounds measures the box around the positions.
func (g Geometry) Bounds() (least, most [3]float32) {
	for i, position := range g.Positions {
		if i == 0 {
			least, most = position, position
		}
		for axis, value := range position {
			least[axis] = min(least[axis], value)
			most[axis] = max(most[axis], value)
		}
	}
	return least, most
}

// Unreadable says why bytes are not what their type promises.
func Unreadable(format string, args ...any) error {
	return fault.New(fault.ErrDamaged, "Extract it, and try the tool that made it.", format, args...)
}
