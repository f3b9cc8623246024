package retell

// This file retells a patch that fails because the game lacks its target. The playground gives a made-up game whatever
// its mods patch, so such an example needs a "lacks" line that takes the target away again.

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
)

// lacksLine returns the line for the first failure that a finding is about, or nil if the game lacks nothing there.
func lacksLine(ctx context.Context, g *game.Game, f finding.Finding) []string {
	d, err := deploy.Run(ctx, g, nil)
	if err != nil {
		return nil
	}
	for _, step := range d.Steps {
		file := step.Mod.Folder + "/" + step.File
		if !slices.Contains(f.Files, file) || !slices.Contains(f.IDs, step.Target.ID.String()) {
			continue
		}
		for _, failure := range step.Failures {
			if (failure.Outcome == deploy.Stops) != (f.Code == finding.ModStopsDeploy) {
				continue
			}
			line := "lacks " + g.NameInStory(step.Target.ID)
			if errors.Is(failure.Why, deploy.ErrNotInGame) {
				return []string{line}
			}
			if place := missingPlace(g, step, failure.Operation); place != "" {
				return []string{line + " " + place}
			}
		}
	}
	return nil
}

// missingPlace names the entity of a failed operation if the game's copy lacks that, or else the property if it lacks
// that. It returns "" if the game has both.
func missingPlace(g *game.Game, step *deploy.Step, operation int) string {
	tree := deploy.GameTree(g, step.Target.ID)
	if operation < 0 || tree == nil {
		return ""
	}
	for _, w := range step.Writes(operation) {
		if !isOnEntity(*step.Edit, w) || tree.At(w.Place) != nil {
			continue
		}
		key := oneWord(w.Key)
		if tree.At(w.Place[:2]) == nil {
			key, _, _ = strings.Cut(key, "/")
		}
		return key
	}
	return ""
}
