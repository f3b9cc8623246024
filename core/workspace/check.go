package workspace

import (
	"context"
	"slices"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/internal/check"
)

// CheckOptions adjust [Workspace.Check]. The zero value is ready to use.
type CheckOptions struct {
	// All judges the references of official packages as well as those of mods.
	All      bool
	Progress Progress
}

// Check looks for whatever would keep a mod, or the game, from loading as meant.
// It fails only if ctx ends.
func (w *Workspace) Check(ctx context.Context, options CheckOptions) (Report, error) {
	var result check.Result
	var err error
	if w.Glacier != nil {
		result, err = w.glacierRules(options).Check(ctx)
	} else {
		result, err = check.C4(ctx, w.C4, w.Problems)
	}
	if err != nil {
		return Report{}, err
	}
	return newReport(result), nil
}

// CheckDefinition returns the findings that would have a line were d the game's
// definition, in line order and never nil. It is cheap enough to follow typing.
func (w *Workspace) CheckDefinition(d *packagedef.Definition) []finding.Finding {
	findings := d.Findings
	if w.Glacier != nil {
		findings = w.glacierRules(CheckOptions{}).Definition(d)
	}
	return slices.DeleteFunc(append([]finding.Finding{}, findings...), func(f finding.Finding) bool { return f.Line == 0 })
}

// NeededPatchLevel is the highest patch number among the packages of declared partitions, or 0.
func (w *Workspace) NeededPatchLevel() int {
	if w.Glacier == nil {
		return 0
	}
	level := 0
	for _, p := range w.Glacier.Packages {
		if p.Partition != nil && p.Name.Role == mount.Patch && p.Status != mount.SwitchedOff {
			level = max(level, p.Name.Number)
		}
	}
	return level
}

func (w *Workspace) glacierRules(options CheckOptions) check.Glacier {
	return check.Glacier{Game: w.Glacier, Problems: w.Problems, IsMod: w.IsMod, Path: w.Path, All: options.All, Progress: options.Progress}
}
