package explorer

import (
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/base/phrase"
	"github.com/packice/packice/core/internal/format/codec"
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
	// Context is true if the node is listed only because one below it matches.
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
	// closedAt is the depth of the closed node that the loop is inside. Outside one, it is deeper than any node.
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

// openness returns a function that says whether a node is open: as the user left it, or else as it starts.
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

// withAncestors marks the matches and every node above one. An outline lists each node before those below it, so going
// backwards from a marked node, the next one that is less deep is its parent.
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
