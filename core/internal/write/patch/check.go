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
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/query/check"
	"github.com/packice/packice/core/words"
)

// Verdict is what a game would make of some packages.
type Verdict struct {
	Summary string
	// Findings are those that involve the packages. They are never nil.
	Findings []finding.Finding
}

// Check is [Set.Check] for one package, with the definition as it is.
func (p *Package) Check(ctx context.Context) (Verdict, error) {
	return (&Set{Packages: []*Package{p}, game: p.game}).Check(ctx)
}

// Check mounts the packages over their game, without writing them or opening the game again.
func (s *Set) Check(ctx context.Context) (Verdict, error) {
	v := Verdict{"It has not been checked against a game, since none is open.", []finding.Finding{}}
	readers := map[string]*rpkg.Reader{}
	for _, p := range s.Packages {
		reader, err := p.unwritten()
		if err != nil {
			return Verdict{}, fault.In(p.Form.File, err)
		}
		readers[p.Form.File] = reader
		misformatted, err := check.ResourceFormats(ctx, p.Form.File, reader, p.heads.of)
		if err != nil {
			return Verdict{}, err
		}
		v.Findings = append(v.Findings, misformatted...)
		if s.game != nil {
			v.Findings = append(v.Findings, check.NewName(s.game, p.Form.File)...)
		}
	}
	if s.game == nil {
		return v, nil
	}
	g := s.game.WithPackages(readers, s.definition)
	report, err := check.ForBuild(ctx, g)
	if err != nil {
		return Verdict{}, err
	}
	for _, f := range report.Findings {
		if slices.ContainsFunc(f.Files, func(file string) bool { return readers[file] != nil }) {
			v.Findings = append(v.Findings, f)
		}
	}
	v.Summary = s.summary(g.Glacier, readers)
	return v, nil
}

func (s *Set) summary(g *mount.Game, readers map[string]*rpkg.Reader) string {
	against := "the open game"
	if len(s.game.Steps) > 0 {
		against = "the what-if, not the files as they are"
	}
	var sentences, woken []string
	for _, p := range g.Packages {
		if readers[p.File] == p.Reader {
			sentences = append(sentences, s.verdicts(g, p)...)
		} else if p.Status == mount.Loaded && s.game.Glacier.Package(p.File).Status != mount.Loaded {
			woken = append(woken, p.File)
		}
	}
	if s.definition != nil {
		sentences = append(sentences,
			fmt.Sprintf("The patch levels must rise to %d, so a new %s comes with it.", s.level, packagedef.FileName))
	}
	if woken != nil {
		sentences = append(sentences, "That also lets "+words.List(woken)+" load.")
	}
	return fmt.Sprintf("Checked against %s: %s", against, cmp.Or(strings.Join(sentences, " "), "it is empty."))
}

func (s *Set) verdicts(g *mount.Game, mounted *mount.Package) (sentences []string) {
	if mounted.Status != mount.Loaded {
		subject := "it"
		if len(s.Packages) > 1 {
			subject = mounted.File
		}
		return []string{fmt.Sprintf("%s would never load, because %s.", subject, mounted.WhyNotLoaded())}
	}
	if mounted.Len() > 0 {
		sentences = append(sentences, resourcesVerdict(g, mounted))
	}
	if len(mounted.Deletions) > 0 {
		sentences = append(sentences, deletionsVerdict(g, mounted))
	}
	return sentences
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
	text := fmt.Sprintf("%s of %s would remove something.", words.Number(len(mounted.Deletions)-len(idle)),
		words.Count(len(mounted.Deletions), "deletion"))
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
