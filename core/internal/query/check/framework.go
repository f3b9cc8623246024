package check

import (
	"context"
	"strings"

	"github.com/packice/packice/core/internal/game"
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
		for _, problem := range mods.PackageProblems(g) {
			result.Findings = append(result.Findings, problem.Finding)
		}
		result.Findings = bySeverity(result.Findings)
		if merged := g.MergedMods(); merged != "" {
			result.Checked += " " + merged
			result.Partial = true
		}
		return result, nil
	}
	report, err := mods.Analyse(ctx, g, options.Progress)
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
			skipped = append(skipped, "Of a download that comes in several forms, only one was checked.")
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
	result.Findings = bySeverity(result.Findings)
	return result, nil
}
