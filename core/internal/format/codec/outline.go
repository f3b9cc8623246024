package codec

import (
	"context"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
)

// Outline is a tree of things, each with fields: entities, strings, the items of a repository.
type Outline struct {
	// Nodes are in reading order, each below the nearest one before it that is less deep.
	Nodes  []Node
	Fields func(node int) []Field
	// Searched is the text that a search looks through, where that is quicker to come by than the fields. It may be
	// nil.
	Searched func(node int) string

	folded []string
}

// Node is one line of an outline.
type Node struct {
	// Key is the same for the same thing in another copy.
	Key         string
	Label, Note string
	Depth       int
	// Mark is set only in a [Draft].
	Mark Mark
}

// Field is one fact about a node.
type Field struct {
	// Key is the same for the same fact in another copy. If it is empty, Group and Name serve.
	Key string
	// Value is for programs. If it is nil, so is the value.
	Value any

	Group string
	Name  string
	Type  string
	Text  string
	// Resource or Node, which counts from 1, is where its text leads.
	Resource rrid.ID
	Node     int
	// Within is the key of a node of Resource, if the text leads to one.
	Within string
	// Stored is what the resource itself holds for the field, without captions. Only its codec's [Sieve] reads it.
	Stored any
	// IsPicture is true if Resource is a picture, and Colour is set, as #rrggbb, if the value is a colour.
	IsPicture bool
	Colour    string
}

// TextField is a field whose value is its text.
func TextField(name, text string) Field { return Field{Name: name, Text: text, Value: text} }

// Search reports of each node whether it has a text in it, in any case.
func (o *Outline) Search(ctx context.Context, text string) ([]bool, error) {
	for node := len(o.folded); node < len(o.Nodes); node++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		o.folded = append(o.folded, strings.ToLower(o.textOf(node)))
	}
	text = strings.ToLower(text)
	found := make([]bool, len(o.Nodes))
	for node, folded := range o.folded {
		found[node] = strings.Contains(folded, text)
	}
	return found, nil
}

func (o *Outline) textOf(node int) string {
	n := o.Nodes[node]
	lines := []string{n.Key, n.Label, n.Note}
	if o.Searched != nil {
		return strings.Join(append(lines, o.Searched(node)), "\n")
	}
	for _, f := range o.Fields(node) {
		lines = append(lines, f.Name, f.Text)
	}
	return strings.Join(lines, "\n")
}

// Ancestors lists the nodes above one, nearest first.
func (o *Outline) Ancestors(node int) (above []int) {
	depth := o.Nodes[node].Depth
	for i := node - 1; i >= 0 && depth > 0; i-- {
		if o.Nodes[i].Depth < depth {
			above = append(above, i)
			depth = o.Nodes[i].Depth
		}
	}
	return above
}

// Flat is the outline of a plain list, in which each field is a node of its own.
func Flat(fields []Field) *Outline {
	nodes := make([]Node, len(fields))
	for i, f := range fields {
		nodes[i] = Node{Key: f.Name, Label: f.Name, Note: f.Text}
	}
	return &Outline{Nodes: nodes, Fields: func(node int) []Field {
		f := fields[node]
		f.Name = ""
		return []Field{f}
	}}
}
