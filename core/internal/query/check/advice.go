package check

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/game"
)

// This file chooses the names that findings suggest. Following a suggestion must never replace a package of the
// game's own, including one in a game that is not open.

// usualModNumber is clear of the official patches, and within the level that mod installers set.
const usualModNumber = 100

// mayBeOfficial reports whether a game could have a package of this name, now or after an update.
func (g Glacier) mayBeOfficial(name mount.Name) bool {
	return name.Role != mount.Patch || name.Number < game.UsualFirstMod || !g.IsMod(&mount.Package{Name: name})
}

// isTaken counts a damaged file too, and a name that another finding has suggested.
func (g Glacier) isTaken(name mount.Name) bool {
	return g.Game.Package(name.String()) != nil || slices.Contains(g.damagedNames(), name) || g.suggested[name]
}

// suggest records a name, so that no two files are given the same one.
func (r *run) suggest(name mount.Name) mount.Name {
	r.suggested[name] = true
	return name
}

// mayReplaceOfficial reports whether a file of this name could replace one of the game's own.
// Only a game that is open shows which of those names are free.
func (g Glacier) mayReplaceOfficial(name mount.Name) bool {
	gameIsOpen := g.isTaken(mount.Name{Partition: "chunk0"}) && g.Game.DefinitionFile != ""
	return g.mayBeOfficial(name) && (g.isTaken(name) && !g.suggested[name] || !gameIsOpen)
}

// freeModName suggests the first unused patch name, from a number up, that no game has.
func (r *run) freeModName(partition string, from int) mount.Name {
	name := mount.Name{Partition: partition, Role: mount.Patch, Number: from}
	if r.mayBeOfficial(name) {
		name.Number = max(from, usualModNumber)
	}
	for r.isTaken(name) {
		name.Number++
	}
	return r.suggest(name)
}

// renameHint says what to do with a package whose name the game does not know.
func (r *run) renameHint(p *mount.Package) string {
	written := mount.IntendedName(p.File)
	partition := written.Partition
	if partition == "" && p.Version == 2 {
		partition = "chunk" + strconv.Itoa(int(p.Chunk))
	}
	if !p.Patch {
		return r.baseHint(written, cmp.Or(partition, "chunk0"))
	}
	if partition == "" {
		return "Rename it as the mod's instructions say, to a name such as " + r.freeModName("chunk0", 0).String() + "."
	}
	name := mount.Name{Partition: partition, Role: mount.Patch, Number: cmp.Or(int(p.PatchNumber), usualModNumber)}
	if written.Role == mount.Patch {
		name.Number = cmp.Or(written.Number, name.Number)
	}
	switch {
	case r.mayReplaceOfficial(name):
		return renameTo(p, r.freeModName(partition, name.Number)) +
			" The game's own patches have the lowest numbers, and must not be replaced."
	case r.suggested[name]:
		return renameTo(p, r.freeModName(partition, name.Number))
	case r.isTaken(name):
		return fmt.Sprintf("If it is a newer %s, put it in that file's place. To load both, rename it %s.",
			name, r.freeModName(partition, name.Number))
	}
	return renameTo(p, r.suggest(name))
}

// renameTo also says what the new name leads to, if the package's header disagrees with it.
func renameTo(p *mount.Package, name mount.Name) string {
	hint := "Rename it " + name.String() + "."
	if p.Version == 2 && p.Patch && p.PatchNumber != uint8(name.Number) {
		hint += " Its header has another number, which the command packice renumber then corrects."
	}
	return hint
}

// baseHint is for a package that is laid out as a base, which no name can turn into a patch.
func (r *run) baseHint(written mount.Name, partition string) string {
	if written.Partition != "" && written.Role != mount.Patch && !r.mayReplaceOfficial(written) && !r.isTaken(written) {
		return "Rename it " + r.suggest(written).String() + "."
	}
	return "Do not give it the name of one of the game's own packages. " +
		"If it is a mod, add it in Simple Mod Framework, or extract it and pack it as " +
		r.freeModName(partition, 0).String() + ". If it is a spare copy, keep it outside the game's folder."
}
