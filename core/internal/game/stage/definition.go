package stage

import (
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/internal/format/textfile"
)

// Definition is one that must be installed with some patches, for them to load.
type Definition struct {
	*packagedef.Definition
	// Level is the highest patch number that the game's own definition does not allow. It may allow more.
	Level int
}

// chooseDefinition judges by the definition in the game's own folder. One that came with a mod which is only open in
// Packice is not installed, and may never be. If mayRaise is false, the user has chosen the numbers and the levels.
func (p *Patches) chooseDefinition(mayRaise bool) error {
	if p.Base == nil || p.Base.Glacier.Definition == nil || !mayRaise {
		return nil
	}
	level := p.levelAbove(p.Base.InstalledDefinition())
	inUse := p.Base.Glacier.Definition
	needed := p.levelAbove(inUse)
	// The last build's definition is still installed. Whoever is given the new build needs it as much as before.
	if level+needed == 0 && p.Base.EarlierBuild.HasDefinition(inUse.Stored) {
		for _, built := range p.Packages {
			level = max(level, built.Name().Number)
		}
	}
	if level+needed == 0 {
		return nil
	}
	p.Definition = &Definition{inUse, max(level, needed)}
	if needed == 0 {
		return nil
	}
	var err error
	p.Definition.Definition, err = raised(inUse, p.levelWithRoom(needed))
	if err != nil {
		return fault.In(p.Base.Glacier.DefinitionFile, err)
	}
	return nil
}

// roomyLevel is the one that Simple Mod Framework sets.
const roomyLevel = 310

// levelWithRoom is the level to raise a definition to. Every build's definition has the same file name, so the one
// that is copied in last must let the other builds load too. It stays below any of the game's patches that do
// not load now, if it can, since those may be mods from before an update.
func (p *Patches) levelWithRoom(needed int) int {
	level := max(needed, roomyLevel)
	for _, other := range p.Base.Glacier.Packages {
		if other.Status == mount.AboveLevel && other.Name.Number > needed {
			level = min(level, other.Name.Number-1)
		}
	}
	return level
}

// levelAbove returns the highest of the patches' numbers that a definition's levels do not allow, or 0.
func (p *Patches) levelAbove(d *packagedef.Definition) (level int) {
	for _, built := range p.Packages {
		name := built.Name()
		if name.Role != mount.Patch || p.Base.Glacier.Partition(name.Partition) == nil {
			continue
		}
		allowed := 0
		for i := 0; d != nil && i < len(d.Partitions); i++ {
			if d.Partitions[i].ID == name.Partition {
				allowed = d.Partitions[i].PatchLevel
			}
		}
		if name.Number > allowed {
			level = max(level, name.Number)
		}
	}
	return level
}

func raised(d *packagedef.Definition, level int) (*packagedef.Definition, error) {
	file, err := textfile.Open(d.Stored)
	if err != nil {
		return nil, err
	}
	// Saving would put the checksum right, and so hide the damage.
	if !file.ChecksumOK {
		return nil, fault.New(fault.ErrDamaged, "Verify the game's files, or repair it in the editor first.",
			"a patch level must rise, but its checksum is wrong")
	}
	stored, err := file.Save(packagedef.RaisePatchLevels(file.Text(), level), file.Key)
	if err != nil {
		return nil, err
	}
	return packagedef.Parse(stored)
}
