package workspace

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/words"
)

// Choice picks what to extract. Each field that is set narrows it, so the zero value takes every package.
type Choice struct {
	// Packages are file names, with or without .rpkg.
	Packages []string
	// Search is as for [Workspace.Search].
	Search string
	// Names are RRIDs or Resource IDs. Each gives its winning copy or, if
	// Packages is set or none loads, every copy.
	Names []string
	// Needs adds all that the named resources refer to, at any remove.
	Needs bool
	// From keeps only the copies that this partition or level loads.
	From string
}

// Chosen is what a [Choice] comes to.
type Chosen struct {
	Copies []mount.Copy
	// Packages are those taken whole, for [ExtractOptions].
	Packages []*mount.Package
	Warnings []string
}

// Choose finds what to extract. For C4 it fails, and says why.
func (w *Workspace) Choose(ctx context.Context, choice Choice) (Chosen, error) {
	if w.Glacier == nil {
		return Chosen{}, errNeverUnpacked
	}
	packages, err := w.packagesNamed(choice.Packages)
	if err != nil {
		return Chosen{}, err
	}
	if choice.Needs && len(choice.Names) == 0 {
		return Chosen{}, fault.New(fault.ErrUsage, "Name a resource too.", "there is no resource whose needs to follow")
	}
	if choice.Search == "" && len(choice.Names) == 0 && choice.From == "" {
		return Chosen{Packages: packages}, nil
	}
	from, err := w.Viewpoint(choice.From)
	if err != nil {
		return Chosen{}, err
	}
	var terms searchTerms
	if choice.Search != "" {
		if terms, err = parseSearch(choice.Search); err != nil {
			return Chosen{}, err
		}
	}
	named, warnings, err := w.namedCopies(ctx, choice, from)
	chosen := Chosen{Warnings: warnings}
	for _, p := range packages {
		for i := range p.Len() {
			c := p.Copy(i)
			if (len(choice.Names) == 0 || named[c]) && (from == nil || w.Glacier.State(c, from) == mount.Wins) &&
				(choice.Search == "" || terms.matches(p.ID(i), p.Type(i), w.foldedName(p.ID(i)))) {
				chosen.Copies = append(chosen.Copies, c)
			}
		}
	}
	return chosen, err
}

func (w *Workspace) packagesNamed(files []string) ([]*mount.Package, error) {
	if len(files) == 0 {
		return w.Glacier.Packages, nil
	}
	var packages []*mount.Package
	for _, file := range files {
		p := w.Glacier.Package(strings.TrimSuffix(strings.ToLower(file), ".rpkg") + ".rpkg")
		if p == nil {
			return nil, fault.New(fault.ErrUsage, "Give its file name, with no folder before it.", "there is no package %q", file)
		}
		if !slices.Contains(packages, p) {
			packages = append(packages, p)
		}
	}
	return packages, nil
}

func (w *Workspace) namedCopies(ctx context.Context, choice Choice, from *mount.Partition) (named map[mount.Copy]bool, warnings []string, err error) {
	named = map[mount.Copy]bool{}
	for _, name := range choice.Names {
		id := w.Glacier.ParseID(name)
		winner, loads := w.Glacier.Winner(id, from)
		copies := []mount.Copy{winner}
		switch {
		case !w.Glacier.Holds(id):
			copies, warnings = nil, append(warnings, fmt.Sprintf("No open package holds %s.", name))
		case !loads && (from != nil || choice.Needs):
			copies, warnings = nil, append(warnings, fmt.Sprintf("%s is left out: it does not load.", name))
		case choice.Needs:
			needs, err := w.Glacier.Needs(ctx, id, from)
			if err != nil {
				return nil, nil, err
			}
			if copies = needs.Copies; len(needs.Unresolved) > 0 {
				warnings = append(warnings, unresolvedWarning(name, needs))
			}
		case !loads || len(choice.Packages) > 0:
			copies = slices.Collect(w.Glacier.Copies(id))
		}
		for _, c := range copies {
			named[c] = true
		}
	}
	return named, warnings, nil
}

func unresolvedWarning(name string, needs mount.Needs) string {
	ids := make([]string, len(needs.Unresolved))
	for i, id := range needs.Unresolved {
		ids[i] = id.String()
	}
	return fmt.Sprintf("%s refers to %s with no copy that loads, left out: %s.", name, words.Count(len(ids), "resource"), words.List(ids))
}
