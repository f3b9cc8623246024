package explorer

import (
	"context"
	"strings"

	"github.com/packice/packice/core/internal/game"
)

// References is the first of a list of references.
type References struct {
	Total int         `json:"total"`
	First []Reference `json:"first"`
}

// Reference is a resource at the other end of a reference.
type Reference struct {
	// Choice is the copy that the reference leads to.
	Choice game.Choice `json:"choice"`
	Path   string      `json:"path"`
	// Note is its type, whether it is needed, and the kind of reference.
	Note string `json:"note"`
	// Trouble says why it does not resolve, if it does not.
	Trouble string `json:"trouble"`
}

// UsedBy lists the winning copies that refer to a resource.
func (s *Session) UsedBy(ctx context.Context, choice game.Choice) (References, error) {
	chosen, err := s.find(choice)
	if err == nil {
		err = s.game.NeedGlacier("references")
	}
	if err != nil {
		return References{}, err
	}
	users, err := s.game.UsedBy(ctx, s.game.Glacier.ParseID(chosen.Name), chosen.Viewpoint)
	return s.references(users, choice.From), err
}

func (s *Session) references(all []game.Reference, from string) References {
	list := References{Total: len(all), First: []Reference{}}
	for _, ref := range first(all) {
		related := s.game.Describe(ref)
		r := Reference{
			Choice: game.Choice{Name: ref.ID.String(), From: from}, Path: related.Path, Note: "optional",
		}
		if ref.Kind.Needed() {
			r.Note = "needed"
		}
		r.Note += " (" + string(ref.Kind) + " reference)"
		switch {
		case ref.Loads:
			r.Choice = s.game.ChoiceOf(int(ref.Copy), from)
			r.Note = strings.TrimPrefix(related.Type+", "+r.Note, ", ")
		case s.game.Glacier.Holds(ref.ID):
			r.Trouble = "out of reach"
		default:
			r.Trouble = "no open file has it"
		}
		list.First = append(list.First, r)
	}
	return list
}
