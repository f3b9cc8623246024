package project

// This file makes textures of the user's pictures. Encoding is left to the caller, as it is slow and its code is large.

import (
	"context"
	"path"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/picture"
	"github.com/packice/packice/core/internal/format/texture"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	viewing "github.com/packice/packice/core/internal/query/contents"
)

// GivenPicture is a file that is to become a texture or a GFXI.
type GivenPicture struct {
	// Input is the ID of the input that it came with, and Path is then its path in that input's batch.
	// Input is empty for a picture that the user put on a texture.
	Input  string      `json:"input,omitempty"`
	Path   string      `json:"path"`
	Target edit.Target `json:"target"`
}

// Texture is the edits that a picture was encoded to.
type Texture struct {
	Of GivenPicture `json:"of"`
	// Batch holds the picture and the new resources, and nothing else.
	Batch string      `json:"batch"`
	Edits []edit.Edit `json:"edits"`
}

var errInputGone = fault.New(fault.ErrUsage, "Add it again.", "the project no longer has the files that it came with")

// ReadPicture returns the bytes of a picture that came with an input.
func (p *Project) ReadPicture(ctx context.Context, given GivenPicture) ([]byte, error) {
	at := p.indexOf(given.Input)
	if at < 0 {
		return nil, errInputGone
	}
	folder, name, err := p.Store.File(ctx, &edit.Source{Batch: p.layers[at].Batch, Path: given.Path})
	if err != nil {
		return nil, err
	}
	return filetree.ReadAll(folder, name, picture.MaxSize)
}

// PlanPicture decodes a picture, and works out how it would replace the copy that the game loads. g may be nil.
// With scale, a picture of a size that would be refused is scaled.
func PlanPicture(
	ctx context.Context, g *game.Game, target edit.Target, data []byte, scale bool,
) (*picture.Plan, error) {
	if g == nil {
		return nil, errNeedsGame
	}
	from := g.Glacier.Partition(target.Partition)
	old, found := g.Glacier.Winner(target.ID, from)
	if !found {
		return nil, fault.New(fault.ErrUsage, "Open the game with the mod that adds it, or choose another texture.",
			"the game loads no %s for it to replace", target.ID)
	}
	read, err := picture.Read(ctx, data)
	if err != nil {
		return nil, err
	}
	if scale {
		return picture.NewScaledPlan(ctx, viewing.InGame(g, old, from).Resource, read)
	}
	return picture.NewPlan(ctx, viewing.InGame(g, old, from).Resource, read)
}

// File is a file that is in memory.
type File struct {
	Path string
	Data []byte
}

// NewTexture gives the edits that replace a texture or a GFXI by the parts that a picture was encoded to, and the
// files that their batch must hold. original is the picture's own file, which a framework mod is made from.
func NewTexture(
	g *game.Game,
	given GivenPicture,
	batch string,
	original []byte,
	parts []texture.Part,
) (Texture, []File) {
	t, files := Texture{Of: given, Batch: batch}, []File{{path.Base(given.Path), original}}
	for _, part := range parts {
		var old rpkg.Entry
		if c, found := g.Glacier.Winner(part.ID, g.Glacier.Partition(given.Target.Partition)); found {
			old = g.Glacier.Entry(c)
		}
		// The folder keeps a part apart from a picture of the same name, such as an extracted GFXI.
		e, name := part.Entry(old), "encoded/"+part.ID.String()+"."+part.Type
		source := edit.Source{
			Kind: edit.File, Batch: batch, Path: name, Size: e.Size, Type: e.Type,
			Side: &edit.Side{
				Scrambled: e.Scrambled, SystemMemory: e.SystemMemory, VideoMemory: e.VideoMemory,
				References: edit.References{References: e.References},
			},
		}
		if part.ID == given.Target.ID {
			source.Picture = files[0].Path
		}
		t.Edits = append(t.Edits, edit.Replacing(edit.Target{ID: part.ID, Partition: given.Target.Partition}, source))
		files = append(files, File{name, part.Data})
	}
	return t, files
}

// AddTexture puts a texture in the input that its picture came with. One that came with none goes last, and takes the
// place of any earlier picture for the same resource.
func (p *Project) AddTexture(t Texture) error {
	target := t.Of.Target
	step := Step{Label: "replacing " + target.ID.String() + " by " + path.Base(t.Of.Path), Textures: []Texture{t}}
	if t.Of.Input == "" {
		for _, earlier := range p.PicturesFor(target.ID) {
			if target.Partition == "" || earlier.Target == target {
				step.Withdraw = append(step.Withdraw, p.withOtherParts(earlier.Target)...)
			}
		}
		p.step(step)
		return nil
	}
	if p.indexOf(t.Of.Input) < 0 {
		return errInputGone
	}
	// Adding a folder is one step however many pictures it has, unless the user has done something else meanwhile.
	isInput := func(layer *Layer) bool { return layer.ID == t.Of.Input }
	p.change(Change{Step: &step, Amends: p.done > 0 && slices.ContainsFunc(p.steps[p.done-1].Layers, isInput)})
	return nil
}

// takeTexture copies an input's layer before it adds to it, since the history shares it.
func (c *contents) takeTexture(t Texture) {
	if t.Of.Input == "" {
		layer := ownLayer(t.Edits...)
		layer.Textures = []string{t.Batch}
		c.layers = append(c.layers, layer)
	} else if at := c.indexOf(t.Of.Input); at >= 0 {
		layer := *c.layers[at]
		layer.Edits, layer.Textures = slices.Concat(layer.Edits, t.Edits), append(slices.Clip(layer.Textures), t.Batch)
		layer.Pictures = slices.DeleteFunc(slices.Clone(layer.Pictures), func(g GivenPicture) bool { return g == t.Of })
		c.layers[at] = &layer
	}
}

// PicturesFor lists the pictures that a resource has been made from. The last one wins.
func (p *Project) PicturesFor(id rrid.ID) (all []GivenPicture) {
	for _, layer := range p.layers {
		for _, t := range layer.textures() {
			if t.Of.Target.ID == id {
				all = append(all, t.Of)
			}
		}
	}
	return all
}

// textures finds those that are still among a layer's edits. Each one's picture has its path in the texture's batch.
func (l *Layer) textures() (all []Texture) {
	if l.Textures == nil {
		return nil
	}
	for _, e := range l.Edits {
		// A texture's edits follow each other, and the first names the picture.
		switch last := len(all) - 1; {
		case e.Source == nil:
		case e.Source.Picture != "":
			all = append(all, Texture{GivenPicture{l.ID, e.Source.Picture, e.Target}, e.Source.Batch, []edit.Edit{e}})
		case last >= 0 && e.Source.Batch == all[last].Batch:
			all[last].Edits = append(all[last].Edits, e)
		}
	}
	return all
}

// withOtherParts lists a target and what was made from the same picture. A TEXT and its TEXD only work together.
func (p *Project) withOtherParts(target edit.Target) []edit.Target {
	all := []edit.Target{target}
	for _, layer := range p.layers {
		for _, t := range layer.textures() {
			if !slices.ContainsFunc(t.Edits, func(e edit.Edit) bool { return e.Target == target }) {
				continue
			}
			for _, e := range t.Edits {
				if !slices.Contains(all, e.Target) {
					all = append(all, e.Target)
				}
			}
		}
	}
	return all
}
