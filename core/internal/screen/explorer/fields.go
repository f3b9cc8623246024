package explorer

import (
	"context"
	"strings"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/words"
)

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
