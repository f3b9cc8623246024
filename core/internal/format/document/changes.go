package document

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/textdiff"
	"github.com/packice/packice/core/internal/format/codec"
)

func changes(older, newer string) []codec.Change {
	if found, isJSON := jsonChanges(older, newer); isJSON {
		return found
	}
	return lineChanges(older, newer)
}

// lineChanges numbers the lines as the older text does. How a line ends is no change.
func lineChanges(older, newer string) (changes []codec.Change) {
	before, after := splitLines(older), splitLines(newer)
	add := func(at int, oldLines, newLines []string) {
		c := codec.Change{Where: "Line " + strconv.Itoa(at+1)}
		c.Old, c.OldText = sideOfLines(oldLines)
		c.New, c.NewText = sideOfLines(newLines)
		changes = append(changes, c)
	}
	for _, h := range textdiff.Lines(before, after) {
		oldLines, newLines := before[h.OldStart:h.OldEnd], after[h.NewStart:h.NewEnd]
		if len(oldLines) != len(newLines) {
			add(h.OldStart, oldLines, newLines)
			continue
		}
		// Neighbouring lines that were each changed in place are each a change of their own.
		for i := range oldLines {
			if oldLines[i] != newLines[i] {
				add(h.OldStart+i, oldLines[i:i+1], newLines[i:i+1])
			}
		}
	}
	return changes
}

func splitLines(text string) []string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSuffix(line, "\r")
	}
	return lines
}

func sideOfLines(lines []string) (any, *string) {
	if len(lines) == 0 {
		return nil, nil
	}
	text := strings.Join(lines, "\n")
	return text, &text
}

// jsonChanges goes by path, and in a list of items by their IDs. Spacing, order and 1.0 for 1 are no changes.
func jsonChanges(older, newer string) (changes []codec.Change, isJSON bool) {
	trimmed := func(text string) []byte { return []byte(strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))) }
	before := trimmed(older)
	if !json.Valid(before) {
		return nil, false
	}
	after := trimmed(newer)
	if !json.Valid(after) {
		return nil, false
	}
	return compare(nil, "", before, after, 0), true
}

type member struct {
	key, label string
	value      []byte
}

func membersOf(container []byte) (all []member) {
	for name, value := range jsontree.Scan(container) {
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
	if older != nil && newer != nil && jsontree.IsContainer(older) && older[0] == newer[0] && depth < maxDepth {
		before, after := membersOf(older), membersOf(newer)
		for _, at := range codec.Match(before, after, func(m member) string { return m.key }) {
			a, b := memberAt(before, at.Old), memberAt(after, at.New)
			changes = compare(changes, joinPath(path, cmp.Or(b.label, a.label)), a.value, b.value, depth+1)
		}
		return changes
	}
	if older != nil && newer != nil && depth < maxDepth &&
		jsontree.Equal(jsontree.Trusted(older), jsontree.Trusted(newer)) {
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

func sideOf(value []byte) (any, *string) {
	if value == nil {
		return nil, nil
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, value) // the whole document was valid
	return json.RawMessage(value), new(compact.String())
}
