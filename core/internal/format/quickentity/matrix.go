package quickentity

// This file converts a transform between its twelve numbers and a rotation, a position and a scale.

import (
	"math"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/binjson"
)

type vector = [3]float64

// transform has rows for the X, Y and Z axes, and then the position.
type transform [4]vector

var axisNames = [3]string{"x", "y", "z"}

func readVector(value *jsontree.Value) (v vector, valid bool) {
	for i, axis := range axisNames {
		number, isNumber := value.Get(axis).Float()
		if !isNumber {
			return v, false
		}
		v[i] = number
	}
	return v, true
}

func vectorJSON(v vector) *jsontree.Value {
	object := jsontree.NewObject()
	for i, axis := range axisNames {
		object.Set(axis, jsontree.NewFloat(v[i]+0, 32))
	}
	return object
}

// readTransform multiplies Rx, Ry and Rz, and then each column by its scale.
func readTransform(value *jsontree.Value) (t transform, valid bool) {
	degrees, hasRotation := readVector(value.Get("rotation"))
	position, hasPosition := readVector(value.Get("position"))
	scale, hasScale := readVector(value.Get("scale"))
	if value.Get("scale").IsNothing() {
		scale, hasScale = vector{1, 1, 1}, true
	}
	sx, cx := math.Sincos(degrees[0] * math.Pi / 180)
	sy, cy := math.Sincos(degrees[1] * math.Pi / 180)
	sz, cz := math.Sincos(degrees[2] * math.Pi / 180)
	t = transform{
		{cy * cz, -cy * sz, sy},
		{cx*sz + sx*sy*cz, cx*cz - sx*sy*sz, -sx * cy},
		{sx*sz - cx*sy*cz, sx*cz + cx*sy*sz, cx * cy},
		position,
	}
	for row := range 3 {
		for column := range 3 {
			t[row][column] *= scale[column]
		}
	}
	return t, hasRotation && hasPosition && hasScale
}

func encodeMatrix(b *bin1.Block, at int, value *jsontree.Value) error {
	t, valid := readTransform(value)
	if !valid {
		return binjson.Misfit(value, "a rotation and a position, each with x, y and z")
	}
	for i := range 12 {
		cell := t[i/3][i%3]
		if narrowed := float64(float32(cell)); math.IsInf(narrowed, 0) || math.IsNaN(narrowed) {
			return fault.New(binjson.ErrOutOfRange, "Tell the mod's author.",
				"%.200s has a number that does not fit the type float32", value)
		}
		putFloat(b, at+4*i, cell)
	}
	return nil
}

// decodeMatrix takes a column's length for its scale. QuickEntity takes the square of that, which is a mistake.
func decodeMatrix(b *bin1.Block, at int) *jsontree.Value {
	var m transform
	for i := range 12 {
		m[i/3][i%3] = floatAt(b, at+4*i)
	}
	var scale vector
	isScaled := false
	mirrored := m.determinant() < 0
	for column := range 3 {
		scale[column] = math.Sqrt(m[0][column]*m[0][column] + m[1][column]*m[1][column] + m[2][column]*m[2][column])
		if mirrored && column == 0 {
			scale[0] = -scale[0]
		}
		for row := 0; row < 3 && scale[column] != 0; row++ {
			m[row][column] /= scale[column]
		}
		isScaled = isScaled || math.Abs(scale[column]-1) > 1e-5
	}
	m.fillFlatAxes(scale)
	angles := vector{
		math.Atan2(-m[1][2], m[2][2]), math.Atan2(m[0][2], math.Hypot(m[0][0], m[0][1])), math.Atan2(-m[0][1], m[0][0]),
	}
	// Looking straight along Y, the other two angles turn about the same axis.
	if math.Abs(m[0][2]) >= 0.9999999 {
		angles[0], angles[2] = math.Atan2(m[2][1], m[1][1]), 0
	}
	for i := range angles {
		angles[i] *= 180 / math.Pi
	}
	object := jsontree.NewObject().Set("rotation", vectorJSON(angles)).Set("position", vectorJSON(m[3]))
	if isScaled {
		object.Set("scale", vectorJSON(scale))
	}
	return object
}

// fillFlatAxes gives a direction to each column whose scale is 0, at right angles to the others. Angles that were
// worked out with such a column left empty would turn the other columns too.
func (m *transform) fillFlatAxes(scale vector) {
	column := func(i int) vector { return vector{m[0][i%3], m[1][i%3], m[2][i%3]} }
	set := func(i int, v vector) {
		length := math.Sqrt(v[0]*v[0] + v[1]*v[1] + v[2]*v[2])
		for row := 0; row < 3 && length > 0; row++ {
			m[row][i%3] = v[row] / length
		}
	}
	cross := func(a, b vector) vector {
		return vector{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
	}
	if scale == (vector{}) {
		set(0, vector{1, 0, 0})
	}
	// One known column allows any second at right angles to it. Two known columns fix the third.
	for i := range 3 {
		if known := column(i); known != (vector{}) && column(i+1) == (vector{}) && column(i+2) == (vector{}) {
			var other vector
			if math.Abs(known[(i+2)%3]) < 0.9 {
				other[(i+2)%3] = 1
			} else {
				other[i] = 1
			}
			set(i+1, cross(other, known))
		}
	}
	for i := range 3 {
		if column(i) == (vector{}) {
			set(i, cross(column(i+1), column(i+2)))
		}
	}
}

func (m transform) determinant() float64 {
	return m[0][0]*(m[1][1]*m[2][2]-m[1][2]*m[2][1]) - m[0][1]*(m[1][0]*m[2][2]-m[1][2]*m[2][0]) +
		m[0][2]*(m[1][0]*m[2][1]-m[1][1]*m[2][0])
}

// near reports whether each cell of the axes is within a tolerance, and the position all but the same.
func (m transform) near(other transform, tolerance float64) bool {
	for i := range 12 {
		a, b := m[i/3][i%3], other[i/3][i%3]
		if i < 9 && math.Abs(a-b) > tolerance || i >= 9 && float32(a) != float32(b) && math.Abs(a-b) > 1e-6 {
			return false
		}
	}
	return true
}
