package reviser

// This file serves the controls that pick a resource or a node.

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/hashing"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/write/project"
)

// eachResource visits the resource controls among some, at every depth, that are not empty.
func eachResource(controls []codec.Control, visit func(*codec.Control)) {
	for i := range controls {
		if c := &controls[i]; c.Kind == codec.ResourceControl && strings.TrimSpace(c.Text) != "" {
			visit(c)
		}
		eachResource(controls[i].Parts, visit)
	}
}

// nameResources shows an input's resources by their paths, and notes one that the game lacks.
func nameResources(g *game.Game, input *codec.FormField) {
	if input.Control == nil {
		return
	}
	controls := []codec.Control{*input.Control}
	eachResource(controls, func(c *codec.Control) {
		id, _ := codec.IDOrPath(c.Text)
		// A path serves only if it gives the same ID when it comes back.
		path := g.Names.Path(id)
		if again, err := hashing.Identify(path, project.SchemeOf(g)); err == nil && again == id {
			c.Text = path
		}
		if _, found := g.Glacier.Winner(id, nil); !found && input.Mark != "" {
			input.Note = "The open game does not have " + c.Text + "."
		}
	})
	input.Control = &controls[0]
	if was, isPath := codec.IDOrPath(input.Was); !isPath && input.Control.Kind == codec.ResourceControl {
		input.Was = cmp.Or(g.Names.Path(was), input.Was)
	}
}

// identifyResources turns the paths that were typed into RRIDs, and refuses any text that is neither.
func identifyResources(g *game.Game, controls []codec.Control) (failure error) {
	eachResource(controls, func(c *codec.Control) {
		id, err := hashing.Identify(strings.TrimSpace(c.Text), project.SchemeOf(g))
		c.Text, failure = id.String(), cmp.Or(failure, err)
	})
	return failure
}

// DraftSearch is what has been typed into a picker.
type DraftSearch struct {
	Drafted
	Kind codec.ControlKind `json:"kind"`
	Text string            `json:"text"`
}

const mostSuggestions = 30

// Suggest lists some values that a picker could take.
func (r *Reviser) Suggest(ctx context.Context, search DraftSearch) ([]string, error) {
	found := []string{}
	if search.Kind == codec.ResourceControl {
		page, err := r.explorer.Rows(ctx,
			explorer.RowsRequest{Query: rows.Query{Text: search.Text}, Count: mostSuggestions})
		for _, row := range page.Rows {
			id, _ := codec.IDOrPath(row.ID)
			found = append(found, cmp.Or(r.explorer.Naming().Names.Path(id), row.ID))
		}
		return slices.Compact(found), err
	}
	o, err := r.open(ctx, search.Drafted)
	if err != nil {
		return nil, err
	}
	typed := strings.ToLower(strings.TrimSpace(search.Text))
	for _, node := range o.outline.Nodes {
		_, isOther := codec.IDOrPath(node.Key)
		spelled := codec.NodeText(node.Label, node.Key)
		if !isOther && node.Mark != codec.IsRemoved && strings.Contains(strings.ToLower(spelled), typed) {
			found = append(found, spelled)
		}
		if len(found) == mostSuggestions {
			break
		}
	}
	return found, nil
}
