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
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/query/check"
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
		return f.Code != finding.ResourceFormat && f.Code != finding.TexturePairMismatch
	})
	if err := smf.Load(ctx, []*smf.Mod{mod}, nil); err != nil {
		return Verdict{}, err
	}
	g := withMod(patches.Base, mod)
	report, err := mods.Analyse(ctx, g, progress)
	if err != nil {
		return Verdict{}, err
	}
	ofResources, err := checkDeployed(ctx, g, mod)
	if err != nil {
		return Verdict{}, err
	}
	findings = append(findings, ofResources...)
	caused, others, err := problemsOf(ctx, patches.Base, mod, report.Problems())
	for _, p := range caused {
		findings = append(findings, p.Finding)
	}
	sentences := []string{modCounts(report, mod, patches)}
	if slices.ContainsFunc(caused, mods.StopsDeploy) {
		sentences = append(sentences, "The deploy would stop.")
	} else if at := slices.IndexFunc(others, mods.StopsDeploy); at >= 0 {
		sentences = append(sentences, "The deploy would stop at "+report.Name(others[at].Mod)+
			", with or without this mod.")
	}
	sentences = append(sentences, conflictSentences(g, report, mod)...)
	return Verdict{strings.Join(sentences, " "), check.BySeverity(findings)}, err
}

// checkDeployed checks the packages that a deploy would write, and keeps the findings that are due to the mod. Checking
// the mod's own patches is not enough, since other mods and the manifest may supply what it refers to.
func checkDeployed(ctx context.Context, g *game.Game, mod *smf.Mod) ([]finding.Finding, error) {
	asked := *g
	asked.Arrangement.AsDeployed = true
	deployed, err := deploy.Apply(ctx, &asked, nil)
	if err != nil {
		return nil, err
	}
	report, err := check.ForBuild(ctx, deployed)
	isApplied := func(file string) bool {
		p := deployed.Glacier.Package(file)
		return p != nil && deployed.IsApplied(p)
	}
	return slices.DeleteFunc(report.Findings, func(f finding.Finding) bool {
		return f.Code == finding.ModLoses || !slices.ContainsFunc(f.Files, isApplied) || !namesFileOf(f, mod)
	}), err
}

func namesFileOf(f finding.Finding, mod *smf.Mod) bool {
	return slices.ContainsFunc(f.Files, func(file string) bool { return strings.HasPrefix(file, mod.Folder+"/") })
}

// problemsOf separates the problems that a mod has or causes from other mods' failures. Another mod's edit may fail
// because this one has removed its target, so a failure counts as caused unless it also happens without the mod.
func problemsOf(
	ctx context.Context, base *game.Game, mod *smf.Mod, all []mods.Problem,
) (caused, others []mods.Problem, err error) {
	var failures []mods.Problem
	for _, p := range all {
		switch {
		case p.Code == finding.ModNotDeployed:
		case p.Mod == mod.ID || namesFileOf(p.Finding, mod):
			caused = append(caused, p)
		case mods.StopsDeploy(p) || p.Code == finding.ModEditSkipped:
			failures = append(failures, p)
		}
	}
	if failures == nil {
		return caused, nil, nil
	}
	report, err := mods.Analyse(ctx, base.Undeployed(), nil)
	if err != nil {
		return nil, nil, err
	}
	before := report.Problems()
	for _, p := range failures {
		if slices.ContainsFunc(before, func(old mods.Problem) bool { return old.Message == p.Message }) {
			others = append(others, p)
		} else {
			caused = append(caused, p)
		}
	}
	return caused, others, nil
}

func withMod(base *game.Game, mod *smf.Mod) *game.Game {
	g := *base.Undeployed()
	setup := g.Arrangement.Framework.Clone()
	setup.On[mod.ID] = true
	g.Folder.Mods = append(slices.Clip(g.Folder.Mods), mod)
	g.Framework = smf.Arrange(g.Folder.Mods, g.Folder.Config, setup)
	return &g
}

func modCounts(report mods.Report, mod *smf.Mod, patches *stage.Patches) string {
	isBuilt := map[string]bool{}
	for _, c := range changesOf(patches) {
		isBuilt[c.ID.String()] = true
	}
	others, counts := 0, map[string]int{}
	for _, m := range report.Mods {
		if m.ID == mod.ID {
			for _, r := range m.Resources {
				// The framework writes a patched entity's TBLU again, whether or not it changes.
				if r.Type != "TBLU" || r.How != "patch" || isBuilt[r.ID.String()] {
					counts[r.How]++
				}
			}
		} else if m.Enabled {
			others++
		}
	}
	against := "the open game"
	if others > 0 {
		against += " and " + words.Count(others, "other mod")
	}
	if len(mod.Options) > 0 {
		against += ", with the options that would be on"
	}
	return fmt.Sprintf("Checked against %s: the mod patches %s, and replaces or adds %s.", against,
		words.Count(counts["patch"], "resource"), words.Number(counts["replace"]))
}

// conflictSentences says which mods this one beats and loses to, and what could not be checked.
func conflictSentences(g *game.Game, report mods.Report, mod *smf.Mod) (sentences []string) {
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
	return append(sentences, report.Skipped()...)
}
