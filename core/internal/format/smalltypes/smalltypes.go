// Package smalltypes shows the types that are no more than a short list.
package smalltypes

import (
	"cmp"
	"context"
	"strconv"

	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/document"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/words"
)

// Codec is the viewer.
var Codec = codec.Codec{Matches: matches, Read: read}

// list gathers a resource's lines.
type list struct {
	codec.Resource
	fields []codec.Field
	hint   string
	// text is set instead by a resource that only wraps one.
	text []byte
	// misfit is set by a reader that meets a value which its type never has.
	misfit bool
}

// plainReaders walk a resource from its start, and structReaders read a BIN1.
var (
	plainReaders = map[string]func(*list, *codec.Cursor){
		"ASET": (*list).aspects, "ASEB": (*list).aspects, "DITL": (*list).soundTags, "CLNG": (*list).languages,
		"WBNK": (*list).bank,
	}
	structReaders = map[string]func(*list, *bin1.File){
		"UICB": (*list).controls, "CPPT": (*list).defaults, "CBLU": (*list).class, "GFXF": (*list).movie,
		"ORES": (*list).online,
		"ENUM": (*list).enumeration, "WSWB": (*list).states, "WSGB": (*list).states, "DSWB": (*list).states,
	}
)

func matches(r codec.Resource, _ []byte) bool {
	return plainReaders[r.Type] != nil || structReaders[r.Type] != nil
}

func read(_ context.Context, r codec.Resource) (codec.Contents, error) {
	data, err := r.Bytes()
	if err != nil {
		return codec.Contents{}, err
	}
	l := &list{Resource: r}
	err = l.read(data)
	switch {
	case l.overfull():
		return codec.Contents{}, codec.TooMany(codec.MaxItems, "item")
	case err != nil:
		return codec.Contents{}, err
	case l.text != nil:
		return document.Of(r, l.text)
	}
	view := codec.View{
		Kind: codec.List, Hint: l.hint, Summary: words.Count(len(l.fields), "item"),
		Items: make([]codec.Item, len(l.fields)),
	}
	for i, f := range l.fields {
		view.Items[i] = codec.Item{Name: f.Name, Value: f.Text}
	}
	return codec.Contents{View: view, Outline: codec.Flat(l.fields)}, nil
}

func (l *list) read(data []byte) error {
	if walk := plainReaders[l.Type]; walk != nil {
		c := &codec.Cursor{Data: data}
		walk(l, c)
		if c.Short || c.Left() > 0 || l.misfit {
			return codec.Unreadable("it does not have the layout of its type, %s", l.Type)
		}
		return nil
	}
	f, err := bin1.Open(data)
	if err != nil {
		return err
	}
	structReaders[l.Type](l, f)
	return f.Err
}

// overfull reports whether the list has passed the limit, so that reading must stop.
func (l *list) overfull() bool { return len(l.fields) > codec.MaxItems }

func (l *list) add(name, text string) { l.fields = append(l.fields, codec.TextField(name, text)) }

func (l *list) label(key uint32) string { return cmp.Or(l.Label(key), labels.KeyText(key)) }

// referring returns a function that adds a line which links to one of the resource's references.
func (l *list) referring() func(name string, index int) {
	ids := l.ReferenceIDs()
	return func(name string, index int) {
		if index < 0 || index >= len(ids) {
			l.add(name, "reference "+strconv.Itoa(index))
			return
		}
		l.add(name, ids[index].String())
		l.fields[len(l.fields)-1].Resource = ids[index]
	}
}

func (l *list) aspects(c *codec.Cursor) {
	refer := l.referring()
	for c.Left() > 0 && !l.overfull() {
		index := c.U32()
		// Reject text that has this type by mistake. Four characters read as a number are always this large, and a real
		// index never is.
		l.misfit = l.misfit || index >= 1<<24
		if l.Type == "ASET" && c.Left() == 0 {
			refer("Blueprint", index)
		} else {
			refer("Aspect "+strconv.Itoa(len(l.fields)+1), index)
		}
	}
}

func (l *list) soundTags(c *codec.Cursor) {
	refer := l.referring()
	for range min(c.Count(8), codec.MaxItems+1) {
		index := c.U32()
		refer(l.label(uint32(c.U32())), index)
	}
}

func (l *list) languages(c *codec.Cursor) {
	const mostSlots = 32
	for slot := range min(c.Left(), mostSlots) {
		value := c.U8()
		l.misfit = l.misfit || value > 1
		l.add("Language slot "+strconv.Itoa(slot), strconv.Itoa(value))
	}
}

func (l *list) bank(c *codec.Cursor) {
	c.Take(5)
	for c.Left() > 0 && !l.overfull() {
		name := string(c.Take(4))
		l.add("Section "+name, words.Count(len(c.Take(c.U32())), "byte"))
	}
}
