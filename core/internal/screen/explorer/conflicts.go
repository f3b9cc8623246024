package explorer

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/compare"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/words"
)

// ConflictsRequest narrows the contested resources. The zero value asks for all.
type ConflictsRequest struct {
	Extent
	Text          string `json:"text"`
	Source        string `json:"source"`
	HideIdentical bool   `json:"hideIdentical"`
	// Learn reads for a moment first.
	Learn bool `json:"learn,omitempty"`
}

// ConflictsPage is the Conflicts tab.
type ConflictsPage struct {
	Summary  string `json:"summary"`
	FirstMod int    `json:"firstMod"`
	// Unread counts the pairs of copies that have yet to be compared.
	Unread int `json:"unread"`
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
	// OnDisk is the ID of its [game.ModFile].
	OnDisk string `json:"onDisk"`
	Name   string `json:"name"`
	On     bool   `json:"on"`
	// Viewable is true if it is on and mounted, so that what it changes can be shown.
	Viewable bool `json:"viewable"`
	// Place is a patch's number or a C4 source's name. It is empty if it cannot be changed.
	Place string `json:"place"`
	Note  string `json:"note"`
	// Standing is set for a mod that loads.
	Standing *Shares `json:"standing"`
}

// Shares is the part of a [compare.Standing] that a card shows.
type Shares struct {
	Mod              string `json:"mod"`
	Partition        string `json:"partition"`
	Wins             int    `json:"wins"`
	Loses            int    `json:"loses"`
	Alone            int    `json:"alone"`
	WhollyOverridden bool   `json:"whollyOverridden"`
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
		found, err := compare.ListConflicts(ctx, s.game, s.likeness)
		if err != nil {
			return ConflictsPage{}, err
		}
		s.conflicts = found
	}
	if err := learn(ctx, s.conflicts, request.Learn, host.Stage(s.host, "Comparing copies")); err != nil {
		return ConflictsPage{}, err
	}
	contests, err := s.narrow(ctx, request)
	if err != nil {
		return ConflictsPage{}, err
	}
	page := ConflictsPage{
		Summary: s.conflicts.Answer.Summary, FirstMod: s.game.FirstMod(), Unread: s.conflicts.Unread(),
		Contested: len(s.conflicts.Answer.Contests),
		Mods:      []SourceCard{}, Others: []SourceCard{}, Contests: []ContestRow{},
		More: request.More(len(contests)), Unreadable: Faults(first(s.conflicts.Answer.Unreadable)),
	}
	onDisk := map[string]string{}
	for _, source := range s.game.Sources() {
		if !s.game.IsOff(source.OnDisk) {
			onDisk[source.Name] = source.OnDisk
		}
	}
	for _, contest := range FirstOf(contests, request.Extent) {
		compare.Explain(s.game, contest)
		row := ContestRow{
			Contest: contest, Listed: s.listed(contest.Name, "", contest.Partition),
			Pairs: s.contestPairs(contest, onDisk),
		}
		if len(contest.Official) > 0 {
			row.Folded = "The game has it too, in " + words.List(contest.Official) + "."
		}
		page.Contests = append(page.Contests, row)
	}
	s.addCards(&page)
	return page, nil
}

func (s *Session) narrow(ctx context.Context, request ConflictsRequest) ([]compare.Contest, error) {
	contests, err := rows.Filter(ctx, s.table.Naming(), request.Text, s.conflicts.Answer.Contests,
		func(c compare.Contest) rows.Item {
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
	// The standings are in load order, as the sources are. A name will not do, since a file that is off may share it.
	standings := map[string]*compare.Standing{}
	for _, source := range s.game.Sources() {
		if source.Kind != "" {
			standings[source.OnDisk] = &s.conflicts.Answer.Mods[len(standings)]
		}
	}
	for _, file := range filesInLoadOrder(s.game) {
		card := cardOf(file, mounted[file.ID], standings[file.ID])
		if file.IsMod {
			page.Mods = append(page.Mods, card)
		} else {
			page.Others = append(page.Others, card)
		}
	}
}

// filesInLoadOrder goes by the order on disk, with a displaced file before the one that has its name.
// It leaves out a file that cannot be read, unless it shares its name.
func filesInLoadOrder(g *game.Game) (files []game.ModFile) {
	byName := map[string][]game.ModFile{}
	for _, file := range g.ModFiles() {
		byName[strings.ToLower(file.OwnName)] = append(byName[strings.ToLower(file.OwnName)], file)
	}
	for _, name := range g.Real().SourceNames() {
		files = append(files, byName[strings.ToLower(name)]...)
		delete(byName, strings.ToLower(name))
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if len(byName[name]) > 1 {
			files = append(files, byName[name]...)
		}
	}
	return files
}

func cardOf(file game.ModFile, source game.Source, mod *compare.Standing) SourceCard {
	card := SourceCard{OnDisk: file.ID, Name: file.Name, On: file.On, Place: file.Place}
	card.Viewable = file.On && source.Name != ""
	switch {
	case !card.On:
		card.Note = "It is switched off in this what-if."
	case file.DisplacedBy != "":
		card.Note = "It does not load: " + file.DisplacedBy + " has a file of the same name."
	case source.Name == "":
		card.Note = "It cannot be read."
	case source.WhyNotLoaded != "":
		card.Note = "It does not load: " + source.WhyNotLoaded + "."
	case mod != nil:
		card.Standing = &Shares{mod.Mod, mod.Partition, mod.Wins, mod.Loses, mod.Alone, mod.WhollyOverridden}
		card.Note = mod.Summary
	}
	return card
}

func (s *Session) contestPairs(contest compare.Contest, onDisk map[string]string) []*Pair {
	pairs := make([]*Pair, len(contest.Chain))
	subject := func(file string) Subject {
		return Subject{Choice: game.Choice{Name: contest.Name, Source: onDisk[file]}}
	}
	for i, contender := range contest.Chain {
		if s.Game() != nil && contest.Winner != nil && contender.Likeness == "different" {
			pairs[i] = &Pair{subject(contender.Source), subject(*contest.Winner)}
		}
	}
	return pairs
}

// learn reads for so short a time that other calls get their turn.
func learn[T any](ctx context.Context, l *compare.Gradual[T], asked bool, progress game.Progress) error {
	if asked {
		return l.Read(ctx, time.Second/2, progress)
	}
	return l.ReadIfLittle(ctx)
}
