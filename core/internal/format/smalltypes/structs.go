package smalltypes

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/words"
)

const stringSize = 16

func each(f *bin1.File, at, stride int, visit func(i, at int)) {
	items := f.Array(at, stride)
	for i := range min(items.Len, codec.MaxItems+1) {
		visit(i, items.At(i))
	}
}

func nameAt(names string, number uint32) string {
	if all := strings.Fields(names); int(number) < len(all) {
		return all[number]
	}
	return strconv.Itoa(int(number))
}

func (l *list) controls(f *bin1.File) {
	stride := 24
	if l.FirstLight() {
		stride += 16
	}
	each(f, 0, stride, func(_, at int) {
		l.add(f.String(at+8), nameAt("property input output", f.U32(at))+", "+
			nameAt("void int float string bool entity object", f.U32(at+4)))
	})
}

func (l *list) defaults(f *bin1.File) {
	l.referring()("Blueprint", f.I32(0))
	l.fields = append(l.fields, entity.Defaults(l.Resource, f, 8)...)
}

func (l *list) class(f *bin1.File) {
	l.hint = f.TypeName(0)
	l.add("Class", l.hint)
	// The list is at 8 in Hitman 2016 and at 16 in Hitman 2 and 3. First Light has none.
	for _, listAt := range []int{8, 16} {
		if f.IsPointer(listAt) {
			each(f, listAt, 24, func(_, at int) { l.add(f.String(at), strconv.Itoa(int(f.U32(at+16)))) })
			return
		}
	}
}

func (l *list) movie(f *bin1.File) {
	l.add("Movie", words.Count(len(f.Span(f.Pointer(0), int(f.U32(8)))), "byte"))
	pictures := f.Array(40, 24)
	each(f, 16, stringSize, func(i, at int) {
		if i < pictures.Len {
			l.add(f.String(at), "a picture of "+words.Count(f.Array(pictures.At(i), 1).Len, "byte"))
		}
	})
}

func (l *list) states(f *bin1.File) {
	l.hint = f.String(0)
	each(f, 16, stringSize, func(i, at int) { l.add(f.String(at), strconv.Itoa(i)) })
}

func (l *list) enumeration(f *bin1.File) {
	l.hint = f.String(0)
	valuesAt := 40
	if l.FirstLight() {
		valuesAt += 24
	}
	values := f.Array(valuesAt, 4)
	each(f, 16, stringSize, func(i, at int) {
		if i < values.Len {
			l.add(f.String(at), strconv.Itoa(f.I32(values.At(i))))
		}
	})
}

// online reads an ORES. There are several kinds, and only the resource's path says which one it is. The path may be
// unknown, so the kind is recognised by where the file has pointers.
func (l *list) online(f *bin1.File) {
	if !f.IsPointer(0) {
		l.text = f.StringBytes(0)
		return
	}
	start := f.Pointer(0)
	length := f.Pointer(8) - start
	for _, stride := range []int{24, 64} {
		if holdsStrings(f, start, length, stride) {
			each(f, 0, stride, func(_, at int) {
				id := rrid.ID(uint64(f.U32(at+16))<<32 | uint64(f.U32(at+20)))
				l.add(f.String(at), id.String())
				l.fields[len(l.fields)-1].Resource = id
			})
			return
		}
	}
	if holdsStrings(f, start, length, stringSize) {
		each(f, 0, stringSize, func(i, at int) { l.add(fmt.Sprint("Text ", i+1), f.String(at)) })
		return
	}
	f.Fail("it is a kind of ORES that Packice does not read")
}

// holdsStrings reports whether the only pointer of each of the first records is that of a string at its start.
func holdsStrings(f *bin1.File, start, length, stride int) bool {
	for at := 0; at < min(length, 16*stride); at += 8 {
		if f.IsPointer(start+at) != (at%stride == 8) {
			return false
		}
	}
	return length%stride == 0
}
