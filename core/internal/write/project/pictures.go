package project

// This file makes textures of the user's pictures. Encoding is left to the caller, as it is slow and its code is large.

import (
	"context"
	"path"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/format/picture"
	"github.com/packice/packice/core/internal/format/texture"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	viewing "github.com/packice/packice/core/internal/query/contents"
)

// PlanPicture reads a picture, and works out how it would replace the copy that the game loads.
func (p *Project) PlanPicture(ctx context.Context, g *game.Game, given GivenPicture) (*picture.Plan, error) {
	folder, name, err := p.Store.File(ctx, &edit.Source{Batch: given.Batch, Path: given.Path})
	if err != nil {
		return nil, err
	}
	data, err := filetree.ReadAll(folder, name, picture.MaxSize)
	if err != nil {
		return nil, err
	}
	read, err := picture.Read(ctx, data)
	if err != nil {
		return nil, err
	}
	from := g.Glacier.Partition(given.Target.Partition)
	old, found := g.Glacier.Winner(given.Target.ID, from)
	if !found {
		return nil, fault.New(fault.ErrUsage, "Name it after a texture that the game loads.",
			"the game has no %s for it to replace", given.Target.ID)
	}
	return picture.NewPlan(ctx, viewing.InGame(g, old, from).Resource, read)
}

// PartFile is the name that a batch must hold an encoded part under.
func PartFile(part texture.Part) string { return part.ID.String() + "." + part.Type }

// AddTexture replaces a texture or a GFXI by the parts that a picture was encoded to. The batch has each part under
// its [PartFile], and the picture itself under its own name.
func (p *Project) AddTexture(g *game.Game, given GivenPicture, batch string, parts []texture.Part) {
	layer := ownLayer()
	layer.Batch = batch
	for _, part := range parts {
		var old rpkg.Entry
		if c, found := g.Glacier.Winner(part.ID, g.Glacier.Partition(given.Target.Partition)); found {
			old = g.Glacier.Entry(c)
		}
		e := part.Entry(old)
		source := edit.Source{
			Kind: edit.File, Batch: batch, Path: PartFile(part), Size: e.Size, Type: e.Type,
			Side: &edit.Side{
				Scrambled: e.Scrambled, SystemMemory: e.SystemMemory, VideoMemory: e.VideoMemory,
				References: edit.References{References: e.References},
			},
		}
		if part.ID == given.Target.ID {
			source.Picture = path.Base(given.Path)
		}
		layer.Edits = append(layer.Edits,
			edit.Replacing(edit.Target{ID: part.ID, Partition: given.Target.Partition}, source))
	}
	p.step(Step{
		Label: "replacing " + given.Target.ID.String() + " by " + path.Base(given.Path), Layers: []*Layer{layer},
	})
}
