package revise

// This file edits a resource's strings. They are lines of the project's translation, as the Text tab's are.

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/internal/write/translate"
)

type stringEditor struct {
	project *project.Project
	fit     *translate.Fit
	// places has the resource's strings among all the game's, by their keys.
	places map[string]int
	keys   []string
}

// OpenStrings opens the strings of the resource that a partition loads. fit is the project's translation.
func OpenStrings(p *project.Project, fit *translate.Fit, id rrid.ID, partition string) (Editor, error) {
	e := &stringEditor{project: p, fit: fit, places: map[string]int{}}
	for place, s := range fit.Text.Strings {
		r := fit.Text.Resource(s)
		if r.ID != id {
			continue
		}
		key := text.KeyText(r.Type, fit.Text.Key(s).Number)
		_, isListed := e.places[key]
		if !isListed {
			e.keys = append(e.keys, key)
		}
		if !isListed || r.Package.Name.Partition == partition {
			e.places[key] = place
		}
	}
	if e.keys == nil {
		return nil, codec.Refuse("The Text tab lists those that can.", "it has no string that can be changed")
	}
	return e, nil
}

func (e *stringEditor) row(key string) *translate.Row { return &e.fit.Rows[e.fit.RowOf(e.places[key])] }

func (e *stringEditor) node(key string) codec.Node {
	row := e.row(key)
	n := codec.Node{Key: key, Label: cmp.Or(e.fit.NameOf(row), key), Note: cmp.Or(row.Text(), row.Source)}
	if row.Text() != "" {
		n.Mark = codec.IsChanged
	}
	return n
}

func (e *stringEditor) Outline() *codec.Outline {
	o := &codec.Outline{Nodes: make([]codec.Node, len(e.keys))}
	for i, key := range e.keys {
		o.Nodes[i] = e.node(key)
	}
	o.Searched = func(node int) string {
		var all []string
		for _, language := range e.fit.Text.Languages {
			all = append(all, e.fit.Text.In(e.fit.Text.Strings[e.places[e.keys[node]]], language))
		}
		return strings.Join(all, "\n")
	}
	return o
}

func (e *stringEditor) Form(key string) codec.NodeForm {
	place, found := e.places[key]
	if !found {
		return codec.NodeForm{}
	}
	n, row, s := e.node(key), e.row(key), e.fit.Text.Strings[place]
	own := codec.FormField{
		Key: e.fit.Language, Name: gametext.LanguageName(e.fit.Language), Mark: n.Mark,
		Control: &codec.Control{Kind: codec.TextControl, Text: n.Note},
	}
	if n.Mark != "" {
		own.Was = cmp.Or(row.Source, "nothing")
	}
	replaces := cmp.Or(e.project.Options.Replaces, e.fit.Language)
	switch {
	case !slices.Contains(e.fit.Text.Resource(s).Languages, replaces):
		own.Note = "This resource has no room for " + gametext.LanguageName(replaces) + ", so the line is not built."
	case row.State == translate.Suspect:
		own.Note = "Your text " + translate.MarkupProblem(row.Source, row.Text()) + "."
	case row.State == translate.Unsure:
		own.Note = "A sheet marks it as needing work, so it is not built."
	case replaces != e.fit.Language:
		own.Note = "In the game, your text takes the place of the " + gametext.LanguageName(replaces) + "."
	}
	form := codec.NodeForm{Label: n.Label, Mark: n.Mark, Inputs: []codec.FormField{own}}
	for _, language := range e.fit.Text.Languages {
		if said := e.fit.Text.In(s, language); said != "" && language != e.fit.Language {
			form.Inputs = append(form.Inputs,
				codec.FormField{Key: language, Name: gametext.LanguageName(language), Text: said})
			form.Note = "A project changes one language. To change another, choose it in the Text tab."
		}
	}
	return form
}

func (e *stringEditor) Do(_ context.Context, act codec.Act) (codec.Done, error) {
	place, found := e.places[act.Node]
	if !found || act.Field != e.fit.Language || act.Kind != codec.Set && act.Kind != codec.Revert {
		return codec.Done{}, codec.ErrOutdated
	}
	row, typed := e.row(act.Node), act.Given("").Text
	if act.Kind == codec.Set && strings.TrimSpace(typed) == "" && row.Source != "" {
		return codec.Done{}, codec.Refuse("Type some text, or revert it.", "a string cannot be made empty")
	}
	if act.Kind == codec.Revert || typed == row.Source || typed == strings.ReplaceAll(row.Source, "\r\n", "\n") {
		typed = ""
	}
	if typed != row.Text() {
		e.project.Translate(codec.Doing(act.Kind, e.node(act.Node).Label), "", func() {
			e.fit.Cover()
			e.fit.Edit(e.fit.RowOf(place), typed)
		})
	}
	return codec.Done{}, nil
}
