package workspace

import (
	"context"
	"maps"
	"slices"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/pathfind"
	"github.com/packice/packice/core/glacier/rrid"
)

const (
	maxFindReferences = 1 << 20
	// maxFindReferencesEach keeps a scene, which refers to thousands, from using up the rest.
	maxFindReferencesEach = 64
)

// FindTask is the search for the paths of the open game's unnamed IDs.
// The same files and names give the same task, as its shards need.
func (w *Workspace) FindTask(ctx context.Context) (pathfind.Task, error) {
	if err := w.needGlacier("RRIDs to find paths for"); err != nil {
		return pathfind.Task{}, err
	}
	listed, err := pathfind.FromList(ctx, w.Names)
	if err != nil {
		return pathfind.Task{}, err
	}
	task := pathfind.Task{Known: w.withOwnPaths(listed.Known)}
	isTarget := map[rrid.ID]bool{}
	named := make([]bool, w.Glacier.Len())
	for i, known := range task.Known {
		if i%4096 == 0 && ctx.Err() != nil {
			return pathfind.Task{}, ctx.Err()
		}
		for c := range w.Glacier.Copies(known.ID) {
			named[c] = true
		}
	}
	for c := range mount.Copy(w.Glacier.Len()) {
		if c%4096 == 0 && ctx.Err() != nil {
			return pathfind.Task{}, ctx.Err()
		}
		if id := w.Glacier.ID(c); !named[c] && !isTarget[id] {
			hint, _ := w.Name(id)
			isTarget[id] = true
			task.Targets = append(task.Targets, hashlist.Entry{ID: id, Type: w.Glacier.Entry(c).Type, Text: hint})
		}
	}
	if task.References, err = w.referencesTouching(ctx, isTarget); err != nil {
		return pathfind.Task{}, err
	}
	return task, nil
}

func (w *Workspace) withOwnPaths(known []hashlist.Entry) []hashlist.Entry {
	for _, id := range slices.Sorted(maps.Keys(w.paths)) {
		if w.Names.Path(id) != "" {
			continue
		}
		entry := hashlist.Entry{ID: id, Text: w.paths[id]}
		if c, loads := w.Glacier.Winner(id, nil); loads {
			entry.Type = w.Glacier.Entry(c).Type
		}
		known = append(known, entry)
	}
	return known
}

func (w *Workspace) referencesTouching(ctx context.Context, isTarget map[rrid.ID]bool) ([][2]rrid.ID, error) {
	var references [][2]rrid.ID
	for c := range mount.Copy(w.Glacier.Len()) {
		if c%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if w.Glacier.State(c, nil) != mount.Wins {
			continue
		}
		from, end := w.Glacier.ID(c), min(len(references)+maxFindReferencesEach, maxFindReferences)
		fromTarget := isTarget[from]
		for ref := range w.Glacier.References(c).All() {
			if len(references) == end {
				break
			}
			if !fromTarget && !isTarget[ref.ID] {
				continue
			}
			if _, loads := w.Glacier.Winner(ref.ID, nil); loads {
				references = append(references, [2]rrid.ID{from, ref.ID})
			}
		}
	}
	return references, nil
}
