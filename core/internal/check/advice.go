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

// isTaken counts a damaged file too.
func (g Glacier) isTaken(name mount.Name) bool {
	return g.Game.Package(name.String()) != nil || slices.Contains(g.damagedNames(), name)
}

// mayReplaceOfficial reports whether a file of this name could replace one of the game's own.
// Only a game that is open shows which of those names are free.
func (g Glacier) mayReplaceOfficial(name mount.Name) bool {
	gameIsOpen := g.isTaken(mount.Name{Partition: "chunk0"}) && g.Game.DefinitionFile != ""
	return g.mayBeOfficial(name) && (g.isTaken(name) || !gameIsOpen)
}

// freeModName is the first unused patch name, from a number up, that no game has.
func (g Glacier) freeModName(partition string, from int) string {
	name := mount.Name{Partition: partition, Role: mount.Patch, Number: from}
	if g.mayBeOfficial(name) {
		name.Number = max(from, usualModNumber)
	}
	for g.isTaken(name) {
		name.Number++
	}
	return name.String()
}

// renameHint says what to do with a package whose name the game does not know.
func (g Glacier) renameHint(p *mount.Package) string {
	written := mount.IntendedName(p.File)
	partition := written.Partition
	if partition == "" && p.Version == 2 {
		partition = "chunk" + strconv.Itoa(int(p.Chunk))
	}
	if !p.Patch {
		return g.baseHint(written, cmp.Or(partition, "chunk0"))
	}
	if partition == "" {
		return "Rename it as the mod's instructions say, to a name such as " + g.freeModName("chunk0", 0) + "."
	}
	name := mount.Name{Partition: partition, Role: mount.Patch, Number: cmp.Or(int(p.PatchNumber), usualModNumber)}
	if written.Role == mount.Patch {
		name.Number = cmp.Or(written.Number, name.Number)
	}
	free := g.freeModName(partition, name.Number)
	switch {
	case g.mayReplaceOfficial(name):
		return "Rename it " + free + ". The game's own patches have the lowest numbers, and must not be replaced."
	case g.isTaken(name):
		return fmt.Sprintf("If it is a newer %s, put it in that file's place. To load both, rename it %s.", name, free)
	}
	return "Rename it " + name.String() + "."
}

// baseHint is for a package that is laid out as a base, which no name can turn into a patch.
func (g Glacier) baseHint(written mount.Name, partition string) string {
	if written.Partition != "" && written.Role != mount.Patch && !g.mayReplaceOfficial(written) {
		return "Rename it " + written.String() + "."
	}
	return "Do not give it the name of one of the game's own packages. If it is a mod, add it in Simple Mod Framework, " +
		"or extract it and pack it as " + g.freeModName(partition, 0) + ". If it is a spare copy, keep it outside the game's folder."
}
