package bin1

import (
	"bytes"
	"slices"

	"github.com/packice/packice/core/glacier/rpkg"
)

// Block is a value that stands apart from any file, with all that it points to. Nothing needs to know the value's type
// to move it into another file. A block is not changed once it is made, so values can share one.
type Block struct {
	// Data has the value's own bytes. What stands at the offsets of Fields is filled in when the block is written.
	Data      []byte
	Alignment int
	// Count is the number that stands before a string's text or a list's items. It is 0 for any other block.
	Count int
	// Fields are in the order of their offsets.
	Fields []Field
	// Unknown is true if the value's type is not known, so that Data may end in padding.
	Unknown bool
}

// FieldKind is the segment that lists a field.
type FieldKind byte

// The kinds.
const (
	PointerField FieldKind = iota
	TypeField
	ResourceField
)

// Field is eight bytes of a block that depend on the file around it: a pointer, a type's number or a resource's index.
type Field struct {
	Kind FieldKind
	At   int
	// A pointer leads to the block To, or with AtEnd to the end of it. A null pointer has no block.
	To    *Block
	AtEnd bool
	Type  string
	// Resource is zero for an index that is to be written as it stands in Data.
	Resource Reference
}

// Reference is a resource that a file names by its index among the file's references.
type Reference struct {
	rpkg.Reference
	// Place is the index that it was read from, plus one. It is 0 for one that came from elsewhere.
	Place int
	// Path is its Resource ID, if it was given as one.
	Path string
}

// FieldAt returns the field at an offset, or the zero Field if there is none.
func (b *Block) FieldAt(at int) Field {
	i, found := slices.BinarySearchFunc(b.Fields, at, func(f Field, at int) int { return f.At - at })
	if !found {
		return Field{}
	}
	return b.Fields[i]
}

// StringAt reads a ZString inside the block.
func (b *Block) StringAt(at int) string {
	text := b.FieldAt(at + 8).To
	if text == nil {
		return ""
	}
	return string(text.Data[:min(len(text.Data), int(le.Uint32(b.Data[at:])&lengthMask))])
}

// ItemsAt finds the items of a TArray inside the block.
func (b *Block) ItemsAt(at, stride int) (*Block, Array) {
	if last := le.Uint64(b.Data[at+16:]); last != null && last&inlineFlag != 0 {
		return b, Array{at, min(int(last&0xFF), 16/stride), stride}
	}
	items := b.FieldAt(at).To
	if items == nil {
		return b, Array{Stride: stride}
	}
	return items, Array{0, len(items.Data) / stride, stride}
}

// PutString fills in a ZString. Fields must be filled in in the order of their offsets.
func (b *Block) PutString(at int, text string) {
	le.PutUint32(b.Data[at:], uint32(len(text)|stringFlag))
	b.Fields = append(b.Fields, Field{At: at + 8, To: textBlock([]byte(text))})
}

func textBlock(text []byte) *Block {
	return &Block{Data: append(slices.Clip(text), 0), Alignment: 4, Count: len(text) + 1}
}

// PutItems fills in a TArray. items is nil for an empty one.
func (b *Block) PutItems(at int, items *Block) {
	b.Fields = append(b.Fields,
		Field{At: at, To: items}, Field{At: at + 8, To: items, AtEnd: true}, Field{At: at + 16, To: items, AtEnd: true})
}

// MaxDepth is the longest chain of pointers that a value may have. Real values have two or three.
const MaxDepth = 32

// Depth counts the blocks in the longest chain of pointers that starts at this one.
func (b *Block) Depth() int {
	if b == nil {
		return 0
	}
	below := 0
	for _, f := range b.Fields {
		if !f.AtEnd {
			below = max(below, f.To.Depth())
		}
	}
	return below + 1
}

// References yields the resources that the block and those below it name.
func (b *Block) References(yield func(Reference) bool) { b.references(yield) }

// AppendReferences adds what [Block.References] yields to a list.
func (b *Block) AppendReferences(list []Reference) []Reference {
	b.references(func(r Reference) bool { list = append(list, r); return true })
	return list
}

func (b *Block) references(yield func(Reference) bool) bool {
	if b == nil {
		return true
	}
	for _, f := range b.Fields {
		if f.Resource.ID != 0 && !yield(f.Resource) || !f.AtEnd && !f.To.references(yield) {
			return false
		}
	}
	return true
}

// Number reads a block that holds only a number of up to four bytes and padding, as an enum's value does.
func (b *Block) Number() (number int32, isNumber bool) {
	var word [4]byte
	rest := b.Data[copy(word[:], b.Data):]
	return int32(le.Uint32(word[:])), b.Fields == nil && len(bytes.TrimRight(rest, "\x00")) == 0
}

// Same reports whether two blocks hold the same value. The flags of references do not count.
func (b *Block) Same(other *Block) bool {
	if b != nil && other != nil && b.Fields == nil && other.Fields == nil && bytes.Equal(b.Data, other.Data) {
		return true
	}
	return b == other || bytes.Equal(b.Fingerprint(), other.Fingerprint())
}

// Fingerprint is equal for two blocks that hold the same value.
func (b *Block) Fingerprint() []byte { return b.appendKey(nil, false) }

// appendKey spells a value in a way that does not depend on where it lay. With exact, two references to one resource
// differ unless they will be written alike.
func (b *Block) appendKey(key []byte, exact bool) []byte {
	if b == nil {
		return append(key, 0)
	}
	start := len(key) + 4
	key = append(le.AppendUint32(key, 0), b.Data...)
	for _, f := range b.Fields {
		if f.Kind != ResourceField || f.Resource.ID != 0 {
			clear(key[start+f.At:][:8])
		}
	}
	if b.Unknown {
		key = key[:start+len(bytes.TrimRight(key[start:], "\x00"))]
	}
	le.PutUint32(key[start-4:], uint32(len(key)-start))
	for _, f := range b.Fields {
		key = le.AppendUint64(append(key, f.Type...), uint64(f.Resource.ID))
		if exact {
			key = le.AppendUint32(append(key, f.Resource.Flag), uint32(f.Resource.Place))
		}
		if !f.AtEnd {
			key = f.To.appendKey(key, exact)
		}
	}
	return key
}

// Value writes a ZVariant. With once, it points to an equal value of the same type if one has been written already.
// Values of an unknown type are shared only if they are the same block, which means that their own file shared them.
func (w *Writer) Value(at int, typeName string, value *Block, once bool) {
	w.Type(at, typeName)
	if !once || value == nil || value.Unknown {
		w.Pointer(at+8, w.block(value))
		return
	}
	w.key = value.appendKey(append(w.key[:0], typeName...), true)
	to, written := w.equal[string(w.key)]
	if !written {
		if w.equal == nil {
			w.equal = map[string]int{}
		}
		to = w.block(value)
		w.equal[string(w.key)] = to
	}
	w.Pointer(at+8, to)
}

// Root writes a block as the whole of a file.
func Root(b *Block) []byte {
	var w Writer
	w.block(b)
	return w.Bytes()
}

// block writes a block and all that it points to. It returns the offset of the block, or -1 for nil.
func (w *Writer) block(b *Block) (at int) {
	if b == nil {
		return -1
	}
	if at, placed := w.placed[b]; placed {
		return at
	}
	if b.Count != 0 {
		at = w.placeCounted(len(b.Data), b.Alignment, b.Count)
	} else {
		at = w.place(len(b.Data), b.Alignment)
	}
	copy(w.data[at:], b.Data)
	if b.Unknown {
		if w.placed == nil {
			w.placed = map[*Block]int{}
		}
		w.placed[b] = at
	}
	target := -1
	for _, f := range b.Fields {
		switch {
		case f.Kind == TypeField:
			w.Type(at+f.At, f.Type)
		case f.Kind == ResourceField:
			w.resources.add(at + f.At)
			if f.Resource.ID != 0 {
				w.PutInt(at+f.At, 0)
				w.PutInt(at+f.At+4, w.IndexOf(f.Resource))
			}
		case f.AtEnd && f.To != nil:
			w.Pointer(at+f.At, target+len(f.To.Data))
		default:
			target = w.block(f.To)
			w.Pointer(at+f.At, target)
		}
	}
	return at
}
