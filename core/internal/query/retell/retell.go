// Package retell turns a finding or a resource of a real game into a small made-up game, in the playground's words.
//
// It first describes everything that may bear on the subject. It then plays that description, and takes out each line
// without which the same findings are still raised. So an example is never offered for a finding that it does not show.
package retell

import (
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
	judge "github.com/packice/packice/core/internal/query/mods"
	"github.com/packice/packice/core/sample"
)

// mostResources is how many of a finding's resources an example begins with.
const mostResources = 3

// example is a made-up game that is being cut down.
type example struct {
	game.Story
	system intake.System
	// lines follow the story's own contents. Any of them that is indented may be taken out.
	lines []string
	// wasDeployed is true if the real game has a deployed copy of the resource that is shown.
	wasDeployed bool
}

func (e example) fullStory() game.Story {
	story := e.Story
	for _, line := range e.lines {
		story.Contents += line + "\n"
	}
	return story
}

// raised lists the codes of the findings that an example raises. It is empty if the example has a mistake.
func (e example) raised(ctx context.Context) (codes []finding.Code) {
	story := e.fullStory()
	built := sample.Game{System: string(e.system), Definition: story.Definition, Contents: story.Contents}.Build()
	if len(built.Mistakes) > 0 {
		return nil
	}
	g, report, err := Play(ctx, built)
	if err != nil {
		return nil
	}
	defer g.Close()
	for _, f := range report.Findings {
		codes = append(codes, f.Code)
	}
	return codes
}

// raisesOnly reports whether an example raises a code, and no other but those that it may.
func (e example) raisesOnly(ctx context.Context, code finding.Code, allowed []finding.Code) bool {
	raised := e.raised(ctx)
	isNew := func(each finding.Code) bool { return !slices.Contains(allowed, each) }
	return slices.Contains(raised, code) && !slices.ContainsFunc(raised, isNew)
}

// shorten removes every line that the finding does not need, unless removing it would raise a new finding. A mod may
// have thousands of lines of which one matters, so it tries to remove long runs first, and then halves their length.
func (e example) shorten(ctx context.Context, code finding.Code) example {
	allowed := e.raised(ctx)
	for run := len(e.lines); run > 0; run /= 2 {
		for end := len(e.lines); end > 0 && ctx.Err() == nil; end -= run {
			shorter, start := e, max(0, end-run)
			kept := slices.DeleteFunc(slices.Clone(e.lines[start:end]), isOptional)
			shorter.lines = slices.Concat(e.lines[:start], kept, e.lines[end:])
			if len(shorter.lines) < len(e.lines) && shorter.raisesOnly(ctx, code, allowed) {
				e = shorter
			}
		}
	}
	return e
}

// isOptional reports whether shorten may remove a line. A mod's name stays, since messages use it.
func isOptional(line string) bool {
	return strings.HasPrefix(line, "  ") && !strings.HasPrefix(line, "  name ")
}

// finished is an example that is ready to share. about is the finding that it is to show, or "".
func (e example) finished(ctx context.Context, about finding.Code) game.Story {
	// The mods are deployed if they can be. Otherwise every example would also warn that no mod is deployed.
	raised := e.raised(ctx)
	stops := slices.ContainsFunc(raised, func(code finding.Code) bool {
		return judge.StopsDeploy(judge.Problem{Finding: finding.Finding{Code: code}})
	})
	if (!stops || e.wasDeployed) && about != finding.ModNotDeployed && slices.Contains(raised, finding.ModNotDeployed) {
		deployed := e
		deployed.lines = append(slices.Clone(e.lines), "deployed")
		if about == "" || slices.Contains(deployed.raised(ctx), about) {
			e = deployed
		}
	}
	story := e.fullStory()
	// The resource may have gone with the lines that were cut. Those of mods name the repository only by a word.
	hasMods := strings.Contains(story.Contents, "\nmod ")
	if e.system == intake.Glacier && !hasMods && !strings.Contains(story.Contents, story.Show) {
		story.Show = ""
	}
	return story
}

// Finding retells a finding. It reports false if no example that Packice can write raises that finding.
func Finding(ctx context.Context, g *game.Game, f finding.Finding) (game.Story, bool, error) {
	g = g.Undeployed()
	names := f.IDs[:min(len(f.IDs), mostResources)]
	e := example{system: g.System()}
	if g.C4 != nil {
		e.Story = ofC4(g, names, f.Files)
	} else if mods := modsNamed(g, f); mods != nil {
		e = withMods(g, mods, idsOf(g, names), func(p *mount.Package) bool { return slices.Contains(f.Files, p.File) })
		if !slices.Contains(e.raised(ctx), f.Code) {
			e.lines = append(e.lines, lacksLine(ctx, g, f)...)
		}
	} else {
		e.Story, e.lines = ofPackages(g, idsOf(g, names), f.Files)
	}
	if !slices.Contains(e.raised(ctx), f.Code) {
		return game.Story{}, false, ctx.Err()
	}
	return e.shorten(ctx, f.Code).finished(ctx, f.Code), true, ctx.Err()
}

// Resource retells how a resource loads, with the framework mods that change it. If between has the IDs of two mods
// that conflict in it, the other framework mods are left out.
func Resource(ctx context.Context, g *game.Game, chosen game.Chosen, between []string) (game.Story, error) {
	if g.Glacier == nil {
		return g.Story(chosen), nil
	}
	isWanted := func(mod string) bool { return between == nil || slices.Contains(between, mod) }
	mods := slices.DeleteFunc(modsTouching(g, chosen.Name), func(p *smf.Placed) bool { return !isWanted(p.ID) })
	if len(mods) == 0 {
		return g.Story(chosen), nil
	}
	g = g.Undeployed()
	ids := idsOf(g, []string{chosen.Name})
	e := example{system: g.System()}
	if between != nil {
		e = withMods(g, mods, ids, func(p *mount.Package) bool {
			// A conflict that is not between two of the framework's mods is with a package mod.
			return len(mods) < len(between) && g.IsMod(p) && p.Name.Number != smf.DeployedPatch
		})
	} else {
		chosen, err := g.Find(game.Choice{Name: chosen.Name, From: chosen.From})
		if err != nil {
			return game.Story{}, err
		}
		story := g.Story(chosen)
		e.Story, e.lines = beforeDeploying(story), ofMods(g, mods, ids)
		e.wasDeployed = strings.Contains(story.Contents, deployedEnding)
	}
	e.lines = slices.DeleteFunc(e.lines, isRelationLine)
	raised := e.raised(ctx)
	for _, code := range []finding.Code{finding.ModStopsDeploy, finding.ModLoses} {
		if slices.Contains(raised, code) {
			return e.shorten(ctx, code).finished(ctx, code), ctx.Err()
		}
	}
	e.lines = firstOfEach(e.lines)
	return e.finished(ctx, ""), ctx.Err()
}

// HasConflict reports whether a story shows the conflict between two of a game's mods. The playground cannot describe
// every conflict: it has one folder, for example, so no two of its files can share a name.
func HasConflict(ctx context.Context, story game.Story, told *game.Game, between []string) bool {
	isDisplaced := func(d game.Displacement) bool { return slices.Contains(between, d.Mod) }
	if told.Glacier == nil || slices.ContainsFunc(told.Displaced(), isDisplaced) {
		return told.Glacier == nil
	}
	built := sample.Game{System: sample.Glacier, Definition: story.Definition, Contents: story.Contents}.Build()
	g, _, err := Play(ctx, built)
	if err != nil {
		return false
	}
	defer g.Close()
	report, err := judge.Analyse(ctx, g, nil)
	// A package mod goes by another ID in the story, so only the framework's mods can be looked for.
	hasBoth := func(loss judge.Loss) bool {
		return !slices.ContainsFunc(told.Framework, func(p *smf.Placed) bool {
			return slices.Contains(between, p.ID) && loss.First != oneWord(p.ID) && loss.Second != oneWord(p.ID)
		})
	}
	return err == nil && slices.ContainsFunc(slices.Concat(report.Losses, report.Hidings()), hasBoth)
}

// firstOfEach keeps a few lines of each mod, where no finding says which of them matter.
func firstOfEach(lines []string) []string {
	const most = 3
	count := 0
	return slices.DeleteFunc(lines, func(line string) bool {
		count++
		if !isOptional(line) {
			count = 0
		}
		return count > most
	})
}

func idsOf(g *game.Game, names []string) (ids []rrid.ID) {
	for _, name := range names {
		ids = append(ids, g.Glacier.ParseID(name))
	}
	return ids
}

func ofC4(g *game.Game, names, files []string) (story game.Story) {
	if len(names) > 0 {
		chosen, _ := g.Find(game.Choice{Name: names[0]}) // one that is not found has an empty story
		return g.Story(chosen)
	}
	story.Contents = strings.Join(files[:min(len(files), mostResources)], "\n") + "\n"
	return story
}
