package findpaths

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/pathfind"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
)

type modFile struct {
	mod  *smf.Mod
	name string
}

// readMods adds the paths that framework mods' JSON refers to. One that is a target's becomes its hint, and so a find.
func (b budget) readMods(ctx context.Context, g *game.Game, task *pathfind.Task, progress game.Progress) error {
	paths, err := b.pathsInMods(ctx, g, progress)
	if err != nil || len(paths) == 0 {
		return err
	}
	for i, target := range task.Targets {
		if path := paths[target.ID]; path != "" {
			task.Targets[i].Text = asHint(path)
			delete(paths, target.ID)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(paths)) {
		if g.Names.Path(id) == "" {
			task.Known = append(task.Known, hashlist.Entry{ID: id, Type: typeOf(g, id), Text: paths[id]})
		}
	}
	return nil
}

func (b budget) pathsInMods(ctx context.Context, g *game.Game, progress game.Progress) (map[rrid.ID]string, error) {
	files := jsonFiles(g)
	files = files[:min(len(files), b.files)]
	paths := map[rrid.ID]string{}
	left := b.totalSize
	for i, file := range files {
		if ctx.Err() != nil || left < 0 {
			break
		}
		text := file.mod.Text(file.name)
		left -= int64(len(text))
		// No path has a quote in it, so JSON's strings need no parsing.
		for quoted := range strings.SplitSeq(text, `"`) {
			if isPath(quoted) {
				paths[rrid.Hash(quoted, 0)] = strings.Clone(resid.Lower(quoted))
			}
		}
		if progress != nil {
			progress(int64(i+1), int64(len(files)))
		}
	}
	return paths, ctx.Err()
}

func jsonFiles(g *game.Game) (files []modFile) {
	met := map[modFile]bool{}
	for _, placed := range g.Framework {
		for _, edit := range placed.Edits {
			file := modFile{placed.Mod, edit.File}
			if !met[file] && strings.HasSuffix(strings.ToLower(edit.File), ".json") {
				met[file] = true
				files = append(files, file)
			}
		}
	}
	return files
}

func isPath(text string) bool {
	if !strings.HasPrefix(text, "[") || !strings.Contains(text, ":/") || !fitsAList(text) {
		return false
	}
	_, err := resid.Parse(text)
	return err == nil
}
