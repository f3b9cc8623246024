package game

import (
	"context"
	"maps"
	"path"
	"slices"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/words"
)

func (g *Game) loadFramework(ctx context.Context, progress Progress) error {
	if err := smf.Load(ctx, g.Folder.Mods, progress); err != nil {
		return err
	}
	if err := smf.FindInstalledCopies(ctx, g.Folder.Mods, progress); err != nil {
		return err
	}
	for _, m := range g.Folder.Mods {
		maps.Copy(g.Names.Own, m.Paths)
		if m.HasInstalledCopy {
			g.Folder.Notes = append(slices.Clip(g.Folder.Notes), m.Name+" is installed already, with the same files.")
		}
	}
	g.Framework = smf.Arrange(g.Folder.Mods, g.Folder.Config, smf.Setup{})
	return nil
}

// HasFramework reports whether any of Simple Mod Framework's mods, or its config.json, is open.
func (g *Game) HasFramework() bool { return len(g.Framework) > 0 || g.Folder.Config != nil }

// HasPackageFiles reports whether a package or a definition could be read.
func (g *Game) HasPackageFiles() bool {
	return g.Glacier != nil && (len(g.Glacier.Packages) > 0 || g.Glacier.Definition != nil)
}

// Rearrange is the game with the framework's mods in another order, or with other switches or options.
func (g *Game) Rearrange(setup smf.Setup) *Game {
	placed := smf.Arrange(g.Folder.Mods, g.Folder.Config, setup)
	steps := rearrangements(g.Framework, placed)
	if steps == nil && slices.EqualFunc(placed, g.Framework, func(a, b *smf.Placed) bool { return a.ID == b.ID }) {
		return g
	}
	changed := *g
	changed.real = g.Real()
	changed.Framework = placed
	changed.Rearranged = g.Rearranged || steps != nil
	changed.Arrangement.Framework = &setup
	changed.Steps = append(slices.Clip(g.Steps), steps...)
	return &changed
}

// OutdatesDeploy reports whether the game has a deploy's patches, and the what-if has changed the installed mods that
// those are made from.
func (g *Game) OutdatesDeploy() bool {
	return g.RearrangesInstalled() && g.BeforeDeploy == nil && slices.ContainsFunc(g.Glacier.Packages, g.IsDeployed)
}

// InstalledMods leaves out the framework mods that are only being tried.
func (g *Game) InstalledMods() []*smf.Mod {
	return slices.DeleteFunc(slices.Clone(g.Folder.Mods), func(m *smf.Mod) bool { return !m.Installed })
}

// RearrangesInstalled reports whether the what-if changes the order, switches or options of mods that are installed.
func (g *Game) RearrangesInstalled() bool {
	if !g.Rearranged {
		return false
	}
	installed := g.InstalledMods()
	return len(installed) == len(g.Folder.Mods) || rearrangements(
		smf.Arrange(installed, g.Folder.Config, smf.Setup{}),
		smf.Arrange(installed, g.Folder.Config, g.Arrangement.Framework.Clone())) != nil
}

// rearrangements says in sentences how two arrangements of the same mods differ. A mod that is off does not load, so
// its place makes no difference.
func rearrangements(before, after []*smf.Placed) (steps []string) {
	var on, off, set, moved []string
	earlier, later := smf.InBoth(smf.LoadOrder(before), smf.LoadOrder(after))
	for _, p := range after {
		was := slices.IndexFunc(before, func(old *smf.Placed) bool { return old.ID == p.ID })
		switch old := before[was]; {
		case p.On && !old.On:
			on = append(on, p.Name)
		case !p.On && old.On:
			off = append(off, p.Name)
		case !slices.Equal(p.Active, old.Active):
			set = append(set, p.Name)
		}
		if slices.Index(later, p.ID) > slices.Index(earlier, p.ID) {
			moved = append(moved, p.Name)
		}
	}
	for i, names := range [][]string{on, off, set, moved} {
		if names != nil {
			steps = append(steps, []string{"Switched on: ", "Switched off: ", "Other options: ", "Loading later: "}[i]+
				words.List(names)+".")
		}
	}
	return steps
}

// IsDeployed reports whether the framework wrote a package. It takes that to be so of a version 1 patch 300 in the
// game's own folder, and of a package from [Game.WithDeploy].
func (g *Game) IsDeployed(p *mount.Package) bool {
	name, _ := mount.ParseName(path.Base(p.OnDisk))
	return g.IsApplied(p) ||
		name.Role == mount.Patch && name.Number == smf.DeployedPatch && p.Version == 1 && g.CameWithTheGame(p)
}

// CameWithTheGame reports whether a package lies in the game's own folder, and was not laid over it.
func (g *Game) CameWithTheGame(p *mount.Package) bool {
	return slices.ContainsFunc(g.Folder.Parts, func(part intake.Part) bool {
		return part.Whole && slices.ContainsFunc(part.Files, func(f intake.File) bool {
			return f.Identity == g.FileOf(p).Identity
		})
	})
}

// FileOf is the file that a package was read from. It is zero for one that is not written yet.
func (g *Game) FileOf(p *mount.Package) intake.File {
	at := slices.IndexFunc(g.Folder.Files, func(f intake.File) bool { return f.Path == p.OnDisk })
	if at < 0 || g.IsStaged(p) || g.IsApplied(p) {
		return intake.File{}
	}
	return g.Folder.Files[at]
}

// MergedMods returns a note that the framework's patches hold many mods, which the packages alone do not show. It is ""
// if there is no sign of the framework.
func (g *Game) MergedMods() string {
	if len(g.Framework) > 0 {
		return "The framework merges its " + words.Count(len(g.Framework), "mod") +
			" into one patch for each chunk, so they are compared under Mods."
	}
	if g.Glacier == nil || g.HasFramework() {
		return ""
	}
	for _, p := range g.Glacier.Packages {
		if g.IsDeployed(p) {
			return p.OnDisk + " seems to be Simple Mod Framework's, which may hold many mods. " +
				"To see them, open the game's whole folder, with the framework in it."
		}
	}
	return ""
}

// Touch is one framework mod's part in a [Resolution].
type Touch struct {
	Mod string `json:"mod"`
	// How is replace or patch.
	How  string `json:"how"`
	File string `json:"file"`
	// Reason says the same in a sentence.
	Reason string `json:"reason"`
}

// frameworkTouches lists the edits that the enabled framework mods make to a resource, from the last mod to the first.
func (g *Game) frameworkTouches(id rrid.ID) (touches []Touch) {
	for _, mod := range slices.Backward(g.Framework) {
		for _, edit := range mod.Edits {
			if edit.ID != id || !mod.On {
				continue
			}
			reason := "It patches it"
			if edit.Whole != nil {
				reason = "It replaces it"
			}
			if edit.Chunk != smf.AnyChunk {
				reason += " in " + edit.Chunk
			}
			touches = append(touches, Touch{
				Mod: mod.Name, How: edit.How(), File: edit.File, Reason: reason + ", with " + edit.File + ".",
			})
		}
	}
	return touches
}
