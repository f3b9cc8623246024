// Package material reads Hitman 3's MATI, which says what textures, colours and values a mesh is drawn with.
package material

import (
	"slices"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
)

// The names that most materials give these two textures, and the use that marks a normal map.
const (
	colourName, normalsName = "mapTexture2D_01", "mapTexture2DNormal_01"
	asNormalMap             = "AsNormalMap"
)

// Material is what a MATI holds.
type Material struct {
	Name string
	// Blends is true if alpha says how clear the surface is, and CutsOut if it only says where there are holes.
	Blends, CutsOut, TwoSided bool

	class, tags     string
	shader, effects rrid.ID
	textures        []texture
	colours, values []value
	// state is the render state, as the file has it.
	state []node
}

type texture struct {
	name, use string
	enabled   bool
	// id is 0 if there is no texture, and also if isUnlisted: the material names a reference that it does not have.
	id         rrid.ID
	isUnlisted bool
}

type value struct {
	name    string
	enabled bool
	numbers []float32
}

// Read reads a MATI, or the .material.json of a framework mod that stands in for one.
func Read(r codec.Resource) (*Material, error) {
	data, err := r.Bytes()
	if err != nil {
		return nil, err
	}
	if r.StandIn != "" {
		return readJSON(data, r.ID.Top())
	}
	m, err := readBinary(data, r.ReferenceIDs())
	if err != nil && r.FirstLight() {
		return nil, codec.Unreadable("Packice does not read First Light's materials")
	}
	return m, err
}

// Colour is the TEXT that gives the surface its colour, or 0.
func (m *Material) Colour() rrid.ID {
	// A few materials keep a normal map under the colour's name.
	if t := m.named(colourName); t.use != asNormalMap {
		return t.id
	}
	return 0
}

// Normals is the TEXT that is the normal map, or 0.
func (m *Material) Normals() rrid.ID { return m.named(normalsName).id }

func (m *Material) named(name string) texture {
	at := slices.IndexFunc(m.textures, func(t texture) bool { return t.enabled && t.name == name })
	if at < 0 {
		return texture{}
	}
	return m.textures[at]
}

// LacksReferences reports whether it names a texture by a reference that it does not have.
func (m *Material) LacksReferences() bool {
	return slices.ContainsFunc(m.textures, func(t texture) bool { return t.isUnlisted })
}
