package codec

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/internal/base/jsonout"
	"github.com/packice/packice/core/internal/base/textdiff"
)

// Change is one difference between two copies. Old is nil for what is new, and New for what is gone.
type Change struct {
	Where string `json:"where"`
	Old   any    `json:"old"`
	New   any    `json:"new"`
	// OldText and NewText are for people. The one of a side that lacks it is nil.
	OldText *string `json:"-"`
	NewText *string `json:"-"`
}

// Changed is a change of one text into another.
func Changed(where, older, newer string) Change { return Change{where, older, newer, &older, &newer} }

// Excerpts are the two texts as people are shown them: whole if they are short, and otherwise the parts that differ.
func (c Change) Excerpts() (older, newer *string) {
	var before, after string
	if c.OldText != nil {
		before, older = *c.OldText, &before
	}
	if c.NewText != nil {
		after, newer = *c.NewText, &after
	}
	before, after = textdiff.Excerpts(before, after)
	return older, newer
}

// String is the change on one line, with long texts shortened.
func (c Change) String() string { return c.line(c.Excerpts()) }

// Mentions reports whether a text, given in lower case, is anywhere in the change, even in a part that is not shown.
func (c Change) Mentions(text string) bool {
	return text == "" || strings.Contains(strings.ToLower(c.line(c.OldText, c.NewText)), text)
}

func (c Change) line(older, newer *string) string {
	switch {
	case older == nil:
		return c.Where + ", added: " + *newer
	case newer == nil:
		return c.Where + ", removed: " + *older
	}
	return c.Where + ", " + *older + " → " + *newer
}

// ChangesFrom compares node with node and field with field, by their keys.
func (o *Outline) ChangesFrom(ctx context.Context, older *Outline) ([]Change, error) {
	var changes []Change
	olderName, newerName := older.namer(), o.namer()
	for _, at := range Match(older.Nodes, o.Nodes, func(n Node) string { return n.Key }) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		switch {
		case at.Old < 0:
			whole := o.whole(at.New)
			changes = append(changes, Change{Where: newerName(at.New), New: whole, NewText: &whole})
		case at.New < 0:
			whole := older.whole(at.Old)
			changes = append(changes, Change{Where: olderName(at.Old), Old: whole, OldText: &whole})
		default:
			changes = append(changes, FieldChanges(newerName(at.New), older.Fields(at.Old), o.Fields(at.New))...)
		}
	}
	return changes, nil
}

// namer names a node by its label, with its key as well if another node has that label.
func (o *Outline) namer() func(node int) string {
	namesakes := make(map[string]int, len(o.Nodes))
	for _, n := range o.Nodes {
		namesakes[n.Label]++
	}
	return func(node int) string {
		n := o.Nodes[node]
		if namesakes[n.Label] == 1 || n.Key == "" || n.Key == n.Label {
			return n.Label
		}
		return NodeText(n.Label, n.Key)
	}
}

// summary describes a node that only one side has. It is the node's note, or else its first few fields.
func (o *Outline) whole(node int) string {
	const mostFields = 4
	var lines []string
	for _, f := range o.Fields(node) {
		if len(lines) == mostFields {
			lines = append(lines, "…")
			break
		}
		lines = append(lines, f.Name+" = "+strings.ReplaceAll(f.Text, "\n", ", "))
	}
	return cmp.Or(o.Nodes[node].Note, strings.Join(lines, "\n"))
}

// FieldChanges compares the fields of one thing.
func FieldChanges(label string, older, newer []Field) (changes []Change) {
	for _, at := range Match(older, newer, func(f Field) string { return cmp.Or(f.Key, f.Group+"\n"+f.Name) }) {
		var c Change
		var name string
		if at.Old >= 0 {
			name = older[at.Old].Name
			c.Old = older[at.Old].Value
			c.OldText = &older[at.Old].Text
		}
		if at.New >= 0 {
			name = newer[at.New].Name
			c.New = newer[at.New].Value
			c.NewText = &newer[at.New].Text
		}
		c.Where = cmp.Or(label, name)
		if label != "" && name != "" {
			c.Where += ": " + name
		}
		if at.Old >= 0 && at.New >= 0 {
			if reflect.DeepEqual(c.Old, c.New) {
				continue
			}
			// Different values can read the same, as links to two entities of one name do.
			if *c.OldText == *c.NewText {
				c.OldText = new(*c.OldText + " (" + jsonout.Text(c.Old) + ")")
				c.NewText = new(*c.NewText + " (" + jsonout.Text(c.New) + ")")
			}
		}
		changes = append(changes, c)
	}
	return changes
}

// Matched is where one thing is in each of two lists, or -1.
type Matched struct{ Old, New int }

// Match pairs the items of two lists by key. The result is in the newer list's order, followed by the items that only
// the older list has. If a key repeats, its first use is paired with its first, its second with its second, and so on.
func Match[T any](older, newer []T, key func(T) string) []Matched {
	// Most lists have the same keys in the same order, and need no maps.
	if slices.EqualFunc(older, newer, func(a, b T) bool { return key(a) == key(b) }) {
		places := make([]Matched, len(newer))
		for i := range places {
			places[i] = Matched{i, i}
		}
		return places
	}
	olderKeys := distinct(older, key)
	unmatched := make(map[string]int, len(older))
	for i, k := range olderKeys {
		unmatched[k] = i
	}
	var places []Matched
	for i, k := range distinct(newer, key) {
		at, found := unmatched[k]
		if !found {
			at = -1
		}
		delete(unmatched, k)
		places = append(places, Matched{at, i})
	}
	for i, k := range olderKeys {
		if _, gone := unmatched[k]; gone {
			places = append(places, Matched{i, -1})
		}
	}
	return places
}

// distinct returns the items' keys, with a number added to each repeat so that they are all different.
func distinct[T any](list []T, key func(T) string) []string {
	keys := make([]string, len(list))
	seen := make(map[string]int, len(list))
	for i, item := range list {
		k := key(item)
		keys[i] = k
		if seen[k] > 0 {
			keys[i] += "\x00" + strconv.Itoa(seen[k])
		}
		seen[k]++
	}
	return keys
}
