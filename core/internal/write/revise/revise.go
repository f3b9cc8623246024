// Package revise changes a resource where it is shown. It opens the project's version beside the game's, lets the codec
// make the user's act, and keeps the fewest edits that give the result.
package revise

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/codecs"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/write/converted"
	"github.com/packice/packice/core/internal/write/project"
)

// Editor is one resource of a project, as the project now is.
type Editor interface {
	Outline() *codec.Outline
	Form(node string) codec.NodeForm
	// Do makes an act as one step of the project, or refuses it and leaves the project as it was. After either, the
	// editor must be opened again.
	Do(ctx context.Context, act codec.Act) (codec.Done, error)
}

type editor struct {
	codec.Draft
	project *project.Project
	// others is the game with all the project's layers but the one that has the viewer's changes.
	others *editedGame
	target edit.Target
	// earlier has the viewer's edits so far, and unchanged opens the draft again as those leave it.
	earlier   []edit.Edit
	unchanged func() (codec.Draft, error)
	// failing says why some of the viewer's earlier changes no longer apply, as after a game update.
	failing []string
}

// Open opens the resource that a partition loads. base is the game that the project applies to.
func Open(ctx context.Context, p *project.Project, base *game.Game, id rrid.ID, partition string) (Editor, error) {
	e := &editor{project: p, target: targetOf(base.Glacier, id, partition)}
	others, own := p.Layers(), p.Revised(id, partition)
	if own != nil {
		e.target, e.earlier = *own.Revises, own.Edits
		others = slices.DeleteFunc(others, func(layer *edit.Layer) bool { return layer == &own.Layer })
	}
	with := func(layers []*edit.Layer) *editedGame {
		return &editedGame{base: base, store: p.Store, layers: layers, partition: partition}
	}
	e.others = with(others)
	whole := with(p.Layers())
	current, err := whole.read(ctx, id)
	if err != nil {
		return nil, err
	}
	for _, f := range whole.stages[id].Failures() {
		if own != nil && slices.Contains(own.Edits, *f.Edit) && !slices.Contains(e.failing, f.Why.Cause) {
			e.failing = append(e.failing, f.Why.Cause)
		}
	}
	c := codecs.Drafting(current.Type)
	if c == nil {
		return nil, codec.Refuse("Replace its bytes in the Build tab.", "the viewer does not edit a %s", current.Type)
	}
	original, err := with(nil).read(ctx, id)
	if err != nil {
		// A resource that the project adds is compared with the file that it came from.
		original, err = e.others.read(ctx, id)
	}
	if err == nil {
		e.unchanged = func() (codec.Draft, error) { return c.Draft(current, original) }
		e.Draft, err = e.unchanged()
	}
	return e, err
}

// targetOf names no partition if only one has a copy that wins. The edits then follow the resource
// if an update moves it.
func targetOf(g *mount.Game, id rrid.ID, partition string) edit.Target {
	winners := 0
	for c := range g.Copies(id) {
		if g.State(c, nil) == mount.Wins {
			winners++
		}
	}
	if winners == 1 {
		return edit.Target{ID: id}
	}
	return edit.Target{ID: id, Partition: partition}
}

func (e *editor) Do(ctx context.Context, act codec.Act) (codec.Done, error) {
	done, err := e.Draft.Do(act)
	if err != nil {
		return done, err
	}
	older, err := e.others.read(ctx, e.target.ID)
	if err != nil {
		return done, err
	}
	edits, err := e.editsOf(e.Draft, older)
	if err == nil {
		err = e.try(ctx, edits)
	}
	if err == nil {
		edits, err = e.withIdle(ctx, edits, older)
	}
	if err == nil {
		e.project.Revise(done.Label, e.target, edits)
	}
	if err == nil && e.failing != nil {
		done.Note = "Your earlier changes that no longer apply are now taken out: " + strings.Join(e.failing, "; ") +
			". Undo brings them back."
	}
	return done, err
}

func (e *editor) editsOf(draft codec.Draft, older codec.Resource) (edits []edit.Edit, err error) {
	inside, with, err := draft.EditsFrom(older)
	for _, each := range inside {
		edits = append(edits, edit.Edit{Target: e.target, Edit: codecs.Placed(each), With: with})
	}
	return edits, err
}

// try makes the edits once, which finds what only the whole resource shows, such as a reference that leads nowhere.
func (e *editor) try(ctx context.Context, edits []edit.Edit) error {
	if edits == nil {
		return nil
	}
	result := converted.Result{Edits: edits, IsPatch: true}
	err := result.Try(ctx, e.others.base, e.project.Store, e.others.layers)
	switch {
	case ctx.Err() != nil || errors.Is(err, typetable.ErrNeeded):
		return err
	case err != nil:
		return codec.Refuse("Nothing was changed.", "%s", fault.In("", err).Cause)
	case len(result.Edits) < len(edits):
		return codec.Refuse("Nothing was changed.", "the change cannot be written as a patch that applies")
	}
	return nil
}
