// Package reviser is the viewer while it edits: the project's version of a resource, and the user's acts on it.
package reviser

import (
	"context"
	"hash/fnv"
	"slices"

	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/projects"
	"github.com/packice/packice/core/internal/screen/translator"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/internal/write/revise"
	"github.com/packice/packice/core/words"
)

// Reviser keeps the last resource open, since its outline is read a screenful at a time.
type Reviser struct {
	explorer   *explorer.Session
	desk       *projects.Desk
	translator *translator.Translator
	last       *opened
}

type opened struct {
	revise.Editor
	outline *codec.Outline
	// from is what it was opened from. It must be opened again if any of that changes.
	from openedFrom
}

type openedFrom struct {
	drafted Drafted
	base    *game.Game
	project *project.Project
	version int
	types   *typetable.Table
	labels  int
}

// New returns a reviser of whichever project is on the desk.
func New(s *explorer.Session, desk *projects.Desk, t *translator.Translator) *Reviser {
	return &Reviser{explorer: s, desk: desk, translator: t}
}

// DropNames lets go of everything that refers to the hash list, so that its memory can be used again.
func (r *Reviser) DropNames() { r.last = nil }

// Drafted names the copy of a resource that the user is editing.
type Drafted struct {
	Subject explorer.Subject `json:"subject"`
	// Language is the one that the Text tab translates from, or "".
	Language string `json:"language"`
}

func (r *Reviser) open(ctx context.Context, drafted Drafted) (*opened, error) {
	base, err := r.desk.Base(ctx)
	if err != nil {
		return nil, err
	}
	at, err := r.locate(ctx, base, drafted.Subject)
	if err != nil {
		return nil, err
	}
	p := r.desk.Open
	from := openedFrom{drafted, base, p, p.Version(), base.Names.Types, len(base.Names.Labels)}
	if r.last != nil && r.last.from == from {
		return r.last, nil
	}
	r.last = nil
	editor, err := r.editorOf(ctx, base, at, drafted.Language)
	if err != nil {
		return nil, err
	}
	r.last = &opened{editor, editor.Outline(), from}
	return r.last, nil
}

func (r *Reviser) editorOf(ctx context.Context, base *game.Game, at located, language string) (revise.Editor, error) {
	if !slices.Contains(text.Types, at.kind) {
		return revise.Open(ctx, r.desk.Open, base, at.id, at.partition)
	}
	fit, err := r.translator.Fitted(ctx, language)
	if err != nil {
		return nil, err
	}
	return revise.OpenStrings(r.desk.Open, base, fit, at.id, at.partition)
}

// DraftOutlineRequest is an [explorer.OutlineRequest] about the project's version.
type DraftOutlineRequest struct {
	explorer.OutlineRequest
	Language string `json:"language"`
}

// Outline numbers the nodes by their keys, so that a node keeps its number when others are added or removed.
func (r *Reviser) Outline(ctx context.Context, request DraftOutlineRequest) (explorer.OutlinePage, error) {
	o, err := r.open(ctx, Drafted{request.Subject, request.Language})
	if err != nil {
		return explorer.OutlinePage{}, err
	}
	return request.Page(ctx, o.outline, func(node int) int {
		hash := fnv.New64a()
		hash.Write([]byte(o.outline.Nodes[node].Key))
		// JavaScript's numbers are exact up to 53 bits.
		return int(hash.Sum64() & (1<<52 - 1))
	})
}

// DraftNode is one node of a copy that is being edited.
type DraftNode struct {
	Drafted
	Key string `json:"key"`
}

// mostInputs and longestWas keep a huge node from stalling the page.
const mostInputs, longestWas = 1000, 2000

// DraftForm is a node's form, with where its values lead.
type DraftForm struct {
	codec.NodeForm
	// Links has the IDs of each input, in their order. A text that is being edited cannot hold a link, so they are
	// shown below it.
	Links [][]explorer.IDLink `json:"links"`
}

// Form describes a node.
func (r *Reviser) Form(ctx context.Context, node DraftNode) (DraftForm, error) {
	o, err := r.open(ctx, node.Drafted)
	if err != nil {
		return DraftForm{}, err
	}
	form := DraftForm{o.Form(node.Key), [][]explorer.IDLink{}}
	linker := r.explorer.Linker(node.Subject.Choice, o.outline)
	if count := len(form.Inputs); count > mostInputs {
		form.Inputs = form.Inputs[:mostInputs]
		form.Note = "The first " + words.Number(mostInputs) + " of " + words.Number(count) + " fields are listed."
	}
	for i := range form.Inputs {
		input := &form.Inputs[i]
		if was := []rune(input.Was); len(was) > longestWas {
			input.Was = string(was[:longestWas]) + "…"
		}
		form.Links = append(form.Links, linksOf(linker, *input, node.Key))
		nameResources(o.from.base, input)
	}
	return form, nil
}

// DraftAct is an act on a copy that is being edited.
type DraftAct struct {
	Drafted
	Act codec.Act `json:"act"`
}

// Act makes the change as one step of the project. After an error the project is unchanged.
func (r *Reviser) Act(ctx context.Context, request DraftAct) (codec.Done, error) {
	o, err := r.open(ctx, request.Drafted)
	if err == nil {
		err = identifyResources(o.from.base, request.Act.Controls)
	}
	if err != nil {
		return codec.Done{}, err
	}
	r.last = nil
	return o.Do(ctx, request.Act)
}
