package bin1

// Taker takes values out of a file as blocks. It goes by the offsets that the file's segments list, so it can take a
// value whose type is not known.
type Taker struct {
	*File
	// References are the resource's own, which its data counts.
	References []Reference

	// starts has a bit for each byte at which something begins. It is nil until a value of unknown size is met.
	starts []uint64
	// counted is true of the game's placement, which puts a number before each string and list.
	counted bool
	// unknown has the values of unknown size that have been taken, and what taking each cost, by their offsets.
	unknown map[int]takenBlock
	depth   int
}

type takenBlock struct {
	block *Block
	cost  int
}

// Reference is zero for an index that the resource has no reference for.
func (t *Taker) Reference(index int) Reference {
	if index < 0 || index >= len(t.References) {
		return Reference{}
	}
	return t.References[index]
}

// Take takes a value of a known size.
func (t *Taker) Take(at, size, alignment int) *Block {
	b := &Block{Data: t.Span(at, size), Alignment: alignment}
	if t.depth == MaxDepth {
		t.Fail("a value in it points back to itself, or is nested more than %d levels deep", MaxDepth)
	}
	if t.Err != nil {
		b.Data = make([]byte, min(max(size, 0), len(zeros)))
		return b
	}
	t.depth++
	for offset := -at & 3; offset <= size-8 && t.Err == nil; {
		offset += t.takeField(b, at, offset)
	}
	t.depth--
	return b
}

// takeField returns how many bytes it has dealt with.
func (t *Taker) takeField(b *Block, start, offset int) int {
	at := start + offset
	switch {
	case t.typeFields.has(at):
		b.Fields = append(b.Fields, Field{Kind: TypeField, At: offset, Type: t.TypeName(at)})
	case t.resources.has(at):
		b.Fields = append(b.Fields, Field{Kind: ResourceField, At: offset, Resource: t.Reference(t.I32(at + 4))})
	case !t.IsPointer(at):
		return 4
	case offset >= 8 && t.isString(at):
		b.Fields = append(b.Fields, Field{At: offset, To: textBlock(t.StringBytes(at - 8))})
	case offset+24 <= len(b.Data) && t.isList(at):
		b.PutItems(offset, t.takeItems(at))
		return 24
	default:
		b.Fields = append(b.Fields, Field{At: offset, To: t.TakeUnknown(t.Pointer(at))})
	}
	return 8
}

// isString reports whether a pointer is the second half of a ZString.
func (t *Taker) isString(pointer int) bool {
	length := pointer - 8
	return length >= 0 && !t.IsPointer(length) && !t.typeFields.has(length) && t.U32(length)>>30 == 1 &&
		t.U32(length+4) == 0 && t.Pointer(pointer) >= 0 && !t.isList(pointer)
}

// isList reports whether a pointer is the first of a TArray's three.
func (t *Taker) isList(pointer int) bool {
	return t.IsPointer(pointer+8) && t.IsPointer(pointer+16) && t.U64(pointer+8) == t.U64(pointer+16) &&
		t.Pointer(pointer) <= t.Pointer(pointer+8) && (t.Pointer(pointer) < 0) == (t.Pointer(pointer+8) < 0)
}

// takeItems gives the items the count and the alignment that the file suggests. A caller that knows their type can
// do better.
func (t *Taker) takeItems(list int) *Block {
	start := t.Pointer(list)
	size := t.Pointer(list+8) - start
	if size == 0 {
		return nil
	}
	items := t.Take(start, size, alignmentOf(start))
	items.Count = 1
	if start >= 4 && t.Err == nil {
		items.Count = max(1, t.I32(start-4))
	}
	return items
}

// alignmentOf is the largest power of two, up to 16, that divides an offset.
func alignmentOf(at int) int { return (at | 16) & -(at | 16) }

// TakeUnknown takes a value whose size is not known. It takes every byte up to the next offset that a pointer leads
// to, so it may include padding. It returns nil for the offset -1.
func (t *Taker) TakeUnknown(at int) *Block {
	if at < 0 {
		return nil
	}
	if taken, known := t.unknown[at]; known {
		// Charge for the block again, since callers will walk it once for each use.
		t.budget -= taken.cost
		t.Span(at, 0)
		return taken.block
	}
	budget := t.budget
	b := t.Take(at, t.Room(at), alignmentOf(at))
	b.Unknown = true
	t.unknown[at] = takenBlock{b, budget - t.budget}
	return b
}

// Room is how many bytes lie between an offset and the next thing that a pointer leads to.
func (t *Taker) Room(at int) int {
	if t.starts == nil {
		t.findStarts()
	}
	end := at + 1
	for end < len(t.Data) && t.starts[end/64]&(1<<(end%64)) == 0 {
		end++
	}
	return end - at
}

// findStarts marks every offset that a pointer leads to. The first string shows whether the file puts a count before
// each string and list, in which case those begin four bytes earlier. A list's second and third pointers mark its end,
// and are skipped.
func (t *Taker) findStarts() {
	t.starts, t.unknown = make([]uint64, len(t.Data)/64+1), map[int]takenBlock{}
	for pointer := range t.pointers.all {
		if t.isString(pointer) {
			text := t.Pointer(pointer)
			t.counted = text >= 4 && text <= len(t.Data) && t.U32(text-4) == t.U32(pointer-8)&lengthMask+1
			break
		}
	}
	listEnd := 0
	for pointer := range t.pointers.all {
		to := t.Pointer(pointer)
		switch {
		case pointer < listEnd:
			continue
		case t.isList(pointer):
			listEnd = pointer + 24
		}
		if t.counted && (pointer < listEnd || t.isString(pointer)) {
			to -= 4
		}
		if to >= 0 && to < len(t.Data) {
			t.starts[to/64] |= 1 << (to % 64)
		}
	}
}
