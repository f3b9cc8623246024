package project

// This file adds the edits that converted files come to.

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/sound"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/write/converted"
)

// addConverted puts the edits of some converted files into a layer. It fails only if ctx ends.
func (r *reader) addConverted(ctx context.Context, layer *Layer, folder *converted.Folder, takesSheets bool) error {
	results, err := folder.Read(ctx, r.Progress)
	if err != nil {
		return err
	}
	changedBy := map[version]string{}
	for _, result := range results {
		r.isConverted[result.Path] = true
		if result.IsSheet && takesSheets {
			r.Sheets = append(r.Sheets, result.Path)
			continue
		}
		if why, is := errors.AsType[sound.Unmatched](result.Err); is {
			layer.Unmatched = append(layer.Unmatched, Unmatched{result.Path, why})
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

// version is what a file is a version of: a resource, or one sound of an event.
type version struct {
	edit.Target
	place string
}

// try refuses a file whose edits cannot be made. changedBy has the file of this layer that is a changed version of
// each resource.
func (r *reader) try(
	ctx context.Context, layer *Layer, result *converted.Result, changedBy map[version]string,
) error {
	if !result.IsPatch {
		// Each version's differences would be made in turn, which gives a mixture that neither file has.
		target := version{Target: result.Targets[0]}
		if result.Sound != nil {
			target.ID, target.place = result.Sound.ID, result.Sound.Place
		}
		switch other := changedBy[target]; {
		case other == "":
		case path.Dir(other) == path.Dir(result.Path):
			return fault.New(fault.ErrUsage, "Take one of the two out.",
				"%s is another changed version of %s", path.Base(other), target.ID)
		default:
			// Folders that were extracted from a base and from its patch rightly have a version each.
			result.Warnings = append(result.Warnings, fmt.Sprintf(
				"%s and %s both change %s, and the second wins. Take out the one that you do not want.",
				other, result.Path, target.ID))
		}
		changedBy[target] = result.Path
	}
	// A sound has been checked against its resource already.
	if result.Edits == nil || result.Sound != nil {
		return nil
	}
	var earlier []*edit.Layer
	for _, old := range r.project.layers {
		// The input of the same name is about to be replaced.
		if !r.replacesSameName || old.ID == "" || !strings.EqualFold(old.Name, layer.Name) {
			earlier = append(earlier, &old.Layer)
		}
	}
	for _, added := range append(r.layers, layer) {
		earlier = append(earlier, &added.Layer)
	}
	return result.Try(ctx, r.game, r.project.Store, earlier)
}
