package mesh

// This file follows a model's references to its materials, and theirs to their textures. Whatever is missing or
// damaged on the way gets a note, and the model is drawn without it.

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/material"
	"github.com/packice/packice/core/words"
)

const maxMaterials = 256

// usedMaterials are the MATIs that a model's meshes name.
type usedMaterials struct {
	ids []rrid.ID
	// unlisted counts the meshes whose material is not among the references, and beyond those over the limit.
	unlisted, beyond int
}

// assignSurfaces gives each mesh the index of its material in the result.
func assignSurfaces(meshes []mesh, references []rrid.ID) (used usedMaterials) {
	for i := range meshes {
		m := &meshes[i]
		m.surface = -1
		switch {
		case len(m.attributes) == 0:
			// Without UVs a texture cannot be mapped onto it.
		case m.reference >= len(references):
			used.unlisted++
		case slices.Contains(used.ids, references[m.reference]):
			m.surface = slices.Index(used.ids, references[m.reference])
		case len(used.ids) == maxMaterials:
			used.beyond++
		default:
			m.surface, used.ids = len(used.ids), append(used.ids, references[m.reference])
		}
	}
	return used
}

// materialFinder gathers the materials of one model.
type materialFinder struct {
	codec.Materials
	// textures has each one's index, or -1 if it cannot be used.
	textures map[textureUse]int
}

func (f *materialFinder) note(format string, args ...any) {
	f.Notes = append(f.Notes, fmt.Sprintf(format, args...))
}

func (u usedMaterials) find(ctx context.Context, model codec.Resource) (*codec.Materials, error) {
	f := &materialFinder{textures: map[textureUse]int{}}
	switch {
	case u.unlisted > 0 && model.References.Len() == 0:
		f.note("It is drawn without materials, because %s.", codec.NoReferences)
	case u.unlisted > 0:
		f.note("The material of %s is not among its references.", words.Count(u.unlisted, "part"))
	}
	if u.beyond > 0 {
		f.note("Only its first %d materials are drawn.", maxMaterials)
	}
	for _, id := range u.ids {
		f.Surfaces = append(f.Surfaces, f.surface(ctx, model, id))
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return &f.Materials, nil
}

func (f *materialFinder) surface(ctx context.Context, model codec.Resource, id rrid.ID) codec.Surface {
	s := codec.Surface{ID: id, Name: id.String(), Colour: -1, Normals: -1, Alpha: "OPAQUE"}
	r, err := neighbour(model, id, "MATI")
	var m *material.Material
	if err == nil {
		m, err = material.Read(r)
	}
	if err != nil {
		f.note("The material %s is not drawn: %s.", id, fault.In("", err).Cause)
		return s
	}
	if m.LacksReferences() {
		f.note("The material %s names textures that are not among its references.", id)
	}
	s.Name, s.TwoSided = cmp.Or(m.Name, s.Name), m.TwoSided
	switch {
	case m.Blends:
		s.Alpha = "BLEND"
	case m.CutsOut:
		s.Alpha = "MASK"
	}
	s.Colour = f.texture(ctx, r, textureUse{id: m.Colour(), hasAlpha: m.Blends || m.CutsOut})
	s.Normals = f.texture(ctx, r, textureUse{id: m.Normals(), isNormals: true})
	return s
}

// texture returns the index of one of a material's textures, or -1.
func (f *materialFinder) texture(ctx context.Context, owner codec.Resource, use textureUse) int {
	if use.id == 0 {
		return -1
	}
	if index, known := f.textures[use]; known {
		return index
	}
	if _, err := use.open(ctx, owner); err != nil {
		f.note("The texture %s is not drawn: %s.", use.id, fault.In("", err).Cause)
		f.textures[use] = -1
		return -1
	}
	f.textures[use] = len(f.Textures)
	// It is opened again when it is decoded, so that the bytes of all of them are not held at once.
	f.Textures = append(f.Textures, codec.Texture{
		ID: use.id, IsNormals: use.isNormals,
		Decode: func(ctx context.Context) (*image.NRGBA, error) {
			return use.decode(ctx, owner, sideFor(len(f.Textures)))
		},
	})
	return f.textures[use]
}

// neighbour finds a resource that must be of some type.
func neighbour(of codec.Resource, id rrid.ID, kind string) (codec.Resource, error) {
	r, found := of.Neighbour(id)
	switch {
	case !found:
		return r, codec.Unreadable("it is not open or does not load")
	case r.Type != kind:
		return r, codec.Unreadable("it is a %s, not a %s", r.Type, kind)
	}
	return r, nil
}
