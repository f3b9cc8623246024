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

// stampOf uses milliseconds, because a browser gives no finer time.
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

// withoutAppleDoubles leaves out the "._" file that macOS puts beside each one that it copies to another system's disk.
func withoutAppleDoubles(listing []fs.DirEntry) []fs.DirEntry {
	return slices.DeleteFunc(listing, func(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), "._") })
}
