package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/query/mods"
	"github.com/packice/packice/core/words"
)

// withFramework checks the packages, and then what the mods do to each other.
func withFramework(ctx context.Context, g *game.Game, options Options) (Result, error) {
	// Without the game, the patches that a deploy would write have nothing to be checked against.
	unapplied := g.Undeployed()
	if !unapplied.HasPackageFiles() {
		g = unapplied
	}
	result, err := glacierRules(g, options).Check(ctx)
	if err != nil {
		return Result{}, err
	}
	if !g.HasFramework() {
		return withPackageMods(ctx, g, options, result)
	}
	if err := nameMods(ctx, g, result.Findings); err != nil {
		return Result{}, err
	}
	report, err := options.judgeMods(ctx, g)
	if err != nil {
		return Result{}, err
	}
	for _, problem := range report.Problems() {
		result.Findings = append(result.Findings, problem.Finding)
	}
	if !options.onlyKnownFormats {
		misformatted, err := frameworkFormats(ctx, g, options.Progress)
		if err != nil {
			return Result{}, err
		}
		result.Findings = append(result.Findings, misformatted...)
	}
	skipped := report.Skipped()
	if note := report.AcrossChunks(); note != "" {
		skipped = append(skipped, note)
	}
	switch {
	case !g.HasPackageFiles():
		skipped = append(skipped, otherProblemsNote(g.Problems, "")...)
		if len(g.Folder.Unmounted()) > 0 {
			skipped = append(skipped, "A download has several alternatives, and only one of them was checked.")
		}
		result.Checked = "No game is open, so whether they fit it, and whether they are deployed, was not checked."
		result.Partial = false
	case report.LacksTargets():
		skipped = append(skipped,
			"Some of what the mods patch is not open, so whether those patches fit was not checked.")
	}
	checked := "Checked " + words.Count(len(g.Framework), "framework mod") + "."
	if types := g.Names.Types; types != nil {
		checked += " The types of their entities' values are from " + types.Name + "."
	}
	result.Checked = strings.Join(append([]string{checked, result.Checked}, skipped...), " ")
	result.Partial = result.Partial || skipped != nil
	result.Findings = BySeverity(result.Findings)
	return result, nil
}

// withPackageMods adds what package mods do to each other, in a game that has no framework.
func withPackageMods(ctx context.Context, g *game.Game, options Options, result Result) (Result, error) {
	var problems []mods.Problem
	isOfficial := func(p *mount.Package) bool { return !g.IsMod(p) }
	if !options.onlyKnownFormats && len(slices.DeleteFunc(slices.Clone(g.Glacier.Packages), isOfficial)) > 1 {
		report, err := options.judgeMods(ctx, g)
		if err != nil {
			return Result{}, err
		}
		problems = report.Problems()
	} else {
		problems = mods.PackageProblems(g)
	}
	for _, problem := range problems {
		result.Findings = append(result.Findings, problem.Finding)
	}
	result.Findings = BySeverity(result.Findings)
	if merged := g.MergedMods(); merged != "" {
		result.Checked += " " + merged
		result.Partial = true
	}
	return result, nil
}

// nameMods adds the mods behind each finding that blames a patch which a deploy would write, since no such file exists
// for the user to look at. Those are the mods whose files bring the finding's resources, or refer to them.
func nameMods(ctx context.Context, g *game.Game, findings []finding.Finding) error {
	for i, f := range findings {
		if len(f.Files) == 0 || g.Glacier.Package(f.Files[0]) == nil || !g.IsApplied(g.Glacier.Package(f.Files[0])) {
			continue
		}
		d, err := deploy.Run(ctx, g, nil)
		if err != nil {
			return err
		}
		var names, files set[string]
		for _, step := range stepsBehind(d, g.Glacier.Package(f.Files[0]), f.IDs) {
			names.add(step.Mod.Name)
			files.add(step.Mod.Folder + "/" + step.File)
		}
		if !names.empty() {
			findings[i].Message += fmt.Sprintf(" The framework would write %s, "+
				"and this part of it comes from %s, in %s.",
				f.Files[0], words.List(names.items), words.List(files.items))
			findings[i].Files = slices.Concat(capped(files.items), f.Files)
		}
	}
	return nil
}

// stepsBehind finds the steps that put the named resources, or resources that refer to them, into a deployed patch.
func stepsBehind(d *deploy.Deployment, p *mount.Package, named []string) (steps []*deploy.Step) {
	ids, involved := map[rrid.ID]bool{}, map[rrid.ID]bool{}
	for _, name := range named {
		id, _ := rrid.Parse(name)
		ids[id] = true
	}
	for i := range p.Len() {
		involved[p.ID(i)] = ids[p.ID(i)] || refersToAny(p.References(i), ids)
	}
	for _, step := range d.Steps {
		if involved[step.Target.ID] && step.Target.Partition == p.Name.Partition {
			steps = append(steps, step)
		}
	}
	// Of several mods that patch one resource, it is most likely one that spells out the ID.
	spellsOut := func(step *deploy.Step) bool {
		return step.Whole != nil || slices.ContainsFunc(step.Operations, func(e codec.Edit) bool {
			return slices.ContainsFunc(named, func(id string) bool { return strings.Contains(e.Value, id) })
		})
	}
	if slices.ContainsFunc(steps, spellsOut) {
		return slices.DeleteFunc(steps, func(step *deploy.Step) bool { return !spellsOut(step) })
	}
	return steps
}
