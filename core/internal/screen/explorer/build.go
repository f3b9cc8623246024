package explorer

import (
	"context"
	"fmt"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/naming"
	"github.com/packice/packice/core/internal/patch"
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
	Summary string     `json:"summary"`
	Bytes   int64      `json:"bytes"`
	Items   []PlanItem `json:"items"`
	// Verdict and Findings come from mounting the package on the open game.
	Verdict  string            `json:"verdict"`
	Findings []finding.Finding `json:"findings"`
	Warnings []string          `json:"warnings"`
}

// PlanItem is a resource or a deletion.
type PlanItem struct {
	ID         rrid.ID `json:"id"`
	Name       string  `json:"name"`
	Deletion   bool    `json:"deletion"`
	Type       string  `json:"type"`
	Size       uint32  `json:"size"`
	Origin     string  `json:"origin"`
	References string  `json:"references"`
}

// Plan describes the draft, and checks it against the open game.
func (s *Session) Plan(ctx context.Context, form patch.Form) (Plan, error) {
	p, err := s.draft.Package(s.Game(), form)
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{
		File: p.Form.File, Form: p.Form, Suggestion: p.Suggestion, Items: s.planItems(p),
		Findings: []finding.Finding{}, Warnings: append([]string{}, first(p.Warnings)...),
	}
	if p.Empty() {
		return plan, nil
	}
	for _, r := range p.Resources {
		plan.Bytes += int64(r.Size)
	}
	plan.Summary = words.Count(len(p.Resources), "resource") + " and " + words.Count(len(p.Header.Deletions), "deletion")
	if len(p.Resources) > mostListed || len(p.Header.Deletions) > mostListed {
		plan.Summary += fmt.Sprintf("; the latest %d are listed", mostListed)
	}
	verdict, err := p.Check(ctx)
	plan.Verdict = verdict.Summary
	plan.Findings = verdict.Findings
	return plan, err
}

func latest[T any](all []T) []T { return all[max(0, len(all)-mostListed):] }

func (s *Session) planItems(p *patch.Package) []PlanItem {
	g := s.Game()
	names := naming.Names{List: s.names.List}
	if g != nil {
		names = g.Names
	}
	items := []PlanItem{}
	for _, r := range latest(p.Resources) {
		items = append(items, PlanItem{
			ID: r.ID, Name: names.Path(r.ID), Type: r.Type.String(), Size: r.Size,
			Origin: p.Origins[r.ID], References: patch.FormatReferences(g, r.References),
		})
	}
	for _, id := range latest(p.Header.Deletions) {
		items = append(items, PlanItem{ID: id, Name: names.Path(id), Deletion: true})
	}
	return items
}

// Build writes the draft's package to the call's output, and returns its file name.
func (s *Session) Build(ctx context.Context, form patch.Form) (string, error) {
	p, err := s.draft.Package(s.Game(), form)
	if err != nil {
		return "", err
	}
	return p.Form.File, p.Write(ctx, s.host, host.Stage(s.host, "Building "+p.Form.File))
}
