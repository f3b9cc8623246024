package workspace

import (
	"context"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/compare"
	"github.com/packice/packice/core/internal/query/mods"
)

type (
	// Conflicts says which resources two or more mods, or C4 sources, supply, and which of them wins.
	Conflicts = mods.Conflicts
	// Contest is a resource that two or more mods supply, as one partition sees it.
	Contest = mods.Contest
	// Contender is one mod's part in a [Contest].
	Contender = mods.Contender
	// Standing is how one mod, or one C4 source, fares against the others.
	Standing = mods.Standing
	// Diff is how two packages, packs or installs differ.
	Diff = compare.Diff
	// Difference is one resource's part in a [Diff].
	Difference = compare.Difference
	// AffectedMod is a mod that hides part of an update.
	AffectedMod = compare.AffectedMod
	// Supposition is one change for [Workspace.Suppose] to try: a file that is switched off or renamed.
	Supposition = game.Change
	// Shift is a resource that would load from another source.
	Shift = game.Shift
)

// The values of a [Difference]'s Change.
const (
	Added           = compare.Added
	Removed         = compare.Removed
	Changed         = compare.Changed
	DeletionAdded   = compare.DeletionAdded
	DeletionRemoved = compare.DeletionRemoved
)

// Conflicts finds what two or more mods supply, and compares their copies.
// Mods contest when one's partition sees the other's. progress may be nil.
func (w *Workspace) Conflicts(ctx context.Context, progress Progress) (Conflicts, error) {
	return mods.FindConflicts(ctx, w.game(), progress)
}

// Side is one of the two things that [Compare] takes.
type Side struct {
	*Workspace
	// Source narrows it to one package, pack or top-level folder, unless empty.
	Source string
}

// Compare finds what differs in decoded content, references or type. Two single
// packages are compared whatever their names, and two installs by what each
// partition loads. progress may be nil.
func Compare(ctx context.Context, older, newer Side, progress Progress) (Diff, error) {
	return compare.Compare(ctx, compare.Side{Game: older.game(), Source: older.Source},
		compare.Side{Game: newer.game(), Source: newer.Source}, progress)
}

// WhatIf is a workspace as it would be after some changes to its files.
type WhatIf struct {
	// Workspace shares the real one's open files. It must not be closed.
	*Workspace
	// Steps says each change in a sentence. It is empty if nothing would change.
	Steps []string
}

// Suppose mounts the same files again as if some were switched off or renamed.
// It reads nothing and writes nothing, and refuses a name that is taken.
func (w *Workspace) Suppose(suppositions []Supposition) (WhatIf, error) {
	g, err := w.game().WhatIf(suppositions)
	if err != nil {
		return WhatIf{}, err
	}
	return WhatIf{Workspace: workspaceOf(g, w.Notes), Steps: g.Steps}, nil
}

// Shifts lists the resources that change winner, by name. A winner that is only renamed has not changed.
func (w WhatIf) Shifts(ctx context.Context) ([]Shift, error) { return w.game().Shifts(ctx) }
