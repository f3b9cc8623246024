// Package findpaths gathers the RRIDs that have no path, for the finder to look for.
package findpaths

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/pathfind"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
)

const (
	maxReferences = 1 << 20
	// maxReferencesEach keeps a scene, which refers to thousands, from using up the rest.
	maxReferencesEach = 64
)

// Task describes the search for the paths of the open game's unnamed IDs. The same files and names always give the same
// task, so that workers can each take a share of it.
func Task(ctx context.Context, g *game.Game) (pathfind.Task, error) {
	if err := g.NeedGlacier("RRIDs to find paths for"); err != nil {
		return pathfind.Task{}, err
	}
	listed, err := pathfind.FromList(ctx, g.Names.List)
	if err != nil {
		return pathfind.Task{}, err
	}
	task := pathfind.Task{Known: WithOwnPaths(g, listed.Known), Platform: g.Glacier.Scheme.Platform}
	isTarget := map[rrid.ID]bool{}
	named := make([]bool, g.Glacier.Len())
	for i, known := range task.Known {
		if err := game.StoppedAt(ctx, i); err != nil {
			return pathfind.Task{}, err
		}
		for c := range g.Glacier.Copies(known.ID) {
			named[c] = true
		}
	}
	for c := range mount.Copy(g.Glacier.Len()) {
		if err := game.StoppedAt(ctx, int(c)); err != nil {
			return pathfind.Task{}, err
		}
		if id := g.Glacier.ID(c); !named[c] && !isTarget[id] {
			hint, _ := g.Names.Name(id)
			isTarget[id] = true
			task.Targets = append(task.Targets, hashlist.Entry{ID: id, Type: g.Glacier.Entry(c).Type, Text: hint})
		}
	}
	task.References, err = referencesTouching(ctx, g, isTarget)
	return task, err
}

// Doubts explains each match that was not accepted as a find. It is never nil.
func Doubts(f *pathfind.Finder) []string {
	sentences := []string{}
	for _, match := range f.Doubts() {
		sentences = append(sentences, fmt.Sprintf("%s hashes to %s, but no known %s has that extension, "+
			"so it may be chance. To keep it, give it as a template by itself.", match.Text, match.ID, match.Type))
	}
	return sentences
}

// WithOwnPaths adds the paths that need no list: the definition's roots, and those that framework mods edit.
func WithOwnPaths(g *game.Game, known []hashlist.Entry) []hashlist.Entry {
	for _, id := range slices.Sorted(maps.Keys(g.Names.Own)) {
		if g.Names.List.Path(id) != "" {
			continue
		}
		known = append(known, hashlist.Entry{ID: id, Type: typeOf(g, id), Text: g.Names.Own[id]})
	}
	return known
}

// typeOf is 0 for a resource that does not load.
func typeOf(g *game.Game, id rrid.ID) rpkg.Type {
	c, loads := g.Glacier.Winner(id, nil)
	if !loads {
		return 0
	}
	return g.Glacier.Entry(c).Type
}

// referencesTouching lists the references between loading resources that have a target at either end. The finder
// guesses a path from those of its neighbours.
func referencesTouching(ctx context.Context, g *game.Game, isTarget map[rrid.ID]bool) ([][2]rrid.ID, error) {
	var references [][2]rrid.ID
	for c := range mount.Copy(g.Glacier.Len()) {
		if err := game.StoppedAt(ctx, int(c)); err != nil {
			return nil, err
		}
		if g.Glacier.State(c, nil) != mount.Wins {
			continue
		}
		from := g.Glacier.ID(c)
		end := min(len(references)+maxReferencesEach, maxReferences)
		fromTarget := isTarget[from]
		for ref := range g.Glacier.References(c).All() {
			if len(references) == end {
				break
			}
			if !fromTarget && !isTarget[ref.ID] {
				continue
			}
			if _, loads := g.Glacier.Winner(ref.ID, nil); loads {
				references = append(references, [2]rrid.ID{from, ref.ID})
			}
		}
	}
	return references, nil
}
