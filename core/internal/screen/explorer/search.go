package explorer

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/inside"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/words"
)

const (
	// mostHits ends a search that is too wide to read through.
	mostHits = 10_000
	// searchTurn is how long a search runs before the page is given what it has found.
	searchTurn = 100 * time.Millisecond
)

type search struct {
	*inside.Search
	query rows.Query
}

// Spot is a place inside a resource: a node and one of its fields, which count from 1, or a stretch of its text.
type Spot struct {
	Node  int    `json:"node,omitempty"`
	Key   string `json:"key,omitempty"`
	Field int    `json:"field,omitempty"`
	Start int    `json:"start,omitempty"`
	End   int    `json:"end,omitempty"`
}

// SearchStatus is how far a search inside has come.
type SearchStatus struct {
	Total   int    `json:"total"`
	Done    bool   `json:"done"`
	Summary string `json:"summary"`
	// Note says what could not be searched.
	Note string `json:"note"`
	// Defining is the first hit that is the very entity whose ID is sought, or -1.
	Defining int `json:"defining"`
}

// HitRow is one result.
type HitRow struct {
	Choice game.Choice `json:"choice"`
	Spot   Spot        `json:"spot"`
	// Resource is the end of its name, or its ID, and Title all that is known of it.
	Resource string `json:"resource"`
	Title    string `json:"title"`
	Type     string `json:"type"`
	Where    string `json:"where"`
	Before   string `json:"before"`
	Match    string `json:"match"`
	After    string `json:"after"`
}

// searchFor goes on with the last search, if that is the same. The query's filters choose the copies.
func (s *Session) searchFor(ctx context.Context, q rows.Query) (*search, error) {
	if err := s.needOpen(); err != nil {
		return nil, err
	}
	q = q.Unsorted()
	if s.searching != nil && s.searching.query == q {
		return s.searching, nil
	}
	s.searching = nil
	filters := q
	filters.Text = ""
	selection, err := s.table.Select(ctx, filters)
	if err != nil {
		return nil, err
	}
	from, err := s.game.Viewpoint(q.From)
	if err != nil {
		return nil, err
	}
	isUsual := inside.Usual(s.game.Glacier, from)
	started, err := inside.New(s.game, q.Text, from, func(c mount.Copy) bool {
		return selection.Len() > 0 && selection.Has(int(c)) && (q.Source+q.State != "" || isUsual(c))
	})
	if err == nil {
		s.searching = &search{started, q}
	}
	return s.searching, err
}

// SearchInside searches for a moment. The page calls it until it is done, and shows the hits as they come.
func (s *Session) SearchInside(ctx context.Context, q rows.Query) (SearchStatus, error) {
	found, err := s.searchFor(ctx, q)
	if err != nil {
		return SearchStatus{}, err
	}
	isOver := func() bool { return found.Done() || len(found.Hits) > mostHits }
	for start := time.Now(); !isOver() && time.Since(start) < searchTurn; {
		if err := found.Step(ctx); err != nil {
			return SearchStatus{}, err
		}
	}
	done, total := found.Progress()
	s.host.Progress("Searching inside", done, total)
	status := SearchStatus{Total: min(len(found.Hits), mostHits), Done: isOver()}
	status.Defining = slices.IndexFunc(found.Hits[:status.Total], func(hit inside.Hit) bool { return hit.Defines })
	status.Summary = words.Count(status.Total, "result") + " from "
	switch {
	case len(found.Hits) > mostHits:
		status.Summary = "The first " + words.Count(mostHits, "result") + ". Type more to narrow the search."
	case status.Done:
		status.Summary += words.Count(total, "resource") + " searched."
	default:
		status.Summary += words.Number(done) + " of " + words.Count(total, "resource") + " searched."
	}
	if count := len(found.Unreadable); count > 0 {
		status.Note = found.Unreadable[0].String()
		if count > 1 {
			status.Note += " " + words.Count(count-1, "other resource") + " could not be read either."
		}
	}
	return status, nil
}

// Hits lists a stretch of what has been found so far.
func (s *Session) Hits(_ context.Context, request RowsRequest) ([]HitRow, error) {
	listed := []HitRow{}
	found := s.searching
	if found == nil || found.query != request.Query.Unsorted() {
		return listed, nil
	}
	end := min(len(found.Hits), request.Start+min(request.Count, maxRowsPerCall))
	for _, hit := range found.Hits[min(max(0, request.Start), end):end] {
		p, i := s.game.Glacier.Locate(hit.Copy)
		row := HitRow{
			Choice: s.game.ChoiceOf(int(hit.Copy), request.Query.From),
			Spot:   Spot{hit.Node, hit.Key, hit.Field, hit.Start, hit.End},
			Type:   p.Type(i).String(), Where: cut(hit.Where, longestNote),
		}
		path := s.game.Names.Path(p.ID(i))
		row.Resource = cmp.Or(path[strings.LastIndexByte(path, '/')+1:], row.Choice.Name)
		row.Resource, _, _ = strings.Cut(row.Resource, "]")
		row.Title = cmp.Or(path, row.Choice.Name) + " in " + s.game.SourceLabel(p.File)
		row.Before, row.Match, row.After = found.Excerpt(hit.Text, 20)
		// Where it is a field's name that matches, the value alone would not show why this is a result.
		if node, name, isField := strings.Cut(hit.Where, " › "); isField && row.Match == "" {
			row.Where = cut(node, longestNote)
			row.Before, row.Match, row.After = found.Excerpt(name+" = "+hit.Text, 20)
		}
		listed = append(listed, row)
	}
	return listed, nil
}
