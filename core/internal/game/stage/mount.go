package stage

import (
	"context"
	"maps"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
)

// Mount returns the game as it would be with the patches installed. It writes nothing and opens nothing again.
// If no game is open, the result has only the patches. It needs no closing.
func (p *Patches) Mount(ctx context.Context) (*game.Game, error) {
	base := p.Base
	if base == nil {
		var err error
		base, err = game.Mount(ctx, intake.Folder{System: intake.Glacier}, game.Options{})
		if err != nil {
			return nil, err
		}
	}
	readers := map[string]*rpkg.Reader{}
	// The game's own record would keep every stage's tables alive, so the result gets a copy.
	formats := maps.Clone(base.Formats)
	for _, built := range p.Packages {
		reader, err := Unwritten(built.Package)
		if err != nil {
			return nil, fault.In(built.File, err)
		}
		readers[built.File] = reader
		formats[reader] = built.knownFormats(base)
	}
	var definition *packagedef.Definition
	if p.Definition != nil {
		definition = p.Definition.Definition
	}
	g := base.WithPackages(readers, definition)
	g.Formats = formats
	return g, nil
}

// knownFormats passes on what the stage has learned, so that a check need not read every file again after each edit.
func (p *Package) knownFormats(base *game.Game) *game.PackageFormats {
	known := &game.PackageFormats{
		Read: slices.Repeat([]bool{p.Staged != nil}, len(p.Resources)), Wrong: map[int]string{},
	}
	index := 0
	for _, r := range p.Staged {
		if r.Deleted {
			continue
		}
		// The stage does not look into the game's copies, and one of a mod's may be of the wrong format.
		if from := r.copied.Package; from != nil && r.inside == nil && base.IsMod(from) {
			known.Read[index] = false
		}
		if r.wrongFormat != "" {
			known.Wrong[index] = r.wrongFormat
		}
		index++
	}
	return known
}

// InPatch puts each partition's resources into a version 1 patch of one number, as Simple Mod Framework does.
// The stage must have been finished.
func (s *Stage) InPatch(number int) (packages []*Package) {
	shared := parts{}
	for _, r := range s.Resources {
		if r.Held {
			shared.of(r.Partition).put(r)
		}
	}
	for _, partition := range shared.inOrder() {
		name := mount.Name{Partition: partition, Role: mount.Patch, Number: number}
		p := newPackage(name, shared[partition].resources)
		p.Header = rpkg.Header{Version: 1, Layout: rpkg.Classic, Patch: true}
		packages = append(packages, p)
	}
	return packages
}
