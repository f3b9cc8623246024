package game

import (
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// This file has what a game remembers for the packages above it, and shares with its what-ifs.

// Entry identifies an entry of a package, whatever name the package is mounted under.
type Entry struct {
	Package *rpkg.Reader
	Index   int
}

// Entities caches facts about TEMPs and TBLUs that do not depend on how their packages are mounted.
type Entities struct {
	Counts map[Entry]EntityCount
	// Users lists each package's TEMPs that refer to one of Blueprints.
	Users      map[*rpkg.Reader][]int
	Blueprints map[rrid.ID]bool
}

// EntityCount is the number of entities in a TEMP or a TBLU. Known is false if it could not be read. Blueprint is the
// TBLU that a TEMP names.
type EntityCount struct {
	Known     bool
	Count     int
	Blueprint rrid.ID
}

// Formats caches which resources are in the wrong format for their type, such as a PNG that was packed as a TEXT.
type Formats map[*rpkg.Reader]*PackageFormats

// PackageFormats is one package's part of [Formats]. Both fields are by the index of an entry.
type PackageFormats struct {
	Read []bool
	// Wrong names the kind of file that an entry really is.
	Wrong map[int]string
}

// Learned returns the game's cache of type T, which starts as the zero value. Packages above this one keep in it what
// is slow to work out. It is shared with the game's what-ifs, and handed on to the game that replaces it.
func Learned[T any](g *Game) *T {
	var key *T
	if g.learned[key] == nil {
		g.learned[key] = new(T)
	}
	return g.learned[key].(*T)
}
