package extract

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/words"
)

// Selection picks copies. Each field that is set narrows it, so the zero value takes every package.
type Selection struct {
	Query rows.Query `json:"query,omitzero"`
	// Packages are file names, with or without .rpkg.
	Packages []string `json:"packages,omitempty"`
	// Choices each select one copy. A choice with no Source selects the winner, or every copy if Packages is set or
	// none loads.
	Choices []game.Choice `json:"choices,omitempty"`
	// Needs adds all that the choices refer to, directly or indirectly.
	Needs bool `json:"needs,omitempty"`
}

// Chosen is what a [Selection] comes to.
type Chosen struct {
	Copies []mount.Copy
	// Packages are those taken whole, for [Options].
	Packages []*mount.Package
	Warnings []string
}

// Choose finds what to extract or to build with. For C4 it fails, and says why.
func Choose(ctx context.Context, table *rows.Table, s Selection) (Chosen, error) {
	g := table.Game()
	if err := g.NeedUnconcealed(); err != nil {
		return Chosen{}, err
	}
	if s.Needs && len(s.Choices) == 0 {
		return Chosen{}, fault.New(fault.ErrUsage, "Name a resource too.",
			"no resource was named, so there are no references to follow")
	}
	packages, err := packagesNamed(g.Glacier, s.Packages)
	if err != nil || len(packages) == 0 {
		return Chosen{}, err
	}
	// A patch that only deletes has no rows, and is still worth extracting.
	query := s.Query.Unsorted()
	switch {
	case len(s.Choices) > 0:
	case query == rows.Query{}:
		return Chosen{Packages: packages}, nil
	case query.Source != "" && query == rows.Query{Source: query.Source, From: query.From}:
		packages, err = packagesNamed(g.Glacier, []string{query.Source})
		return Chosen{Packages: packages}, err
	}
	listed, err := table.Select(ctx, query)
	if err != nil {
		return Chosen{}, err
	}
	named, warnings, err := chosenCopies(ctx, g, s)
	chosen := Chosen{Warnings: warnings}
	take := func(c mount.Copy) {
		if p, _ := g.Glacier.Locate(c); len(s.Packages) == 0 || slices.Contains(packages, p) {
			chosen.Copies = append(chosen.Copies, c)
		}
	}
	if len(s.Choices) == 0 {
		for position := range listed.Len() {
			take(mount.Copy(listed.At(position)))
		}
	}
	for _, c := range slices.Sorted(maps.Keys(named)) {
		if listed.Has(int(c)) {
			take(c)
		}
	}
	return chosen, err
}

// All lists the copies, those of whole packages included.
func All(c Chosen) []mount.Copy {
	all := slices.Clone(c.Copies)
	for _, p := range c.Packages {
		for i := range p.Len() {
			all = append(all, p.Copy(i))
		}
	}
	return all
}

func packagesNamed(g *mount.Game, files []string) ([]*mount.Package, error) {
	if len(files) == 0 {
		return g.Packages, nil
	}
	var packages []*mount.Package
	for _, file := range files {
		p := g.Package(strings.TrimSuffix(strings.ToLower(file), ".rpkg") + ".rpkg")
		if p == nil {
			return nil, fault.New(fault.ErrUsage, "Give its file name, with no folder before it.",
				"there is no package %q", file)
		}
		if !slices.Contains(packages, p) {
			packages = append(packages, p)
		}
	}
	return packages, nil
}

func chosenCopies(
	ctx context.Context, g *game.Game, s Selection,
) (named map[mount.Copy]bool, warnings []string, err error) {
	named = map[mount.Copy]bool{}
	for _, choice := range s.Choices {
		copies, warning, err := copiesOf(ctx, g, s, choice)
		if err != nil {
			return nil, nil, err
		}
		if warning != "" {
			warnings = append(warnings, warning)
		}
		for _, c := range copies {
			named[c] = true
		}
	}
	return named, warnings, nil
}

func copiesOf(
	ctx context.Context, g *game.Game, s Selection, choice game.Choice,
) (copies []mount.Copy, warning string, err error) {
	chosen, err := g.Find(choice)
	open := choice.Source == ""
	switch {
	case err != nil:
		return nil, "", err
	case !chosen.HasCopy():
		return nil, fmt.Sprintf("No open package holds %s.", choice.Name), nil
	case open && !g.Wins(chosen) && (choice.From != "" || s.Needs):
		return nil, fmt.Sprintf("%s is left out: it does not load.", choice.Name), nil
	case s.Needs:
		needs, err := g.Needs(ctx, chosen.Choice)
		return needs.Copies, unresolvedWarning(choice.Name, needs), err
	case open && (!g.Wins(chosen) || len(s.Packages) > 0):
		return slices.Collect(g.Glacier.Copies(g.Glacier.ID(chosen.Copy()))), "", nil
	}
	return []mount.Copy{chosen.Copy()}, "", nil
}

func unresolvedWarning(name string, needs game.Needs) string {
	if len(needs.Unresolved) == 0 {
		return ""
	}
	ids := make([]string, len(needs.Unresolved))
	for i, id := range needs.Unresolved {
		ids[i] = id.String()
	}
	return fmt.Sprintf("%s refers to %s with no copy that loads. The result leaves out %s.", name,
		words.Count(len(ids), "resource"), words.List(ids))
}
