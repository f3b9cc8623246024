package reviser

// This file says whether a copy can be edited, and which of the game's resources the edits then go to.

import (
	"context"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/codecs"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/write/translate"
)

type located struct {
	id              rrid.ID
	kind, partition string
	// instead is the copy that can be edited, if the chosen one cannot. It may be nil.
	instead *game.Choice
}

// locate finds the game's resource that edits to a copy would change. It returns an error if the copy cannot be edited,
// together with as much as it has found out.
func (r *Reviser) locate(ctx context.Context, base *game.Game, subject explorer.Subject) (at located, err error) {
	g, c, err := r.explorer.Locate(ctx, subject)
	if err != nil {
		return at, err
	}
	holder, i := g.Glacier.Locate(c)
	at = located{id: holder.ID(i), kind: holder.Entry(i).Type.String(), partition: holder.Name.Partition}
	if base == nil {
		return at, codec.Refuse("Open the game first.", "no game is open, and an edit is made in the game's copy")
	}
	if holder.Partition != nil {
		at.partition = holder.Partition.ID
	}
	winner, found := base.Glacier.Winner(at.id, base.Glacier.Partition(at.partition))
	fix := "Choose a copy that loads."
	if found {
		loaded, _ := base.Glacier.Locate(winner)
		// The copy that wins without the tried mods and the project's own build is the one that the project changes.
		if loaded.OnDisk == holder.OnDisk && !g.IsApplied(holder) && !g.IsStaged(holder) {
			return at, nil
		}
		at.instead, fix = &game.Choice{Name: at.id.String(), Source: loaded.OnDisk}, "Edit the copy in "+loaded.File+"."
	}
	switch {
	case g.IsStaged(holder):
	case g.IsApplied(holder):
		return at, codec.Refuse(fix,
			"it is only a preview of what the framework's mods would make")
	case g.Glacier.State(c, nil) != mount.Wins:
		return at, codec.Refuse(fix, "the game does not load this copy, so a change to it would not show")
	}
	return at, nil
}

// DraftQuestion asks about a copy.
type DraftQuestion struct {
	Drafted
	// Opens is true if the user wants to edit it. Only then is the resource read.
	Opens bool `json:"opens"`
}

// DraftStatus answers a [DraftQuestion].
type DraftStatus struct {
	// Offered is true of the types that the viewer edits, and Changed if the project changes the resource.
	Offered bool `json:"offered"`
	Changed bool `json:"changed"`
	// Why says why it cannot be edited, or is "". Instead may then be a copy that can.
	Why     string       `json:"why"`
	Instead *game.Choice `json:"instead"`
}

// Status fails only if it is cancelled, or no project is loaded.
func (r *Reviser) Status(ctx context.Context, question DraftQuestion) (status DraftStatus, err error) {
	base, err := r.desk.Base(ctx)
	if err != nil {
		return status, err
	}
	at, err := r.locate(ctx, base, question.Subject)
	status.Offered = slices.Contains(text.Types, at.kind) || codecs.Drafting(at.kind) != nil
	if !status.Offered {
		return status, ctx.Err()
	}
	status.Changed = err == nil && r.changes(at)
	if err != nil {
		status.Instead = at.instead
	} else if question.Opens {
		_, err = r.open(ctx, question.Drafted)
	}
	if err != nil {
		why := fault.In("", err)
		status.Why = "It cannot be edited: " + why.Cause + ". " + why.Fix
	}
	return status, ctx.Err()
}

func (r *Reviser) changes(at located) bool {
	p := r.desk.Open
	if slices.Contains(text.Types, at.kind) && slices.ContainsFunc(p.Work.Entries(), func(line *translate.Entry) bool {
		return line.Key.ID == at.id && line.Text != ""
	}) {
		return true
	}
	return slices.ContainsFunc(p.Layers(), func(layer *edit.Layer) bool {
		return slices.ContainsFunc(layer.Edits, func(e edit.Edit) bool {
			return e.ID == at.id && (e.Partition == "" || e.Partition == at.partition)
		})
	})
}
