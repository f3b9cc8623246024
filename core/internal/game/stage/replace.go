package stage

// This file replaces a whole resource, from each kind of source.

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/sidefile"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

func (s *Stage) replace(ctx context.Context, r *Resource, source *edit.Source) error {
	switch source.Kind {
	case edit.Copy:
		return s.replaceByCopy(r, source)
	case edit.Held:
		references, hadOne := r.Contents.References, r.Held
		r.takeCopy(source.Held.Resource)
		r.Contents.ID, r.Warning = r.ID, ""
		if source.Held.KeepsReferences && hadOne {
			r.Contents.References = references
		}
		return nil
	case edit.Packed:
		p, err := s.store.Package(ctx, source)
		if err != nil {
			return err
		}
		e, found := p.Find(r.ID)
		if !found {
			return fault.New(fault.ErrUsage, "Add the package again.", "its package no longer holds it")
		}
		r.Contents = unpacked.Resource{Entry: e, Compress: e.Compressed(), Stored: p.Reader, File: source.Path}
		r.copied, r.Held, r.Warning = resourcedata.Resource{}, true, ""
		return nil
	case edit.Inline:
		return s.replaceByBytes(r, source, uint32(len(source.Data)), func() (io.ReadCloser, error) {
			return io.NopCloser(bytes.NewReader(source.Data)), nil
		})
	}
	folder, name, err := s.store.File(ctx, source)
	if err != nil {
		return err
	}
	return s.replaceByBytes(r, source, source.Size, func() (io.ReadCloser, error) { return folder.Open(name) })
}

// CopyOf is the source of one of the game's copies.
func CopyOf(g *game.Game, p *mount.Package) edit.Source {
	file := g.FileOf(p)
	return edit.Source{Kind: edit.Copy, Package: p.OnDisk, Stamp: fmt.Sprint(file.Size, "/", file.ModTime.UnixMilli())}
}

func (s *Stage) replaceByCopy(r *Resource, source *edit.Source) error {
	c, found := s.copyIn(source.Package, r)
	if !found {
		return fault.New(fault.ErrUsage, "Open the game or the mod that it was copied from.",
			"%s is not open, or no longer holds it", source.Package)
	}
	r.takeCopy(c)
	r.Warning = ""
	if stamp := CopyOf(s.Base, c.Package).Stamp; stamp != source.Stamp && edit.Portable(stamp) != source.Stamp {
		r.Warning = r.ID.String() + " now comes from another " + c.Package.File +
			" than the one that it was picked from, and may differ."
	}
	return nil
}

// copyIn finds a resource's copy in one of the game's packages, whether or not it loads.
func (s *Stage) copyIn(file string, r *Resource) (resourcedata.Resource, bool) {
	if s.Base == nil || file == "" {
		return resourcedata.Resource{}, false
	}
	// Copies come last first, and within a package only the last counts.
	for c := range s.Base.Glacier.Copies(r.ID) {
		if held := resourcedata.Of(s.Base.Glacier, c); strings.EqualFold(held.Package.OnDisk, file) {
			return held, true
		}
	}
	return resourcedata.Resource{}, false
}

func (s *Stage) replaceByBytes(
	r *Resource, source *edit.Source, size uint32, open func() (io.ReadCloser, error),
) error {
	like, isKnown := s.modelFor(r, source)
	warning := ""
	switch side := source.Side; {
	case side != nil:
		like = unpacked.Resource{Compress: side.Compress, Entry: rpkg.Entry{
			ID: r.ID, Type: source.Type, Size: size, Scrambled: side.Scrambled,
			SystemMemory: side.SystemMemory, VideoMemory: side.VideoMemory, References: side.References.References,
		}}
	case isKnown && source.Type != 0 && !strings.EqualFold(source.Type.String(), like.Type.String()):
		return fault.New(fault.ErrUnsupported, "Convert it with a modding tool, and add it again.",
			"it is a %s file, and the game needs a %s", path.Ext(source.Path), like.Type)
	case isKnown:
	case source.Type != 0:
		like = unpacked.NewResource(r.ID, source.Type, size, open)
		warning = sidefile.MissingWarning(source.Path)
	default:
		return fault.New(fault.ErrUsage, whenAbsent, "there is no such resource to replace")
	}
	r.Contents = like.Replaced(size, open)
	r.Contents.File = source.Path
	r.copied, r.Held, r.Warning = resourcedata.Resource{}, true, warning
	return nil
}

// modelFor returns the resource whose type and references a file without a side file takes: what the edits have
// made so far, or the copy that it was extracted from, or the one that the game loads.
func (s *Stage) modelFor(r *Resource, source *edit.Source) (unpacked.Resource, bool) {
	if r.Held {
		return r.Contents, true
	}
	c, found := s.copyIn(source.Package, r)
	if !found {
		c, found = s.winner(edit.Target{ID: r.ID})
	}
	if !found {
		return unpacked.Resource{}, false
	}
	return unpacked.Resource{Entry: c.Package.Entry(c.Index)}, true
}
