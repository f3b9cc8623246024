package patch

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/check"
	"github.com/packice/packice/core/words"
)

// Verdict is what a game would make of a package.
type Verdict struct {
	Summary string
	// Findings are those that involve the package. They are never nil.
	Findings []finding.Finding
}

// Check mounts the package over its game, without writing it or opening the game again.
func (p *Package) Check(ctx context.Context) (Verdict, error) {
	if p.game == nil {
		return Verdict{"It has not been checked, since no game is open.", []finding.Finding{}}, nil
	}
	file := p.Form.File
	reader, err := p.unwritten()
	if err != nil {
		return Verdict{}, fault.In(file, err)
	}
	g := *p.game
	var mounted *mount.Package
	g.Glacier, mounted = g.Glacier.WithPackage(file, reader)
	// It takes the place of an unreadable file of its name too.
	g.Problems = slices.DeleteFunc(slices.Clone(g.Problems), func(e *fault.Error) bool { return strings.EqualFold(e.File, file) })
	// It is a mod whatever its number, so that its references are judged.
	g.ModsFrom = min(g.FirstMod(), max(1, p.Form.Number))
	report, err := check.Run(ctx, &g, check.Options{})
	if err != nil {
		return Verdict{}, err
	}
	v := Verdict{Summary: p.summary(g.Glacier, mounted), Findings: check.NewName(p.game, file)}
	for _, f := range report.Findings {
		if slices.Contains(f.Files, file) {
			v.Findings = append(v.Findings, f)
		}
	}
	return v, nil
}

func (p *Package) summary(g *mount.Game, mounted *mount.Package) string {
	wins := 0
	for i := range mounted.Len() {
		if g.State(mounted.Copy(i), nil) == mount.Wins {
			wins++
		}
	}
	against := "the open game"
	if len(p.game.Steps) > 0 {
		against = "the what-if, not the files as they are"
	}
	place := ""
	if p.Form.Partition != "" {
		place = " in " + p.Form.Partition
	}
	return fmt.Sprintf("Checked against %s: %s of %s would win%s.", against, words.Number(wins), words.Count(mounted.Len(), "resource"), place)
}
