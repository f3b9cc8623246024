package workspace

import (
	"context"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/pathfind"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/check"
	"github.com/packice/packice/core/internal/query/findpaths"
	"github.com/packice/packice/core/internal/query/rows"
)

type (
	// Resolution says which copy of a resource the game loads, and why.
	Resolution = game.Resolution
	// Link is one source's part in a [Resolution].
	Link = game.Link
	// Layout is a Glacier game's partitions.
	Layout = game.Layout
	// Partition is one partition of a [Layout].
	Partition = game.Partition
	// Location is where a level loads from.
	Location = game.Location
	// Refs is a resource's references both ways, over winning copies.
	Refs = game.Refs
	// Related is a resource in [Refs], with what is known of it.
	Related = game.Related
	// RefsTotal sums up a resource and everything it uses that loads.
	RefsTotal = game.RefsTotal
	// Matches is what a search found.
	Matches = rows.Matches
	// Match is one resource of [Matches].
	Match = rows.Match
	// CheckOptions adjust [Workspace.Check]. The zero value is ready to use.
	CheckOptions = check.Options
	// Report is the answer of [Workspace.Check].
	Report = check.Report
)

// Resolve explains a resource, named by RRID, Resource ID or C4 name, as seen
// from a partition or level. See [Workspace.Viewpoint] for from.
func (w *Workspace) Resolve(name, from string) (Resolution, error) {
	return w.game().Resolve(name, from)
}

// Viewpoint is the partition with this ID or name, or the one that lists this
// level. An empty text gives nil, from which each partition answers for itself.
func (w *Workspace) Viewpoint(from string) (*mount.Partition, error) { return w.game().Viewpoint(from) }

// Partitions describes the partitions, in the definition's order.
func (w *Workspace) Partitions() (Layout, error) { return w.game().Partitions() }

// Locate finds the partition that lists a level, given as a scene's path, a Resource ID or an RRID.
func (w *Workspace) Locate(level string) (Location, error) { return w.game().Locate(level) }

// Refs lists what a resource uses and what uses it, as seen from a partition or level; see [Workspace.Viewpoint]. With
// recursive, Uses also has what is used indirectly, nearest first.
func (w *Workspace) Refs(ctx context.Context, name, from string, recursive bool) (Refs, error) {
	return w.game().Refs(ctx, name, from, recursive)
}

// SearchList finds entries of a hash list, in its order. text is an RRID, a whole Resource ID, or words
// that must each be the type, four or more digits of the ID, or a part of the path or hint, in any letter case.
func SearchList(ctx context.Context, list *hashlist.List, text string) (Matches, error) {
	return rows.SearchList(ctx, list, text)
}

// Search is [SearchList] over the resources that any open package holds, loaded or not.
func (w *Workspace) Search(ctx context.Context, text string) (Matches, error) {
	return rows.Search(ctx, w.game(), text)
}

// FindTask is the search for the paths of the open game's unnamed IDs.
// The same files and names give the same task, as its shards need.
func (w *Workspace) FindTask(ctx context.Context) (pathfind.Task, error) {
	return findpaths.Task(ctx, w.game())
}

// Check looks for whatever would keep a mod, or the game, from loading as meant.
// It fails only if ctx ends.
func (w *Workspace) Check(ctx context.Context, options CheckOptions) (Report, error) {
	return check.Run(ctx, w.game(), options)
}

// CheckDefinition returns the findings about lines of d that the check would give if d were the game's definition. They
// are in line order, and never nil. It is quick enough to call on every keystroke.
func (w *Workspace) CheckDefinition(d *packagedef.Definition) []finding.Finding {
	return check.Definition(w.game(), d)
}

// NeededPatchLevel is the highest patch number among the packages of declared partitions, or 0.
func (w *Workspace) NeededPatchLevel() int { return w.game().NeededPatchLevel() }
