package explorer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/mods"
	"github.com/packice/packice/core/words"
)

// ModsPage is the Mods tab.
type ModsPage struct {
	Summary string   `json:"summary"`
	Mods    []ModRow `json:"mods"`
	// Problems are those of no one mod.
	Problems  []finding.Finding `json:"problems"`
	Downloads []Download        `json:"downloads"`
	Losses    []LossCard        `json:"losses"`
	// Harmless has the first of the overlaps that lose nothing.
	Harmless      []OverlapRow    `json:"harmless"`
	HarmlessTitle string          `json:"harmlessTitle"`
	More          string          `json:"more"`
	Suggestion    mods.Suggestion `json:"suggestion"`
	// Sortable is true if two or more of the framework's mods are on.
	Sortable bool   `json:"sortable"`
	Saving   Saving `json:"saving"`
}

// Download is one with several folders of packages, of which [Drop.Choose] picks one.
type Download struct {
	Name    string   `json:"name"`
	Folders []string `json:"folders"`
	Chosen  string   `json:"chosen"`
}

// LossCard is all that is lost between two mods.
type LossCard struct {
	Title  string       `json:"title"`
	Advice string       `json:"advice"`
	Lines  []OverlapRow `json:"lines"`
	More   string       `json:"more"`
}

// OverlapRow is one resource that two mods touch.
type OverlapRow struct {
	Listed Listed `json:"listed"`
	Text   string `json:"text"`
	Files  string `json:"files"`
}

func (s *Session) modsReport(ctx context.Context) (*mods.Report, error) {
	if err := s.needOpen(); err != nil {
		return nil, err
	}
	if s.mods == nil {
		report, err := mods.Analyse(ctx, s.game)
		if err != nil {
			return nil, err
		}
		s.mods = &report
	}
	return s.mods, nil
}

// Mods says what the open mods do to each other.
func (s *Session) Mods(ctx context.Context, extent Extent) (ModsPage, error) {
	report, err := s.modsReport(ctx)
	if err != nil {
		return ModsPage{}, err
	}
	page := ModsPage{
		Summary:    strings.Join(append([]string{report.Summary}, mods.Skipped(s.game)...), " "),
		Suggestion: report.Suggestion,
		Mods:       []ModRow{}, Problems: []finding.Finding{}, Downloads: downloads(s.game), Losses: []LossCard{},
		Sortable: len(report.SuggestedOrder) > 1,
		Saving:   saving(s.game),
	}
	if !s.game.HasFramework() {
		page.Summary = strings.TrimSpace(page.Summary + " " + s.game.MergedMods())
	}
	problems := slices.DeleteFunc(mods.Problems(s.game, *report), func(p mods.Problem) bool {
		return p.Code == finding.ModLoses
	})
	problems = append(problems, mods.Displaced(s.game)...)
	if slices.ContainsFunc(problems, mods.StopsDeploy) {
		page.Summary = "As it is, the deploy stops. " + page.Summary
	}
	for _, problem := range problems {
		if problem.Mod == "" {
			page.Problems = append(page.Problems, problem.Finding)
		}
	}
	for _, mod := range report.Mods {
		page.Mods = append(page.Mods, s.modRow(*report, mod, problems))
	}
	losses := slices.Concat(report.Losses, report.Hidings())
	for _, loss := range FirstOf(losses, extent) {
		page.Losses = append(page.Losses, s.lossCard(*report, loss))
	}
	s.addHarmless(&page, *report, extent)
	page.More = cmp.Or(extent.More(len(losses)), page.More)
	return page, nil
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

func (s *Session) lossCard(report mods.Report, loss mods.Loss) LossCard {
	const mostLines = 8
	card := LossCard{Title: report.Name(loss.First) + ", then " + report.Name(loss.Second), Advice: loss.Advice}
	overlaps := slices.Clone(loss.Overlaps)
	sorting.Stable(overlaps, byFiles)
	// An entity is two resources, from one file.
	overlaps = slices.CompactFunc(overlaps, func(a, b mods.Overlap) bool {
		return byFiles(a, b) == 0 && a.Type != b.Type && (a.Type == "TBLU" || b.Type == "TBLU")
	})
	for _, o := range overlaps[:min(len(overlaps), mostLines)] {
		card.Lines = append(card.Lines, OverlapRow{
			Listed: s.listed(o.ID.String(), "", ""), Text: o.Message + o.Hiding,
			Files: o.FirstFile + " → " + o.SecondFile,
		})
	}
	if rest := len(overlaps) - mostLines; rest > 0 {
		card.More = "Something is lost in " + words.Count(rest, "more resource") + " too."
	}
	return card
}

func byFiles(a, b mods.Overlap) int {
	return cmp.Or(cmp.Compare(a.FirstFile, b.FirstFile), cmp.Compare(a.SecondFile, b.SecondFile))
}

var harmlessTexts = map[mods.Verdict]string{
	mods.Merged:               "%s and %s both patch %s, and both edits stand.",
	mods.Identical:            "%s and %s have the same copy of %s.",
	mods.PatchedOnReplacement: "%s and %s share %s: one patches the other's copy.",
	mods.DifferentChunks:      "%s and %s put %s in different chunks, and neither hides the other's work.",
}

func (s *Session) addHarmless(page *ModsPage, report mods.Report, extent Extent) {
	harmless := slices.DeleteFunc(slices.Clone(report.Overlaps), func(o mods.Overlap) bool {
		return o.Loser+o.Hiding != ""
	})
	if len(harmless) > 0 {
		page.HarmlessTitle = words.Count(len(harmless), "harmless overlap")
	}
	page.Harmless = []OverlapRow{}
	for _, o := range FirstOf(harmless, extent) {
		text := fmt.Sprintf(harmlessTexts[o.Verdict], report.Name(o.First), report.Name(o.Second), o.Label())
		page.Harmless = append(page.Harmless, OverlapRow{Listed: s.listed(o.ID.String(), "", ""), Text: text})
	}
	page.More = extent.More(len(harmless))
}

// changeInLosses compares the what-if with the mods as they were opened.
func (s *Session) changeInLosses(ctx context.Context) (string, error) {
	now, err := s.modsReport(ctx)
	if err != nil {
		return "", err
	}
	before, err := mods.Analyse(ctx, s.game.Real())
	if err != nil {
		return "", err
	}
	var sentences []string
	if mended := pairsOnlyIn(before, *now); mended != nil {
		sentences = append(sentences, "Nothing is lost any more between "+strings.Join(mended, "; ")+".")
	}
	if broken := pairsOnlyIn(*now, before); broken != nil {
		sentences = append(sentences, "Something is now lost between "+strings.Join(broken, "; ")+".")
	}
	return cmp.Or(strings.Join(sentences, " "), "The same mods lose to each other as before."), nil
}

func pairsOnlyIn(report, other mods.Report) (pairs []string) {
	const mostNamed = 3
	unnamed := 0
	for _, l := range report.Losses {
		samePair := func(o mods.Loss) bool {
			return o.First == l.First && o.Second == l.Second || o.First == l.Second && o.Second == l.First
		}
		switch {
		case slices.ContainsFunc(other.Losses, samePair):
		case len(pairs) < mostNamed:
			pairs = append(pairs, report.Name(l.First)+" and "+report.Name(l.Second))
		default:
			unnamed++
		}
	}
	if unnamed > 0 {
		pairs = append(pairs, words.Count(unnamed, "more pair"))
	}
	return pairs
}
