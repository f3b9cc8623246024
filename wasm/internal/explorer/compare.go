package explorer

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/words"
	"github.com/packice/packice/core/workspace"
	"github.com/packice/packice/wasm/internal/host"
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
	Name      string `json:"name"`
	Label     string `json:"label"`
	Partition string `json:"partition"`
	Change    string `json:"change"`
	// What is a word or two, such as "added" or "content".
	What string `json:"what"`
	// Open is true when the explorer has the resource to show.
	Open bool `json:"open"`
}

// comparison is kept so that a search or a new hash list reads no file again.
type comparison struct {
	workspace.Diff
	sides        Sides
	older, newer string
	problems     []*fault.Error
}

var changeTitles = []struct{ change, title string }{
	{workspace.Changed, "Changed"}, {workspace.Added, "Added"}, {workspace.Removed, "Removed"},
	{workspace.DeletionAdded, "Added to the deletion list"}, {workspace.DeletionRemoved, "Removed from the deletion list"},
}

// Compare says how what is open differs from other files, or one of its sources from another.
func (s *Session) Compare(ctx context.Context, request CompareRequest) (ComparePage, error) {
	if err := s.needOpen(); err != nil {
		return ComparePage{}, err
	}
	if s.compared == nil || !reflect.DeepEqual(s.compared.sides, request.Sides) {
		var err error
		if s.compared, err = s.compare(ctx, request.Sides); err != nil {
			return ComparePage{}, err
		}
	}
	c, matches := s.compared, s.matcher(request.Text)
	page := ComparePage{
		Older: c.older, Newer: c.newer, Summary: c.Summary, Same: c.Same(),
		Sections: []DifferenceSection{}, Problems: firstFaults(slices.Concat(c.problems, c.Unreadable)),
	}
	for _, mod := range c.Affected {
		note := "It overrides " + words.Count(len(mod.Resources), "resource") + " that the update changed, so it may need updating too."
		s.addSection(&page, DifferenceSection{Mod: true, Title: mod.Source, Note: note}, mod.Resources, func(d workspace.Difference) bool { return matches(d.Name, d.Path) })
	}
	for _, kind := range changeTitles {
		s.addSection(&page, DifferenceSection{Title: kind.title}, c.Details, func(d workspace.Difference) bool {
			return d.Change == kind.change && matches(d.Name, d.Path)
		})
	}
	return page, nil
}

func (s *Session) compare(ctx context.Context, sides Sides) (*comparison, error) {
	c := &comparison{sides: sides, older: s.title}
	older, newer := workspace.Side{Workspace: s.open, Source: sides.Source}, workspace.Side{Workspace: s.open, Source: sides.OtherSource}
	if sides.Other != nil {
		other, title, err := s.mount(ctx, []Drop{*sides.Other}, nil)
		if err != nil {
			return nil, err
		}
		defer other.Close()
		if other.Empty() && len(other.Problems) > 0 {
			return nil, other.Problems[0]
		}
		other.ModsFrom = s.open.ModsFrom
		newer, c.newer, c.problems = workspace.Side{Workspace: other}, title, other.Problems
	} else if c.older = ""; sides.Source == "" || sides.OtherSource == "" {
		return nil, fault.New(fault.ErrUsage, "Choose one on each side.", "a part of what is open can be compared only with another part")
	}
	if sides.OtherIsOlder {
		older, newer, c.older, c.newer = newer, older, c.newer, c.older
	}
	var err error
	if c.Diff, err = workspace.Compare(ctx, older, newer, host.Stage(s.host, "Comparing")); err != nil {
		return nil, err
	}
	c.older, c.newer = sideTitle(c.OldSource, c.older), sideTitle(c.NewSource, c.newer)
	return c, nil
}

func sideTitle(source, whole string) string {
	if source == "" || whole == "" || source == whole {
		return cmp.Or(source, whole)
	}
	return source + " in " + whole
}

func (s *Session) addSection(page *ComparePage, section DifferenceSection, all []workspace.Difference, wanted func(workspace.Difference) bool) {
	for _, d := range all {
		if !wanted(d) {
			continue
		}
		if section.Total++; section.Total <= mostListed {
			section.Rows = append(section.Rows, DifferenceRow{
				Name: d.Name, Label: s.label(d.Name, d.Path), Partition: d.Partition, Change: d.Change,
				What: cmp.Or(strings.Join(d.In, ", "), strings.ReplaceAll(d.Change, "-", " ")), Open: s.holds(d.Name),
			})
		}
	}
	if section.More = more(section.Total, "Search to see the rest."); section.Total > 0 {
		page.Sections = append(page.Sections, section)
	}
}

func (s *Session) holds(name string) bool {
	if s.open.C4 != nil {
		return s.open.C4.Chain(name) != nil
	}
	id, _ := rrid.Parse(name)
	return s.open.Glacier.Holds(id)
}
