package explorer

import (
	"context"
	"io"
	"slices"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/query/check"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/write/patch"
	"github.com/packice/packice/core/words"
)

// Plan is the file that the draft would make, and what the open game would make of it.
type Plan struct {
	// File is a package, or a ZIP of several files.
	File string `json:"file"`
	// Form has every choice made. Its partition and number are empty if there are several patches.
	Form       patch.Form `json:"form"`
	Suggestion string     `json:"suggestion"`
	// Summary is empty when the package would be.
	Summary string `json:"summary"`
	Bytes   int64  `json:"bytes"`
	// Verdict and Findings come from mounting the packages on the open game.
	Verdict  string            `json:"verdict"`
	Findings []finding.Finding `json:"findings"`
	Warnings []string          `json:"warnings"`
}

// Plan describes the draft, and checks it against the open game.
func (s *Session) Plan(ctx context.Context, form patch.Form) (Plan, error) {
	set, err := s.draft.Set(s.Game(), form)
	if err != nil {
		return Plan{}, err
	}
	main := set.Packages[0]
	plan := Plan{
		File: fileOf(set), Form: main.Form, Suggestion: main.Suggestion,
		Findings: []finding.Finding{}, Warnings: append([]string{}, first(main.Warnings)...),
	}
	if rest := len(main.Warnings) - mostListed; rest > 0 {
		plan.Warnings = append(plan.Warnings, "There are "+words.Number(rest)+" more warnings.")
	}
	if main.Empty() {
		return plan, nil
	}
	if len(set.Packages) > 1 {
		plan.Form.Partition = ""
		plan.Form.Number = 0
		plan.Suggestion = "The game keeps these resources in " + words.Count(len(set.Packages), "partition") +
			", so each gets a patch. Name a partition to put them all in one."
	}
	plan.Bytes = set.Bytes()
	plan.Summary = set.Summary()
	if !set.IsOneFile() {
		plan.Summary += ", in " + words.List(set.Files())
	}
	verdict, err := set.Check(ctx)
	plan.Verdict = verdict.Summary
	plan.Findings = verdict.Findings
	return plan, err
}

func fileOf(set *patch.Set) string {
	if set.IsOneFile() {
		return set.Files()[0]
	}
	return "patches.zip"
}

// Build writes the draft's file to the call's output, and returns its name.
func (s *Session) Build(ctx context.Context, form patch.Form) (string, error) {
	set, err := s.draft.Set(s.Game(), form)
	if err != nil {
		return "", err
	}
	name := fileOf(set)
	progress := host.Stage(s.host, "Building "+name)
	if set.IsOneFile() {
		return name, set.Packages[0].Write(ctx, s.host, progress)
	}
	return host.Stream(s.host, func(out io.Writer) (string, error) { return name, set.Zip(ctx, out, progress) })
}

// Packable is a top-level C4 folder, of which a .pak can be made.
type Packable struct {
	Name  string `json:"name"`
	Bytes int64  `json:"bytes"`
	// Findings are about the pack's name.
	Findings []finding.Finding `json:"findings"`
}

// Packables lists the folders of the open Data folder.
func (s *Session) Packables(ctx context.Context, _ struct{}) ([]Packable, error) {
	sizes, err := s.Groups(ctx, GroupsRequest{By: "source"})
	if err != nil {
		return nil, err
	}
	folders := []Packable{}
	for _, source := range s.game.Sources() {
		at := slices.IndexFunc(sizes, func(g rows.Group) bool { return g.Key == source.Name })
		if source.Kind == "folder" && at >= 0 {
			folders = append(folders, Packable{source.Name, sizes[at].Bytes, check.NewName(s.game, source.Name+".pak")})
		}
	}
	return folders, nil
}
