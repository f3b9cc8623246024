// Package datadir merges the folders and packs of a C4 Engine Data folder into
// one name space, and explains which copy of each resource wins.
//
// The vendor documents that top-level folders are no part of a name, that a
// pack beats the folder it was made from, and that of two packs the name that
// sorts later wins. The rest is Packice's assumption: any pack beats any
// folder, the later of two folders wins, sources' names sort byte by byte, and
// resources' names ignore ASCII case.
package datadir

import (
	"cmp"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/packice/packice/core/c4/internal/resource"
	"github.com/packice/packice/core/c4/pak"
	"github.com/packice/packice/core/fault"
)

// Dir is an open Data folder, and an [fs.FS] of its winning copies. It is safe
// for concurrent use, Close aside. Callers must not change its fields.
type Dir struct {
	// Sources are in load order: the last wins.
	Sources []*Source
	// Copies holds every copy, grouped by resource in name order. Each group
	// runs from the winner down.
	Copies []Copy
	// Ignored names the top-level files that are no pack.
	Ignored []string
	// Problems are the packs, folders and files that could not be read.
	Problems []*fault.Error

	openPacks []io.Closer
	view      func() *view
	// spares has the Sources and Problems of [Options.Spares]. It is nil after [Dir.With].
	spares *Dir
}

// Source is a top-level folder or pack.
type Source struct {
	// Name is as on disk, unless [Dir.With] changed it.
	Name string
	// OnDisk is the real name.
	OnDisk string
	// Pack is false for a folder.
	Pack bool
	// Count is how many resources it holds, and Size is the sum of their sizes.
	Count int
	Size  int64

	data   fs.FS // the Data folder, for a folder's files
	pack   *pak.Reader
	copies []Copy // without Source and Wins, so that what-ifs can share them
}

// Copy is a resource as one source holds it.
type Copy struct {
	// Name is like "Forest/Wood" and Type like "tex", as this source spells them.
	Name, Type string
	Size       int64
	Source     *Source
	// Wins marks the copy that the engine loads.
	Wins bool

	key    string
	offset int64 // in a pack
}

// Path returns Name.Type.
func (c Copy) Path() string { return resource.Path(c.Name, c.Type) }

func (s *Source) add(c Copy) {
	c.key = resource.Key(c.Path())
	s.copies = append(s.copies, c)
	s.Count++
	s.Size += c.Size
}

// With returns the Data folder as it would be after some changes, each of which
// maps a source's Name to a new one, or to "" to switch it off. A pack whose new
// name does not end in .pak is ignored, as it would be on disk. One of
// [Options.Spares] comes in if its path is mapped to a name.
//
// The result shares d's open files: it needs no closing, and works until d is closed.
func (d *Dir) With(changes map[string]string) *Dir {
	changed := &Dir{Ignored: slices.Clone(d.Ignored), Problems: slices.Clone(d.Problems)}
	sources := d.Sources
	if d.spares != nil {
		sources = slices.Concat(sources, slices.DeleteFunc(slices.Clone(d.spares.Sources), func(s *Source) bool {
			return changes[s.Name] == ""
		}))
		for _, problem := range d.spares.Problems {
			if changes[problem.File] != "" {
				changed.Problems = append(changed.Problems, problem)
			}
		}
	}
	for _, original := range sources {
		source := *original
		if name, ok := changes[source.Name]; ok {
			source.Name = name
		}
		switch {
		case source.Name == "":
		case source.Pack && !isPackName(source.Name):
			changed.Ignored = append(changed.Ignored, source.Name)
		default:
			changed.Sources = append(changed.Sources, &source)
		}
	}
	slices.Sort(changed.Ignored)
	changed.merge()
	return changed
}

// merge puts Sources in load order and derives the rest from them.
func (d *Dir) merge() {
	slices.SortStableFunc(d.Sources, compareLoadOrder)
	count := 0
	for _, source := range d.Sources {
		count += source.Count
	}
	d.Copies = make([]Copy, 0, count)
	for _, source := range d.Sources {
		for _, c := range source.copies {
			c.Source = source
			d.Copies = append(d.Copies, c)
		}
	}
	slices.SortFunc(d.Copies, func(a, b Copy) int {
		if a.key != b.key {
			return strings.Compare(a.key, b.key)
		}
		return cmp.Or(compareLoadOrder(b.Source, a.Source), strings.Compare(b.Path(), a.Path()),
			cmp.Compare(b.offset, a.offset))
	})
	for i := range d.Copies {
		d.Copies[i].Wins = i == 0 || d.Copies[i].key != d.Copies[i-1].key
	}
	d.view = sync.OnceValue(d.newView)
}

// Close closes the packs that [Open] opened.
func (d *Dir) Close() (err error) {
	for _, file := range d.openPacks {
		if failure := file.Close(); failure != nil && err == nil {
			err = fault.In("", failure)
		}
	}
	d.openPacks = nil
	return err
}
