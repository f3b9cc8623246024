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
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/query/contents"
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
	target edit.Target
	// own has the game's text at each place where the project's other edits, such as a mod's, have changed it.
	own map[string]string
}

// OpenStrings opens the strings of the resource that a partition loads. fit is the project's translation, and base
// the game that the project applies to.
func OpenStrings(
	p *project.Project, base *game.Game, fit *translate.Fit, id rrid.ID, partition string,
) (Editor, error) {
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
	e.target = targetOf(base.Glacier, id, partition)
	if fit.Text.Game != base {
		e.own = changedPlaces(textsIn(base, id, partition), textsIn(fit.Text.Game, id, partition))
	}
	return e, nil
}

// textsIn has a resource's strings by their places. It is nil if the game lacks the resource, or it cannot be read.
func textsIn(g *game.Game, id rrid.ID, partition string) map[string]string {
	from := g.Glacier.Partition(partition)
	c, found := g.Glacier.Winner(id, from)
	if !found {
		return nil
	}
	table, err := text.Of(contents.InGame(g, c, from).Resource)
	if err != nil {
		return nil
	}
	texts := map[string]string{}
	for _, line := range table.Lines {
		texts[text.Place(table.Languages[line.Slot], line.Key)] = line.Text
	}
	return texts
}

// changedPlaces has the older text of each place that differs. A resource that is new has none.
func changedPlaces(older, newer map[string]string) map[string]string {
	changed := map[string]string{}
	for place, said := range newer {
		if older != nil && older[place] != said {
			changed[place] = older[place]
		}
	}
	return changed
}

func (e *stringEditor) placeOf(key, language string) string {
	return text.Place(language, e.row(key).Key.Number)
}

// gameText is what the game says under a key, and whether the project's other edits have changed that.
func (e *stringEditor) gameText(key string) (said string, isChanged bool) {
	if said, isChanged := e.own[e.placeOf(key, e.fit.Language)]; isChanged {
		return said, true
	}
	return e.row(key).Source, false
}

// setBack undoes what the other edits do to a string, and any line on top of that.
func (e *stringEditor) setBack(key string) {
	languages := []string{e.fit.Language}
	// The framework writes English to the language xx too.
	if e.fit.Language == "en" {
		languages = append(languages, "xx")
	}
	var edits []edit.Edit
	for _, language := range languages {
		place := e.placeOf(key, language)
		if said, isChanged := e.own[place]; isChanged {
			edits = append(edits,
				edit.Edit{Target: e.target, Edit: codec.Edit{Operation: text.SetText, Place: place, Value: said}})
		}
	}
	e.project.SetBack(codec.Doing(codec.Revert, e.node(key).Label), edits)
	if e.row(key).Text() != "" {
		e.project.Annotate(func() { e.fit.Withdraw(e.fit.RowOf(e.places[key])) })
	}
}

func (e *stringEditor) row(key string) *translate.Row { return &e.fit.Rows[e.fit.RowOf(e.places[key])] }

func (e *stringEditor) node(key string) codec.Node {
	row := e.row(key)
	n := codec.Node{Key: key, Label: cmp.Or(e.fit.NameOf(row), key), Note: cmp.Or(row.Text(), row.Source)}
	if _, isChanged := e.gameText(key); isChanged || row.Text() != "" {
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
		said, _ := e.gameText(key)
		own.Was = cmp.Or(said, "nothing")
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
	if said, isChanged := e.gameText(act.Node); isChanged && (act.Kind == codec.Revert || typed == said) {
		e.setBack(act.Node)
		return codec.Done{}, nil
	}
	if act.Kind == codec.Revert || typed == row.Source || typed == strings.ReplaceAll(row.Source, "\r\n", "\n") {
		typed = ""
	}
	if typed != row.Text() {
		e.project.Translate(codec.Doing(act.Kind, e.node(act.Node).Label), "", func() {
			e.fit.Cover()
			if typed == "" {
				e.fit.Withdraw(e.fit.RowOf(place))
			} else {
				e.fit.Edit(e.fit.RowOf(place), typed)
			}
		})
	}
	return codec.Done{}, nil
}
