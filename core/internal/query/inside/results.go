package inside

import (
	"context"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/rows"
)

// Results is all that a search found, as the command prints it.
type Results struct {
	Results    []Result     `json:"results"`
	Unreadable []Unreadable `json:"unreadable"`
}

// Result is a resource whose name matches, or that has hits.
type Result struct {
	rows.Match
	Inside []Place `json:"inside"`
}

// Place is a hit.
type Place struct {
	Where string `json:"where"`
	Text  string `json:"text"`
}

// All searches inside the usual copies, and adds those that match by name. found is told of each part of the
// results as it comes, and progress may be nil.
func All(
	ctx context.Context, g *game.Game, typed string, progress game.Progress, found func(Result) error,
) (Results, error) {
	named, err := rows.Search(ctx, g, typed)
	if err != nil {
		return Results{}, err
	}
	s, err := New(g, typed, nil, Usual(g.Glacier, nil))
	if err != nil {
		return Results{}, err
	}
	all := Results{Results: []Result{}, Unreadable: []Unreadable{}}
	places := map[rrid.ID]int{}
	add := func(r Result) error {
		if at, listed := places[r.ID]; listed {
			all.Results[at].Inside = append(all.Results[at].Inside, r.Inside...)
		} else {
			places[r.ID] = len(all.Results)
			all.Results = append(all.Results, r)
		}
		return found(r)
	}
	for !s.Done() {
		err = s.Step(ctx)
		for err == nil && len(s.Hits) > 0 {
			err = add(s.takeResult())
		}
		if err != nil {
			return Results{}, err
		}
		if progress != nil {
			progress(s.Progress())
		}
	}
	for _, match := range named.Results {
		if _, listed := places[match.ID]; !listed && err == nil {
			err = add(Result{match, []Place{}})
		}
	}
	all.Unreadable = append(all.Unreadable, s.Unreadable...)
	return all, err
}

// takeResult takes away the hits of the first copy that has any.
func (s *Search) takeResult() (r Result) {
	c := s.Hits[0].Copy
	r.ID, r.Type = s.game.Glacier.ID(c), s.typeOf(c).String()
	r.Path, r.Verified = s.game.Names.Name(r.ID)
	for ; len(s.Hits) > 0 && s.Hits[0].Copy == c; s.Hits = s.Hits[1:] {
		before, match, after := s.Excerpt(s.Hits[0].Text, 200)
		r.Inside = append(r.Inside, Place{s.Hits[0].Where, before + match + after})
	}
	return r
}

// Excerpt cuts a hit's text at the phrase, and keeps about so many bytes before it, and 200 after it.
// The match is "" if the hit is in a name, or in a value that is shown in another form.
func (s *Search) Excerpt(text string, lead int) (before, match, after string) {
	const trail = 200
	before, match, after = s.Phrase.Cut(text)
	if len(before) > lead {
		before = "…" + strings.ToValidUTF8(before[len(before)-lead:], "")
	}
	if len(after) > trail {
		after = strings.ToValidUTF8(after[:trail], "") + "…"
	}
	return before, match, after
}
