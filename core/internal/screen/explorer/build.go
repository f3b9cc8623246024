package explorer

import (
	"context"
	"slices"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/check"
	"github.com/packice/packice/core/internal/patch"
	"github.com/packice/packice/core/internal/rows"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/words"
)

// Plan is the package that the draft would make, and what the open game would make of it.
type Plan struct {
	File string `json:"file"`
	// Form has every choice made.
	Form       patch.Form `json:"form"`
	Suggestion string     `json:"suggestion"`
	// Summary is empty when the package would be.
	Summary string `json:"summary"`
	Bytes   int64  `json:"bytes"`
	// Verdict and Findings come from mounting the package on the open game.
	Verdict  string            `json:"verdict"`
	Findings []finding.Finding `json:"findings"`
	Warnings []string          `json:"warnings"`
}

// Plan describes the draft, and checks it against the open game.
func (s *Session) Plan(ctx context.Context, form patch.Form) (Plan, error) {
	p, err := s.draft.Package(s.Game(), form)
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{
		File: p.Form.File, Form: p.Form, Suggestion: p.Suggestion,
		Findings: []finding.Finding{}, Warnings: append([]string{}, first(p.Warnings)...),
	}
	if rest := len(p.Warnings) - mostListed; rest > 0 {
		plan.Warnings = append(plan.Warnings, "There are "+words.Number(rest)+" more warnings.")
	}
	if p.Empty() {
		return plan, nil
	}
	for _, r := range p.Resources {
		plan.Bytes += int64(r.Size)
	}
	plan.Summary = words.Count(len(p.Resources), "resource") + " and " + words.Count(len(p.Header.Deletions), "deletion")
	verdict, err := p.Check(ctx)
	plan.Verdict = verdict.Summary
	plan.Findings = verdict.Findings
	return plan, err
}

// Build writes the draft's package to the call's output, and returns its file name.
func (s *Session) Build(ctx context.Context, form patch.Form) (string, error) {
	p, err := s.draft.Package(s.Game(), form)
	if err != nil {
		return "", err
	}
	return p.Form.File, p.Write(ctx, s.host, host.Stage(s.host, "Building "+p.Form.File))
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
