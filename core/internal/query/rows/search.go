package rows

import (
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
)

// searchable is what a search looks through: a game's rows, a hash list, or some results.
type searchable interface {
	count() int
	id(row int) rrid.ID
	kind(row int) string
	// kinds numbers the types, and gives each row's number.
	kinds() (numbers map[string]int, ofRow []int32)
	// containing makes a test for a lower-case text within a row's name. rows is how many rows it will be tried on.
	containing(ctx context.Context, text string, rows int) test
	// schemes are the rules by which a typed path may be hashed. There are none where rows have no IDs.
	schemes() []rrid.Scheme
}

func hasIDs(s searchable) bool { return s.schemes() != nil }

func searchText(typed string) string { return resid.Lower(resid.Clean(typed)) }

// search returns the conditions that a row must meet. The typed text is an RRID, a whole Resource ID, or some words.
// Each word must be part of the name, four or more digits of the ID, or the type.
func search(ctx context.Context, in searchable, typed string) []condition {
	text := searchText(typed)
	if _, isHex := rrid.Parse(text); isHex && hasIDs(in) {
		return []condition{always(hasID(in, text))}
	}
	if _, err := resid.Parse(text); err == nil && hasIDs(in) {
		return []condition{isPath(ctx, in, text)}
	}
	words := strings.Fields(strings.ReplaceAll(text, `\`, "/"))
	// The longest is likely to leave the fewest rows for the others.
	slices.SortFunc(words, func(a, b string) int { return len(b) - len(a) })
	var conditions []condition
	for _, word := range words {
		conditions = append(conditions, hasWord(ctx, in, word))
	}
	return conditions
}

// hasID tries each top byte that the rows may have, for an ID that was typed without one.
func hasID(in searchable, typed string) test {
	var ids []rrid.ID
	// Sixteen digits may also be a mod's made-up ID, in hexadecimal with no leading 0.
	if id, isHex := rrid.Parse(typed); isHex && id.String() == typed {
		ids = append(ids, id)
	}
	for _, scheme := range in.schemes() {
		id, _ := scheme.ParseTyped(typed)
		ids = append(ids, id)
	}
	return isAmong(in, ids)
}

func isAmong(in searchable, ids []rrid.ID) test {
	ids = slices.Compact(ids)
	return each(func(row int) bool { return slices.Contains(ids, in.id(row)) })
}

// isPath finds a whole path's resource even when no list knows the name.
func isPath(ctx context.Context, in searchable, path string) condition {
	var ids []rrid.ID
	for _, scheme := range in.schemes() {
		ids = append(ids, scheme.ID(path))
	}
	return func(left int) test { return anyOf(in.containing(ctx, path, left), isAmong(in, ids)) }
}

func hasWord(ctx context.Context, in searchable, word string) condition {
	const longestType = 4
	return func(left int) test {
		tests := []test{in.containing(ctx, word, left)}
		if d, isDigits := parseDigits(word); isDigits && hasIDs(in) {
			tests = append(tests, d.inID(in))
		}
		// A number may be an RRID in decimal as well as part of a name or of an ID.
		if _, isID := rrid.ParseTyped(word); isID && hasIDs(in) {
			tests = append(tests, hasID(in, word))
		}
		if len(word) <= longestType {
			tests = append(tests, hasKind(in, func(kind string) bool { return strings.EqualFold(kind, word) }))
		}
		return anyOf(tests...)
	}
}

func hasKind(in searchable, is func(kind string) bool) test {
	numbers, ofRow := in.kinds()
	wanted := make([]bool, len(numbers))
	for kind, number := range numbers {
		wanted[number] = is(kind)
	}
	if !slices.Contains(wanted, true) {
		return anyOf()
	}
	return numbered(ofRow, wanted)
}

// containingByScan is containing, for rows that are few enough to be read one by one.
func containingByScan(lowerName func(row int) string, text string) test {
	return each(func(row int) bool { return strings.Contains(lowerName(row), text) })
}
