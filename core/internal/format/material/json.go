package material

import (
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
)

// readJSON takes from a .material.json only what a mesh is drawn with. The viewer shows the file's own text.
// top is the first byte of the game's IDs.
func readJSON(data []byte, top byte) (*Material, error) {
	file, err := jsontree.Parse(data)
	if err != nil {
		return nil, err
	}
	instances := file.Get("Material", "Instance").Items()
	if len(instances) == 0 {
		return nil, codec.Unreadable("the mod's .material.json has no Material with an Instance")
	}
	isSet := func(flag *jsontree.Value) bool {
		number, _ := flag.Float()
		return number != 0 || flag.IsTrue()
	}
	m := &Material{Name: instances[0].Get("Name").Text()}
	for _, binder := range instances[0].Get("Binder").Items() {
		for _, state := range binder.Get("Render State").Items() {
			m.Blends, m.CutsOut = isSet(state.Get("Blend Enabled")), isSet(state.Get("Alpha Test Enabled"))
			m.TwoSided = state.Get("Culling Mode").Text() == "TwoSided"
		}
		for _, t := range binder.Get("Texture").Items() {
			pathOrID := t.Get("Texture Id").Text()
			id, isID := rrid.Parse(pathOrID)
			if !isID && pathOrID != "" {
				id = rrid.Hash(pathOrID, top)
			}
			m.textures = append(m.textures, texture{
				name: t.Get("Name").Text(), use: t.Get("Type").Text(), enabled: isSet(t.Get("Enabled")), id: id,
			})
		}
	}
	return m, nil
}
