package build

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/query/check"
	"github.com/packice/packice/core/words"
)

// Verdict is what a game would make of some packages.
type Verdict struct {
	Summary string
	// Findings are those that involve the packages. They are never nil.
	Findings []finding.Finding
}

// Check mounts patches over their game and checks the result.
func Check(ctx context.Context, patches *stage.Patches) (Verdict, error) {
	g, err := patches.Mount(ctx)
	if err != nil {
		return Verdict{}, err
	}
	report, err := check.ForBuild(ctx, g)
	if err != nil {
		return Verdict{}, err
	}
	v := Verdict{"It has not been checked against a game, since none is open.", []finding.Finding{}}
	base := patches.Base
	isBuilt := func(file string) bool {
		return slices.ContainsFunc(patches.Packages, func(p *stage.Package) bool {
			return p.File == file && !p.Empty()
		})
	}
	for _, f := range report.Findings {
		if slices.ContainsFunc(f.Files, isBuilt) && (base != nil || f.Code == finding.ResourceFormat) {
			v.Findings = append(v.Findings, f)
		}
	}
	misfits, err := mismatchedTextures(ctx, g)
	v.Findings = slices.Insert(v.Findings, 0, misfits...)
	if base == nil || err != nil {
		return v, err
	}
	for _, p := range patches.Packages {
		isIt := func(file string) bool { return strings.EqualFold(file, p.File) }
		if !slices.ContainsFunc(base.EarlierBuild.Patches, isIt) {
			v.Findings = append(check.NewName(base, p.File), v.Findings...)
		}
	}
	deployed, err := deployedTargets(ctx, g)
	v.Summary = summary(patches, g, deployed)
	return v, err
}

// deployedTargets has the resources that the framework would write into its patches, which may not exist yet.
func deployedTargets(ctx context.Context, g *game.Game) (map[edit.Target]bool, error) {
	if !g.HasFramework() {
		return nil, nil
	}
	d, err := deploy.Run(ctx, g, nil)
	if err != nil {
		return nil, err
	}
	results, err := d.Results()
	targets := map[edit.Target]bool{}
	for _, r := range results {
		targets[r.Target] = true
	}
	return targets, err
}

func summary(patches *stage.Patches, g *game.Game, deployed map[edit.Target]bool) string {
	against := "the open game"
	if len(g.Steps) > 0 {
		against = "the what-if, not the files as they are"
	}
	var sentences, emptied, newlyLoaded []string
	for _, p := range g.Glacier.Packages {
		switch {
		case g.IsStaged(p) && p.Len()+len(p.Deletions) == 0:
			emptied = append(emptied, p.File)
		case g.IsStaged(p):
			sentences = append(sentences, packageVerdicts(g.Glacier, p, deployed, len(patches.Packages) > 1)...)
		case p.Status == mount.Loaded && patches.Base.Glacier.Package(p.File).Status != mount.Loaded:
			newlyLoaded = append(newlyLoaded, p.File)
		}
	}
	if sentences == nil {
		sentences = append(sentences, "it is empty.")
	}
	if emptied != nil {
		sentences = append(sentences,
			"Copy in the empty "+words.List(emptied)+" too, to remove what an earlier build put there.")
	}
	if patches.Definition != nil {
		sentences = append(sentences, fmt.Sprintf("The build includes a %s, because the patch levels must allow %d.",
			packagedef.FileName, patches.Definition.Level))
	}
	if newlyLoaded != nil {
		sentences = append(sentences, "That also lets "+words.List(newlyLoaded)+" load.")
	}
	return fmt.Sprintf("Checked against %s: %s", against, strings.Join(sentences, " "))
}

func packageVerdicts(
	g *mount.Game, mounted *mount.Package, deployed map[edit.Target]bool, amongOthers bool,
) (sentences []string) {
	if mounted.Status != mount.Loaded {
		subject := "it"
		if amongOthers {
			subject = mounted.File
		}
		return []string{fmt.Sprintf("%s would never load, because %s.", subject, mounted.WhyNotLoaded())}
	}
	if mounted.Len() > 0 {
		sentences = append(sentences, resourcesVerdict(g, mounted, deployed))
	}
	if len(mounted.Deletions) > 0 {
		sentences = append(sentences, deletionsVerdict(g, mounted))
	}
	return sentences
}

func resourcesVerdict(g *mount.Game, mounted *mount.Package, deployed map[edit.Target]bool) string {
	wins := 0
	var rivals []string
	loadsBeside := func(l mount.Link) bool {
		return l.Package.Status == mount.Loaded && l.Package.Partition == mounted.Partition
	}
	for i := range mounted.Len() {
		strongest := "the patch that Simple Mod Framework writes when it deploys its mods"
		target := edit.Target{ID: mounted.ID(i), Partition: mounted.Name.Partition}
		switch {
		case g.State(mounted.Copy(i), nil) != mount.Wins:
			chain := g.Resolve(mounted.ID(i), mounted.Partition)
			strongest = chain[slices.IndexFunc(chain, loadsBeside)].Package.File
		case !deployed[target] || mounted.Name.Number > smf.DeployedPatch:
			wins++
			continue
		}
		if !slices.Contains(rivals, strongest) {
			rivals = append(rivals, strongest)
		}
	}
	text := fmt.Sprintf("%s of %s would win in %s.", words.Number(wins), words.Count(mounted.Len(), "resource"),
		mounted.Partition.ID)
	if rivals != nil {
		text += " The rest would lose to what loads later: " + words.List(rivals) + "."
	}
	return text
}

func deletionsVerdict(g *mount.Game, mounted *mount.Package) string {
	var idle []string
	for _, id := range mounted.Deletions {
		if !loadsBefore(g, id, mounted) {
			idle = append(idle, id.String())
		}
	}
	text := fmt.Sprintf("%s of %s would remove something from %s.", words.Number(len(mounted.Deletions)-len(idle)),
		words.Count(len(mounted.Deletions), "deletion"), mounted.Partition.ID)
	if idle != nil {
		text += fmt.Sprintf(" No earlier package of %s holds %s.", mounted.Partition.ID, words.List(idle))
	}
	return text
}

func loadsBefore(g *mount.Game, id rrid.ID, later *mount.Package) bool {
	for c := range g.Copies(id) {
		if p, _ := g.Locate(c); p.Partition == later.Partition && p.Status == mount.Loaded &&
			p.Order() < later.Order() {
			return true
		}
	}
	return false
}
