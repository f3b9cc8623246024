// Package extract chooses Glacier resources, and writes them as RPKG Tool's folders.
package extract

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/zipout"
	"github.com/packice/packice/core/internal/game"
)

// Options adjust an extraction. The zero value gives RPKG Tool's folder.
type Options struct {
	// SideFiles is "meta" (also ""), "json" or "none".
	SideFiles string
	// ByPath names files after their Resource IDs, where those are known and fit.
	ByPath bool
	// Packages are taken whole, beside the copies. A patch that only deletes has no copies to choose.
	Packages []*mount.Package
	// Progress counts decoded bytes or, with Convert, resources.
	Progress game.Progress
	// Convert writes files that other programs open, with no side files. From is the partition or level that they are
	// seen from.
	Convert bool
	From    string
}

// Zip streams copies as a ZIP, stored and not deflated, with a folder for each
// package. A resource that cannot be decoded is left out with a warning. After an
// error, what out has received lacks a ZIP's directory.
func Zip(
	ctx context.Context, g *game.Game, out io.Writer, copies []mount.Copy, options Options,
) (warnings []string, err error) {
	extraction, err := plan(g, copies, options)
	if err != nil {
		return nil, err
	}
	archive := zipout.New(out)
	warnings, err = write(ctx, g, extraction, unpacked.Output{Add: archive.Add}, options)
	if err != nil {
		return warnings, err
	}
	return warnings, archive.Close()
}

type planned struct {
	*unpacked.Extraction
	// standIns has a warning for each resource that is left out, since its bytes are not those that the game would get.
	standIns []string
}

func plan(g *game.Game, copies []mount.Copy, options Options) (result planned, err error) {
	if err := g.NeedUnconcealed(); err != nil {
		return result, err
	}
	entries := map[*mount.Package][]int{}
	for _, c := range copies {
		p, i := g.Glacier.Locate(c)
		entries[p] = append(entries[p], i)
	}
	var selections []unpacked.Selection
	for _, p := range g.Glacier.Packages {
		chosen, taken := entries[p]
		if slices.Contains(options.Packages, p) {
			taken = true
			chosen = make([]int, p.Len())
			for i := range chosen {
				chosen[i] = i
			}
		}
		chosen = slices.DeleteFunc(chosen, func(i int) bool {
			err := g.RefuseStandIn(p.Copy(i))
			if err != nil && !options.Convert {
				result.standIns = append(result.standIns, fmt.Sprintf("%s is left out: %v", p.ID(i), err))
			}
			return err != nil && !options.Convert
		})
		if taken {
			selections = append(selections, unpacked.Selection{Package: p.Reader, File: p.File, Entries: chosen})
		}
	}
	if len(selections) == 0 {
		return result, fault.New(fault.ErrUsage, "Choose at least one resource.", "there is nothing to extract")
	}
	result.Extraction, err = unpacked.NewExtraction(selections, unpacked.ExtractOptions{
		SideFiles: options.SideFiles, ByPath: options.ByPath, Path: g.Names.Path,
	})
	return result, err
}
