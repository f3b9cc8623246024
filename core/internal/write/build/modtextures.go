package build

// This file writes a texture as the picture that it was made from. The framework encodes that itself, and the mod
// can be edited again without a second loss of quality.

import (
	"bytes"
	"context"
	"io"
	"path"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/sidefile"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/picture"
	"github.com/packice/packice/core/internal/format/texture"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
)

// knownTextures has the files of the pictures that have been read, without their pixels. A mod is checked after each
// change to its project, and a picture is slow to read and large to keep.
type knownTextures map[textureKey]knownTexture

type textureKey struct {
	edit.Target
	source *edit.Source
}

type knownTexture struct {
	name string
	size int64
	meta []byte
}

// addTexture leaves a texture raw if it has no picture, or if the framework could not make it of the picture.
func (w *modWriter) addTexture(ctx context.Context, c change) error {
	source, edits := c.Source(), c.Meant()
	if source == nil || source.Picture == "" || edits[len(edits)-1].Source != source {
		return nil
	}
	known, key := game.Learned[knownTextures](w.base), textureKey{c.target(c.ID), source}
	if *known == nil {
		*known = knownTextures{}
	}
	if _, isKnown := (*known)[key]; !isKnown {
		file, err := w.textureFile(ctx, c)
		if err != nil {
			return err
		}
		(*known)[key] = knownTexture{file.Name, int64(len(file.TGA)), file.Meta}
	}
	t := (*known)[key]
	if t.name == "" {
		return nil
	}
	name := path.Join(w.folderOf(c), c.chunk, t.name)
	w.files = append(w.files, filetree.Bytes(name+sidefile.Meta, t.meta), filetree.File{
		Path: name, Size: t.size, Open: func() (io.ReaderAt, error) {
			file, err := w.textureFile(context.WithoutCancel(ctx), c)
			return bytes.NewReader(file.TGA), err
		},
	})
	w.outputs++
	w.covered[c.target(c.ID)] = true
	for texd := range c.Contents.References.All() {
		w.covered[c.target(texd.ID)] = true
	}
	return nil
}

// textureFile has no name if the framework cannot make the texture.
func (w *modWriter) textureFile(ctx context.Context, c change) (file texture.FrameworkFile, err error) {
	source := c.Source()
	folder, name, err := w.store.File(ctx, &edit.Source{Batch: source.Batch, Path: source.Picture})
	if err != nil {
		return file, fault.In(source.Picture, err)
	}
	data, err := filetree.ReadAll(folder, name, picture.MaxSize)
	if err != nil {
		return file, fault.In(source.Picture, err)
	}
	given, err := picture.Read(ctx, data)
	if err != nil {
		return file, fault.In(source.Picture, err)
	}
	// The texture that is replaced gives the format, and the alpha if the picture has none.
	replaced := func(id rrid.ID) (codec.Resource, bool) {
		held, found := winnerIn(c.before, c.target(id))
		if !found {
			return codec.Resource{}, false
		}
		return w.resource(held), true
	}
	old, found := replaced(c.ID)
	if !found {
		return file, nil
	}
	old.Neighbour = replaced
	plan, err := picture.NewScaledPlan(ctx, old, given)
	if err == nil {
		file, err = plan.ForFramework()
	}
	if err != nil {
		return texture.FrameworkFile{}, ctx.Err()
	}
	return file, nil
}
