package patch

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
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
	g, mounted := p.game.WithPackage(file, reader)
	report, err := check.Run(ctx, g, check.Options{})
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
	against := "the open game"
	if len(p.game.Steps) > 0 {
		against = "the what-if, not the files as they are"
	}
	if mounted.Status != mount.Loaded {
		return fmt.Sprintf("Checked against %s: it would never load, because %s.", against, mounted.WhyNotLoaded())
	}
	var sentences []string
	if mounted.Len() > 0 {
		sentences = append(sentences, resourcesVerdict(g, mounted))
	}
	if len(mounted.Deletions) > 0 {
		sentences = append(sentences, deletionsVerdict(g, mounted))
	}
	return fmt.Sprintf("Checked against %s: %s", against, cmp.Or(strings.Join(sentences, " "), "it is empty."))
}

func resourcesVerdict(g *mount.Game, mounted *mount.Package) string {
	wins := 0
	var rivals []string
	loadsBeside := func(l mount.Link) bool {
		return l.Package.Status == mount.Loaded && l.Package.Partition == mounted.Partition
	}
	for i := range mounted.Len() {
		if g.State(mounted.Copy(i), nil) == mount.Wins {
			wins++
			continue
		}
		chain := g.Resolve(mounted.ID(i), mounted.Partition)
		strongest := chain[slices.IndexFunc(chain, loadsBeside)].Package.File
		if !slices.Contains(rivals, strongest) {
			rivals = append(rivals, strongest)
		}
	}
	text := fmt.Sprintf("%s of %s would win in %s.", words.Number(wins), words.Count(mounted.Len(), "resource"), mounted.Partition.ID)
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
	text := fmt.Sprintf("%s of %s would remove something.", words.Number(len(mounted.Deletions)-len(idle)), words.Count(len(mounted.Deletions), "deletion"))
	if idle != nil {
		text += fmt.Sprintf(" No earlier package of %s holds %s.", mounted.Partition.ID, words.List(idle))
	}
	return text
}

func loadsBefore(g *mount.Game, id rrid.ID, later *mount.Package) bool {
	for c := range g.Copies(id) {
		if p, _ := g.Locate(c); p.Partition == later.Partition && p.Status == mount.Loaded && p.Order() < later.Order() {
			return true
		}
	}
	return false
}
