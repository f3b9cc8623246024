package gametext

import (
	"context"
	"slices"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/phrase"
	"github.com/packice/packice/core/internal/game"
)

// Find calls found for each string and language that contains a phrase. place is the string's index in [Text.Strings].
func (t *Text) Find(ctx context.Context, phrase *phrase.Phrase, found func(place int, language string)) error {
	for i := range t.Resources {
		if err := game.StoppedAt(ctx, i); err != nil {
			return err
		}
		r := &t.Resources[i]
		for from := 0; ; {
			at := phrase.Index(r.all[from:])
			if at < 0 {
				break
			}
			next, _ := slices.BinarySearch(r.starts, uint32(from+at+1))
			cell := next - 1
			found(r.first+cell/len(r.Languages), r.Languages[cell%len(r.Languages)])
			from = int(r.starts[next])
		}
	}
	return nil
}

// Listing is what the command prints.
type Listing struct {
	Strings    []Listed     `json:"strings"`
	Unreadable []Unreadable `json:"unreadable"`
}

// Listed is one string in one language.
type Listed struct {
	ID       rrid.ID `json:"id"`
	Type     string  `json:"type"`
	Key      string  `json:"key"`
	Name     string  `json:"name"`
	Language string  `json:"language"`
	Text     string  `json:"text"`
	// Source is the package that supplies it, and Mod the mod that does, or "".
	Source string `json:"source"`
	Mod    string `json:"mod"`
}

// List gives the strings that are not empty. Without a search or a language it gives all.
func (t *Text) List(ctx context.Context, search, language string) (Listing, error) {
	l := Listing{Strings: []Listed{}, Unreadable: t.Unreadable}
	suppliers := t.Suppliers()
	add := func(place int, in string) {
		s := t.Strings[place]
		r := t.Resource(s)
		if said := t.In(s, in); said != "" && (language == "" || in == language) {
			l.Strings = append(l.Strings, Listed{
				r.ID, r.Type, t.Key(s).Within(), t.Name(s), in, said, r.Package.File, suppliers.Of(s, in),
			})
		}
	}
	if sought := phrase.New(search); sought != nil {
		err := t.Find(ctx, sought, add)
		return l, err
	}
	for place, s := range t.Strings {
		for _, in := range t.Resource(s).Languages {
			add(place, in)
		}
	}
	return l, nil
}
