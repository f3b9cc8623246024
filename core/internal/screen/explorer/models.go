package explorer

import (
	"context"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game"
)

// Shape describes the call's output. That is the vertices' positions, normals, tangents and UVs, of three, three, four
// and two floats each, and then three 32-bit indices for each triangle.
type Shape struct {
	Vertices int          `json:"vertices"`
	Least    [3]float32   `json:"least"`
	Most     [3]float32   `json:"most"`
	Parts    []codec.Span `json:"parts"`
}

// Model writes one level of detail to the call's output.
func (s *Session) Model(ctx context.Context, part Part) (Shape, error) {
	o, err := s.openSubject(ctx, part.Subject)
	if err != nil {
		return Shape{}, err
	}
	geometry := o.Model.Geometry(part.Index)
	shape := Shape{Vertices: len(geometry.Positions), Parts: geometry.Parts}
	shape.Least, shape.Most = geometry.Bounds()
	_, err = s.host.WriteAt(geometry.Bytes(), 0)
	return shape, err
}

// ModelMaterials is what a model is drawn with.
type ModelMaterials struct {
	Surfaces []codec.Surface `json:"surfaces"`
	Textures []ModelTexture  `json:"textures"`
	Notes    []string        `json:"notes"`
	// Links lead to the surfaces' materials. There are none while no game is open.
	Links []game.Choice `json:"links"`
}

// ModelTexture is one that [Session.ModelTexture] gives.
type ModelTexture struct {
	ID        rrid.ID `json:"id"`
	IsNormals bool    `json:"isNormals"`
}

// Materials lists a model's materials and textures.
func (s *Session) Materials(ctx context.Context, subject Subject) (ModelMaterials, error) {
	found, err := s.materialsOf(ctx, subject)
	if err != nil {
		return ModelMaterials{}, err
	}
	all := ModelMaterials{
		Surfaces: append([]codec.Surface{}, found.Surfaces...), Notes: append([]string{}, found.Notes...),
		Textures: []ModelTexture{}, Links: []game.Choice{},
	}
	for _, t := range found.Textures {
		all.Textures = append(all.Textures, ModelTexture{t.ID, t.IsNormals})
	}
	for i := 0; i < len(found.Surfaces) && s.Game() != nil; i++ {
		all.Links = append(all.Links, subject.beside(found.Surfaces[i].ID).Choice)
	}
	return all, nil
}

// ModelTexture writes one of [ModelMaterials.Textures] to the call's output.
func (s *Session) ModelTexture(ctx context.Context, part Part) (Pixels, error) {
	found, err := s.materialsOf(ctx, part.Subject)
	if err != nil {
		return Pixels{}, err
	}
	if part.Index >= len(found.Textures) {
		return Pixels{}, fault.New(fault.ErrUsage, "Choose the mesh again.", "its materials have changed")
	}
	decoded, err := found.Textures[part.Index].Decode(ctx)
	if err != nil {
		return Pixels{}, err
	}
	return WritePixels(s.host, decoded, "rgba")
}

func (s *Session) materialsOf(ctx context.Context, subject Subject) (*codec.Materials, error) {
	o, err := s.openSubject(ctx, subject)
	if err != nil {
		return nil, err
	}
	kept := s.recentlyOpened(subject)
	if kept.materials == nil {
		kept.materials, err = o.Model.Materials(ctx)
	}
	return kept.materials, err
}
