package explorer

import (
	"context"
	"slices"
	"strconv"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/words"
	"github.com/packice/packice/core/workspace"
	"github.com/packice/packice/wasm/internal/host"
)

// ConflictsRequest narrows the contested resources. The zero value asks for all.
type ConflictsRequest struct {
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
	Standing *workspace.Standing `json:"standing"`
}

// ContestRow is a contested resource.
type ContestRow struct {
	workspace.Contest
	Label string `json:"label"`
	// Folded stands for the official packages.
	Folded string `json:"folded"`
}

// Conflicts says how the mods fare against each other. The answer is kept, as finding it reads files.
func (s *Session) Conflicts(ctx context.Context, request ConflictsRequest) (ConflictsPage, error) {
	if err := s.needOpen(); err != nil {
		return ConflictsPage{}, err
	}
	if s.conflicts == nil {
		found, err := s.open.Conflicts(ctx, host.Stage(s.host, "Comparing copies"))
		if err != nil {
			return ConflictsPage{}, err
		}
		s.conflicts = &found
	}
	found := s.conflicts
	page := ConflictsPage{
		Summary: found.Summary, FirstMod: s.open.FirstMod(), Contested: len(found.Contests),
		Mods: []SourceCard{}, Others: []SourceCard{}, Contests: []ContestRow{}, Unreadable: firstFaults(found.Unreadable),
	}
	if s.open.C4 != nil {
		s.addC4Cards(&page)
	} else {
		s.addPackageCards(&page)
	}
	s.addContests(&page, request)
	return page, nil
}

func firstFaults(all []*fault.Error) []fault.Error {
	first := []fault.Error{}
	for _, problem := range all[:min(len(all), mostListed)] {
		first = append(first, *problem)
	}
	return first
}

func (s *Session) addContests(page *ConflictsPage, request ConflictsRequest) {
	matches, total := s.matcher(request.Text), 0
	involved := func(c workspace.Contender) bool { return request.Source == "" || c.Source == request.Source }
	for _, contest := range s.conflicts.Contests {
		if request.HideIdentical && contest.Identical || !slices.ContainsFunc(contest.Chain, involved) || !matches(contest.Name, "") {
			continue
		}
		if total++; total > mostListed {
			continue
		}
		row := ContestRow{Contest: contest, Label: s.label(contest.Name, "")}
		if len(contest.Official) > 0 {
			row.Folded = "The game has it too, in " + words.List(contest.Official) + "."
		}
		page.Contests = append(page.Contests, row)
	}
	page.More = more(total, "Search, or choose one source, to see the rest.")
}

func (s *Session) standing(name string) *workspace.Standing {
	mods := s.conflicts.Mods
	if i := slices.IndexFunc(mods, func(mod workspace.Standing) bool { return mod.Source == name }); i >= 0 && mods[i].Loads {
		return &mods[i]
	}
	return nil
}

const switchedOffNote = "It is switched off in this what-if."

func (s *Session) addPackageCards(page *ConflictsPage) {
	supposed := map[string]*mount.Package{}
	for _, p := range s.open.Glacier.Packages {
		supposed[p.OnDisk] = p
	}
	for _, original := range s.onDisk.Glacier.Packages {
		p := supposed[original.OnDisk]
		card := SourceCard{OnDisk: p.OnDisk, Name: p.File, On: !s.isOff(p.OnDisk), Standing: s.standing(p.File)}
		if p.Name.Role == mount.Patch {
			card.Place = strconv.Itoa(p.Name.Number)
		}
		switch {
		case !card.On:
			card.Note = switchedOffNote
		case p.Status != mount.Loaded:
			card.Note = "It does not load: " + p.WhyNotLoaded() + "."
		case card.Standing != nil:
			card.Note = card.Standing.Summary
		case s.open.IsMod(original):
			card.Note = "With this number it counts as an official patch."
		}
		if s.open.IsMod(original) || s.open.IsMod(p) {
			page.Mods = append(page.Mods, card)
		} else {
			page.Others = append(page.Others, card)
		}
	}
}

func (s *Session) isOff(onDisk string) bool {
	return slices.ContainsFunc(s.assumed.WhatIf, func(step workspace.Supposition) bool { return step.Source == onDisk && step.Off })
}

func (s *Session) addC4Cards(page *ConflictsPage) {
	names := map[string]string{}
	for _, source := range s.open.C4.Sources {
		names[source.OnDisk] = source.Name
	}
	for _, onDisk := range s.onDisk.SourceNames() {
		card := SourceCard{OnDisk: onDisk, Name: onDisk, Place: onDisk, Note: switchedOffNote}
		if name, on := names[onDisk]; on {
			card.Name, card.Place, card.On, card.Standing = name, name, true, s.standing(name)
			card.Note = card.Standing.Summary
		}
		page.Mods = append(page.Mods, card)
	}
}
