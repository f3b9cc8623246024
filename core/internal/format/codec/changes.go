package codec

import (
	"cmp"
	"context"
	"reflect"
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
	// What only one side has differs throughout, so it is worth showing far more of.
	const longestAlone = 20_000
	if (older == nil || newer == nil) && len(before)+len(after) <= longestAlone {
		return older, newer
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
			summary := o.summary(at.New)
			changes = append(changes, Change{Where: newerName(at.New), New: summary, NewText: &summary})
		case at.New < 0:
			summary := older.summary(at.Old)
			changes = append(changes, Change{Where: olderName(at.Old), Old: summary, OldText: &summary})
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

// summary describes a node that only one side has. It is the node's note, or else all its fields.
func (o *Outline) summary(node int) string {
	var lines []string
	for _, f := range o.Fields(node) {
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
