// Package mesh reads a PRIM: its triangles, and the materials and textures that they are drawn with. It reads no bones.
package mesh

import (
	"context"
	"io"
	"math"
	"slices"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/memory"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/words"
)

// Codec is the viewer.
var Codec = codec.Codec{Matches: codec.OfTypes("PRIM"), Read: read}

const (
	headerKind, meshKind = 1, 2
	headerSize           = 20
	floatPositions       = 8
	// A mesh of this subtype has bone weights between its positions and its attributes.
	weighted, weightsSize = 2, 12
	// A vertex's attributes are its normal, tangent and bitangent, and then its sets of UVs.
	frameSize, uvSize = 12, 4
	// Meshes can share their data, so a small file could describe a huge model. This limits the total size of the
	// meshes, as a multiple of the file's.
	maxGrowth = 16
)

type mesh struct {
	// levels has a bit for each level of detail that it is part of, the finest lowest.
	levels int
	// reference is its material's index among the PRIM's references, and surface among the model's surfaces.
	reference, surface int
	floats             bool
	scale, bias        vector
	uvScale, uvBias    [2]float32
	vertices           int
	// attributes is empty if the file ends before they do.
	positions, attributes, indices []byte
}

func (m mesh) triangles() int { return len(m.indices) / 6 }

func read(_ context.Context, r codec.Resource) (codec.Contents, error) {
	data, err := r.Bytes()
	if err != nil {
		return codec.Contents{}, err
	}
	meshes, err := readMeshes(data)
	if err != nil && r.FirstLight() {
		err = codec.Unreadable("Packice does not read First Light's meshes")
	}
	if err != nil {
		return codec.Contents{}, err
	}
	used := assignSurfaces(meshes, r.ReferenceIDs())
	levels := levelsOf(meshes)
	model := &codec.Model{
		Geometry:  func(level int) codec.Geometry { return join(levels[level]) },
		Materials: func(ctx context.Context) (*codec.Materials, error) { return used.find(ctx, r) },
	}
	for _, level := range levels {
		model.Levels = append(model.Levels, trianglesOf(level))
	}
	contents := codec.Contents{View: viewOf(meshes, r.ReferenceIDs()), Model: model}
	if len(levels) > 0 {
		contents.Summary = words.Count(model.Levels[0], "triangle") + " in " + words.Count(len(levels[0]), "part")
		contents.Wrote = func(file []byte) bool { return isSealed(file, data) }
		write := func(ctx context.Context, out io.Writer) error {
			materials, err := model.Materials(ctx)
			if err != nil {
				return err
			}
			return writeGLB(ctx, out, r.ID.String(), levels[0], materials, data)
		}
		contents.Files = []codec.File{{Suffix: ".glb", Label: "glTF", Write: write}}
	}
	return contents, nil
}

func viewOf(meshes []mesh, references []rrid.ID) codec.View {
	view := codec.View{Kind: codec.Meshes, Meshes: make([]codec.Mesh, len(meshes)), Summary: "No triangles"}
	bare := 0
	for i, m := range meshes {
		view.Meshes[i] = codec.Mesh{Vertices: m.vertices, Triangles: m.triangles()}
		if m.reference < len(references) {
			view.Meshes[i].Material = references[m.reference]
		}
		if m.vertices > 0 && len(m.attributes) == 0 {
			bare++
		}
	}
	if bare > 0 {
		view.Note = "The normals and UVs of " + words.Count(bare, "part") + " are missing, so only the shape is shown."
	}
	return view
}

func readMeshes(data []byte) ([]mesh, error) {
	c := &codec.Cursor{Data: data}
	header := &codec.Cursor{Data: c.Seek(c.U32()).Take(headerSize)}
	if c.Short {
		return nil, codec.PastTheEnd("its header", len(data))
	}
	if header.Seek(2).U16() != headerKind {
		return nil, codec.Unreadable("it has no model header")
	}
	count := header.Seek(12).U32()
	offsets := &codec.Cursor{Data: c.Seek(header.U32()).Take(4 * count)}
	if c.Short {
		return nil, codec.PastTheEnd("its list of parts", len(data))
	}
	if count > codec.MaxItems {
		return nil, codec.TooMany(codec.MaxItems, "part")
	}
	var meshes []mesh
	size, decodedSize := 0, 0
	for offsets.Left() > 0 {
		m, err := readMesh(data, offsets.U32(), "its part "+words.Number(len(meshes)+1))
		if err != nil {
			return nil, err
		}
		size += 64 + len(m.positions) + max(len(m.attributes), (frameSize+uvSize)*m.vertices) + len(m.indices)
		if size > maxGrowth*len(data) {
			return nil, codec.Unreadable("its meshes would unpack to over %d times its size", maxGrowth)
		}
		decodedSize += codec.VertexSize*m.vertices + 2*len(m.indices)
		meshes = append(meshes, m)
	}
	// The geometry is held once as numbers, and again as the bytes that are written.
	return meshes, memory.Need(3*int64(decodedSize), "reading it")
}

// readMesh reads the mesh at an offset. name is what an error calls it.
func readMesh(data []byte, at int, name string) (m mesh, err error) {
	c := &codec.Cursor{Data: data}
	kind := c.Seek(at + 2).U16()
	subtype := c.U8()
	m.floats = c.U8()&floatPositions != 0
	m.levels = c.U8()
	m.reference = c.Seek(at + 10).U16()
	m.scale = readVector(c.Seek(at + 48))
	m.bias = readVector(c.Seek(at + 64))
	m.uvScale = [2]float32{readFloat(c.Seek(at + 80)), readFloat(c)}
	m.uvBias = [2]float32{readFloat(c), readFloat(c)}
	if !c.Short && kind != meshKind {
		return m, codec.Unreadable("%s is not a mesh", name)
	}
	submesh := c.Seek(c.Seek(at + 44).U32()).U32()
	m.vertices = c.Seek(submesh + 44).U32()
	positionsAt := c.U32()
	indices := c.U32()
	uvSets := max(1, c.Seek(submesh+72).U8())
	m.indices = c.Seek(c.Seek(submesh + 60).U32()).Take(indices / 3 * 6)
	stride := 8
	if m.floats {
		stride = 12
	}
	m.positions = c.Seek(positionsAt).Take(m.vertices * stride)
	if c.Short {
		return m, codec.PastTheEnd(name, len(data))
	}
	if subtype == weighted {
		c.Take(m.vertices * weightsSize)
	}
	m.attributes = c.Take(m.vertices * (frameSize + uvSets*uvSize))
	for each := (codec.Cursor{Data: m.indices}); each.Left() > 0; {
		if each.U16() >= m.vertices {
			return m, codec.Unreadable("%s has a triangle that uses a missing vertex", name)
		}
	}
	return m, nil
}

func readFloat(c *codec.Cursor) float32 { return math.Float32frombits(uint32(c.U32())) }

func readVector(c *codec.Cursor) vector { return vector{readFloat(c), readFloat(c), readFloat(c)} }

// levelsOf leaves out a level that is empty, or has the same meshes as the one before.
func levelsOf(meshes []mesh) (levels [][]*mesh) {
	for bit := range 8 {
		var level []*mesh
		for i, m := range meshes {
			if m.levels>>bit&1 != 0 && m.triangles() > 0 {
				level = append(level, &meshes[i])
			}
		}
		if level != nil {
			levels = append(levels, level)
		}
	}
	return slices.CompactFunc(levels, slices.Equal)
}

func trianglesOf(level []*mesh) (total int) {
	for _, m := range level {
		total += m.triangles()
	}
	return total
}
