// Package gametext holds every string that a game loads, in every language, and searches them.
package gametext

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// Text is the strings of each winning LOCR, DLGE and RTLV. The zero value has none.
type Text struct {
	Game *game.Game
	// Resources are in order of type, then ID, then loading. An ID can win in several partitions.
	Resources []Resource
	// Strings are in the order of Resources, and of each one's file.
	Strings []String
	// Languages are those that have any text.
	Languages []string
	// Unreadable has the resources that are left out.
	Unreadable []Unreadable

	// damaged has why each resource that was read could not be parsed, so that a later reading need not read it again.
	damaged map[game.Entry]error
	// sampled has each copy that [Text.LanguageSaying] has read, and the game's own beside it.
	sampled map[game.Entry][2]*stringTable
}

// Resource is a copy that wins.
type Resource struct {
	Copy    mount.Copy
	Package *mount.Package
	ID      rrid.ID
	Type    string
	*stringTable

	entry game.Entry
	// original and beneath are read when they are first asked for.
	original, beneath *stringTable
	// first is the place of its first string in [Text.Strings].
	first int
}

// String is one key of one resource, in all its languages.
type String struct{ resource, index int32 }

// Unreadable is a resource whose strings cannot be had.
type Unreadable struct {
	ID     rrid.ID `json:"id"`
	Source string  `json:"source"`
	Cause  string  `json:"cause"`
}

func (u Unreadable) String() string {
	return fmt.Sprintf("%s in %s is left out: %s.", u.ID, u.Source, u.Cause)
}

// Read reads all the game's text. It reuses what it can from an earlier reading. earlier and progress may be nil.
func Read(ctx context.Context, g *game.Game, earlier *Text, progress game.Progress) (*Text, error) {
	if err := g.NeedGlacier("text that Packice reads"); err != nil {
		return nil, err
	}
	t := &Text{Game: g, Resources: winners(g.Glacier), Unreadable: []Unreadable{}, damaged: map[game.Entry]error{}}
	known := earlier.byEntry()
	var unread []*Resource
	var stored []resourcedata.Resource
	for i := range t.Resources {
		r := &t.Resources[i]
		r.stringTable = known[r.entry]
		switch {
		case r.stringTable != nil:
		case earlier != nil && earlier.damaged[r.entry] != nil:
			t.damaged[r.entry] = earlier.damaged[r.entry]
			t.leaveOut(r, t.damaged[r.entry])
		case r.Package.Size(r.entry.Index) > codec.MaxSize:
			t.leaveOut(r, codec.ErrTooLarge)
		default:
			unread = append(unread, r)
			stored = append(stored, resourcedata.Resource{Package: r.Package, Index: r.entry.Index})
		}
	}
	var table text.Table
	err := resourcedata.Each(ctx, stored, progress, func(i int, data []byte, err error) {
		r := unread[i]
		if err != nil {
			t.leaveOut(r, err)
			return
		}
		if err := table.Read(r.Type, data, r.FirstLight()); err != nil {
			t.damaged[r.entry] = err
			t.leaveOut(r, err)
			return
		}
		r.stringTable = newStringTable(&table)
	})
	if err != nil {
		return nil, err
	}
	sorting.Stable(t.Unreadable, func(a, b Unreadable) int { return cmp.Compare(a.ID, b.ID) })
	t.Resources = slices.DeleteFunc(t.Resources, func(r Resource) bool { return r.stringTable == nil })
	t.list()
	return t, nil
}

// FirstLight reports whether it is First Light's, which only its ID tells.
func (r *Resource) FirstLight() bool { return r.ID.Top() != 0 }

func textTypes() (types []rpkg.Type) {
	for _, name := range text.Types {
		types = append(types, rpkg.TypeOf(name))
	}
	return types
}

// IsIn reports whether any package has text, whether or not it loads.
func IsIn(g *mount.Game) bool {
	types := textTypes()
	for _, p := range g.Packages {
		for i := range p.Len() {
			if slices.Contains(types, p.Type(i)) {
				return true
			}
		}
	}
	return false
}

// CountIn counts a package's text resources.
func CountIn(p *mount.Package) (count int) {
	types := textTypes()
	for i := range p.Len() {
		if slices.Contains(types, p.Type(i)) {
			count++
		}
	}
	return count
}

func winners(g *mount.Game) (all []Resource) {
	types := textTypes()
	byType := make([][]Resource, len(types))
	for _, p := range g.Packages {
		for i := range p.Len() {
			kind := slices.Index(types, p.Type(i))
			if kind >= 0 && p.Size(i) > 0 && g.State(p.Copy(i), nil) == mount.Wins {
				r := Resource{
					Copy: p.Copy(i), Package: p, ID: p.ID(i), Type: text.Types[kind],
					entry: game.Entry{Package: p.Reader, Index: i},
				}
				byType[kind] = append(byType[kind], r)
			}
		}
	}
	for _, resources := range byType {
		slices.SortFunc(resources, func(a, b Resource) int {
			return cmp.Or(cmp.Compare(a.ID, b.ID), a.Package.Order()-b.Package.Order())
		})
	}
	return slices.Concat(byType...)
}

func (t *Text) byEntry() map[game.Entry]*stringTable {
	if t == nil {
		return nil
	}
	known := make(map[game.Entry]*stringTable, len(t.Resources))
	for _, r := range t.Resources {
		known[r.entry] = r.stringTable
	}
	return known
}

func (t *Text) leaveOut(r *Resource, err error) {
	t.Unreadable = append(t.Unreadable, Unreadable{r.ID, r.Package.File, fault.In("", err).Cause})
}

func (t *Text) list() {
	count := 0
	hasText := map[string]bool{}
	for i := range t.Resources {
		r := &t.Resources[i]
		r.first = count
		count += len(r.keys)
		for slot, language := range r.Languages {
			if r.hasText>>slot&1 == 1 && !hasText[language] {
				hasText[language] = true
				t.Languages = append(t.Languages, language)
			}
		}
	}
	slices.SortFunc(t.Languages, byUsualOrder)
	t.Strings = make([]String, 0, count)
	for i, r := range t.Resources {
		for index := range r.keys {
			t.Strings = append(t.Strings, String{int32(i), int32(index)})
		}
	}
}

// Resource is the one that holds a string.
func (t *Text) Resource(s String) *Resource { return &t.Resources[s.resource] }

// HasCopies reports whether a string's resource wins in another partition too.
func (t *Text) HasCopies(s String) bool {
	at := int(s.resource)
	id := t.Resources[at].ID
	return at > 0 && t.Resources[at-1].ID == id || at+1 < len(t.Resources) && t.Resources[at+1].ID == id
}

// Key is what a sheet calls a string.
func (t *Text) Key(s String) Key {
	r := t.Resource(s)
	return Key{ID: r.ID, Number: r.keys[s.index].number, Named: r.Type == "LOCR"}
}

// Name is that of a string's key or sound tag, or "".
func (t *Text) Name(s String) string { return t.Game.Names.LabelOf(t.Resource(s).keys[s.index].tag) }

// In is what a string says in a language, or "".
func (t *Text) In(s String, language string) string {
	r := t.Resource(s)
	slot := slices.Index(r.Languages, language)
	if slot < 0 {
		return ""
	}
	return r.at(int(s.index), slot)
}
