package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/sorting"
)

// Definition returns, in line order, what would be found in d were it the
// game's. It goes by names and does not mount again, so that it can follow typing.
func (g Glacier) Definition(d *packagedef.Definition) []finding.Finding {
	file := cmp.Or(g.Game.DefinitionFile, packagedef.FileName)
	declared := make(map[string]*packagedef.Partition, len(d.Partitions))
	for i := range d.Partitions {
		declared[d.Partitions[i].ID] = &d.Partitions[i]
	}
	findings := slices.Concat(d.Findings, g.patchesAboveLevel(declared), g.missingRoots(d, declared))
	if g.Game.Scheme.Game == rrid.FirstLight {
		findings = slices.DeleteFunc(findings, func(f finding.Finding) bool {
			return f.Code == finding.RootPlatformTag
		})
	}
	for i, f := range findings {
		findings[i].Files = slices.Concat(f.Files, []string{file})
	}
	sorting.Stable(findings, func(a, b finding.Finding) int { return a.Line - b.Line })
	return findings
}

func aboveLevel(p *mount.Package, partition *packagedef.Partition) bool {
	return p.Name.Role == mount.Patch && p.Name.Number > partition.PatchLevel
}

func (g Glacier) patchesAboveLevel(declared map[string]*packagedef.Partition) []finding.Finding {
	var findings []finding.Finding
	for _, p := range g.Game.Packages {
		partition := declared[p.Name.Partition]
		if partition == nil || p.Status == mount.SwitchedOff || !aboveLevel(p, partition) {
			continue
		}
		f := newFinding(finding.PatchAboveLevel, p, nil, nil,
			fmt.Sprintf("%s never loads: %s's patch level is %d.", p.File, cmp.Or(partition.Name, partition.ID),
				partition.PatchLevel),
			fmt.Sprintf("Raise it to %d or more.", p.Name.Number))
		f.Line = partition.Line
		findings = append(findings, f)
	}
	return findings
}

func (g Glacier) missingRoots(d *packagedef.Definition, declared map[string]*packagedef.Partition) []finding.Finding {
	var findings []finding.Finding
	whole := g.wholePartitions(d)
	for _, partition := range d.Partitions {
		if !whole[partition.ID] {
			continue
		}
		for _, root := range partition.Roots {
			id := g.Game.Scheme.ID(root.Text)
			if g.wouldLoad(id, partition.ID, declared) {
				continue
			}
			findings = append(findings, g.missingRoot(partition, root, id))
			if len(findings) == mostOfACode {
				return findings
			}
		}
	}
	return findings
}

// wouldLoad reports whether a partition would see an ID, were these the declared partitions.
func (g Glacier) wouldLoad(id rrid.ID, from string, declared map[string]*packagedef.Partition) bool {
	for partition := declared[from]; partition != nil; partition = declared[partition.Parent] {
		loads := func(p *mount.Package) bool {
			return p.Name.Partition == partition.ID && p.Status != mount.SwitchedOff && !aboveLevel(p, partition)
		}
		for c := range g.Game.Copies(id) {
			owner, _ := g.Game.Locate(c)
			deletesIt := func(p *mount.Package) bool { return loads(p) && p.Order() > owner.Order() }
			if loads(owner) && !slices.ContainsFunc(g.Game.Deleters(id), deletesIt) {
				return true
			}
		}
	}
	return false
}

func (g Glacier) missingRoot(partition packagedef.Partition, root packagedef.Root, id rrid.ID) finding.Finding {
	name := cmp.Or(partition.Name, partition.ID)
	hint := "Correct its spelling, install the mod that adds it, or remove the line."
	for c := range g.Game.Copies(id) {
		owner, _ := g.Game.Locate(c)
		hint = fmt.Sprintf("%s has it. List it under that package's partition, "+
			"and see that the package loads and no patch deletes the root.", owner.File)
		if owner.Name.Partition == partition.ID && aboveLevel(owner, &partition) {
			hint = owner.File + " has it. Raise the patch level, so that it loads."
			break
		}
	}
	f := finding.New(finding.RootMissing,
		fmt.Sprintf("A resource that the game asks for is missing: %.200s. "+
			"Line %d of the definition lists it for the partition %s, but no package that loads there has it.",
			root.Text, root.Line, name), hint)
	f.Line = root.Line
	f.IDs = []string{id.String()}
	return f
}
