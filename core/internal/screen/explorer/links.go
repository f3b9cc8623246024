package explorer

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/document"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/contents"
	"github.com/packice/packice/core/internal/query/inside"
)

// IDLink is an ID in a text, and what it names.
type IDLink struct {
	// ID is spelled as it is in the text.
	ID string `json:"id"`
	// Start and End count UTF-16 units.
	Start int `json:"start"`
	End   int `json:"end"`
	// Choice is a resource, and Key a node of it. With no Choice, only a search can tell what the ID names.
	Choice *game.Choice `json:"choice"`
	Key    string       `json:"key,omitempty"`
}

// itemPlace is an item of the repository.
type itemPlace struct {
	copy mount.Copy
	key  string
}

var anID = regexp.MustCompile(`\b[0-9a-fA-F]{8}((-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}|[0-9a-fA-F]{8})\b`)

// Linker finds the IDs in the texts of one copy.
type Linker struct {
	session *Session
	in      game.Choice
	// keys are those of the copy's nodes. They are listed only once a text has an ID.
	keys func() map[string]bool
}

// Linker is for a copy in the open game. outline is the copy's, or nil.
func (s *Session) Linker(in game.Choice, outline *codec.Outline) Linker {
	return Linker{s, in, sync.OnceValue(func() map[string]bool { return keysOf(outline) })}
}

// linkerOf is for any copy. A link can lead only into the open game, so for a copy from elsewhere, such as a mod's, it
// leads into the game's copy of that resource.
func (s *Session) linkerOf(ctx context.Context, subject Subject) Linker {
	if subject.In != "" {
		subject = Subject{Choice: game.Choice{Name: subject.Name, Partition: subject.Partition, From: subject.From}}
	}
	return Linker{s, subject.Choice, sync.OnceValue(func() map[string]bool {
		// The game may have no such resource, and then no link leads into it.
		if o, err := s.openSubject(ctx, subject); err == nil {
			return keysOf(o.Outline)
		}
		return nil
	})}
}

func keysOf(outline *codec.Outline) map[string]bool {
	if outline == nil {
		return nil
	}
	keys := make(map[string]bool, len(outline.Nodes))
	for _, n := range outline.Nodes {
		keys[n.Key] = true
	}
	return keys
}

// linksAbout lists the IDs in a sentence about some resources. Packice spells an entity's ID in lower case and a
// resource's in upper case, so no resource has to be opened to tell them apart.
func (s *Session) linksAbout(resources []string, sentence string) []IDLink {
	var in game.Choice
	if len(resources) > 0 {
		in.Name = resources[0]
	}
	links := Linker{s, in, func() map[string]bool { return nil }}.Links(sentence)
	for i, link := range links {
		if link.Choice == nil && link.ID == strings.ToLower(link.ID) && in.Name != "" {
			links[i].Choice, links[i].Key = &in, link.ID
		}
	}
	return slices.DeleteFunc(links, func(link IDLink) bool { return link.Choice == nil })
}

// Links lists the IDs in a text that lead somewhere.
func (l Linker) Links(text string) (links []IDLink) {
	if l.session.Game() == nil {
		return nil
	}
	at, units := 0, 0
	for _, place := range anID.FindAllStringIndex(text, -1) {
		units += codec.Units(text[at:place[0]])
		at = place[0]
		// The digits of a fraction are no ID.
		if at > 1 && text[at-1] == '.' && isDecimal(text[at-2:at-1]) {
			continue
		}
		if link, leads := l.linkTo(strings.ToLower(text[at:place[1]])); leads {
			link.ID, link.Start, link.End = text[at:place[1]], units, units+place[1]-at
			links = append(links, link)
		}
	}
	return links
}

func isDecimal(text string) bool { return strings.Trim(text, "0123456789") == "" }

func (l Linker) linkTo(id string) (link IDLink, leads bool) {
	s, in := l.session, l.in
	number, err := strconv.ParseUint(id, 16, 64)
	switch {
	case err != nil:
		item, listed := s.repositoryItems()[id]
		if !listed {
			return IDLink{}, false
		}
		return IDLink{Choice: new(s.game.ChoiceOf(int(item.copy), in.From)), Key: item.key}, true
	case l.keys()[id]:
		return IDLink{Choice: &in, Key: id}, true
	case s.game.Glacier.Holds(rrid.ID(number)):
		return IDLink{Choice: &game.Choice{Name: rrid.ID(number).String(), Partition: in.Partition}}, true
	}
	// Sixteen digits with no letter are far more likely to be a number.
	return IDLink{}, !isDecimal(id)
}

// repositoryItems gives the items by their IDs in lower case. A repository that cannot be read has none, and says why
// when it is chosen itself.
func (s *Session) repositoryItems() map[string]itemPlace {
	if s.items != nil {
		return s.items
	}
	s.items = map[string]itemPlace{}
	repository, isUsual := rpkg.TypeOf("REPO"), inside.Usual(s.game.Glacier, nil)
	for _, p := range s.game.Glacier.Packages {
		for i := range p.Len() {
			if p.Type(i) != repository || !isUsual(p.Copy(i)) {
				continue
			}
			data, _ := contents.InGame(s.game, p.Copy(i), nil).Bytes()
			for _, id := range document.ItemIDs(data) {
				s.items[strings.ToLower(id)] = itemPlace{p.Copy(i), id}
			}
		}
	}
	return s.items
}
