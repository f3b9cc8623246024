package check

import (
	"fmt"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
)

func (r *run) fileName(p *mount.Package) {
	switch {
	case p.Status == mount.Undeclared:
		r.report(newFinding(finding.PackageUndeclared, p, nil, nil,
			fmt.Sprintf("%s never loads: %s declares no partition %s.", p.File, r.Game.DefinitionFile,
				p.Name.Partition),
			"If it came with the game, a mod has brought an old definition: put the game's own back. "+
				"If it came with a mod, add the partition as that mod's instructions say."))
	case p.Name.Partition == "":
		r.report(newFinding(finding.PackageNameUnknown, p, nil, nil,
			p.File+" never loads: the game does not ask for a file of this name.", r.renameHint(p)))
	}
}

func (r *run) patchGaps() {
	if r.Game.Definition == nil || r.Game.Definition.Dialect != packagedef.Hitman2016 {
		return
	}
	present := map[mount.Name]bool{}
	for _, name := range r.damagedNames() {
		present[name] = true
	}
	for _, p := range r.Game.Packages {
		present[p.Name] = true
	}
	for _, partition := range r.Game.Partitions {
		gap := mount.Name{Partition: partition.ID, Role: mount.Patch, Number: 1}
		for present[gap] {
			gap.Number++
		}
		for _, p := range partition.Packages {
			if partition.Installed() && p.Status == mount.Loaded && p.Name.Role == mount.Patch &&
				p.Name.Number > gap.Number {
				r.report(newFinding(finding.PatchGap, p, nil, nil,
					fmt.Sprintf("%s may never load: there is no %s, "+
						"and Hitman 2016 is said to stop at the first missing number.", p.File, gap),
					fmt.Sprintf("Renumber the patches of %s so that they run on from %s with no gap.", partition, gap)))
			}
		}
	}
}
