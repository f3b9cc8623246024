// Package pak reads and writes the C4 Engine's pack files in their classic
// layout: a header, an index of linked records, then uncompressed data.
//
// The layout is known only from the public QuickBMS script for C4 games. It was
// not checked on an engine-made pack, and no engine has loaded a pack of ours.
package pak

import "github.com/packice/packice/core/c4/internal/resource"

// The header is four words: version, unknown, signature and the index's length.
const (
	headerSize  = 16
	signatureAt = 8
	indexSizeAt = 12
	signature   = 0x43344334
)

// A record is four words, followed for a folder or a resource by a name that
// ends in NUL. Links count from the start of the index, and 0 is none.
//
//	record    0, 4   8               12
//	folder    peers  first type      first subfolder
//	type      peers  the extension   first resource
//	resource  peers  position        size
const (
	recordSize = 16
	rootAt     = 8

	smallerPeerField = 0
	largerPeerField  = 4
	typesField       = 8
	subfoldersField  = 12
	extensionField   = 8
	resourcesField   = 12
	positionField    = 8
	sizeField        = 12

	// blockSize is the unit of a resource's position.
	blockSize = 16
)

// These limits are Packice's, and allow about two million resources. Names need
// their own, as a small index can repeat one long folder name in every path.
const (
	maxIndexSize = 64 << 20
	maxNameBytes = 128 << 20
)

// Entry is one resource in a pack.
type Entry struct {
	// Name is like "Forest/Wood" and Type like "tex". Both are as the pack
	// spells them, and need not be valid UTF-8 or safe as a file's name.
	Name, Type string
	// Offset counts from the start of the file.
	Offset, Size int64
}

// Path returns Name.Type.
func (e Entry) Path() string { return resource.Path(e.Name, e.Type) }
