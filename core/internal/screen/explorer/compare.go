package explorer

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/compare"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/rows"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/words"
)

// Sides says what to compare.
type Sides struct {
	// Source is one of the open packages, packs or folders, or empty for all that is open.
	Source string `json:"source"`
	// The other side is Other or, with none, OtherSource among what is open.
	Other        *Drop  `json:"other"`
	OtherSource  string `json:"otherSource"`
	OtherIsOlder bool   `json:"otherIsOlder"`
}

// CompareRequest asks for the differences that match a search.
type CompareRequest struct {
	Sides
	Text string `json:"text"`
}

// ComparePage is the Compare tab.
type ComparePage struct {
	Older   string `json:"older"`
	Newer   string `json:"newer"`
	Summary string `json:"summary"`
	Same    bool   `json:"same"`
	// Sections has the mods that the update affects, then each kind of change. None is empty.
	Sections []DifferenceSection `json:"sections"`
	// Problems has the other side's unreadable files, then the unreadable resources.
	Problems []fault.Error `json:"problems"`
}

// DifferenceSection is one list of differences.
type DifferenceSection struct {
	// Mod is true when Title is a mod that the update affects.
	Mod   bool            `json:"mod"`
	Title string          `json:"title"`
	Note  string          `json:"note"`
	Total int             `json:"total"`
	Rows  []DifferenceRow `json:"rows"`
	More  string          `json:"more"`
}

// DifferenceRow is one resource that differs.
type DifferenceRow struct {
	Listed Listed `json:"listed"`
	Change string `json:"change"`
	// What is a word or two, such as "added" or "content".
	What string `json:"what"`
	// Open is true when the explorer has the resource to show.
	Open bool `json:"open"`
}

// comparison is kept so that a search or a new hash list reads no file again.
type comparison struct {
	compare.Diff
	sides        Sides
	older, newer string
	problems     []*fault.Error
}

var changeTitles = []struct{ change, title string }{
	{compare.Changed, "Changed"}, {compare.Added, "Added"}, {compare.Removed, "Removed"},
	{compare.DeletionAdded, "Added to the deletion list"}, {compare.DeletionRemoved, "Removed from the deletion list"},
}

// Compare says how what is open differs from other files, or one of its sources from another.
func (s *Session) Compare(ctx context.Context, request CompareRequest) (ComparePage, error) {
	if err := s.needOpen(); err != nil {
		return ComparePage{}, err
	}
	if s.compared == nil || !reflect.DeepEqual(s.compared.sides, request.Sides) {
		compared, err := s.compare(ctx, request.Sides)
		if err != nil {
			return ComparePage{}, err
		}
		s.compared = compared
	}
	c := s.compared
	page := ComparePage{
		Older: c.older, Newer: c.newer, Summary: c.Summary, Same: c.Same(),
		Sections: []DifferenceSection{}, Problems: faults(first(slices.Concat(c.problems, c.Unreadable))),
	}
	for _, mod := range c.Affected {
		found, err := s.searchDifferences(ctx, request.Text, mod.Resources)
		if err != nil {
			return ComparePage{}, err
		}
		note := "It overrides " + words.Count(len(mod.Resources), "resource") + " that the update changed, so it may need updating too."
		s.addSection(&page, DifferenceSection{Mod: true, Title: mod.Source, Note: note}, found)
	}
	found, err := s.searchDifferences(ctx, request.Text, c.Details)
	byChange := map[string][]compare.Difference{}
	for _, d := range found {
		byChange[d.Change] = append(byChange[d.Change], d)
	}
	for _, kind := range changeTitles {
		s.addSection(&page, DifferenceSection{Title: kind.title}, byChange[kind.change])
	}
	return page, err
}

func (s *Session) searchDifferences(ctx context.Context, text string, all []compare.Difference) ([]compare.Difference, error) {
	return rows.Filter(ctx, s.table, text, all, func(d compare.Difference) rows.Item {
		return rows.Item{Name: d.Name, Path: d.Path, Type: d.Type}
	})
}

func (s *Session) compare(ctx context.Context, sides Sides) (*comparison, error) {
	c := &comparison{sides: sides}
	older := compare.Side{Game: s.game, Source: sides.Source}
	newer := compare.Side{Game: s.game, Source: sides.OtherSource}
	switch {
	case sides.Other != nil:
		d := sides.Other.read(s.host)
		other, err := s.openOther(ctx, d)
		if err != nil {
			return nil, err
		}
		defer other.Close()
		newer = compare.Side{Game: other}
		c.older = strings.Join(s.titles, " + ")
		c.newer = d.title
		c.problems = other.Problems
	case sides.Source == "" || sides.OtherSource == "":
		return nil, fault.New(fault.ErrUsage, "Choose one on each side.", "a part of what is open can be compared only with another part")
	}
	if sides.OtherIsOlder {
		older, newer = newer, older
		c.older, c.newer = c.newer, c.older
	}
	diff, err := compare.Compare(ctx, older, newer, host.Stage(s.host, "Comparing"))
	if err != nil {
		return nil, err
	}
	c.Diff = diff
	c.older = sideTitle(diff.OldSource, c.older)
	c.newer = sideTitle(diff.NewSource, c.newer)
	return c, nil
}

func (s *Session) openOther(ctx context.Context, d dropped) (*game.Game, error) {
	other, _, err := game.Open(ctx, game.Options{Progress: host.Stage(s.host, "Reading packages")}, d.inputs...)
	if err == nil {
		err = other.NeedReadable()
	}
	if err != nil {
		return nil, err
	}
	maps.Copy(other.Names.Own, d.paths)
	other.ModsFrom = s.game.ModsFrom
	return other, nil
}

func sideTitle(source, whole string) string {
	if source == "" || whole == "" || source == whole {
		return cmp.Or(source, whole)
	}
	return source + " in " + whole
}

func (s *Session) addSection(page *ComparePage, section DifferenceSection, differences []compare.Difference) {
	if len(differences) == 0 {
		return
	}
	section.Total = len(differences)
	section.More = more(section.Total, "Search to see the rest.")
	for _, d := range first(differences) {
		chosen, _ := s.game.Find(game.Choice{Name: d.Name}) // one that is not found has no copy
		section.Rows = append(section.Rows, DifferenceRow{
			Listed: s.listed(d.Name, d.Path, d.Partition), Change: d.Change,
			What: cmp.Or(strings.Join(d.In, ", "), strings.ReplaceAll(d.Change, "-", " ")), Open: chosen.HasCopy(),
		})
	}
	page.Sections = append(page.Sections, section)
}
