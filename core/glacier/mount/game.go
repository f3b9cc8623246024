// Package mount works out which copy of each resource a Glacier game loads, and why.
//
// [Open] reads the tables of every package in a folder and applies the loading
// rules. It keeps the copies that lose as well as those that win.
package mount

import (
	"errors"
	"io"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// Game is a mounted package folder: a whole install, or any part of one.
// It does not change once made, and is safe for concurrent use.
type Game struct {
	// Definition is nil when the folder has none that can be read. Packages then mount by name.
	Definition *packagedef.Definition
	// DefinitionFile is the definition's name on disk.
	DefinitionFile string
	Partitions     []*Partition
	// Packages holds every package that could be read, loaded or not, in load order.
	Packages []*Package
	// Problems holds the files that could not be read.
	Problems []*fault.Error
	// Scheme is how this game and platform hash a path.
	Scheme rrid.Scheme

	*catalog
	spares spares
	// bySource is Packages in the catalog's order, which a what-if does not change.
	bySource []*Package
	states   []State
	// deleters lists, for each ID on a deletion list, the patches that list it, in load order.
	deleters map[rrid.ID][]*Package
}

// Partition is a set of packages that load together.
type Partition struct {
	// ID is the stem of its file names, such as chunk3.
	ID string
	// Name is empty when the definition gives none.
	Name   string
	Parent *Partition
	// PatchLevel is the highest patch that loads, or [AnyLevel].
	PatchLevel int
	Addon      bool
	Roots      []packagedef.Root
	// Line is its line in the definition, or 0.
	Line int
	// Packages holds its packages in load order, with those that do not load.
	Packages []*Package
}

// AnyLevel is the patch level of a partition mounted with no definition.
const AnyLevel = 1<<31 - 1

// Status says whether a package loads, and if not, why.
type Status string

// The statuses.
const (
	Loaded     Status = "loaded"
	AboveLevel Status = "above-level"
	Undeclared Status = "undeclared"
	// NameUnknown does not arise when there is no definition and no package has a known name. All then load.
	NameUnknown Status = "name-unknown"
	// SwitchedOff arises only from [Game.With].
	SwitchedOff Status = "switched-off"
)

// Package is one .rpkg file and its place in the game.
type Package struct {
	*rpkg.Reader
	// File is the name that it is mounted under. It differs from OnDisk only after [Game.With].
	// The OnDisk of one of [Options.Spares] is its whole path.
	File, OnDisk string
	// FileSize includes the overflow files that continue it.
	FileSize int64
	Name     Name
	// Partition is nil when the status is Undeclared or NameUnknown, or would be if it were not switched off.
	Partition *Partition
	Status    Status
	// ForwardOnly is true of a package that is compressed in a ZIP. Read its resources in the order of their
	// offsets, since going back means decompressing it again from its start.
	ForwardOnly bool

	first Copy
	order int
}

// Copy is the handle of one entry of one package. Handles count from 0 up to [Game.Len].
type Copy uint32

// Copy is the handle of the package's i-th entry.
func (p *Package) Copy(i int) Copy { return p.first + Copy(i) }

// Len is the number of copies in all packages.
func (g *Game) Len() int { return len(g.ids) }

// ID is the ID of a copy.
func (g *Game) ID(c Copy) rrid.ID { return g.ids[c] }

// Locate returns the package that holds a copy, and the copy's index in it.
func (g *Game) Locate(c Copy) (*Package, int) {
	p := g.bySource[g.sourceOf[c]]
	return p, int(c - p.first)
}

// Entry decodes a copy's entry.
func (g *Game) Entry(c Copy) rpkg.Entry {
	p, i := g.Locate(c)
	return p.Entry(i)
}

// Partition finds a partition by ID or name, in any letter case. It returns nil if there is none.
func (g *Game) Partition(idOrName string) *Partition {
	for _, label := range []func(*Partition) string{
		func(p *Partition) string { return p.ID }, func(p *Partition) string { return p.Name },
	} {
		for _, p := range g.Partitions {
			if idOrName != "" && strings.EqualFold(label(p), idOrName) {
				return p
			}
		}
	}
	return nil
}

// Package finds a package by its file name, in any letter case. It returns nil if there is none.
// One that is switched off is found only if no other has the name.
func (g *Game) Package(file string) (found *Package) {
	for _, p := range g.Packages {
		if strings.EqualFold(p.File, file) && (found == nil || found.Status == SwitchedOff) {
			found = p
		}
	}
	return found
}

// Close closes the package files, which games made by [Game.With] share.
func (g *Game) Close() error {
	var errs []error
	for _, s := range g.sourceList() {
		errs = append(errs, closeAll(s.files))
	}
	return errors.Join(errs...)
}

func closeAll(files []io.Closer) error {
	var errs []error
	for _, f := range files {
		errs = append(errs, f.Close())
	}
	return errors.Join(errs...)
}

// String is how messages name the partition: "villa (chunk3)", or "chunk3".
func (p *Partition) String() string {
	if p.Name == "" {
		return p.ID
	}
	return p.Name + " (" + p.ID + ")"
}

// Ancestors lists the partition's parent, its parent, and so on.
func (p *Partition) Ancestors() []*Partition {
	var ancestors []*Partition
	for a := p.Parent; a != nil; a = a.Parent {
		ancestors = append(ancestors, a)
	}
	return ancestors
}

// Sees reports whether other is p or one of its ancestors.
func (p *Partition) Sees(other *Partition) bool { return p.distance(other) >= 0 }

func (p *Partition) distance(other *Partition) int {
	for steps := 0; p != nil; p, steps = p.Parent, steps+1 {
		if p == other {
			return steps
		}
	}
	return -1
}

// Installed reports whether any of the partition's base is present.
func (p *Partition) Installed() bool {
	return len(p.Packages) > 0 && p.Packages[0].Name.Role != Patch
}

// Order is the package's position in [Game.Packages].
func (p *Package) Order() int { return p.order }
