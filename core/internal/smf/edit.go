package smf

import (
	"crypto/sha256"
	"io"
	"strings"
	"sync"

	"github.com/packice/packice/core/glacier/rrid"
)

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

// Bytes is content that is read only if it must be compared.
type Bytes struct {
	Size   int64
	digest func() ([sha256.Size]byte, error)
	// inside is the package that holds the content, or nil, and offset is where in it the content starts.
	inside *packageFile
	offset int64
}

func newBytes(size int64, open func() (io.ReadCloser, error)) *Bytes {
	return &Bytes{Size: size, digest: sync.OnceValues(func() (digest [sha256.Size]byte, err error) {
		in, err := open()
		if err != nil {
			return digest, err
		}
		defer in.Close()
		sum := sha256.New()
		_, err = io.Copy(sum, in)
		return [sha256.Size]byte(sum.Sum(nil)), err
	})}
}

func textBytes(text string) *Bytes {
	return newBytes(int64(len(text)), func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil })
}

// Same is false if either cannot be read.
func (b *Bytes) Same(other *Bytes) bool {
	if b.Size != other.Size {
		return false
	}
	x, xErr := b.digest()
	y, yErr := other.digest()
	return x == y && xErr == nil && yErr == nil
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
