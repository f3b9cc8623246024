package rows

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
)

// searchable is what a search looks through: a game's rows, a hash list, or some results.
type searchable interface {
	count() int
	id(row int) rrid.ID
	kind(row int) string
	// containing prepares a test for a lower-case text within a row's name.
	containing(ctx context.Context, text string) test
	// schemes are the rules by which a typed path may be hashed. There are none where rows have no IDs.
	schemes() []rrid.Scheme
}

type test = func(row int) bool

func hasIDs(s searchable) bool { return s.schemes() != nil }

func searchText(typed string) string { return resid.Lower(resid.Clean(typed)) }

// search gives the tests that a row must all pass. What is typed is an RRID, a whole Resource ID,
// or words that must each be part of the name, four or more digits of the ID, or the type.
func search(ctx context.Context, in searchable, typed string) []test {
	text := searchText(typed)
	if _, isID := rrid.Parse(text); isID && hasIDs(in) {
		return []test{hasID(in, text)}
	}
	if _, err := resid.Parse(text); err == nil && hasIDs(in) {
		return []test{isPath(ctx, in, text)}
	}
	var tests []test
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, `\`, "/")) {
		tests = append(tests, hasWord(ctx, in, word))
	}
	return tests
}

// hasID tries each top byte that the rows may have, for an ID that was typed without one.
func hasID(in searchable, typed string) test {
	var ids []rrid.ID
	for _, scheme := range in.schemes() {
		id, _ := scheme.Parse(typed)
		ids = append(ids, id)
	}
	ids = slices.Compact(ids)
	return func(row int) bool { return slices.Contains(ids, in.id(row)) }
}

// isPath finds a whole path's resource even when no list knows the name.
func isPath(ctx context.Context, in searchable, path string) test {
	var ids []rrid.ID
	for _, scheme := range in.schemes() {
		ids = append(ids, scheme.ID(path))
	}
	named := in.containing(ctx, path)
	return func(row int) bool { return slices.Contains(ids, in.id(row)) || named(row) }
}

func hasWord(ctx context.Context, in searchable, word string) test {
	const longestType = 4
	// It waits for a row that the earlier words have let through, as there may be none.
	var named test
	inID := idHas(in, word)
	mayBeType := len(word) <= longestType
	return func(row int) bool {
		if named == nil {
			named = in.containing(ctx, word)
		}
		return named(row) || inID != nil && inID(row) || mayBeType && strings.EqualFold(in.kind(row), word)
	}
}

// idHas tests for four or more hex digits anywhere in the ID. It is nil for any other word.
func idHas(in searchable, word string) test {
	word = strings.TrimPrefix(word, "0x")
	digits, err := strconv.ParseUint(word, 16, 64)
	if !hasIDs(in) || err != nil || len(word) < 4 || len(word) > 16 {
		return nil
	}
	mask := ^uint64(0) >> (64 - 4*len(word))
	return func(row int) bool {
		id := uint64(in.id(row))
		for range 17 - len(word) {
			if id&mask == digits {
				return true
			}
			id >>= 4
		}
		return false
	}
}

// cancelStride is how many rows pass between looks at the context.
const cancelStride = 1 << 16

// passing tests the rows in their own order, which is the order of memory.
func passing(ctx context.Context, count int, tests []test) (kept []bool, total int, err error) {
	kept = make([]bool, count)
	for row := range kept {
		if row%cancelStride == 0 && ctx.Err() != nil {
			return nil, 0, ctx.Err()
		}
		keep := true
		for i := 0; keep && i < len(tests); i++ {
			keep = tests[i](row)
		}
		if keep {
			kept[row] = true
			total++
		}
	}
	return kept, total, ctx.Err()
}

// scanning is containing, for rows that are few enough to be read one by one.
func scanning(folded func(row int) string, text string) test {
	return func(row int) bool { return strings.Contains(folded(row), text) }
}
