package quickentity

// This file keeps the axes of a transform that a patch only moves. A patch spells them as angles, and turning those
// back into axes gives slightly other numbers, such as 6e-17 for 0.

import (
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/typetable"
)

// axes is the bytes of a transform's first nine numbers, and turn is its rotation and its scale as JSON has them.
type (
	axes = [9 * 4]byte
	turn [2][3]float32
)

func turnOf(matrix *jsontree.Value) (t turn) {
	angles, _ := readVector(shownAngles(matrix))
	scale, isScaled := readVector(matrix.Get("scale"))
	if !isScaled {
		scale = vector{1, 1, 1}
	}
	for i := range 3 {
		t[0][i], t[1][i] = float32(angles[i]), float32(scale[i])
	}
	return t
}

// eachMatrix visits a value that is a transform, or the items of a list of them.
func eachMatrix(v entity.Value, visit func(index int, b *bin1.Block, at int)) {
	itemType, isList := typetable.ItemType(v.Type)
	switch {
	case v.Block == nil:
	case v.Type == typetable.Matrix:
		visit(0, v.Block, 0)
	case isList && itemType == typetable.Matrix:
		holder, items := v.Block.ItemsAt(0, typetable.Plain(itemType).Size)
		for i := range items.Len {
			visit(i, holder, items.At(i))
		}
	}
}

// rememberAxes notes the transforms in a value that is about to be replaced.
func (d *Document) rememberAxes(v entity.Value) {
	eachMatrix(v, func(_ int, b *bin1.Block, at int) {
		if d.replacedAxes == nil {
			d.replacedAxes = map[turn]axes{}
		}
		d.replacedAxes[turnOf(decodeMatrix(b, at))] = axes(b.Data[at:])
	})
}

// restoreAxes gives the transforms of a newly converted value the axes of a replaced one that was turned the same way.
func (d *Document) restoreAxes(v entity.Value) {
	eachMatrix(v, func(index int, b *bin1.Block, at int) {
		matrix := v.JSON
		if v.Type != typetable.Matrix {
			matrix = v.JSON.Item(index)
		}
		if old, found := d.replacedAxes[turnOf(matrix)]; found {
			copy(b.Data[at:], old[:])
		}
	})
}
