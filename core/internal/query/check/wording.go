package check

import (
	"fmt"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/words"
)

// maxListed bounds a finding's lists. Its message gives the true count.
const maxListed = 1000

func capped[T any](items []T) []T { return items[:min(len(items), maxListed)] }

func each[T any](items []T, text func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return texts
}

// plural picks the wording that agrees with a count.
func plural(count int, one, several string) string {
	if count == 1 {
		return one
	}
	return several
}

// nameOrCount names a lone resource, and counts several.
func nameOrCount(count int, first string) string {
	if count == 1 {
		return first
	}
	return fmt.Sprintf("%s (such as %s)", words.Count(count, "resource"), first)
}

func (g Glacier) resources(ids []rrid.ID) string {
	const longestPath = 160
	name := g.Path(ids[0])
	if name == "" || len(name) > longestPath {
		name = ids[0].String()
	}
	return nameOrCount(len(ids), name)
}

func partitionList(partitions []*mount.Partition) string {
	return words.List(each(partitions, (*mount.Partition).String))
}

func packageList(packages []*mount.Package) string {
	return words.List(each(packages, func(p *mount.Package) string { return p.File }))
}

// newFinding makes a finding about a package, some resources and the other packages involved.
func newFinding(
	code finding.Code, culprit *mount.Package, others []*mount.Package, ids []rrid.ID, message, hint string,
) finding.Finding {
	f := finding.New(code, message, hint, culprit.OnDisk)
	for _, other := range capped(others) {
		if other != culprit {
			f.Files = append(f.Files, other.OnDisk)
		}
	}
	f.IDs = each(capped(ids), rrid.ID.String)
	return f
}

// evidence gathers the resources of one finding, and the other packages that have a part in it.
type evidence struct {
	ids      set[rrid.ID]
	packages set[*mount.Package]
}

func (e *evidence) add(id rrid.ID, other *mount.Package) {
	e.ids.add(id)
	if other != nil {
		e.packages.add(other)
	}
}

func (e *evidence) partitions() []*mount.Partition {
	var partitions set[*mount.Partition]
	for _, p := range e.packages.items {
		partitions.add(p.Partition)
	}
	return partitions.items
}

func (e *evidence) pronoun() string { return plural(len(e.ids.items), "it", "them") }

func (e *evidence) toFinding(code finding.Code, culprit *mount.Package, message, hint string) finding.Finding {
	return newFinding(code, culprit, e.packages.items, e.ids.items, message, hint)
}
