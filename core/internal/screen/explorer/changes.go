package explorer

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/base/textdiff"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/contents"
	"github.com/packice/packice/core/words"
)

// Pair is two copies to set side by side.
type Pair struct {
	Older Subject `json:"older"`
	Newer Subject `json:"newer"`
}

// ChangesRequest asks for the changes that have a text in them.
type ChangesRequest struct {
	Pair
	Extent
	Text string `json:"text"`
}

// ChangesPage is how two copies differ.
type ChangesPage struct {
	Title     string `json:"title"`
	OlderName string `json:"olderName"`
	NewerName string `json:"newerName"`
	Summary   string `json:"summary"`
	// Total counts the changes before they are searched.
	Total   int         `json:"total"`
	Changes []ChangeRow `json:"changes"`
	More    string      `json:"more"`
}

// ChangeRow is a change for people. The text of a side that lacks it is nil.
type ChangeRow struct {
	Where string  `json:"where"`
	Old   *string `json:"old"`
	New   *string `json:"new"`
	// OldParts and NewParts are the two texts cut into what is alike and what differs, in turn, if there are two.
	OldParts []string `json:"oldParts,omitempty"`
	NewParts []string `json:"newParts,omitempty"`
	// These are the IDs in the three texts.
	WhereLinks []IDLink `json:"whereLinks,omitempty"`
	OldLinks   []IDLink `json:"oldLinks,omitempty"`
	NewLinks   []IDLink `json:"newLinks,omitempty"`
}

// Changes compares two copies in the terms of their kind.
func (s *Session) Changes(ctx context.Context, request ChangesRequest) (ChangesPage, error) {
	older, err := s.openSubject(ctx, request.Older)
	if err != nil {
		return ChangesPage{}, err
	}
	newer, err := s.openSubject(ctx, request.Newer)
	if err != nil {
		return ChangesPage{}, err
	}
	// The changes are kept, because the page asks again for each letter of a search.
	kept := s.recentlyOpened(request.Newer)
	if kept.comparedWith == nil || *kept.comparedWith != request.Older {
		changes, err := newer.ChangesFrom(ctx, older)
		if err != nil || ctx.Err() != nil {
			return ChangesPage{}, cmp.Or(err, ctx.Err())
		}
		kept.comparedWith = &request.Older
		kept.changes = changes
	}
	all := kept.changes
	text := strings.ToLower(strings.TrimSpace(request.Text))
	found := slices.DeleteFunc(slices.Clone(all), func(c codec.Change) bool { return !c.Mentions(text) })
	page := ChangesPage{
		Title:     cmp.Or(s.game.Names.Path(newer.ID), newer.ID.String()+"."+newer.Type),
		OlderName: s.sideName(request.Older, older), NewerName: s.sideName(request.Newer, newer),
		Summary: words.Count(len(all), "change") + ".", Total: len(all),
		More: request.More(len(found)),
	}
	page.Changes = changeRows(FirstOf(found, request.Extent),
		s.linkerOf(ctx, request.Older), s.linkerOf(ctx, request.Newer))
	if len(all) == 0 {
		page.Summary = "The two are the same."
	}
	return page, nil
}

func (s *Session) sideName(subject Subject, o *contents.Opened) string {
	if subject.In == inOther {
		return o.Source + ", from the files chosen to compare"
	}
	return o.Source
}

// changeRows captions changes. An ID in a side's text links into that side's copy.
func changeRows(changes []codec.Change, older, newer Linker) []ChangeRow {
	const longestPlace = 2000
	rows := make([]ChangeRow, len(changes))
	for i, c := range changes {
		rows[i].Where = cut(c.Where, longestPlace)
		rows[i].Old, rows[i].New = c.Excerpts()
		holder := older
		if rows[i].Old != nil {
			rows[i].OldLinks = older.Links(*rows[i].Old)
		}
		if rows[i].New != nil {
			rows[i].NewLinks, holder = newer.Links(*rows[i].New), newer
		}
		rows[i].WhereLinks = holder.Links(rows[i].Where)
		if rows[i].Old != nil && rows[i].New != nil {
			rows[i].OldParts, rows[i].NewParts = textdiff.MarkWords(*rows[i].Old, *rows[i].New)
		}
	}
	return rows
}

func (s *Session) subjectOf(g *game.Game, c mount.Copy) Subject {
	subject := Subject{Choice: g.ChoiceOf(int(c), "")}
	if g == s.game.BeforeDeploy {
		subject.In = inUndeployed
	} else if g != s.game {
		subject.In = inOther
	}
	return subject
}

// pairsOf sets each copy of a chain, which is strongest first, against the next one down that there is.
func pairsOf(copies []*game.Choice) []*Pair {
	pairs := make([]*Pair, len(copies))
	var below *game.Choice
	for i, choice := range slices.Backward(copies) {
		if choice == nil {
			continue
		}
		if below != nil {
			pairs[i] = &Pair{Subject{Choice: *below}, Subject{Choice: *choice}}
		}
		below = choice
	}
	return pairs
}
