// Package unpacked turns Glacier packages into folders as RPKG Tool writes them,
// and such folders into packages.
//
// [Read] makes a [Package] from a folder, and [Package.Write] builds it.
// [NewExtraction] goes the other way.
package unpacked

import (
	"cmp"
	"encoding/binary"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

var le = binary.LittleEndian

// Package is a package that has yet to be written.
type Package struct {
	Header    rpkg.Header
	Resources []Resource
	// Warnings are whole sentences about what [Read] passed over or had to assume.
	Warnings []string

	described bool
}

// Described reports whether a <package>.meta gave the header, and so decides between patch and base.
func (p *Package) Described() bool { return p.described }

// NameAs completes the header for a package with this file name. The name decides
// between patch and base unless a <package>.meta did, and always gives the numbers
// in a version 2 header. A header with no version gets 2, and one with no layout
// gets the layout that the IDs imply.
func (p *Package) NameAs(file string) {
	h := &p.Header
	name := mount.IntendedName(file)
	h.Chunk = uint8(name.Chunk())
	h.PatchNumber = 0
	if name.Role == mount.Patch {
		h.PatchNumber = uint8(name.Number)
	}
	if !p.described {
		h.Patch = name.Role == mount.Patch
	}
	switch {
	case h.Layout != "":
	case len(p.Resources) > 0:
		h.Layout = impliedLayout(p.Resources[0].ID)
	case len(h.Deletions) > 0:
		h.Layout = impliedLayout(h.Deletions[0])
	default:
		h.Layout = rpkg.Classic
	}
	if h.Layout == rpkg.Alpha {
		h.Version = cmp.Or(h.Version, 1)
	}
	h.Version = cmp.Or(h.Version, 2)
}

func isLetterOrDigit(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

func impliedLayout(id rrid.ID) rpkg.Layout {
	if id.Top() != 0 {
		return rpkg.FirstLight
	}
	return rpkg.Classic
}
