package converted

// This file finds the game's copies that a file is to be compared with.

import (
	"path"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/extracted"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/query/contents"
)

// original is one of the game's copies, and where the edits to it go.
type original struct {
	contents.Copy
	holder *mount.Package
	target edit.Target
	stored resourcedata.Resource
}

// extractedFrom is the package that the file's folder names, or nil.
func (f *file) extractedFrom() *mount.Package {
	if f.from.Partition == "" || extracted.IsPlacedByHand(f.Path) {
		return nil
	}
	return f.Game.Glacier.Package(f.from.String())
}

// mayBeConversionOf reports whether a .wem that equals a copy is to be taken for an untouched conversion of it. One
// that equals a mod's copy is the user's own, unless its folder says that it was extracted: that mod is most likely an
// earlier build of their dub.
func (f *file) mayBeConversionOf(o original) bool {
	return f.extractedFrom() != nil || !f.Game.IsMod(o.holder)
}

// originalsOf gives the copy in the package that the file's folder names, or else the one that the folder's partition
// loads. For any other file it gives the copy of each partition whose own copy wins.
func (f *file) originalsOf(id rrid.ID) (all []original) {
	g := f.Game.Glacier
	of := func(c mount.Copy, partition string) original {
		holder, _ := g.Locate(c)
		target := edit.Target{ID: id, Partition: partition}
		return original{contents.InGame(f.Game, c, nil), holder, target, resourcedata.Of(g, c)}
	}
	for c := range g.Copies(id) {
		switch holder, _ := g.Locate(c); {
		case holder == f.extractedFrom():
			return []original{of(c, f.from.Partition)}
		case g.State(c, nil) == mount.Wins:
			all = append(all, of(c, holder.Partition.ID))
		}
	}
	if partition := g.Partition(f.from.Partition); f.from.Partition != "" && partition != nil {
		if c, found := g.Winner(id, partition); found {
			return []original{of(c, f.from.Partition)}
		}
	}
	if len(all) == 1 {
		// The edit then follows the resource, should an update move it.
		all[0].target.Partition = ""
	}
	return all
}

// compareWith is [file.originalsOf], and records their targets.
func (f *file) compareWith(id rrid.ID) []original {
	originals := f.originalsOf(id)
	for _, o := range originals {
		f.Targets = append(f.Targets, o.target)
	}
	return originals
}

// identifyByPath works out the names that extracting its package by path gives, and looks for the file among them.
func (f *file) identifyByPath() bool {
	known := f.namesIn(f.extractedFrom())
	for rest, more := strings.ToLower(f.Path), true; more; _, rest, more = strings.Cut(rest, "/") {
		for stem := rest; path.Ext(stem) != ""; {
			stem = strings.TrimSuffix(stem, path.Ext(stem))
			if id, found := known[stem]; found {
				f.id, f.ending = id, rest[len(stem):]
				return true
			}
		}
	}
	f.Err = fault.New(fault.ErrUsage, "Load the hash list that it was extracted with, and leave it in its package's "+
		"folder. Or name it by its RRID.", "it is named by a path, and Packice cannot tell which resource that is")
	return intake.HasConvertedExtension(f.name)
}

// namesIn has a package's resources by their paths inside its folder, in lower case and without their types.
func (f *Folder) namesIn(p *mount.Package) map[string]rrid.ID {
	if names, known := f.byPath[p]; known || p == nil {
		return names
	}
	entries := make([]int, p.Len())
	for i := range entries {
		entries[i] = i
	}
	// It fails only for an unknown kind of side file.
	planned, _ := unpacked.NewExtraction([]unpacked.Selection{{Package: p.Reader, File: p.File, Entries: entries}},
		unpacked.ExtractOptions{ByPath: true, Path: f.Game.Names.Path})
	names := map[string]rrid.ID{}
	for _, each := range planned.Files() {
		_, below, _ := strings.Cut(strings.ToLower(each.Name), "/")
		names[strings.TrimSuffix(below, path.Ext(below))] = p.ID(each.Entry)
	}
	if f.byPath == nil {
		f.byPath = map[*mount.Package]map[string]rrid.ID{}
	}
	f.byPath[p] = names
	return names
}
