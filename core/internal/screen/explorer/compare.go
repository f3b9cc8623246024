package explorer

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/compare"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/query/similarity"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/words"
)

// CompareRequest asks for the differences that match a search.
type CompareRequest struct {
	Sides
	Extent
	Text string `json:"text"`
	// Learn asks to compare more of the copies' bytes first. The page repeats the call while any are unread.
	Learn bool `json:"learn,omitempty"`
}

// ComparePage is the Compare tab.
type ComparePage struct {
	Older   string `json:"older"`
	Newer   string `json:"newer"`
	Summary string `json:"summary"`
	Same    bool   `json:"same"`
	// Unread counts the pairs of copies that have yet to be compared.
	Unread int `json:"unread"`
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
	// Note says what the difference means for a framework mod, and where, or is "".
	Note string `json:"note"`
	// Open is true when the explorer has the resource to show.
	Open bool `json:"open"`
	// Pair is set for a Glacier resource that has changed.
	Pair *Pair `json:"pair"`
}

var changeTitles = []struct{ change, title string }{
	{compare.Changed, "Changed"}, {compare.Added, "Added"}, {compare.Removed, "Removed"},
	{compare.DeletionAdded, "Added to the deletion list"}, {compare.DeletionRemoved, "Removed from the deletion list"},
}

// Compare says how what is open differs from other files, or one of its sources from another.
func (s *Session) Compare(ctx context.Context, request CompareRequest) (ComparePage, error) {
	c, err := s.comparisonOf(ctx, request.Sides)
	if err == nil {
		err = learn(ctx, c.gradual, request.Learn, host.Stage(s.host, "Comparing"))
	}
	if err != nil {
		return ComparePage{}, err
	}
	page := ComparePage{
		Older: c.older, Newer: c.newer, Summary: c.Summary + c.caveat,
		Same: c.Same() && c.gradual.Unread() == 0, Unread: c.gradual.Unread(),
		Sections: []DifferenceSection{}, Problems: Faults(first(slices.Concat(c.problems, c.Unreadable))),
	}
	for _, mod := range c.Affected {
		found, err := s.searchDifferences(ctx, request.Text, mod.Resources)
		if err != nil {
			return ComparePage{}, err
		}
		section := DifferenceSection{Mod: true, Title: mod.Source, Note: noteOnMod(mod)}
		s.addSection(&page, section, found, request.Extent)
	}
	found, err := s.searchDifferences(ctx, request.Text, c.Details)
	byChange := map[string][]compare.Difference{}
	for _, d := range found {
		byChange[d.Change] = append(byChange[d.Change], d)
	}
	for _, kind := range changeTitles {
		s.addSection(&page, DifferenceSection{Title: kind.title}, byChange[kind.change], request.Extent)
	}
	return page, err
}

// DifferencesRequest asks for the differences that match a search as a file. Format is csv or json.
type DifferencesRequest struct {
	CompareRequest
	Format string `json:"format"`
}

// ExportDifferences writes them all to the call's output, and returns how many there were.
func (s *Session) ExportDifferences(ctx context.Context, request DifferencesRequest) (int, error) {
	c, err := s.comparisonOf(ctx, request.Sides)
	if err == nil {
		err = c.gradual.Read(ctx, 0, host.Stage(s.host, "Comparing"))
	}
	if err != nil {
		return 0, err
	}
	found, err := s.searchDifferences(ctx, request.Text, c.Details)
	affected := slices.Clone(c.Affected)
	for i := 0; err == nil && i < len(affected); i++ {
		affected[i].Resources, err = s.searchDifferences(ctx, request.Text, affected[i].Resources)
	}
	if err != nil {
		return 0, err
	}
	return host.Stream(s.host, func(out io.Writer) (int, error) {
		return compare.Export(out, found, affected, request.Format)
	})
}

func (s *Session) searchDifferences(
	ctx context.Context, text string, all []compare.Difference,
) ([]compare.Difference, error) {
	return rows.Filter(ctx, s.table.Naming(), text, all, func(d compare.Difference) rows.Item {
		return rows.Item{Name: d.Name, Path: d.Path, Type: d.Type}
	})
}

func (s *Session) addSection(
	page *ComparePage, section DifferenceSection, differences []compare.Difference, extent Extent,
) {
	if len(differences) == 0 {
		return
	}
	section.Total = len(differences)
	section.More = extent.More(section.Total)
	for _, d := range FirstOf(differences, extent) {
		chosen, _ := s.game.Find(game.Choice{Name: d.Name}) // one that is not found has no copy
		section.Rows = append(section.Rows, DifferenceRow{
			Listed: s.listed(d.Name, d.Path, d.Partition), Change: d.Change,
			What: cmp.Or(strings.Join(d.In, ", "), strings.ReplaceAll(d.Change, "-", " ")), Open: chosen.HasCopy(),
			Pair: s.pairOf(d), Note: noteOn(d),
		})
	}
	page.Sections = append(page.Sections, section)
}

func noteOnMod(mod compare.AffectedMod) string {
	updated := words.Count(mod.Updated(), "resource")
	switch {
	case mod.Mod != "":
		return "The update changed what it touches in " + updated + "."
	case mod.Stopped == "":
		return "It overrides " + updated + " that the update changed, so it may need updating too."
	case mod.Updated() == 0:
		return mod.Stopped
	}
	return mod.Stopped + " It will then override " + updated + " that the update changed, so it may need updating too."
}

func noteOn(d compare.Difference) string {
	if d.Note == "" || d.Inside == nil {
		return d.Note
	}
	places := make([]string, len(d.Inside))
	for i, change := range d.Inside {
		places[i] = change.Where
	}
	return d.Note + " The places are " + words.List(places) + "."
}

func (s *Session) pairOf(d compare.Difference) *Pair {
	before, after, changed := compare.Copies(d)
	if !changed || s.Game() == nil {
		return nil
	}
	older, newer := s.compared.own, s.compared.other
	if s.compared.sides.OtherIsOlder {
		older, newer = newer, older
	}
	return &Pair{s.subjectOf(older, before), s.subjectOf(newer, after)}
}

// learn compares more copies, but for only half a second, so that other calls get their turn.
func learn[T any](ctx context.Context, l *similarity.Gradual[T], asked bool, progress game.Progress) error {
	if asked {
		return l.Read(ctx, time.Second/2, progress)
	}
	return l.ReadIfLittle(ctx)
}
