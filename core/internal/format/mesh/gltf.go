package mesh

import (
	"bytes"
	"context"
	"crypto/md5"
	"encoding/json"
	"image/png"
	"io"

	"github.com/packice/packice/core/internal/format/codec"
)

// glTF's numbers for what a buffer holds.
const (
	floats, unsignedInts      = 5126, 5125
	vertexBuffer, indexBuffer = 34962, 34963
)

type object = map[string]any

// gltf is a file that is being put together.
type gltf struct {
	// lists has its accessors, materials and so on. glTF allows no empty list, so each is made by its first item.
	lists  map[string][]object
	buffer []byte
	// from has what the model is drawn with. The two maps give the index in the file of each that has been added, or
	// -1 if it could not be.
	from               *codec.Materials
	surfaces, textures map[int]int
}

// writeGLB writes binary glTF 2: one mesh, with a primitive for each part. prim is the resource that it is made from.
func writeGLB(
	ctx context.Context, out io.Writer, name string, parts []*mesh, materials *codec.Materials, prim []byte,
) error {
	f := &gltf{lists: map[string][]object{}, from: materials, surfaces: map[int]int{}, textures: map[int]int{}}
	var primitives []object
	for _, part := range parts {
		primitive := f.primitive(join([]*mesh{part}))
		if part.surface >= 0 {
			primitive["material"] = f.material(ctx, part.surface)
		}
		primitives = append(primitives, primitive)
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	size := len(f.buffer) + md5.Size
	root := object{
		"asset": object{"version": "2.0", "generator": "Packice"},
		"scene": 0, "scenes": []object{{"nodes": []int{0}}}, "nodes": []object{{"name": name, "mesh": 0}},
		"meshes": []object{{"primitives": primitives}}, "buffers": []object{{"byteLength": size}},
	}
	for key, list := range f.lists {
		root[key] = list
	}
	text, err := json.Marshal(root)
	if err != nil {
		return err
	}
	text = append(text, bytes.Repeat([]byte(" "), -len(text)&3)...)
	head := codec.Put([]byte("glTF"), uint32(2), uint32(12+8+len(text)+8+size),
		uint32(len(text)), []byte("JSON"), text, uint32(size), []byte("BIN\x00"))
	for _, data := range [][]byte{head, f.buffer, seal(prim, head, f.buffer)} {
		if _, err := out.Write(data); err != nil {
			return err
		}
	}
	return nil
}

// seal is the end of a file's buffer, which nothing in the file refers to: a digest of the PRIM and the rest of the
// file. A build must tell whether a .glb that it is given has been edited. It cannot just convert the PRIM again and
// compare, since other textures may have been open when the file was written.
func seal(parts ...[]byte) []byte {
	digest := md5.New()
	for _, part := range parts {
		digest.Write(part)
	}
	return digest.Sum(nil)
}

// isSealed reports whether a file was written from this PRIM, and has not been changed since.
func isSealed(file, prim []byte) bool {
	end := len(file) - md5.Size
	return end > 0 && bytes.Equal(file[end:], seal(prim, file[:end]))
}

// add returns the item's index in its list.
func (f *gltf) add(list string, item object) int {
	f.lists[list] = append(f.lists[list], item)
	return len(f.lists[list]) - 1
}

func (f *gltf) view(data []byte, view object) int {
	view["buffer"], view["byteOffset"], view["byteLength"] = 0, len(f.buffer), len(data)
	f.buffer = append(append(f.buffer, data...), make([]byte, -len(data)&3)...)
	return f.add("bufferViews", view)
}

func (f *gltf) primitive(g codec.Geometry) object {
	data := &codec.Cursor{Data: g.Bytes()}
	attribute := func(kind string, width int, accessor object) int {
		accessor["type"], accessor["componentType"], accessor["count"] = kind, floats, len(g.Positions)
		accessor["bufferView"] = f.view(data.Take(4*width*len(g.Positions)), object{"target": vertexBuffer})
		return f.add("accessors", accessor)
	}
	least, most := g.Bounds()
	attributes := object{
		"POSITION":   attribute("VEC3", 3, object{"min": least, "max": most}),
		"NORMAL":     attribute("VEC3", 3, object{}),
		"TANGENT":    attribute("VEC4", 4, object{}),
		"TEXCOORD_0": attribute("VEC2", 2, object{}),
	}
	return object{"attributes": attributes, "indices": f.add("accessors", object{
		"type": "SCALAR", "componentType": unsignedInts, "count": len(g.Indices),
		"bufferView": f.view(data.Take(data.Left()), object{"target": indexBuffer}),
	})}
}

func (f *gltf) material(ctx context.Context, surface int) int {
	if index, added := f.surfaces[surface]; added {
		return index
	}
	s := f.from.Surfaces[surface]
	// glTF takes a surface for metal unless it is told otherwise.
	finish := object{"metallicFactor": 0, "roughnessFactor": 0.7}
	material := object{"name": s.Name, "alphaMode": s.Alpha, "doubleSided": s.TwoSided, "pbrMetallicRoughness": finish}
	if index := f.texture(ctx, s.Colour); index >= 0 {
		finish["baseColorTexture"] = object{"index": index}
	}
	if index := f.texture(ctx, s.Normals); index >= 0 {
		material["normalTexture"] = object{"index": index}
	}
	f.surfaces[surface] = f.add("materials", material)
	return f.surfaces[surface]
}

// texture returns -1 for one that is missing or cannot be decoded, which the file then goes without.
func (f *gltf) texture(ctx context.Context, texture int) int {
	if texture < 0 {
		return -1
	}
	if index, tried := f.textures[texture]; tried {
		return index
	}
	f.textures[texture] = -1
	t := f.from.Textures[texture]
	var file bytes.Buffer
	pixels, err := t.Decode(ctx)
	if err == nil && (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, pixels) == nil {
		image := object{"name": t.ID.String(), "mimeType": "image/png", "bufferView": f.view(file.Bytes(), object{})}
		f.textures[texture] = f.add("textures", object{"source": f.add("images", image)})
	}
	return f.textures[texture]
}
