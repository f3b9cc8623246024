package intake

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/format/smf"
)

// Part is what one folder, archive or loose file brings to a game. It can be taken away again by itself.
type Part struct {
	// Input is the ID of the input that it came in, which loose files share.
	Input  string
	Name   string
	Shape  Shape
	System System
	// Stamp is the same on a later visit, unless its archive has changed. It is empty if it is no archive.
	Stamp string
	Files []File
	// Definition is the path of its definition, or "".
	Definition string
	// Receipts are those of the builds that lie among its packages.
	Receipts []Receipt
	// Mods and Config are Simple Mod Framework's.
	Mods   []*smf.Mod
	Config *smf.Config
	// Misplaced are the mods in the framework's Mods folder that the framework does not see.
	Misplaced []*fault.Error
	// Choices are its downloads that have several folders of packages, of which one is mounted.
	Choices []Choice
	// Loose is set only for extracted resources that are open in place of a game. It is the input that has them.
	Loose *Input
	// Whole is true of a game, and false of a mod or some files.
	Whole bool
	// Unmounted are its other folders of packages.
	Unmounted []Unmounted
	// Problems are its files that cannot be reached.
	Problems []*fault.Error
	Notes    []string
}

// Shape is how a [Part] came.
type Shape string

// The shapes.
const (
	LooseFile Shape = "file"
	Archive   Shape = "archive"
	Directory Shape = "folder"
)

// File is a file at its place in a [Folder].
type File struct {
	filetree.File
	// Origin names the folder or archive that it came in, and is empty for a loose file.
	Origin string
	// Input is the ID of its input. Identity is the same only for the same file of the same input.
	Input, Identity string
	// At is where it really lies, as in [Input.At].
	At string
	// Stamp is the same on a later visit, unless the file or its archive has changed.
	Stamp string
}

// IsBase reports whether it is named as a base package.
func (f File) IsBase() bool { return isBaseName(f.Path) }

// IsFirstBase reports whether it is named as the first partition's base, which only a whole game has.
func (f File) IsFirstBase() bool { return isFirstBaseName(f.Path) }

func isFirstBaseName(file string) bool {
	name, _ := mount.ParseName(file)
	return name.Partition == "chunk0" && name.Role != mount.Patch
}

func isBaseName(file string) bool {
	name, known := mount.ParseName(file)
	return known && name.Role != mount.Patch
}

// ID tells it from every other part.
func (p Part) ID() string { return p.Input + "/" + p.Name }

// IsDefinition reports whether one of its files is a definition. A folder of downloads may have several.
func (p Part) IsDefinition(file File) bool {
	return p.System == Glacier && (file.Path == p.Definition || isDefinitionName(file.Path))
}

// stampOf goes by milliseconds, which is all that a browser tells.
func stampOf(size int64, modified time.Time) string {
	return fmt.Sprint(size, "@", modified.UnixMilli(), ";")
}

// place puts an input's file at a path of the folder.
func (p *Part) place(at string, input Input, name string) {
	linked, err := filetree.Link(at, input.Files, name)
	if err != nil {
		p.report(at, err)
		return
	}
	p.Files = append(p.Files, File{
		File: linked, Origin: input.Name, Input: p.Input, Identity: input.ID + "/" + name,
		At: path.Join(input.At, name), Stamp: input.stamp + stampOf(linked.Size, linked.ModTime),
	})
}

func (p *Part) report(name string, err error) { p.Problems = append(p.Problems, fault.In(name, err)) }

func (p *Part) note(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

// Supersedes reports whether p, given later, is the same thing given again or another whole
// install, so that the two must not be merged. Many mods share a name, so that is not enough.
func (p Part) Supersedes(old Part) bool {
	switch {
	case p.System != old.System:
		return false
	case p.System == Glacier && p.Whole && old.Whole:
		return true
	case p.Shape != old.Shape || !strings.EqualFold(p.Name, old.Name):
		return false
	}
	return p.hasMostMods(old) && p.hasMostOf(old) || old.isStale()
}

// isStale is true if its files have changed on disk, which a browser then refuses to read.
func (p Part) isStale() bool {
	if len(p.Files) == 0 {
		return false
	}
	_, err := filetree.Head(filetree.New(p.Files[0].File), p.Files[0].Path, 1)
	return err != nil
}

// hasMostMods tells apart the many downloads that are called mod.framework.zip.
func (p Part) hasMostMods(old Part) bool {
	recurring := 0
	for _, m := range old.Mods {
		if slices.ContainsFunc(p.Mods,
			func(other *smf.Mod) bool { return other.ID == m.ID || other.Folder == m.Folder }) {
			recurring++
		}
	}
	return 2*recurring >= len(old.Mods)
}

// absorb makes another part's files and mods its own.
func (p *Part) absorb(other Part) {
	p.Files = append(p.Files, other.Files...)
	p.Receipts = append(p.Receipts, other.Receipts...)
	p.Definition = cmp.Or(other.Definition, p.Definition)
	p.Mods = append(p.Mods, other.Mods...)
	p.Config = cmp.Or(p.Config, other.Config)
	p.Misplaced = append(p.Misplaced, other.Misplaced...)
	p.Choices = append(p.Choices, other.Choices...)
	p.Problems = append(p.Problems, other.Problems...)
	p.Notes = append(p.Notes, other.Notes...)
}

// hasMostOf knows a file by its name or, should it have been renamed, by its size and time.
func (p Part) hasMostOf(old Part) bool {
	type stamp struct{ size, modified int64 }
	stampOf := func(f File) stamp { return stamp{f.Size, f.ModTime.UnixNano()} }
	names := map[string]bool{}
	stamps := map[stamp]bool{}
	for _, f := range p.Files {
		names[strings.ToLower(f.Path)] = true
		stamps[stampOf(f)] = true
	}
	files := slices.DeleteFunc(slices.Clone(old.Files), func(f File) bool { return f.Path == old.Definition })
	recurring := 0
	for _, f := range files {
		if names[strings.ToLower(f.Path)] || stamps[stampOf(f)] {
			recurring++
		}
	}
	return 2*recurring >= len(files)
}

// withoutShadows leaves out the "._" file that macOS puts beside each one that it copies to another system's disk.
func withoutShadows(listing []fs.DirEntry) []fs.DirEntry {
	return slices.DeleteFunc(listing, func(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), "._") })
}
