package document

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/packice/packice/core/internal/resource/codec"
)

// jsonChanges goes by path, and in a list of items by their IDs. Spacing, order and 1.0 for 1 are no changes.
func jsonChanges(older, newer string) (changes []codec.Change, isJSON bool) {
	trimmed := func(text string) []byte { return []byte(strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))) }
	before, after := trimmed(older), trimmed(newer)
	if !json.Valid(before) || !json.Valid(after) {
		return nil, false
	}
	return compare(nil, "", before, after, 0), true
}

type member struct {
	key, label string
	value      []byte
}

func membersOf(container []byte) (all []member) {
	for name, value := range members(container) {
		m := member{name, name, value}
		if container[0] == '[' {
			if it := itemOf(value); it.id != "" {
				m.key = it.id
				m.label = "[" + strings.TrimSpace(it.title+" "+it.id) + "]"
			}
		}
		all = append(all, m)
	}
	return all
}

// compare takes nil for a side that lacks the value.
func compare(changes []codec.Change, path string, older, newer []byte, depth int) []codec.Change {
	if bytes.Equal(older, newer) {
		return changes
	}
	if older != nil && newer != nil && isContainer(older) && older[0] == newer[0] && depth < maxDepth {
		before, after := membersOf(older), membersOf(newer)
		for _, at := range codec.Match(before, after, func(m member) string { return m.key }) {
			a, b := memberAt(before, at.Old), memberAt(after, at.New)
			changes = compare(changes, joinPath(path, cmp.Or(b.label, a.label)), a.value, b.value, depth+1)
		}
		return changes
	}
	if older != nil && newer != nil && sameValue(older, newer) {
		return changes
	}
	c := codec.Change{Where: path}
	c.Old, c.OldText = sideOf(older)
	c.New, c.NewText = sideOf(newer)
	return append(changes, c)
}

func memberAt(all []member, at int) member {
	if at < 0 {
		return member{}
	}
	return all[at]
}

func sameValue(a, b []byte) bool {
	if a[0] == '"' && b[0] == '"' {
		return plain(a) == plain(b)
	}
	x, xErr := strconv.ParseFloat(string(a), 64)
	y, yErr := strconv.ParseFloat(string(b), 64)
	// Whole numbers that are spelled differently differ, even where a float cannot tell.
	return xErr == nil && yErr == nil && x == y && (bytes.ContainsAny(a, ".eE") || bytes.ContainsAny(b, ".eE"))
}

func sideOf(value []byte) (any, *string) {
	if value == nil {
		return nil, nil
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, value) // the whole document was valid
	return json.RawMessage(value), new(compact.String())
}
