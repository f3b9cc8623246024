package gametext

import (
	"slices"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// Original is what a string says in the game's own copy, beneath any mods. It is "" if there is none that reads.
func (t *Text) Original(s String, language string) string {
	r := t.Resource(s)
	return t.originalOf(r).find(r.keys[s.index].number, language)
}

// Lacking counts the strings that the game's own copy of a resource has, and the copy that wins does not.
func (t *Text) Lacking(r *Resource) (count int) {
	has := make(map[uint32]bool, len(r.keys))
	for _, key := range r.keys {
		has[key.number] = true
	}
	for _, key := range t.originalOf(r).keys {
		if !has[key.number] {
			count++
		}
	}
	return count
}

func (t *Text) originalOf(r *Resource) *stringTable {
	if r.original == nil {
		// An update has a low number, and cannot always be told from a mod.
		r.original = t.readLast(r, func(p *mount.Package) bool {
			return !t.Game.IsMod(p) || p.Name.Number < game.UsualFirstMod && p != r.Package
		})
	}
	return r.original
}

// Beneath is what a string would say without the package that supplies it, or "".
func (t *Text) Beneath(s String, language string) string {
	r := t.Resource(s)
	if r.beneath == nil {
		r.beneath = t.readLast(r, func(p *mount.Package) bool { return p.Order() < r.Package.Order() })
	}
	return r.beneath.find(r.keys[s.index].number, language)
}

func (w *stringTable) find(number uint32, language string) string {
	index := slices.IndexFunc(w.keys, func(k keyAndTag) bool { return k.number == number })
	slot := slices.Index(w.Languages, language)
	if index < 0 || slot < 0 {
		return ""
	}
	return w.at(index, slot)
}

// readLast reads the last copy in a resource's own partition, of those in the packages that count.
func (t *Text) readLast(r *Resource, counts func(*mount.Package) bool) *stringTable {
	var own resourcedata.Resource
	for c := range t.Game.Glacier.Copies(r.ID) {
		p, i := t.Game.Glacier.Locate(c)
		if p.Partition == r.Package.Partition && p.Status == mount.Loaded && counts(p) &&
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

// LanguageSaying finds the language in which a mod's copy of a string has some text, and the game's own copy does not.
// It is "" if there is none. The mod need not load.
func (t *Text) LanguageSaying(c resourcedata.Resource, number uint32, said string) string {
	entry := game.Entry{Package: c.Package.Reader, Index: c.Index}
	if t.sampled == nil {
		t.sampled = map[game.Entry][2]*stringTable{}
	}
	both, isRead := t.sampled[entry]
	if !isRead {
		isOwn := func(p *mount.Package) bool { return !t.Game.IsMod(p) }
		own := t.readLast(&Resource{Package: c.Package, ID: c.Package.ID(c.Index)}, isOwn)
		both = [2]*stringTable{readAlone(c), own}
		t.sampled[entry] = both
	}
	for _, language := range both[0].Languages {
		if both[0].find(number, language) == said && both[1].find(number, language) != said {
			return language
		}
	}
	return ""
}
