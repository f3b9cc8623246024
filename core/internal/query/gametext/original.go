package gametext

import (
	"slices"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// Original is what a string says in the game's own copy, beneath any mods. It is "" if there is none that reads.
func (t *Text) Original(s String, language string) string {
	r := t.Resource(s)
	if r.original == nil {
		r.original = t.readOriginal(r)
	}
	index := slices.IndexFunc(r.original.keys, func(k keyAndTag) bool { return k.number == r.keys[s.index].number })
	slot := slices.Index(r.original.Languages, language)
	if index < 0 || slot < 0 {
		return ""
	}
	return r.original.at(index, slot)
}

func (t *Text) readOriginal(r *Resource) *stringTable {
	var own resourcedata.Resource
	for c := range t.Game.Glacier.Copies(r.ID) {
		p, i := t.Game.Glacier.Locate(c)
		if p.Partition == r.Package.Partition && p.Status == mount.Loaded && !t.Game.IsMod(p) &&
			(own.Package == nil || p.Order() > own.Package.Order()) {
			own = resourcedata.Resource{Package: p, Index: i}
		}
	}
	if own.Package == nil {
		return new(stringTable)
	}
	return readAlone(own)
}

// readAlone gives an empty table for a copy that cannot be read.
func readAlone(c resourcedata.Resource) *stringTable {
	if c.Package.Size(c.Index) > codec.MaxSize {
		return new(stringTable)
	}
	var table text.Table
	data, err := c.Head(codec.MaxSize)
	if err != nil || table.Read(c.Package.Type(c.Index).String(), data, c.Package.ID(c.Index).Top() != 0) != nil {
		return new(stringTable)
	}
	return newStringTable(&table)
}

// Says reports whether a package's own copy of a string has a text in any language. The package need not load.
func (t *Text) Says(p *mount.Package, key Key, said string) (says, hasCopy bool) {
	c, found := resourcedata.LastIn(t.Game.Glacier, p, key.ID)
	if !found {
		return false, false
	}
	table := readAlone(resourcedata.Of(t.Game.Glacier, c))
	index := slices.IndexFunc(table.keys, func(k keyAndTag) bool { return k.number == key.Number })
	for slot := 0; index >= 0 && slot < len(table.Languages); slot++ {
		says = says || table.at(index, slot) == said
	}
	return says, true
}
