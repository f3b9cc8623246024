// Package edit describes every change to a game as plain data, which can be stored. The stage applies it.
package edit

import (
	"strings"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/sound"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// These operations act on a whole resource. All others act inside one, and belong to a codec.
const (
	// Replace gives a resource the bytes of its Source, and adds the resource if the game lacks it.
	Replace = "replace"
	// Delete may have a value: the name of the package whose extracted deletion list it comes from.
	Delete = "delete"
	// SetReferences has the text of [References] as its value.
	SetReferences = "set-references"
)

// Target is a resource in a partition.
type Target struct {
	ID rrid.ID `json:"id"`
	// Partition is empty for each partition whose own copy wins.
	Partition string `json:"partition,omitempty"`
}

// Edit is one change to one resource.
type Edit struct {
	Target
	codec.Edit
	// With is another resource of the same partition that the edit changes too, as an entity's patch does its TBLU.
	With rrid.ID `json:"with,omitempty"`
	// Source has the bytes of a [Replace]. For an edit inside a resource, it is a File that takes the place of Value.
	// It is never changed, so edits can share it and be compared with ==.
	Source *Source `json:"source,omitempty"`
}

// Whole is an edit that acts on a whole resource.
func Whole(target Target, operation string) Edit {
	return Edit{Target: target, Edit: codec.Edit{Operation: operation}}
}

// Replacing is an edit that gives a resource the bytes of a source.
func Replacing(target Target, source Source) Edit {
	e := Whole(target, Replace)
	e.Source = &source
	return e
}

// Layer is the edits that came from one place, such as a folder or a mod.
type Layer struct {
	// Name is that of the place. It is empty for edits that the user made one by one.
	Name  string `json:"name,omitempty"`
	Edits []Edit `json:"edits"`
	// KeepUnchanged is true if the edits go into a build even where they change nothing. It is false for the files of a
	// folder, since the user may have touched only a few of them.
	KeepUnchanged bool `json:"keepUnchanged,omitempty"`
	// MustApply is true where an edit that fails matters even if a later one replaces its resource.
	MustApply bool `json:"-"`
}

// SourceKind says what holds a source's bytes.
type SourceKind string

// The kinds of source.
const (
	// File is one of the user's files, all of which is the resource.
	File SourceKind = "file"
	// Packed is the resource of the same ID in one of the user's packages.
	Packed SourceKind = "packed"
	// Copy is the resource of the same ID in a package of the open game.
	Copy SourceKind = "copy"
	// Inline is bytes that the source itself holds. Its Path only says which file they were converted from.
	Inline SourceKind = "inline"
	// Held is an entry of a package that is already open, as a framework mod's resources are. It cannot be stored.
	Held SourceKind = "held"
)

// Source says where a resource's bytes are. They are read only when they are needed.
type Source struct {
	Kind SourceKind `json:"kind"`
	// Batch and Path find a file in a [Store].
	Batch string `json:"batch,omitempty"`
	Path  string `json:"path,omitempty"`
	// Size is that of a File.
	Size uint32 `json:"size,omitempty"`
	// Package names the game's package that a Copy is in, or that a File was extracted from.
	Package string `json:"package,omitempty"`
	// Stamp tells whether the package of a Copy is still the file that it was. It is its size, a slash and its time.
	Stamp string `json:"stamp,omitempty"`
	// Type is what a File's name or side file says. It is 0 for a file that only gives a resource other bytes.
	Type rpkg.Type `json:"type,omitempty"`
	// Side is nil for a File that has no side file. The resource then keeps the references that it had.
	Side *Side `json:"side,omitempty"`
	// Picture is the path, in the same batch, of the user's picture that a TEXT was encoded from. It may be empty.
	Picture string `json:"picture,omitempty"`
	// Sound is set for a File that was found to be a .wem. It says how that differs from the sound that it replaces.
	Sound *sound.Differences `json:"sound,omitempty"`
	// Data is set only for [Inline]. Type and Side then mean what they do for a File.
	Data []byte `json:"data,omitempty"`
	// Held is set only for that kind.
	Held *HeldResource `json:"-"`
}

// HeldResource is an entry of any package, whatever ID it has there.
type HeldResource struct {
	resourcedata.Resource
	// StandIn is as in [codec.Resource].
	StandIn string
	// KeepsReferences is true if it has none of its own, and takes those of the resource that it replaces.
	KeepsReferences bool
}

// Portable removes the time from a [Source]'s Stamp, because that differs between two installs of one game.
func Portable(stamp string) string {
	size, _, _ := strings.Cut(stamp, "/")
	return size
}

// Side is what a side file says of a resource.
type Side struct {
	Compress     bool       `json:"compress,omitempty"`
	Scrambled    bool       `json:"scrambled,omitempty"`
	SystemMemory uint32     `json:"systemMemory"`
	VideoMemory  uint32     `json:"videoMemory"`
	References   References `json:"references"`
}

// SideOf is what a resource's side file says. It is nil for a resource that was read without one.
func SideOf(r unpacked.Resource) *Side {
	if r.Bare {
		return nil
	}
	return &Side{
		Compress: r.Compress, Scrambled: r.Scrambled, SystemMemory: r.SystemMemory, VideoMemory: r.VideoMemory,
		References: References{r.References},
	}
}
