package project

// This file makes edits of extracted resources.

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/sidefile"
	"github.com/packice/packice/core/internal/format/receipt"
	"github.com/packice/packice/core/internal/format/sheets"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/extracted"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/write/converted"
	"github.com/packice/packice/core/words"
)

// readResources makes one layer of the resources in an input. It returns the files that it has no use for.
func (r *reader) readResources(ctx context.Context, input intake.Input) (unrecognised []string, err error) {
	files, earlierProblems := input.Files, len(r.Problems)
	if r.Progress != nil {
		files = extracted.CountingSideFiles(files, r.Progress)
	}
	isArchive := !slices.ContainsFunc(r.Inputs, func(given intake.Input) bool { return given.At == input.At })
	edited := &converted.Folder{Game: r.game, Files: input.Files, Batch: r.Batch, At: input.At}
	folders, err := extracted.Read(ctx, files, path.Join(r.Above, input.At), func(file extracted.File) bool {
		if edited.Take(file) {
			return true
		}
		name := path.Join(input.At, file.Path)
		if sheets.FormatOf(name) != "" && !isArchive && !file.HasSideFile {
			r.Sheets = append(r.Sheets, name)
			return true
		}
		if smf.KindAlone(name) != "" && r.game.IfGlacier() == nil {
			r.refuse(name, errNeedsGame)
			return true
		}
		// Without the game, a dub's files would be packed as new resources of the type "wem".
		if intake.IsSound(name) && !file.HasSideFile && input.Name != "" && r.game.IfGlacier() == nil {
			r.refuse(name, errNeedsGame)
			return true
		}
		if err := extracted.RefuseConverted(r.game, file); err != nil {
			r.refuse(name, err)
			return true
		}
		_, isNamed := rrid.Parse(path.Base(name))
		if isNamed || file.HasSideFile || sidefile.Suffix(name) != "" {
			return false
		}
		unrecognised = append(unrecognised, file.Path)
		// Any other file in a folder is read, so that a warning says why it is left out.
		return input.Name == "" || isForPackages(name)
	})
	if err != nil {
		return nil, err
	}
	layer := &Layer{Layer: edit.Layer{Name: displayName(input.Name)}, Loose: input.Name == ""}
	var names []string
	for _, folder := range folders {
		r.addFolder(layer, input.At, folder)
		for _, resource := range folder.Resources {
			names = append(names, resource.File)
		}
	}
	if layer.Loose {
		layer.Name = words.List(append(names, edited.Names()...))
	}
	if err := r.addConverted(ctx, layer, edited, !isArchive); err != nil {
		return nil, err
	}
	if layer.isEmpty() {
		// The layer is not kept, so there will be no finding about them.
		r.refuseUnmatched(layer)
	} else {
		layer.Warnings = append(layer.Warnings, warningsOf(r.Problems[earlierProblems:])...)
	}
	if len(layer.Edits)+len(r.covered[layer]) > 0 {
		r.addLayer(layer)
	}
	return unrecognised, nil
}

// warningsOf turns refused files into warnings that stay with the layer, since the refusal itself is shown only once.
func warningsOf(refused []*fault.Error) (warnings []string) {
	const mostNamed = 20
	for _, problem := range refused[:min(len(refused), mostNamed)] {
		warnings = append(warnings, fmt.Sprintf("%s was left out when it was added: %s.", problem.File, problem.Cause))
	}
	if more := len(refused) - mostNamed; more > 0 {
		warnings = append(warnings, words.Count(more, "more file")+" could not be added either.")
	}
	return warnings
}

var errNeedsGame = fault.New(fault.ErrUsage, "Open the game first, and add it again.",
	"it changes the game's own copy of a resource, and no game is open")

func isForPackages(name string) bool {
	return receipt.IsName(name) || strings.EqualFold(path.Base(name), packagedef.FileName) ||
		strings.EqualFold(path.Ext(name), ".rpkg") || intake.IsArchiveName(name)
}

// displayName removes the .zip that the page adds to a 7z or a RAR when it repacks it.
func displayName(name string) string {
	if stem, isZip := strings.CutSuffix(name, ".zip"); isZip {
		if inner := strings.ToLower(path.Ext(stem)); inner == ".7z" || inner == ".rar" {
			return stem
		}
	}
	return name
}

// addFolder sends a folder's resources to the partition of the package that they were extracted from.
func (r *reader) addFolder(layer *Layer, at string, folder extracted.Folder) {
	from := ""
	if folder.From.Partition != "" {
		from = folder.From.String()
	}
	if layer.Version == 0 {
		layer.Version, layer.Layout = folder.Header.Version, folder.Header.Layout
	}
	// The stage says what becomes of a file without a side file, as that depends on the game.
	leftToStage := map[string]bool{}
	for _, resource := range folder.Resources {
		if resource.Bare {
			leftToStage[sidefile.MissingWarning(resource.File)] = true
		}
	}
	layer.Warnings = append(layer.Warnings,
		slices.DeleteFunc(folder.Warnings, func(warning string) bool { return leftToStage[warning] })...)
	// A patch deletes before it adds, so one that does both to an ID supplies it.
	for _, id := range folder.Header.Deletions {
		deletion := edit.Whole(edit.Target{ID: id, Partition: folder.From.Partition}, edit.Delete)
		deletion.Value = from
		layer.Edits = append(layer.Edits, deletion)
	}
	for _, resource := range folder.Resources {
		source := edit.Source{
			Kind: edit.File, Batch: r.Batch, Path: path.Join(at, resource.File), Size: resource.Size,
			Package: from, Type: resource.Type, Side: edit.SideOf(resource),
		}
		if extracted.IsPlacedByHand(source.Path) {
			source.Package = ""
		}
		layer.Edits = append(layer.Edits,
			edit.Replacing(edit.Target{ID: resource.ID, Partition: folder.From.Partition}, source))
	}
}
