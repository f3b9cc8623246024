package project

// This file makes edits of package mods, so that several can be combined into one set of patches.

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/format/textfile"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/intake"
)

// readPart makes a layer of each download in a part.
func (r *reader) readPart(ctx context.Context, part intake.Part) {
	switch {
	case part.System != intake.Glacier:
		r.refuse(part.Name, errNothingToBuild)
		return
	case part.Whole:
		r.refuse(part.Name, fault.New(fault.ErrUsage, "Open it as the game, and add only mods to the build.",
			"it is a game, or a game's own base package"))
		return
	}
	for _, mod := range part.Mods {
		r.refuse(displayName(mod.Origin), r.readMod(ctx, mod))
	}
	r.Problems = append(r.Problems, part.Problems...)
	var names []string
	downloads := map[string][]intake.File{}
	for _, file := range part.Files {
		name := displayName(cmp.Or(file.Origin, file.Path))
		if downloads[name] == nil {
			names = append(names, name)
		}
		downloads[name] = append(downloads[name], file)
	}
	for _, name := range names {
		layer := &Layer{Layer: edit.Layer{Name: name}, Modified: new(downloads[name][0].ModTime.UnixMilli())}
		for _, choice := range part.Choices {
			if displayName(choice.Origin) == name {
				layer.Warnings = append(layer.Warnings, fmt.Sprintf(
					"%s has %d folders of packages, and only %s is taken. To take another, add it by itself.",
					name, len(choice.Folders), choice.Folders[choice.Chosen]))
			}
		}
		if err := r.readDownload(ctx, layer, downloads[name]); err != nil {
			r.refuse(name, err)
		} else if len(layer.Edits)+len(layer.Warnings) > 0 {
			r.addLayer(layer)
		}
	}
}

// readDownload fails as a whole, since half of a mod is worse than none.
func (r *reader) readDownload(ctx context.Context, layer *Layer, files []intake.File) error {
	sorting.Stable(files, func(a, b intake.File) int {
		x, y := mount.IntendedName(a.Path), mount.IntendedName(b.Path)
		return cmp.Or(cmp.Compare(x.Role, y.Role), x.Number-y.Number)
	})
	for _, file := range files {
		if !strings.HasSuffix(strings.ToLower(file.Path), ".rpkg") {
			layer.Warnings = append(layer.Warnings, r.definitionWarning(layer.Name, file)...)
			continue
		}
		source := &edit.Source{Kind: edit.Packed, Batch: r.Batch, Path: file.At}
		p, err := r.project.Store.Package(ctx, source)
		if err != nil {
			return fault.In(file.At, err)
		}
		addPackage(layer, mount.IntendedName(file.Path).Partition, p, source)
	}
	return nil
}

func addPackage(layer *Layer, partition string, p *edit.Package, source *edit.Source) {
	if partition == "" && p.Version == 2 {
		partition = fmt.Sprint("chunk", p.Chunk)
	}
	if layer.Version == 0 {
		layer.Version, layer.Layout = p.Version, p.Layout
	}
	for _, id := range p.Deletions {
		layer.Edits = append(layer.Edits, edit.Whole(edit.Target{ID: id, Partition: partition}, edit.Delete))
	}
	// They are taken in the order of their data, since a package in a ZIP can only be read forwards.
	order := make([]int, p.Len())
	offsets := make([]int64, p.Len())
	for i := range order {
		order[i], offsets[i] = i, p.Entry(i).Offset
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(offsets[a], offsets[b]) })
	for _, i := range order {
		e := edit.Whole(edit.Target{ID: p.ID(i), Partition: partition}, edit.Replace)
		e.Source = source
		layer.Edits = append(layer.Edits, e)
	}
}

// definitionWarning says so if a mod's definition does more than raise patch levels, which a build does by itself.
func (r *reader) definitionWarning(mod string, file intake.File) []string {
	data, _ := filetree.ReadAll(filetree.New(file.File), file.Path, textfile.MaxSize) // Parsing then fails too.
	theirs, err := packagedef.Parse(data)
	if err == nil && r.game != nil && r.game.Glacier.Definition != nil && !addsTo(r.game.Glacier.Definition, theirs) {
		return nil
	}
	return []string{fmt.Sprintf("The %s of %s is left out, and may list scenes or partitions that the mod needs. "+
		"If it does, add those lines to the game's own.", packagedef.FileName, mod)}
}

// addsTo reports whether a mod's definition has a partition or a root that the game's lacks.
func addsTo(own, theirs *packagedef.Definition) bool {
	known := map[[2]string]bool{}
	for _, p := range own.Partitions {
		known[[2]string{p.ID}] = true
		for _, root := range p.Roots {
			known[[2]string{p.ID, root.Text}] = true
		}
	}
	return slices.ContainsFunc(theirs.Partitions, func(p packagedef.Partition) bool {
		isNew := func(root packagedef.Root) bool { return !known[[2]string{p.ID, root.Text}] }
		return !known[[2]string{p.ID}] || slices.ContainsFunc(p.Roots, isNew)
	})
}
