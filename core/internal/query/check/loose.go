package check

import (
	"context"
	"strings"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/game"
)

// loose checks extracted resources that are open by themselves. The packages that they are listed in are no files and
// there is no game, so only their formats can be judged.
func loose(ctx context.Context, g *game.Game, options Options) (Result, error) {
	if err := learnFormats(ctx, g.Glacier.Packages, g.Formats, options.Progress); err != nil {
		return Result{}, err
	}
	var findings []finding.Finding
	for _, p := range g.Glacier.Packages {
		named := &mount.Package{Reader: p.Reader, File: "the loose files"}
		for _, f := range wrongFormats(named, g.Formats[p.Reader].Wrong, g.Names.Path) {
			f.Files = []string{}
			findings = append(findings, f)
		}
	}
	const checked = "With no game open, Packice only looked for files in the wrong format."
	sentences := append([]string{checked}, otherProblemsNote(g.Problems, "")...)
	return Result{Findings: BySeverity(findings), Checked: strings.Join(sentences, " "), Partial: true}, nil
}
