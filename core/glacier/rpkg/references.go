package rpkg

import (
	"bytes"
	"iter"

	"github.com/packice/packice/core/glacier/rrid"
)

// Kind says how much a resource depends on another.
type Kind string

// The kinds of reference.
const (
	Install Kind = "install"
	Normal  Kind = "normal"
	Weak    Kind = "weak"
	// Streamed is First Light's, for what is fetched while the game runs.
	Streamed Kind = "streamed"
)

// Needed reports whether a resource fails to load without what it refers to in this way.
func (k Kind) Needed() bool { return k != Weak && k != Streamed }

// Form is the way that a reference chunk is stored. Flag bytes differ in meaning between forms.
type Form uint32

// The forms, as the top bits of a chunk's count word.
const (
	// FlagsFirst is the form of every game but early Hitman 2016.
	FlagsFirst Form = 0xC0000000
	// IDsFirst is the form of early Hitman 2016.
	IDsFirst Form = 0x80000000

	flagsFirstBit = 1 << 30
	countMask     = 1<<30 - 1
)

// Reference is one resource's need for another.
type Reference struct {
	ID rrid.ID
	// Flag is the stored byte; see [Form.KindOf].
	Flag byte
}

// KindOf is [Form.Kind] for any game: the ID tells whether the flag is First Light's.
func (f Form) KindOf(ref Reference) Kind {
	if f == FlagsFirst && ref.Flag>>6 == 3 && ref.ID.Top() != 0 {
		return Streamed
	}
	return f.Kind(ref.Flag)
}

// Kind decodes a flag byte as Hitman does.
func (f Form) Kind(flag byte) Kind {
	switch early := f == IDsFirst; {
	case early && flag&0x80 != 0, !early && flag>>6 == 0:
		return Install
	case early && flag&0x04 != 0, !early && flag>>6 == 2:
		return Weak
	}
	return Normal
}

// Flag is the usual flag byte for a kind: all languages, not acquired.
func (f Form) Flag(kind Kind) byte {
	if f == IDsFirst {
		return map[Kind]byte{Install: 0x80, Weak: 0x04}[kind]
	}
	return 0x1F | map[Kind]byte{Normal: 0x40, Weak: 0x80, Streamed: 0xC0}[kind]
}

// References is a reference chunk, decoded as it is read. The zero value is empty.
type References struct{ chunk []byte }

// NewReferences encodes a list in the given form.
func NewReferences(form Form, list ...Reference) References {
	if len(list) == 0 {
		return References{}
	}
	r := References{make([]byte, 4+9*len(list))}
	le.PutUint32(r.chunk, uint32(form)|uint32(len(list)))
	flags, ids := r.split()
	for i, ref := range list {
		flags[i] = ref.Flag
		le.PutUint64(ids[8*i:], uint64(ref.ID))
	}
	return r
}

// Len is the number of references.
func (r References) Len() int {
	if len(r.chunk) == 0 {
		return 0
	}
	return int(le.Uint32(r.chunk) & countMask)
}

// Form is [FlagsFirst] for an empty chunk.
func (r References) Form() Form {
	if len(r.chunk) != 0 && le.Uint32(r.chunk)&flagsFirstBit == 0 {
		return IDsFirst
	}
	return FlagsFirst
}

// Equal reports whether two chunks list the same references in the same form and order.
func (r References) Equal(other References) bool {
	n := r.Len()
	return n == other.Len() && (n == 0 || bytes.Equal(r.chunk[:4+9*n], other.chunk[:4+9*n]))
}

// All yields the references in their stored order, repeats kept.
func (r References) All() iter.Seq[Reference] {
	return func(yield func(Reference) bool) {
		flags, ids := r.split()
		for i, flag := range flags {
			if !yield(Reference{rrid.ID(le.Uint64(ids[8*i:])), flag}) {
				return
			}
		}
	}
}

func (r References) split() (flags, ids []byte) {
	n := r.Len()
	switch {
	case n == 0:
		return nil, nil
	case r.Form() == IDsFirst:
		return r.chunk[4+8*n : 4+9*n], r.chunk[4 : 4+8*n]
	}
	return r.chunk[4 : 4+n], r.chunk[4+n : 4+9*n]
}

// Find returns the first reference to an ID.
func (r References) Find(id rrid.ID) (Reference, bool) {
	flags, ids := r.split()
	for i := 0; len(ids) >= 8; i++ {
		if rrid.ID(le.Uint64(ids)) == id {
			return Reference{id, flags[i]}, true
		}
		ids = ids[8:]
	}
	return Reference{}, false
}
