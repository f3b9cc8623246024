package check

import (
	"bytes"
	"context"
	"slices"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/mods"
)

// Options adjust [Run]. The zero value is ready to use.
type Options struct {
	// All judges the references of official packages as well as those of mods.
	All      bool
	Progress game.Progress
	// Mods gives the report on the game's mods, for a caller that keeps one. It may be nil.
	Mods func(context.Context) (mods.Report, error)

	onlyKnownFormats bool
}

func (o Options) judgeMods(ctx context.Context, g *game.Game) (mods.Report, error) {
	if o.Mods != nil {
		return o.Mods(ctx)
	}
	return mods.Analyse(ctx, g, o.Progress)
}

// Run looks for whatever would keep a mod, or the game, from loading as meant. It fails only if ctx ends.
func Run(ctx context.Context, g *game.Game, options Options) (Report, error) {
	var result Result
	var err error
	switch {
	case g.C4 != nil:
		result, err = C4(ctx, g.C4, g.Problems)
	case g.Folder.IsLoose():
		result, err = loose(ctx, g, options)
	default:
		result, err = withFramework(ctx, g, options)
	}
	if err != nil {
		return Report{}, err
	}
	if len(g.Steps) > 0 {
		result.Checked = "This is a what-if, not the files as they are. " + result.Checked
	}
	isTried := triesDefinition(g)
	if isTried {
		result.Checked += " The definition is one that you added, and not the one that the game has."
	}
	report := newReport(result)
	switch isClean := report.Errors+report.Warnings == 0 && !report.Partial; {
	case isClean && len(g.Steps) > 0:
		report.Headline += " in this what-if"
	case isClean && isTried:
		report.Headline += " with the definition that you added"
	}
	return report, nil
}

// triesDefinition reports whether a definition has been laid over the game's own, and differs from it.
func triesDefinition(g *game.Game) bool {
	g = g.Undeployed()
	if g.Glacier == nil || g.Glacier.Definition == nil {
		return false
	}
	own := g.InstalledDefinition()
	return own == nil || !bytes.Equal(own.Stored, g.Glacier.Definition.Stored)
}

// ForBuild is [Run], except that it does not read the start of every mod's resources. A build has no use for
// findings about other mods, and the stage has recorded the formats of its own.
func ForBuild(ctx context.Context, g *game.Game) (Report, error) {
	return Run(ctx, g, Options{onlyKnownFormats: true})
}

// Definition returns the findings that would have a line were d the game's definition,
// in line order and never nil. It is cheap enough to follow typing. g may be nil.
func Definition(g *game.Game, d *packagedef.Definition) []finding.Finding {
	findings := d.Findings
	if g.IfGlacier() != nil {
		findings = glacierRules(g, Options{}).Definition(d)
	}
	return slices.DeleteFunc(append([]finding.Finding{}, findings...), func(f finding.Finding) bool {
		return f.Line == 0
	})
}

// NewName judges the name of a file that is being built for the game. The result is never nil.
func NewName(g *game.Game, file string) []finding.Finding {
	if !g.Has(file) {
		return []finding.Finding{}
	}
	hint := "Choose another number or name."
	if name, known := mount.ParseName(file); known && g.Glacier != nil &&
		!glacierRules(g, Options{}).mayBeOfficial(name) {
		hint = "Choose another number, unless you mean to replace that mod."
	}
	return []finding.Finding{finding.New(finding.NameTaken,
		"The game already has a "+file+". Putting this one beside it replaces that file, and all that is in it.",
		hint, file)}
}

func glacierRules(g *game.Game, options Options) Glacier {
	return Glacier{
		Game: g.Glacier, Problems: g.Problems, Unmounted: g.Folder.Unmounted(), IsMod: g.IsMod, Path: g.Names.Path,
		Entities: g.Entities, Formats: g.Formats, Options: options, lacking: game.Learned[lackingCounts](g),
		isByHand: func(p *mount.Package) bool { return g.IsMod(p) && !g.IsDeployed(p) && !g.IsStaged(p) },
	}
}
