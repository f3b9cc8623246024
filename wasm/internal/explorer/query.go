package explorer

import (
	"context"
	"strconv"
	"strings"

	"github.com/packice/packice/core/words"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
)

// Query picks and orders rows. An empty field does not filter.
type Query struct {
	// Text is words that must each be part of the ID or name, or be the type.
	Text string `json:"text"`
	// From is the partition or level that the game is seen from.
	From      string `json:"from"`
	Partition string `json:"partition"`
	Source    string `json:"source"`
	State     string `json:"state"`
	Type      string `json:"type"`
	// Folder is the start of a path, in lower case and ending in a slash.
	Folder string `json:"folder"`
	// Needs is a resource. It keeps that one and all that it refers to, at any remove.
	Needs string `json:"needs"`
	// Sort is id, name, type, size, source or state. Empty is load order.
	Sort       string `json:"sort"`
	Descending bool   `json:"descending"`
}

// selection is the rows that match a query, in order.
type selection struct {
	query Query
	from  *mount.Partition
	// rows is nil when every row matches in load order, so that opening allocates nothing.
	rows  []uint32
	count int
	// outOfReach counts the rows left out because from cannot see them.
	outOfReach int
	needs      *NeedsSummary
}

func (s *selection) at(position int) int {
	if s.query.Descending {
		position = s.count - 1 - position
	}
	if s.rows == nil {
		return position
	}
	return int(s.rows[position])
}

func (s *selection) summary(t *table) string {
	noun := "row"
	if t.rootsOnly {
		noun = "root"
	}
	text := words.Count(t.count, noun)
	if s.count != t.count {
		text = words.Number(s.count) + " of " + text
	}
	if s.outOfReach > 0 {
		text += "; " + words.Number(s.outOfReach) + " are out of reach from " + s.from.String()
	}
	return text
}

// cancelStride is how many rows pass between looks at the context.
const cancelStride = 1 << 16

func (s *Session) selection(ctx context.Context, q Query) (*selection, error) {
	if err := s.needOpen(); err != nil {
		return nil, err
	}
	t := s.table
	for _, recent := range t.recent {
		if recent.query == q {
			return recent, nil
		}
	}
	from, err := s.open.Viewpoint(q.From)
	if err != nil {
		return nil, err
	}
	chosen := &selection{query: q, from: from, count: t.count}
	if chosen.rows, err = s.sortedRows(ctx, q.Sort, from); err != nil {
		return nil, err
	}
	tests, err := s.tests(ctx, chosen)
	if err == nil && len(tests) > 0 {
		err = t.filter(ctx, chosen, tests)
	}
	if err != nil {
		return nil, err
	}
	t.recent = append([]*selection{chosen}, t.recent[:min(len(t.recent), 2)]...)
	return chosen, nil
}

// filter tests the rows in load order, which is the order of memory, and only then applies the sort.
func (t *table) filter(ctx context.Context, chosen *selection, tests []func(int) bool) error {
	kept := make([]bool, t.count)
	chosen.count = 0
	for row := range kept {
		if row%cancelStride == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		keep := true
		for i := 0; keep && i < len(tests); i++ {
			keep = tests[i](row)
		}
		if kept[row] = keep; keep {
			chosen.count++
		}
	}
	order := chosen.rows
	chosen.rows = make([]uint32, 0, chosen.count)
	for row := range uint32(t.count) {
		if order != nil {
			row = order[row]
		}
		if kept[row] {
			chosen.rows = append(chosen.rows, row)
		}
	}
	return nil
}

// tests returns the query's conditions, the cheap ones first.
func (s *Session) tests(ctx context.Context, chosen *selection) ([]func(row int) bool, error) {
	t, q := s.table, chosen.query
	var tests []func(int) bool
	if q.Needs != "" {
		needed, err := s.needsTest(ctx, chosen)
		if err != nil {
			return nil, err
		}
		tests = append(tests, needed)
	}
	tests = append(tests, s.textTests(ctx, q.Text)...)
	if q.Source != "" || q.Partition != "" {
		wanted := make([]bool, len(t.sources))
		for i, source := range t.sources {
			wanted[i] = (q.Source == "" || source.name == q.Source) && (q.Partition == "" || source.partition != nil && source.partition.ID == q.Partition)
		}
		tests = append(tests, func(row int) bool { return wanted[t.source(row)] })
	}
	if q.Type != "" {
		kind := t.kinds.number(q.Type)
		tests = append(tests, func(row int) bool { return t.kind(row) == kind })
	}
	if q.State != "" {
		tests = append(tests, func(row int) bool { return t.state(row, chosen.from).String() == q.State })
	}
	if q.Folder != "" {
		numbers := t.folderNumbers()
		inside := make([]bool, len(t.folders.texts))
		for i, path := range t.folders.texts {
			inside[i] = strings.HasPrefix(path, q.Folder)
		}
		tests = append(tests, func(row int) bool { return inside[numbers[row]] })
	}
	// Someone who searches must learn that a resource is out of reach; someone who browses need not wade through them.
	if chosen.from != nil && q.Text+q.Source+q.Partition+q.State+q.Needs == "" {
		tests = append(tests, func(row int) bool {
			visible := chosen.from.Sees(t.sources[t.source(row)].partition)
			if !visible {
				chosen.outOfReach++
			}
			return visible
		})
	}
	return tests, ctx.Err()
}

func (s *Session) textTests(ctx context.Context, typed string) []func(row int) bool {
	t, text := s.table, resid.Lower(resid.Clean(typed))
	if t.id != nil {
		if id, ok := rrid.Parse(text); ok {
			return []func(int) bool{func(row int) bool { return t.id(row) == id }}
		}
		// A whole path finds its resource even when no list knows the name.
		if _, err := resid.Parse(text); err == nil {
			id, named := s.open.Glacier.ParseID(text), t.nameHas(ctx, text)
			return []func(int) bool{func(row int) bool { return t.id(row) == id || named(row) }}
		}
	}
	var tests []func(int) bool
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, `\`, "/")) {
		named, inID, typed := t.nameHas(ctx, word), t.idHas(word), t.typeIs(word)
		tests = append(tests, func(row int) bool { return named(row) || inID != nil && inID(row) || typed != nil && typed(row) })
	}
	return tests
}

// idHas tests for four or more hex digits anywhere in the ID. It is nil for any other word.
func (t *table) idHas(word string) func(row int) bool {
	word = strings.TrimPrefix(word, "0x")
	digits, err := strconv.ParseUint(word, 16, 64)
	if t.id == nil || err != nil || len(word) < 4 || len(word) > 16 {
		return nil
	}
	mask := ^uint64(0) >> (64 - 4*len(word))
	return func(row int) bool {
		id := uint64(t.id(row))
		for range 17 - len(word) {
			if id&mask == digits {
				return true
			}
			id >>= 4
		}
		return false
	}
}

// typeIs is nil for a word too long to be a type.
func (t *table) typeIs(word string) func(row int) bool {
	if len(word) > 4 {
		return nil
	}
	upper, lower := t.kinds.number(strings.ToUpper(word)), t.kinds.number(word)
	return func(row int) bool {
		kind := t.kind(row)
		return kind == upper || kind == lower
	}
}
