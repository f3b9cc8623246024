package check

import (
	"context"
	"strings"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/mods"
	"github.com/packice/packice/core/words"
)

// withFramework checks the packages, and then any framework mods.
func withFramework(ctx context.Context, g *game.Game, options Options) (Result, error) {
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
	report, err := mods.Analyse(ctx, g)
	if err != nil {
		return Result{}, err
	}
	for _, problem := range mods.Problems(g, report) {
		result.Findings = append(result.Findings, problem.Finding)
	}
	if !options.onlyKnownFormats {
		misformatted, err := frameworkFormats(ctx, g.Framework)
		if err != nil {
			return Result{}, err
		}
		result.Findings = append(result.Findings, misformatted...)
	}
	skipped := mods.Skipped(g)
	if note := report.AcrossChunks(); note != "" {
		skipped = append(skipped, note)
	}
	if !g.HasPackageFiles() {
		skipped = append(skipped, otherProblemsNote(g.Problems, "")...)
		if len(g.Folder.Unmounted()) > 0 {
			skipped = append(skipped, "Of a download that comes in several forms, only one was checked.")
		}
		result.Checked = "No game is open, so whether they are deployed was not checked."
		result.Partial = false
	}
	checked := "Checked " + words.Count(len(g.Framework), "framework mod") + "."
	result.Checked = strings.Join(append([]string{checked, result.Checked}, skipped...), " ")
	result.Partial = result.Partial || skipped != nil
	result.Findings = bySeverity(result.Findings)
	return result, nil
}
