package smf

import (
	"strings"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/codecs"
	"github.com/packice/packice/core/internal/format/gamejson"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/typetable"
)

// Phase is when in a deploy an edit is made.
type Phase int

// The phases, in order. Each mod goes through those up to Lines before the next mod starts. The later ones are each for
// all mods together.
const (
	Files Phase = iota
	EntityPatches
	Blobs
	Dependencies
	Lines

	Destinations
	// Sounds and Localisation start from the game's copy, whatever has been staged.
	Sounds
	Localisation
	Overrides
)

// AnyChunk is the chunk of an edit that goes wherever the game has the resource.
const AnyChunk = ""

// Edit is what one file does to one resource. It is a replacement if it has a Whole, and otherwise a patch.
type Edit struct {
	ID   rrid.ID
	Type string
	// Chunk is a partition's ID.
	Chunk string
	// FolderChunk is that of the folder which its file lies in. Some kinds of file go to chunk0 wherever they lie.
	FolderChunk string
	Phase       Phase
	// File is the path within the mod.
	File string

	Whole *Whole
	// Contract is set for the two edits of a contract. It is the contract's own ID, which the game may have already.
	Contract string

	// Inside has the operations of a patch.
	Inside []codec.Edit
	// Sound is set instead for the file of one sound, which is large and is read only when it is applied.
	Sound func() (codec.Edit, error)
	// Keys may have, for each of Inside, the name that the mod gives its place.
	Keys []string
	// One file may make two resources: a TEMP with its TBLU, or a TEXT with its TEXD. The first has an entity's TBLU
	// as With, and the second has the first as Of. The second has no operations of its own.
	With, Of rrid.ID

	// NotReproduced says what the file is, such as "a delta", if Packice cannot work out what the framework makes of
	// it.
	NotReproduced string
}

// How is replace or patch.
func (e Edit) How() string {
	if e.Whole != nil {
		return "replace"
	}
	return "patch"
}

// Writes says what one of a patch's operations does.
func (e Edit) Writes(index int, operation codec.Edit) []codec.Write {
	writes := codecs.Applying(operation.Operation).Places.Writes(operation)
	if e.Keys != nil && writes != nil {
		language, key, _ := strings.Cut(e.Keys[index], "/")
		writes[0].Key, writes[0].Label = e.Keys[index], "the "+language+" text of "+key
	}
	return writes
}

// Whole is the content of a replacement.
type Whole struct {
	// Make converts the file, if it needs converting. The table may be nil.
	Make func(*typetable.Table) (Made, error)
	// Package and Index are set instead for an entry of a package.
	Package *filetree.File
	Index   int
	// IsRaw is true of a file that goes into the game as it is.
	IsRaw bool
}

// Made is the resource that the framework makes of a file.
type Made struct {
	unpacked.Resource
	// StandIn is as in [codec.Resource].
	StandIn string
	// Problems are what is wrong with an entity that could be made all the same.
	Problems []error
}

// OperationName is what the mod's file calls one of a patch's operations, or "" if the file has no list of them.
func OperationName(operation codec.Edit) string {
	if operation.Operation != quickentity.Patch && operation.Operation != gamejson.PatchJSON {
		return ""
	}
	value := jsontree.Trusted([]byte(operation.Value))
	if operation.Operation == gamejson.PatchJSON {
		return value.Get("op").Text() + " " + value.Get("path").Text()
	}
	parsed, _ := quickentity.ParseOperation(value) // It was checked when the file was read.
	return parsed.Name
}
