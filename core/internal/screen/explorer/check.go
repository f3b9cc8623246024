package explorer

import (
	"context"

	"github.com/packice/packice/core/internal/query/check"
	"github.com/packice/packice/core/internal/query/mods"
	"github.com/packice/packice/core/internal/screen/host"
)

// maxListedIDs is how many of a finding's resources the page links to.
const maxListedIDs = 12

// Checked is a report, with what the page needs to show it.
type Checked struct {
	check.Report
	// More says that the findings were cut short.
	More string `json:"more"`
	// Resources has a link for each of the IDs that the findings list.
	Resources map[string]Listed `json:"resources"`
	// Links has the IDs in each finding's message, in the order of the findings.
	Links [][]IDLink `json:"links"`
}

// check shares its judgement of the mods with the Mods tab, so that rival copies are read only once.
func (s *Session) check(ctx context.Context) (check.Report, error) {
	if err := s.needOpen(); err != nil {
		return check.Report{}, err
	}
	progress := host.Stage(s.host, "Checking")
	judged := func(ctx context.Context) (mods.Report, error) {
		if _, err := s.modsReport(ctx); err != nil {
			return mods.Report{}, err
		}
		return s.mods.Finish(ctx, progress)
	}
	return check.Run(ctx, s.game, check.Options{Progress: progress, Mods: judged})
}

// Check runs every finding on what is open.
func (s *Session) Check(ctx context.Context, _ struct{}) (Checked, error) {
	report, err := s.check(ctx)
	if err != nil {
		return Checked{}, err
	}
	checked := Checked{Report: report, Resources: map[string]Listed{}, Links: [][]IDLink{}}
	checked.Findings = first(report.Findings)
	checked.More = Extent{}.More(len(report.Findings))
	for i := range checked.Findings {
		f := &checked.Findings[i]
		f.IDs = f.IDs[:min(len(f.IDs), maxListedIDs)]
		checked.Links = append(checked.Links, s.linksAbout(f.IDs, f.Message))
		for _, id := range f.IDs {
			checked.Resources[id] = s.listed(id, "", "")
		}
	}
	return checked, nil
}
