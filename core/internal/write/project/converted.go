package project

// This file adds the edits that converted files come to.

import (
	"context"
	"path"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/write/converted"
)

// addConverted puts the edits of some converted files into a layer. It fails only if ctx ends.
func (r *reader) addConverted(ctx context.Context, layer *Layer, folder *converted.Folder, takesSheets bool) error {
	results, err := folder.Read(ctx, r.Progress)
	if err != nil {
		return err
	}
	changedBy := map[edit.Target]string{}
	for _, result := range results {
		r.isConverted[result.Path] = true
		if result.IsSheet && takesSheets {
			r.Sheets = append(r.Sheets, result.Path)
			continue
		}
		if result.Err == nil && (result.Edits != nil || result.IsPicture) {
			result.Err = r.try(ctx, layer, &result, changedBy)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if result.Err != nil {
			r.refuse(result.Path, result.Err)
			continue
		}
		layer.Edits = append(layer.Edits, result.Edits...)
		layer.Warnings = append(layer.Warnings, result.Warnings...)
		r.covered[layer] = append(r.covered[layer], result.Targets...)
		for i := 0; i < len(result.Targets) && result.IsPicture; i++ {
			layer.Pictures = append(layer.Pictures, GivenPicture{Path: result.Path, Target: result.Targets[i]})
		}
	}
	return nil
}

// try refuses a file whose edits cannot be made. changedBy has the file of this layer that is a changed version of
// each resource.
func (r *reader) try(
	ctx context.Context, layer *Layer, result *converted.Result, changedBy map[edit.Target]string,
) error {
	if !result.IsPatch {
		// Each version's differences would be made in turn, which gives a mixture that neither file has.
		target := result.Targets[0]
		if other := changedBy[target]; other != "" && path.Dir(other) == path.Dir(result.Path) {
			return fault.New(fault.ErrUsage, "Take one of the two out.",
				"%s is another changed version of %s", path.Base(other), target.ID)
		}
		changedBy[target] = result.Path
	}
	if result.Edits == nil {
		return nil
	}
	var earlier []*edit.Layer
	for _, old := range r.project.layers {
		// The input of the same name is about to be replaced.
		if !r.replacesNamesakes || old.ID == "" || !strings.EqualFold(old.Name, layer.Name) {
			earlier = append(earlier, &old.Layer)
		}
	}
	for _, added := range append(r.layers, layer) {
		earlier = append(earlier, &added.Layer)
	}
	return result.Try(ctx, r.game, r.project.Store, earlier)
}
