package codec

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strconv"

	"github.com/packice/packice/core/words"
)

// ChangesFrom says how much of a picture looks different, at a size that is quick to decode. compared is false if
// they have no size in common, or one cannot be decoded.
func (p *Picture) ChangesFrom(ctx context.Context, older *Picture) (changes []Change, compared bool) {
	const quickSide, visible = 256, 8
	// A TEXT without its TEXD has only the small mips, so the size is chosen from those that both have.
	shared := slices.DeleteFunc(slices.Clone(p.Sizes), func(size image.Point) bool {
		return !slices.Contains(older.Sizes, size)
	})
	if len(shared) == 0 {
		return nil, false
	}
	size := shared[max(0, slices.IndexFunc(shared, func(s image.Point) bool { return max(s.X, s.Y) <= quickSide }))]
	before, _ := older.Decode(ctx, slices.Index(older.Sizes, size))
	after, _ := p.Decode(ctx, slices.Index(p.Sizes, size))
	if before == nil || after == nil || len(before.Pix) != len(after.Pix) {
		return nil, false
	}
	alike := func(a, b byte) bool { return max(a, b)-min(a, b) < visible }
	differing := 0
	for at := 0; at < len(after.Pix); at += 4 {
		if !slices.EqualFunc(before.Pix[at:at+4], after.Pix[at:at+4], alike) {
			differing++
		}
	}
	if differing == 0 {
		return nil, true
	}
	return []Change{Changed("Pixels", "as they were",
		fmt.Sprintf("about %d%% look different", max(1, 400*differing/len(after.Pix))))}, true
}

// ChangesFrom names each level of detail whose triangles differ.
func (m *Model) ChangesFrom(older *Model) (changes []Change) {
	if len(m.Levels) != len(older.Levels) {
		changes = append(changes,
			Changed("Levels of detail", strconv.Itoa(len(older.Levels)), strconv.Itoa(len(m.Levels))))
	}
	for level := range min(len(m.Levels), len(older.Levels)) {
		before, after := older.Geometry(level), m.Geometry(level)
		if !slices.Equal(before.Positions, after.Positions) || !slices.Equal(before.Indices, after.Indices) {
			older, newer := before.caption(), after.caption()
			if older == newer {
				newer += ", reshaped"
			}
			changes = append(changes, Changed("The shape of level "+strconv.Itoa(level+1), older, newer))
		} else if what := after.surfaceChangeFrom(before); what != "" {
			changes = append(changes, Changed(what+" of level "+strconv.Itoa(level+1), "as they were", "changed"))
		}
	}
	return changes
}

// surfaceChangeFrom names what differs between two meshes of the same shape, or returns "".
func (g Geometry) surfaceChangeFrom(older Geometry) string {
	switch {
	case !slices.Equal(g.UVs, older.UVs):
		return "The UVs"
	case !slices.Equal(g.Normals, older.Normals):
		return "The normals"
	}
	return ""
}

func (g Geometry) caption() string {
	least, most := g.Bounds()
	return fmt.Sprintf("%s, %.3g × %.3g × %.3g", words.Count(len(g.Indices)/3, "triangle"), most[0]-least[0],
		most[1]-least[1], most[2]-least[2])
}
