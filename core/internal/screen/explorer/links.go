package explorer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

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

// linksIn finds the IDs in a text of a copy. outline is the copy's, or nil.
func (s *Session) linksIn(text string, in Subject, outline *codec.Outline) (links []IDLink) {
	if s.Game() == nil {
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
		if link, leads := s.linkTo(strings.ToLower(text[at:place[1]]), in, outline); leads {
			link.Start, link.End = units, units+place[1]-at
			links = append(links, link)
		}
	}
	return links
}

func isDecimal(text string) bool { return strings.Trim(text, "0123456789") == "" }

func (s *Session) linkTo(id string, in Subject, outline *codec.Outline) (link IDLink, leads bool) {
	hasID := func(n codec.Node) bool { return n.Key == id }
	number, err := strconv.ParseUint(id, 16, 64)
	switch {
	case err != nil:
		item, listed := s.repositoryItems()[id]
		if !listed {
			return IDLink{}, false
		}
		return IDLink{Choice: new(s.game.ChoiceOf(int(item.copy), in.From)), Key: item.key}, true
	case outline != nil && in.In == "" && slices.ContainsFunc(outline.Nodes, hasID):
		return IDLink{Choice: &in.Choice, Key: id}, true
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
