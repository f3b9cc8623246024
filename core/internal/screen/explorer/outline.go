package explorer

import (
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/base/phrase"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/words"
)

const (
	// An outline of up to so many nodes starts with all of them showing.
	fewNodes = 200
	// longestNote and longestField keep a huge value from stalling the page.
	longestNote, longestField = 200, 20_000
	mostFields                = 1000
)

// OutlineRequest asks for a stretch of the nodes that are showing.
type OutlineRequest struct {
	Subject Subject `json:"subject"`
	Text    string  `json:"text"`
	// Opened and Closed are the nodes that are not as they started.
	Opened []int `json:"opened"`
	Closed []int `json:"closed"`
	// Chosen is a node whose position is wanted, or -1 for the first that matches.
	Chosen int `json:"chosen"`
	// Sought is the key of a node to go to. The nodes above it start open, and it comes before the first match.
	Sought string `json:"sought,omitempty"`
	// SoughtNode, from 1, stands for Sought if that is empty, since not every node has a key of its own.
	SoughtNode int `json:"soughtNode,omitempty"`
	Start      int `json:"start"`
	Count      int `json:"count"`
}

// OutlinePage answers an [OutlineRequest].
type OutlinePage struct {
	Total int          `json:"total"`
	Rows  []OutlineRow `json:"rows"`
	// Found counts a search's matches in words.
	Found string `json:"found"`
	// Position is that of the chosen node, or -1 if it is not showing.
	Position int `json:"position"`
}

// OutlineRow is a node.
type OutlineRow struct {
	Node  int        `json:"node"`
	Key   string     `json:"key"`
	Mark  codec.Mark `json:"mark,omitempty"`
	Label string     `json:"label"`
	Note  string     `json:"note"`
	Depth int        `json:"depth"`
	// Open is nil for one with nothing below it.
	Open *bool `json:"open"`
	// Context is true of one that is listed only for a match below it.
	Context bool `json:"context"`
}

// Outline lists the nodes that match a search, under those above them.
func (s *Session) Outline(ctx context.Context, request OutlineRequest) (OutlinePage, error) {
	o, err := s.openSubject(ctx, request.Subject)
	if err != nil {
		return OutlinePage{}, err
	}
	return request.Page(ctx, o.Outline, func(node int) int { return node })
}

// Page answers the request from an outline. numberOf gives the number by which the page knows a node.
func (r OutlineRequest) Page(ctx context.Context, o *codec.Outline, numberOf func(int) int) (_ OutlinePage, err error) {
	page := OutlinePage{Rows: []OutlineRow{}, Position: -1}
	nodes := o.Nodes
	matches, listed := slices.Repeat([]bool{true}, len(nodes)), []bool(nil)
	if text := phrase.Unquoted(r.Text); text != "" {
		matches, err = o.Search(ctx, text)
		if err != nil {
			return OutlinePage{}, err
		}
		// A node that has just been changed or added is listed even if it does not match.
		kept := slices.Clone(matches)
		if at := r.soughtIn(nodes); at >= 0 {
			kept[at] = true
		}
		listed, page.Found = withAncestors(nodes, kept), countOf(matches)
	}
	chosen := r.chosenIn(nodes, numberOf)
	if chosen < 0 {
		chosen = slices.Index(matches, true)
	}
	isOpen := r.openness(o, numberOf, listed != nil)
	closedAt := len(nodes)
	for i, node := range nodes {
		if node.Depth > closedAt || listed != nil && !listed[i] {
			continue
		}
		closedAt = len(nodes)
		open := isOpen(i, node)
		if !open {
			closedAt = node.Depth
		}
		if i == chosen {
			page.Position = page.Total
		}
		if page.Total >= r.Start && len(page.Rows) < min(r.Count, maxRowsPerCall) {
			row := OutlineRow{
				Node: numberOf(i), Key: node.Key, Mark: node.Mark, Label: cut(node.Label, longestNote),
				Note: cut(node.Note, longestNote), Depth: node.Depth, Context: !matches[i],
			}
			if hasChildren(nodes, listed, i) {
				row.Open = new(open)
			}
			page.Rows = append(page.Rows, row)
		}
		page.Total++
	}
	return page, nil
}

// chosenIn finds the chosen node, or else the one that is sought, or returns -1.
func (r OutlineRequest) chosenIn(nodes []codec.Node, numberOf func(int) int) int {
	for i := 0; r.Chosen >= 0 && i < len(nodes); i++ {
		if numberOf(i) == r.Chosen {
			return i
		}
	}
	return r.soughtIn(nodes)
}

func (r OutlineRequest) soughtIn(nodes []codec.Node) int {
	if r.Sought == "" && r.SoughtNode <= len(nodes) {
		return r.SoughtNode - 1
	}
	if r.Sought == "" {
		return -1
	}
	return slices.IndexFunc(nodes, func(node codec.Node) bool { return node.Key == r.Sought })
}

func (r OutlineRequest) openness(o *codec.Outline, numberOf func(int) int, searching bool) func(int, codec.Node) bool {
	set := map[int]bool{}
	if sought := r.soughtIn(o.Nodes); sought >= 0 {
		for _, above := range o.Ancestors(sought) {
			set[numberOf(above)] = true
		}
	}
	for _, node := range r.Opened {
		set[node] = true
	}
	for _, node := range r.Closed {
		set[node] = false
	}
	return func(i int, node codec.Node) bool {
		if open, changed := set[numberOf(i)]; changed {
			return open
		}
		return searching || len(o.Nodes) <= fewNodes || node.Depth == 0
	}
}

func hasChildren(nodes []codec.Node, listed []bool, parent int) bool {
	for i := parent + 1; i < len(nodes) && nodes[i].Depth > nodes[parent].Depth; i++ {
		if listed == nil || listed[i] {
			return true
		}
	}
	return false
}

func withAncestors(nodes []codec.Node, matches []bool) (listed []bool) {
	listed = make([]bool, len(nodes))
	below := 0
	for i, node := range slices.Backward(nodes) {
		if matches[i] || node.Depth < below {
			listed[i] = true
			below = node.Depth
		}
	}
	return listed
}

func countOf(matches []bool) string {
	count := 0
	for _, matched := range matches {
		if matched {
			count++
		}
	}
	return words.Number(count) + " found"
}

func cut(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}

// FieldsPage is all that is known of one node.
type FieldsPage struct {
	Label  string     `json:"label"`
	Fields []FieldRow `json:"fields"`
	More   string     `json:"more"`
}

// FieldRow is a field, with where it leads.
type FieldRow struct {
	Group string `json:"group"`
	Name  string `json:"name"`
	Type  string `json:"type"`
	Text  string `json:"text"`
	// Choice is a resource. Nodes are one of this outline, then those above it.
	Choice *game.Choice `json:"choice"`
	Nodes  []int        `json:"nodes"`
	// Within is the key of the node to show in the resource.
	Within string `json:"within,omitempty"`
	// Links are the IDs in a text that is no link as a whole.
	Links []IDLink `json:"links,omitempty"`
	// Picture is a copy to show a thumbnail of, and Colour is a sample to show, as #rrggbb.
	Picture *Subject `json:"picture,omitempty"`
	Colour  string   `json:"colour,omitempty"`
}

// Fields describes a node.
func (s *Session) Fields(ctx context.Context, part Part) (FieldsPage, error) {
	o, err := s.openSubject(ctx, part.Subject)
	if err != nil {
		return FieldsPage{}, err
	}
	fields := o.Outline.Fields(part.Index)
	page := FieldsPage{Label: cut(o.Outline.Nodes[part.Index].Label, longestNote), Fields: []FieldRow{}}
	if len(fields) > mostFields {
		page.More = "The first " + words.Number(mostFields) + " of " + words.Number(len(fields)) +
			" are listed. Save it to see them all."
	}
	linker := s.linkerOf(ctx, part.Subject)
	for _, f := range fields[:min(len(fields), mostFields)] {
		row := FieldRow{Group: f.Group, Name: f.Name, Type: f.Type, Text: cut(f.Text, longestField), Nodes: []int{}}
		row.Colour = f.Colour
		if f.IsPicture {
			row.Picture = part.Subject.beside(f.Resource)
		}
		if f.Node > 0 {
			row.Nodes = append([]int{f.Node - 1}, o.Outline.Ancestors(f.Node-1)...)
		}
		if g := s.Game(); g != nil && f.Resource != 0 {
			row.Choice = &game.Choice{Name: f.Resource.String(), Partition: part.Subject.Partition}
			if path := g.Names.Path(f.Resource); path != "" {
				row.Text = strings.Replace(row.Text, f.Resource.String(), path, 1)
			}
		}
		row.Within = f.Within
		// An item's own ID leads nowhere.
		if row.Choice == nil && f.Node == 0 && f.Text != o.Outline.Nodes[part.Index].Key {
			row.Links = linker.Links(row.Text)
		}
		page.Fields = append(page.Fields, row)
	}
	return page, nil
}
