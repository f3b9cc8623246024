package smf

import "github.com/packice/packice/core/glacier/rrid"

// How is the way that an edit treats what was there.
type How int

// The ways. The last two happen after every mod's files have been staged.
const (
	Replace How = iota
	// Merge builds on the copy that is staged in its chunk, or else on the game's.
	Merge
	// Delta is a Merge of bytes, which fails if the copy is not the game's.
	Delta
	// Rebuild starts from the game's copy, whatever has been staged.
	Rebuild
	// Finish builds on what all mods have staged.
	Finish
)

// AnyChunk is the chunk of an edit that goes wherever the game has the resource.
const AnyChunk = ""

// Edit is what one file does to one resource.
type Edit struct {
	ID   rrid.ID
	Type string
	// Chunk is a partition's ID.
	Chunk string
	How   How
	// File is the path within the mod.
	File string
	// Changes are those of an edit that does not replace. They are worked out when two mods meet.
	Changes func() []Change
	// Bytes are those of a replacement.
	Bytes *Bytes
}

// Action is what a [Change] does at its place.
type Action int

// The actions.
const (
	Set Action = iota
	// Add is a Set that does not need its place to exist.
	Add
	// Append adds to a list, or removes from one, and leaves the rest of it alone.
	Append
	Remove
)

// Change is one field's part in an edit.
type Change struct {
	// Place runs from the outside in, such as an entity and one of its properties.
	Place  []string
	Action Action
	// Value is decoded JSON.
	Value any
	// Gains is true of an Append that adds Value to the list.
	Gains bool
	// Label names the place for people, and Key for programs.
	Label, Key string
}

func noChanges() []Change { return nil }

// String is replace or patch.
func (h How) String() string {
	if h == Replace {
		return "replace"
	}
	return "patch"
}
