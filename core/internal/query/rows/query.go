package rows

import (
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/words"
)

// Query picks and orders rows. An empty field does not filter.
type Query struct {
	// Text is an RRID, a Resource ID, or words that must each be part of the ID or name, or be the type.
	Text string `json:"text"`
	// From is the partition or level that the game is seen from.
	From      string `json:"from"`
	Partition string `json:"partition"`
	Source    string `json:"source"`
	State     string `json:"state"`
	Type      string `json:"type"`
	// Folder is the start of a path, in lower case and ending in a slash.
	Folder string `json:"folder"`
	// Needs keeps a copy and all that it refers to, directly or indirectly.
	Needs game.Choice `json:"needs,omitzero"`
	// Sort is id, name, type, size, source or state. Empty is load order.
	Sort       string `json:"sort"`
	Descending bool   `json:"descending"`
}

// Unsorted is the same rows in load order.
func (q Query) Unsorted() Query {
	q.Sort = ""
	q.Descending = false
	return q
}

// Selection is the rows that match a query, in order.
type Selection struct {
	// Needs is set when the query asks what a resource needs.
	Needs *game.Needs

	table *Table
	query Query
	from  *mount.Partition
	// rows is nil when every row matches in load order, so that opening allocates nothing.
	rows  []uint32
	count int
	// sorted is nil for load order.
	sorted *lazySorted
	// outOfReach counts the rows left out because from cannot see them.
	outOfReach int
}

// Len is the number of rows.
func (s *Selection) Len() int { return s.count }

// At is the table's row at a position. For a Glacier game's packages, that is a copy.
func (s *Selection) At(position int) int {
	if s.query.Descending {
		position = s.count - 1 - position
	}
	if s.sorted != nil {
		return s.sorted.at(position)
	}
	return rowAt(s.rows, position)
}

// Has reports whether a row is among those of a selection that is not sorted.
func (s *Selection) Has(row int) bool {
	_, found := slices.BinarySearch(s.rows, uint32(row))
	return found || s.rows == nil
}

// Summary counts the rows, in words.
func (s *Selection) Summary() string {
	noun := "row"
	if s.table.rootsOnly {
		noun = "root"
	}
	all := s.table.columns.count()
	text := words.Count(all, noun)
	if s.count != all {
		text = words.Number(s.count) + " of " + text
	}
	if s.outOfReach > 0 {
		text += "; " + words.Number(s.outOfReach) + " are out of reach from " + s.from.String()
	}
	return text
}

// Select filters and sorts, unless the query is a recent one.
func (t *Table) Select(ctx context.Context, q Query) (*Selection, error) {
	for _, recent := range t.recent {
		if recent.query == q {
			return recent, nil
		}
	}
	from, err := t.game.Viewpoint(q.From)
	if err != nil {
		return nil, err
	}
	s := &Selection{table: t, query: q, from: from, count: t.columns.count()}
	if q.Sort == "name" || q.Folder != "" {
		if err := t.Prepare(ctx); err != nil {
			return nil, err
		}
	}
	conditions, err := s.conditions(ctx)
	if err == nil && len(conditions) > 0 {
		s.rows, err = rowsMeeting(ctx, s.count, conditions)
		s.count = len(s.rows)
	}
	if err != nil {
		return nil, err
	}
	if o, sorts := t.orderOf(q.Sort, from); sorts {
		s.sorted = o.arrange(s.rows, s.count)
		s.rows = nil
	}
	t.recent = append([]*Selection{s}, t.recent[:min(len(t.recent), 2)]...)
	return s, nil
}

// conditions returns the query's, the cheap ones first.
func (s *Selection) conditions(ctx context.Context) ([]condition, error) {
	t, c, q := s.table, s.table.columns, s.query
	var all []condition
	require := func(t test) { all = append(all, always(t)) }
	if q.Needs.Name != "" {
		needed, err := s.isNeeded(ctx)
		if err != nil {
			return nil, err
		}
		require(needed)
	}
	if q.Type != "" {
		require(hasKind(c, func(kind string) bool { return kind == q.Type }))
	}
	if q.Folder != "" {
		require(t.isBelow(q.Folder))
	}
	all = append(all, search(ctx, c, q.Text)...)
	if q.Source != "" || q.Partition != "" {
		require(t.isIn(q.Partition, q.Source))
	}
	if q.State != "" {
		require(each(func(row int) bool { return c.state(row, s.from).String() == q.State }))
	}
	// Rows that the viewpoint cannot see are hidden while browsing. A search shows them, since that may be the answer.
	if s.from != nil && q.Text+q.Source+q.Partition+q.State+q.Needs.Name == "" {
		require(each(s.isVisible))
	}
	return all, ctx.Err()
}

func (s *Selection) isNeeded(ctx context.Context) (test, error) {
	needs, err := s.table.game.Needs(ctx, s.query.Needs)
	if err != nil {
		return nil, err
	}
	s.Needs = &needs
	needed := make([]bool, s.count)
	for _, c := range needs.Copies {
		needed[c] = true
	}
	return each(func(row int) bool { return needed[row] }), nil
}

func (t *Table) isIn(partition, source string) test {
	wanted := make([]bool, len(t.sources))
	for i, s := range t.sources {
		inPartition := partition == "" || s.Partition != nil && s.Partition.ID == partition
		wanted[i] = inPartition && (source == "" || s.Name == source)
	}
	return each(func(row int) bool { return wanted[t.columns.source(row)] })
}

func (t *Table) isBelow(folder string) test {
	inside := make([]bool, t.folders.len())
	for i := range inside {
		path := t.folders.path(i)
		inside[i] = strings.HasPrefix(path, folder)
	}
	return numbered(t.folders.ofRow, inside)
}

func (s *Selection) isVisible(row int) bool {
	visible := s.from.Sees(s.table.sources[s.table.columns.source(row)].Partition)
	if !visible {
		s.outOfReach++
	}
	return visible
}
