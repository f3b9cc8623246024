package game

// This file makes the game that a deploy of the framework's mods would leave. It is an ordinary Game, so every query
// works on it.

import (
	"cmp"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/words"
)

// AppliedPackage is a patch that a deploy would write.
type AppliedPackage struct {
	*rpkg.Reader
	File string
	// StandIns has the entries whose bytes are only a preview of those that the game would get. Each has a sentence
	// that says why, under the entry's index.
	StandIns map[int]string
}

// WithDeploy returns the game with a deploy's patches mounted. rest is the game's packages without those that the
// deploy deletes. definition replaces the game's, unless it is nil.
func (g *Game) WithDeploy(rest *mount.Game, patches []AppliedPackage, definition *packagedef.Definition) *Game {
	with := *g
	with.BeforeDeploy, with.real, with.applied = g, g.Real(), map[*rpkg.Reader]map[int]string{}
	readers := map[string]*rpkg.Reader{}
	for _, p := range patches {
		readers[p.File], with.applied[p.Reader] = p.Reader, p.StandIns
	}
	with.Glacier = rest.WithPackages(readers, definition)
	with.Folder.Files = slices.DeleteFunc(slices.Clone(g.Folder.Files), func(file intake.File) bool {
		return !slices.ContainsFunc(rest.Packages, func(p *mount.Package) bool { return p.OnDisk == file.Path }) &&
			IsDeletedByDeploy(file.Path)
	})
	if g.HasPackageFiles() {
		with.Steps = append(slices.Clip(g.Steps), "The framework's mods are applied, as a deploy would apply them.")
	}
	if definition != nil {
		with.redefine(g.Glacier.WithPackages(nil, definition))
	}
	return &with
}

// redefine takes note of the packages that start or stop loading under the definition that a deploy writes.
func (g *Game) redefine(redefined *mount.Game) {
	loaded := map[string]bool{}
	for _, p := range g.BeforeDeploy.Glacier.Packages {
		loaded[p.OnDisk] = p.Status == mount.Loaded
	}
	var started, stopped []string
	for _, p := range redefined.Packages {
		switch loads := p.Status == mount.Loaded; {
		case loads == loaded[p.OnDisk] || IsDeletedByDeploy(p.File):
		case loads:
			started = append(started, p.File)
		default:
			stopped = append(stopped, p.File)
		}
	}
	for i, files := range [][]string{started, stopped} {
		if files != nil {
			g.redefined = redefined
			g.Steps = append(slices.Clip(g.Steps), "A deploy sets the patch levels to "+
				words.Number(smf.PatchLevel)+", so "+words.List(files)+
				[]string{" would then load.", " would no longer load."}[i])
		}
	}
}

// BesideDeploy is [Game.Undeployed] with the deploy's patch levels. Its package mods load exactly where they do in g,
// so it is the game to judge them in.
func (g *Game) BesideDeploy() *Game {
	if g.redefined == nil {
		return g.Undeployed()
	}
	beside := *g.BeforeDeploy
	beside.Glacier, beside.real = g.redefined, g.Real()
	return &beside
}

// IsDeletedByDeploy reports whether a file has one of the patch numbers that the framework reserves, and deletes when
// it deploys.
func IsDeletedByDeploy(file string) bool {
	name, _ := mount.ParseName(file)
	return name.Role == mount.Patch && smf.FirstDeletedPatch <= name.Number && name.Number <= smf.DeployedPatch
}

// Undeployed is the game without [Game.WithDeploy].
func (g *Game) Undeployed() *Game { return cmp.Or(g.BeforeDeploy, g) }

// IsApplied reports whether a package came from [Game.WithDeploy], and so is no file.
func (g *Game) IsApplied(p *mount.Package) bool {
	_, is := g.applied[p.Reader]
	return is
}

// StandIn says why an entry's bytes are not those that the game would get. It is "" if they are.
func (g *Game) StandIn(p *mount.Package, index int) string { return g.applied[p.Reader][index] }

// RefuseStandIn returns an error for a copy that is only a preview, and so must not be extracted or built.
func (g *Game) RefuseStandIn(c mount.Copy) error {
	if note := g.StandIn(g.Glacier.Locate(c)); note != "" {
		return fault.New(fault.ErrUnsupported, "Look at it in the viewer, or convert it.",
			"Packice can only preview it (“%s”)", note)
	}
	return nil
}

// TriesMods reports whether the user is trying out framework mods: one that is not installed has been added, they have
// been rearranged, or no game is open. The user then wants to see the result of a deploy, and not the installed one.
func (g *Game) TriesMods() bool {
	return g.Rearranged || g.HasUninstalledMods()
}

// HasUninstalledMods reports whether a framework mod has been added that is not installed, or no game is open.
func (g *Game) HasUninstalledMods() bool {
	return slices.ContainsFunc(g.Framework, func(p *smf.Placed) bool { return p.On && !p.Installed }) ||
		len(g.Framework) > 0 && !g.HasPackageFiles()
}

// IsWhole reports whether all of a Glacier game is open and readable. Only then is a resource that cannot be found
// really missing.
func (g *Game) IsWhole() bool {
	isOfficial := func(problem *fault.Error) bool {
		name, known := mount.ParseName(problem.File)
		return known && name.Number < UsualFirstMod
	}
	return g.Glacier.Definition != nil && !slices.ContainsFunc(g.Problems, isOfficial) &&
		slices.ContainsFunc(g.Folder.Parts, func(p intake.Part) bool { return p.Whole })
}

// WantsModsApplied reports whether the game is to be shown as a deploy would leave it.
func (g *Game) WantsModsApplied() bool { return g.TriesMods() || g.Arrangement.AsDeployed }
