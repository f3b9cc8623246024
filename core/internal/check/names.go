package check

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
)

func (r *run) fileName(p *mount.Package) {
	switch p.Status {
	case mount.Undeclared:
		r.report(newFinding(finding.PackageUndeclared, p, nil, nil,
			fmt.Sprintf("%s never loads: %s declares no partition %s.", p.File, r.Game.DefinitionFile, p.Name.Partition),
			"Add the partition to the definition, as the mod's instructions say, or get the mod's version for this game."))
	case mount.NameUnknown:
		r.report(newFinding(finding.PackageNameUnknown, p, nil, nil,
			p.File+" never loads: the game does not ask for a file of this name.", r.renameHint(p)))
	default:
	}
}

func (r *run) renameHint(p *mount.Package) string {
	name, guessed := intendedName(p)
	if !guessed {
		return "Rename it as the mod's instructions say, to a name such as " + r.freeModName("chunk0", 0) + "."
	}
	taken := r.Game.Package(name.String())
	switch {
	case taken == nil:
		return "Rename it " + name.String() + "."
	case name.Role != mount.Patch:
		return "It seems to be a copy of " + taken.File + ". Keep one of the two, under that name."
	}
	return fmt.Sprintf("If it is a newer %s, put it in that file's place. To load both, rename it %s.", taken.File, r.freeModName(name.Partition, name.Number))
}

// freeModName is the first unused patch name from a number up that counts as a mod.
func (r *run) freeModName(partition string, from int) string {
	name := mount.Name{Partition: partition, Role: mount.Patch, Number: from}
	if !r.IsMod(&mount.Package{Name: name}) {
		name.Number = max(from, usualModNumber)
	}
	for r.Game.Package(name.String()) != nil {
		name.Number++
	}
	return name.String()
}

// usualModNumber is clear of the official patches, and within the level that mod installers set.
const usualModNumber = 100

// intendedName asks the header for what the name does not say.
func intendedName(p *mount.Package) (mount.Name, bool) {
	name := mount.IntendedName(p.File)
	if name.Partition == "" && p.Version == 2 {
		name.Partition = "chunk" + strconv.Itoa(int(p.Chunk))
	}
	switch {
	case p.Patch && name.Role == mount.Patch:
		name.Number = cmp.Or(name.Number, int(p.PatchNumber), usualModNumber)
	case p.Patch:
		name.Role = mount.Patch
		name.Number = cmp.Or(int(p.PatchNumber), usualModNumber)
	case name.Role == mount.Patch:
		name = mount.Name{Partition: name.Partition}
	}
	return name, name.Partition != ""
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
			if partition.Installed() && p.Status == mount.Loaded && p.Name.Role == mount.Patch && p.Name.Number > gap.Number {
				r.report(newFinding(finding.PatchGap, p, nil, nil,
					fmt.Sprintf("%s may never load: there is no %s, and Hitman 2016 is said to stop at the first missing number.", p.File, gap),
					fmt.Sprintf("Renumber the patches of %s so that they run on from %s with no gap.", partition, gap)))
			}
		}
	}
}
