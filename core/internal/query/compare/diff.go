// Package compare says how two packages or installs differ.
package compare

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/similarity"
	"github.com/packice/packice/core/words"
)

// Side is one of the two things that [Compare] takes.
type Side struct {
	*game.Game
	// Source narrows it to one package, pack or top-level folder, unless empty.
	Source string
}

// Diff is how two packages, packs or installs differ. Its lists are sorted, and
// hold RRIDs or C4 names. A resource that moves between partitions may be in two.
type Diff struct {
	Summary string `json:"summary"`
	// OldSource and NewSource are set for a side of which one source was compared.
	OldSource string   `json:"oldSource,omitempty"`
	NewSource string   `json:"newSource,omitempty"`
	Added     []string `json:"added"`
	Removed   []string `json:"removed"`
	Changed   []string `json:"changed"`
	// Details has those three for each partition, and the changes to a patch's deletion list.
	Details []Difference `json:"details"`
	// Affected is the mods, of either install, that override or patch something that the update changed.
	Affected []AffectedMod `json:"affected"`
	// Unreadable says why some resources could not be compared.
	Unreadable []*fault.Error `json:"unreadable"`
}

// The values of [Difference.Change].
const (
	Added           = "added"
	Removed         = "removed"
	Changed         = "changed"
	DeletionAdded   = "deletion-added"
	DeletionRemoved = "deletion-removed"
	// Unloaded is only for the resources of an [AffectedMod] that no longer loads.
	Unloaded = "unloaded"
)

// Difference is one resource's part in a [Diff].
type Difference struct {
	Name string `json:"name"`
	Path string `json:"path,omitempty"`
	// Type is empty for a change to a deletion list.
	Type      string `json:"type,omitempty"`
	Partition string `json:"partition,omitempty"`
	Change    string `json:"change"`
	// In says what changed: content, references or type.
	In []string `json:"in,omitempty"`
	// Inside says what changed within it, where that was asked for.
	Inside []codec.Change `json:"inside,omitzero"`
	// Note says what it means for a framework mod. Inside then has the places that the mod and the update both touch.
	Note string `json:"note,omitempty"`

	older, newer mount.Copy
}

// AffectedMod is a mod that hides part of an update, or whose patches the update gets in the way of.
type AffectedMod struct {
	// Source is a package, or the name of a framework mod. Mod is then that mod's ID.
	Source string `json:"source"`
	Mod    string `json:"mod,omitempty"`
	// Resources says what the update did to the game's own copies.
	Resources []Difference `json:"resources"`
	// Stopped says why a package no longer loads and what to do about it, or is "". Resources then has the rest of
	// the package's resources too, as [Unloaded].
	Stopped string `json:"-"`

	unloaded []Difference
}

// Same reports whether everything could be compared, and nothing differs.
func (d Diff) Same() bool { return len(d.Details)+len(d.Affected)+len(d.Unreadable) == 0 }

// Compare finds what differs in decoded content, references or type. Two single
// packages are compared whatever their names, and two installs by what each
// partition loads. progress may be nil.
func Compare(ctx context.Context, older, newer Side, progress game.Progress) (Diff, error) {
	gradual, err := ListDifferences(ctx, older, newer)
	if err != nil {
		return Diff{}, err
	}
	return gradual.Finish(ctx, progress)
}

// ListDifferences is the part of [Compare] that reads no file.
func ListDifferences(ctx context.Context, older, newer Side) (*similarity.Gradual[Diff], error) {
	if older.System() != newer.System() {
		return nil,
			fault.New(fault.ErrUsage, "Give two of the same engine.", "one side is Glacier's and the other is C4's")
	}
	for _, side := range []*Side{&older, &newer} {
		if side.Source == "" {
			continue
		}
		source, err := side.Game.Source(side.Source)
		if err != nil {
			return nil, err
		}
		side.Source = source.Name
	}
	d := &diffBuilder{Diff: Diff{Details: []Difference{}, Unreadable: []*fault.Error{}}}
	compare := d.compareGlacier
	if older.C4 != nil {
		compare = d.compareC4
	}
	readings, err := compare(ctx, older, newer)
	if err != nil {
		return nil, err
	}
	gradual := similarity.NewGradual(&d.Diff, func(_ context.Context, unread int) error {
		d.conclude(unread)
		return nil
	}, readings...)
	d.conclude(gradual.Unread())
	return gradual, nil
}

// diffBuilder is a [Diff] that is still being worked out.
type diffBuilder struct {
	Diff
	// mods has every mod, whether or not it is yet known to be affected.
	mods []AffectedMod
}

func (d *diffBuilder) conclude(unread int) {
	sortDifferences(d.Details)
	d.Affected = []AffectedMod{}
	for _, mod := range d.mods {
		sortDifferences(mod.Resources)
		mod.addUnloaded()
		if mod.Resources != nil {
			d.Affected = append(d.Affected, mod)
		}
	}
	d.Added = d.names(Added)
	d.Removed = d.names(Removed)
	d.Changed = d.names(Changed)
	d.Summary = d.summarise()
	if unread > 0 {
		d.Summary = "So far: " + d.counts() + " " + similarity.UnreadNote(unread)
	}
}

// single is the one source that a side stands for, or "" if it has several.
func (s Side) single() string {
	if names := s.SourceNames(); s.Source == "" && len(names) == 1 {
		return names[0]
	}
	return s.Source
}

// counterpart is the side's single source, or else the one named like the other side's.
func (s Side) counterpart(other Side) string {
	if single := s.single(); single != "" {
		return single
	}
	names := s.SourceNames()
	wanted := other.single()
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, wanted) }); i >= 0 {
		return names[i]
	}
	return ""
}

// aspectsOf says in which ways two copies are known to differ. It records the error if one could not be read.
func (d *Diff) aspectsOf(l similarity.Result) (in []string, changed bool) {
	if l.Unreadable != nil {
		d.Unreadable = append(d.Unreadable, l.Unreadable)
	}
	in = l.Aspects()
	return in, in != nil
}

func sortDifferences(list []Difference) {
	slices.SortFunc(list, func(a, b Difference) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Partition, b.Partition),
			cmp.Compare(a.Change, b.Change))
	})
}

func (d *Diff) names(change string) []string {
	names := []string{}
	for _, detail := range d.Details {
		if detail.Change == change {
			names = append(names, detail.Name)
		}
	}
	return slices.Compact(names)
}

func (d *Diff) summarise() string {
	if d.Same() {
		return "No resource differs."
	}
	return d.counts()
}

func (d *Diff) counts() string {
	text := words.Number(len(d.Added)) + " added, " + words.Number(len(d.Removed)) + " removed, " +
		words.Number(len(d.Changed)) + " changed."
	if len(d.names(DeletionAdded))+len(d.names(DeletionRemoved)) > 0 {
		text += " The deletion lists differ."
	}
	if len(d.Affected) > 0 {
		text += " The update affects " + words.Count(len(d.Affected), "mod") + "."
	}
	text += stoppedNote(d.Affected)
	if len(d.Unreadable) > 0 {
		text += " " + words.Count(len(d.Unreadable), "resource") + " could not be read."
	}
	return text
}
