package explorer

import (
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/mods"
	"github.com/packice/packice/core/internal/screen/host"
)

// ModsRequest narrows the list of shared resources. The zero value asks for those in which something is lost.
type ModsRequest struct {
	Extent
	Text string `json:"text"`
	// Mod is the ID of one that must touch the resource, or "".
	Mod          string `json:"mod"`
	WithHarmless bool   `json:"withHarmless"`
	// Learn asks to compare more of the copies' bytes first. The page repeats the call while any are unread.
	Learn bool `json:"learn,omitempty"`
}

// ModsPage is the Mods tab.
type ModsPage struct {
	// Deploy is nil if no framework mod is on.
	Deploy  *DeployVerdict `json:"deploy"`
	Summary string         `json:"summary"`
	// LeftOut says what the verdicts do not cover.
	LeftOut []string `json:"leftOut"`
	// Unread counts the pairs of copies that have yet to be compared, and Unreadable has those that could not be.
	Unread     int           `json:"unread"`
	Unreadable []fault.Error `json:"unreadable"`

	Mods []ModRow `json:"mods"`
	// Others are the packages that belong to no mod. FirstMod is the patch number from which one counts as a mod.
	Others   []FileControl `json:"others"`
	FirstMod int           `json:"firstMod"`
	// Problems are those of no one mod.
	Problems  []ModProblem `json:"problems"`
	Downloads []Download   `json:"downloads"`

	Losses     []LossCard `json:"losses"`
	MoreLosses string     `json:"moreLosses"`
	// Shared has the resources that the request asks for. The two counts are of all, before any search.
	Shared        []SharedRow `json:"shared"`
	MoreShared    string      `json:"moreShared"`
	LostCount     int         `json:"lostCount"`
	HarmlessCount int         `json:"harmlessCount"`

	Suggestion mods.Suggestion `json:"suggestion"`
	// Sortable is true if two or more of the framework's mods are on.
	Sortable bool   `json:"sortable"`
	Saving   Saving `json:"saving"`
	// OffersAsDeployed is true if the other tabs show the game's own patch 300 unless the user asks otherwise.
	OffersAsDeployed bool `json:"offersAsDeployed"`
}

// DeployVerdict answers "will it deploy?".
type DeployVerdict struct {
	Text string `json:"text"`
	// Tone is error if the deploy stops, warning if that is not wholly known, and otherwise "".
	Tone  string       `json:"tone"`
	Stops []ModProblem `json:"stops"`
	// Deployed says whether the game holds these mods, or is "" if no game with a framework is open.
	Deployed string `json:"deployed"`
}

// ModProblem is a finding, with the changes that may mend it.
type ModProblem struct {
	finding.Finding
	Links    []IDLink    `json:"links,omitempty"`
	Remedies []ModRemedy `json:"remedies"`
}

// ModRemedy is a button.
type ModRemedy struct {
	Text   string    `json:"text"`
	Change ModChange `json:"change"`
}

// Download is one with several folders of packages, of which [Drop.Choose] picks one.
type Download struct {
	Name    string   `json:"name"`
	Folders []string `json:"folders"`
	Chosen  string   `json:"chosen"`
}

// modsReport returns the report on the open mods. It may not have compared the bytes of all their copies yet.
func (s *Session) modsReport(ctx context.Context) (*mods.Report, error) {
	if err := s.needOpen(); err != nil {
		return nil, err
	}
	if s.mods == nil {
		gradual, err := mods.Begin(ctx, s.game, s.similarities, host.Stage(s.host, "Applying mods"))
		if err != nil {
			return nil, err
		}
		s.mods = gradual
	}
	return s.mods.Answer, nil
}

// Mods says what the open mods do to the game and to each other. The answer is kept, as finding it reads files.
func (s *Session) Mods(ctx context.Context, request ModsRequest) (ModsPage, error) {
	report, err := s.modsReport(ctx)
	if err == nil {
		err = learn(ctx, s.mods, request.Learn, host.Stage(s.host, "Comparing copies"))
	}
	if err != nil {
		return ModsPage{}, err
	}
	g := s.game.BesideDeploy()
	page := ModsPage{
		Summary: report.Summary, LeftOut: append([]string{}, report.Skipped()...),
		Unread: s.mods.Unread(), Unreadable: Faults(first(report.Unreadable)),
		FirstMod: g.FirstMod(), Problems: []ModProblem{}, Downloads: downloads(g), Losses: []LossCard{},
		Suggestion: report.Suggestion, Sortable: len(report.SuggestedOrder) > 1, Saving: saving(g),
		OffersAsDeployed: len(g.Framework) > 0 && !g.TriesMods(),
	}
	if !g.HasFramework() {
		page.Summary = strings.TrimSpace(page.Summary + " " + g.MergedMods())
	}
	if !page.Sortable {
		// The page offers no order then, and this may have a sentence for each of thousands of pairs of mods.
		page.Suggestion.Remaining = []string{}
	}
	problems := report.ProblemsBesidesLosses()
	page.Deploy = s.deployVerdict(*report, problems, page)
	page.Mods, page.Others = s.modRows(g, *report, problems)
	for _, problem := range problems {
		if !slices.ContainsFunc(page.Mods, func(row ModRow) bool { return row.ID == problem.Mod }) {
			page.Problems = append(page.Problems, s.modProblem(problem))
		}
	}
	losses := slices.Concat(report.Losses, report.Hidings())
	for _, loss := range FirstOf(losses, request.Extent) {
		page.Losses = append(page.Losses, s.lossCard(*report, loss))
	}
	page.MoreLosses = request.More(len(losses))
	return page, s.addShared(ctx, &page, *report, request)
}

func (s *Session) deployVerdict(report mods.Report, problems []mods.Problem, page ModsPage) *DeployVerdict {
	if len(report.SuggestedOrder) == 0 {
		return nil
	}
	verdict := &DeployVerdict{Stops: []ModProblem{}, Deployed: report.Deployed(problems, page.Unread)}
	for _, problem := range problems {
		if mods.StopsDeploy(problem) {
			verdict.Stops = append(verdict.Stops, s.modProblem(problem))
		}
	}
	isPartial := len(page.LeftOut) > 0 ||
		slices.ContainsFunc(problems, func(p mods.Problem) bool { return p.Code == finding.ModUnreadable })
	switch {
	case len(verdict.Stops) > 0:
		verdict.Text, verdict.Tone = "The deploy would stop.", string(finding.Error)
	case report.LacksTargets():
		verdict.Text = "Packice found nothing that stops the deploy, but could not try everything. " +
			"Open the whole game too, to see whether the mods fit it."
		verdict.Tone = string(finding.Warning)
	case isPartial:
		verdict.Text = "Packice found nothing that stops the deploy, but could not try everything."
		verdict.Tone = string(finding.Warning)
	default:
		verdict.Text = "Nothing stops the deploy."
	}
	return verdict
}

func (s *Session) modProblem(problem mods.Problem) ModProblem {
	shown := ModProblem{problem.Finding, s.linksAbout(problem.IDs, problem.Message), []ModRemedy{}}
	for _, remedy := range problem.Remedies {
		change := ModChange{Kind: "switch", ID: remedy.Mod, On: remedy.On, Option: remedy.Option}
		switch {
		case remedy.Before != "":
			change.Kind, change.To = "before", remedy.Before
		case remedy.After != "":
			change.Kind, change.To = "after", remedy.After
		case remedy.Option != "":
			change.Kind = "option"
		}
		shown.Remedies = append(shown.Remedies, ModRemedy{remedy.Text, change})
	}
	return shown
}

func downloads(g *game.Game) []Download {
	all := []Download{}
	for _, part := range g.Folder.Parts {
		for _, choice := range part.Choices {
			all = append(all, Download{choice.Origin, choice.Folders, choice.Folders[choice.Chosen]})
		}
	}
	return all
}
