package explorer

import (
	"context"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/compare"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/rows"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/words"
)

// ConflictsRequest narrows the contested resources. The zero value asks for all.
type ConflictsRequest struct {
	Extent
	Text          string `json:"text"`
	Source        string `json:"source"`
	HideIdentical bool   `json:"hideIdentical"`
}

// ConflictsPage is the Conflicts tab.
type ConflictsPage struct {
	Summary  string `json:"summary"`
	FirstMod int    `json:"firstMod"`
	// Mods has the mods or all of C4's sources, and Others the remaining packages. Both are in load order on disk.
	Mods   []SourceCard `json:"mods"`
	Others []SourceCard `json:"others"`
	// Contested counts the contests before they are narrowed.
	Contested  int           `json:"contested"`
	Contests   []ContestRow  `json:"contests"`
	More       string        `json:"more"`
	Unreadable []fault.Error `json:"unreadable"`
}

// SourceCard is a package, pack or folder, with what a what-if may do to it.
type SourceCard struct {
	OnDisk string `json:"onDisk"`
	Name   string `json:"name"`
	On     bool   `json:"on"`
	// Place is a patch's number or a C4 source's name. It is empty if it cannot be changed.
	Place string `json:"place"`
	Note  string `json:"note"`
	// Standing is set for a mod that loads.
	Standing *compare.Standing `json:"standing"`
}

// ContestRow is a contested resource.
type ContestRow struct {
	compare.Contest
	Listed Listed `json:"listed"`
	// Folded stands for the official packages.
	Folded string `json:"folded"`
	// Pairs has, for each loser of the chain, its copy and the winner's, or nil.
	Pairs []*Pair `json:"pairs"`
}

// Conflicts says how the mods fare against each other. The answer is kept, as finding it reads files.
func (s *Session) Conflicts(ctx context.Context, request ConflictsRequest) (ConflictsPage, error) {
	if err := s.needOpen(); err != nil {
		return ConflictsPage{}, err
	}
	if s.conflicts == nil {
		found, err := compare.FindConflicts(ctx, s.game, host.Stage(s.host, "Comparing copies"))
		if err != nil {
			return ConflictsPage{}, err
		}
		s.conflicts = &found
	}
	contests, err := s.narrow(ctx, request)
	if err != nil {
		return ConflictsPage{}, err
	}
	page := ConflictsPage{
		Summary: s.conflicts.Summary, FirstMod: s.game.FirstMod(), Contested: len(s.conflicts.Contests),
		Mods: []SourceCard{}, Others: []SourceCard{}, Contests: []ContestRow{},
		More: request.more(len(contests)), Unreadable: faults(first(s.conflicts.Unreadable)),
	}
	for _, contest := range firstOf(contests, request.Extent) {
		row := ContestRow{Contest: contest, Listed: s.listed(contest.Name, "", contest.Partition), Pairs: s.contestPairs(contest)}
		if len(contest.Official) > 0 {
			row.Folded = "The game has it too, in " + words.List(contest.Official) + "."
		}
		page.Contests = append(page.Contests, row)
	}
	s.addCards(&page)
	return page, nil
}

func (s *Session) narrow(ctx context.Context, request ConflictsRequest) ([]compare.Contest, error) {
	contests, err := rows.Filter(ctx, s.table.Naming(), request.Text, s.conflicts.Contests, func(c compare.Contest) rows.Item {
		return rows.Item{Name: c.Name, Type: c.Type}
	})
	involved := func(c compare.Contender) bool { return request.Source == "" || c.Source == request.Source }
	return slices.DeleteFunc(contests, func(c compare.Contest) bool {
		return request.HideIdentical && c.Identical || !slices.ContainsFunc(c.Chain, involved)
	}), err
}

func (s *Session) addCards(page *ConflictsPage) {
	mounted := map[string]game.Source{}
	for _, source := range s.game.Sources() {
		mounted[source.OnDisk] = source
	}
	actual := *s.game.Real()
	actual.ModsFrom = s.game.ModsFrom
	for _, onDisk := range actual.Sources() {
		source, isMounted := mounted[onDisk.OnDisk]
		if !isMounted {
			source = onDisk
		}
		card := s.card(source)
		if card.Note == "" && onDisk.Kind != "" {
			card.Note = "With this number it counts as an official patch."
		}
		if onDisk.Kind != "" || source.Kind != "" {
			page.Mods = append(page.Mods, card)
		} else {
			page.Others = append(page.Others, card)
		}
	}
}

func (s *Session) card(source game.Source) SourceCard {
	card := SourceCard{OnDisk: source.OnDisk, Name: source.Name, On: !s.game.IsOff(source.OnDisk), Place: source.Place}
	at := slices.IndexFunc(s.conflicts.Mods, func(mod compare.Standing) bool { return mod.Source == source.Name })
	switch {
	case !card.On:
		card.Note = "It is switched off in this what-if."
	case source.WhyNotLoaded != "":
		card.Note = "It does not load: " + source.WhyNotLoaded + "."
	case at >= 0:
		card.Standing = &s.conflicts.Mods[at]
		card.Note = card.Standing.Summary
	}
	return card
}

func (s *Session) contestPairs(contest compare.Contest) []*Pair {
	pairs := make([]*Pair, len(contest.Chain))
	subject := func(file string) Subject {
		return Subject{Choice: game.Choice{Name: contest.Name, Source: s.game.Glacier.Package(file).OnDisk}}
	}
	for i, contender := range contest.Chain {
		if s.Game() != nil && contest.Winner != nil && contender.Likeness == "different" {
			pairs[i] = &Pair{subject(contender.Source), subject(*contest.Winner)}
		}
	}
	return pairs
}
