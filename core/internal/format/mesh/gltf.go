package mesh

import (
	"bytes"
	"context"
	"encoding/json"
	"io"

	"github.com/packice/packice/core/internal/format/codec"
)

// glTF's numbers for what a buffer holds.
const (
	floats, unsignedInts      = 5126, 5125
	vertexBuffer, indexBuffer = 34962, 34963
)

type object = map[string]any

// glb writes binary glTF 2: one mesh, with a primitive for each part.
func glb(name string, parts []*mesh) func(context.Context, io.Writer) error {
	return func(_ context.Context, out io.Writer) error {
		var buffer []byte
		var views, accessors, primitives []object
		add := func(values any, target int, accessor object) int {
			start := len(buffer)
			buffer = codec.Put(buffer, values)
			accessor["bufferView"] = len(views)
			views = append(views, object{
				"buffer": 0, "byteOffset": start, "byteLength": len(buffer) - start, "target": target,
			})
			accessors = append(accessors, accessor)
			return len(accessors) - 1
		}
		for _, part := range parts {
			g := join([]*mesh{part})
			least, most := g.Bounds()
			positions := add(g.Positions, vertexBuffer, object{
				"type": "VEC3", "componentType": floats, "count": len(g.Positions), "min": least, "max": most,
			})
			indices := add(g.Indices, indexBuffer, object{
				"type": "SCALAR", "componentType": unsignedInts, "count": len(g.Indices),
			})
			primitives = append(primitives, object{"attributes": object{"POSITION": positions}, "indices": indices})
		}
		text, err := json.Marshal(object{
			"asset": object{"version": "2.0", "generator": "Packice"},
			"scene": 0, "scenes": []object{{"nodes": []int{0}}}, "nodes": []object{{"name": name, "mesh": 0}},
			"meshes": []object{{"primitives": primitives}}, "accessors": accessors, "bufferViews": views,
			"buffers": []object{{"byteLength": len(buffer)}},
		})
		if err != nil {
			return err
		}
		text = append(text, bytes.Repeat([]byte(" "), -len(text)&3)...)
		chunks := codec.Put(nil, uint32(len(text)), []byte("JSON"), text, uint32(len(buffer)),
			[]byte("BIN\x00"), buffer)
		_, err = out.Write(codec.Put([]byte("glTF"), uint32(2), uint32(12+len(chunks)), chunks))
		return err
	}
}
