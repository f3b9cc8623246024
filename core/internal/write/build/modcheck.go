package build

// This file tries a framework mod on the game before it is saved.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/query/mods"
	"github.com/packice/packice/core/words"
)

// checkMod lays a mod over the game, in the place of an earlier version of itself, and keeps what is said about it.
func checkMod(ctx context.Context, patches *stage.Patches, mod *smf.Mod, progress game.Progress) (Verdict, error) {
	checked, err := Check(ctx, patches)
	if err != nil {
		return Verdict{}, err
	}
	// The framework chooses its own patch and definition, so only what is wrong with the resources themselves holds.
	findings := slices.DeleteFunc(checked.Findings, func(f finding.Finding) bool {
		return f.Code != finding.ResourceFormat
	})
	if err := smf.Load(ctx, []*smf.Mod{mod}, nil); err != nil {
		return Verdict{}, err
	}
	g := withMod(patches.Base, mod)
	report, err := mods.Analyse(ctx, g, progress)
	if err != nil {
		return Verdict{}, err
	}
	isOurs := func(file string) bool { return strings.HasPrefix(file, mod.Folder+"/") }
	stops := false
	for _, p := range report.Problems() {
		if p.Code != finding.ModNotDeployed && (p.Mod == mod.ID || slices.ContainsFunc(p.Files, isOurs)) {
			findings = append(findings, p.Finding)
			stops = stops || mods.StopsDeploy(p)
		}
	}
	return Verdict{modSummary(g, report, mod, stops), findings}, nil
}

func withMod(base *game.Game, mod *smf.Mod) *game.Game {
	g := *base.Undeployed()
	setup := g.Arrangement.Framework.Clone()
	setup.On[mod.ID] = true
	g.Folder.Mods = append(slices.Clip(g.Folder.Mods), mod)
	g.Framework = smf.Arrange(g.Folder.Mods, g.Folder.Config, setup)
	return &g
}

func modSummary(g *game.Game, report mods.Report, mod *smf.Mod, stops bool) string {
	others, counts := 0, map[string]int{}
	for _, m := range report.Mods {
		if m.ID == mod.ID {
			for _, r := range m.Resources {
				counts[r.How]++
			}
		} else if m.Enabled {
			others++
		}
	}
	against := "the open game"
	if others > 0 {
		against += " and " + words.Count(others, "other mod")
	}
	sentences := []string{fmt.Sprintf("Checked against %s: the mod patches %s, and replaces or adds %s.", against,
		words.Count(counts["patch"], "resource"), words.Number(counts["replace"]))}
	if stops {
		sentences = append(sentences, "The deploy would stop.")
	}
	beats, losesTo := report.Rivals(mod.ID)
	if len(beats) > 0 {
		sentences = append(sentences, "It undoes some of the work of "+words.List(beats)+".")
	}
	if len(losesTo) > 0 {
		sentences = append(sentences, "It loses some of its work to "+words.List(losesTo)+".")
	}
	if g.Folder.Config == nil && len(g.Framework) == 1 {
		sentences = append(sentences, "No other framework mod is open, so none was checked.")
	}
	return strings.Join(append(sentences, report.Skipped()...), " ")
}
