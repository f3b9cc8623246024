package check

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/resid"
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

// intendedName sees through names such as "My mod chunk0_patch02 (1).rpkg", and else asks the header.
func intendedName(p *mount.Package) (mount.Name, bool) {
	file := resid.Lower(p.File)
	if name, known := mount.ParseName(file[:len(file)-len(strings.TrimLeft(file, letters+digits))] + ".rpkg"); known && (name.Role == mount.Patch) == p.Patch {
		return name, true
	}
	var name mount.Name
	if number, found := numberAfter(file, "chunk"); found {
		name.Partition = "chunk" + strconv.Itoa(number)
	} else if number, found := numberAfter(file, "dlc"); found {
		name.Partition = "dlc" + strconv.Itoa(number)
	} else if p.Version == 2 {
		name.Partition = "chunk" + strconv.Itoa(int(p.Chunk))
	}
	if p.Patch {
		name.Role = mount.Patch
		name.Number, _ = numberAfter(file, "patch")
		if name.Number == 0 {
			name.Number = int(p.PatchNumber)
		}
		if name.Number == 0 {
			name.Number = usualModNumber
		}
	}
	return name, name.Partition != ""
}

const (
	letters = "abcdefghijklmnopqrstuvwxyz"
	digits  = "0123456789"
	// usualModNumber is clear of the official patches, and within the level that mod installers set.
	usualModNumber = 100
)

func numberAfter(text, word string) (int, bool) {
	_, rest, _ := strings.Cut(text, word)
	rest = strings.TrimLeft(rest, " _-")
	number, err := strconv.ParseUint(rest[:len(rest)-len(strings.TrimLeft(rest, digits))], 10, 30)
	if err != nil {
		return 0, false
	}
	return int(number), true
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
