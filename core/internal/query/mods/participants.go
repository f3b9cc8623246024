package mods

// This file lists the mods of every kind, in the order that their work is applied.

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/intake"
)

// participant is a mod that is being judged.
type participant struct {
	Mod
	// place is its index among all mods. number is that of the patch that it ends up in.
	place, number int
	// packages are those of a mod that is installed by hand, and sources those of a C4 mod.
	packages []*mount.Package
	sources  []*datadir.Source
	// displaced has its packages whose places other files of the same names have taken.
	displaced []*mount.Package
	// contests are those that it has a touch in.
	contests []*contest
}

func newParticipant(m Mod, number int) *participant {
	m.Resources = []Resource{}
	return &participant{Mod: m, number: number}
}

// stage orders the mods of one patch number.
func (p *participant) stage() int {
	return slices.Index([]string{ByHand, FrameworkPackages, Framework}, p.Kind)
}

// participants lists the mods in load order. A mod is listed once, however many files it has.
func participants(ctx context.Context, g *game.Game) (all []*participant) {
	if g.C4 != nil {
		return numbered(c4Mods(g))
	}
	for _, placed := range g.Framework {
		all = append(all, frameworkMod(placed))
	}
	for _, download := range g.Mods() {
		for _, mod := range modsIn(download) {
			if p := byHand(ctx, g, mod); p != nil {
				all = append(all, p)
			}
		}
	}
	if p := project(g); p != nil {
		all = append(all, p)
	}
	sorting.Stable(all, func(a, b *participant) int { return cmp.Or(a.number-b.number, a.stage()-b.stage()) })
	return numbered(all)
}

// eachFileAlone treats each mod's package, or each of C4's sources, as a mod of its own.
func eachFileAlone(g *game.Game) (all []*participant) {
	if g.C4 != nil {
		for _, source := range g.C4.Sources {
			p := newParticipant(Mod{Name: source.Name, Kind: C4}, 0)
			p.sources, all = []*datadir.Source{source}, append(all, p)
		}
		return numbered(all)
	}
	for _, pkg := range g.Glacier.Packages {
		if g.IsMod(pkg) {
			p := newParticipant(Mod{Name: pkg.File, Kind: ByHand}, pkg.Name.Number)
			p.packages, all = []*mount.Package{pkg}, append(all, p)
		}
	}
	return numbered(all)
}

func numbered(all []*participant) []*participant {
	for i, p := range all {
		p.place = i
	}
	return all
}

func frameworkMod(placed *smf.Placed) *participant {
	p := newParticipant(Mod{
		ID: placed.ID, Name: placed.Name, Version: placed.Version, Enabled: placed.On, Kind: Framework, Placed: placed,
	}, smf.DeployedPatch)
	if placed.PackagesOnly {
		p.Kind = FrameworkPackages
		p.Note = "It holds only packages, which the framework unpacks before any other mod."
	}
	listed := map[Resource]bool{}
	for _, e := range placed.Edits {
		if r := (Resource{Key{id: e.ID}, e.Type, e.How()}); !listed[r] {
			listed[r], p.Resources = true, append(p.Resources, r)
		}
	}
	return p
}

// modsIn takes a download apart if it has two patches for one partition. Those can undo each other, and it is most
// likely a folder of several mods. Each file is then a mod, named as it is mounted.
func modsIn(download game.Mod) (all []game.Mod) {
	partitions, isCollection := map[string]bool{}, false
	for _, file := range slices.Concat(download.Packages, download.Replaced) {
		name, _ := mount.ParseName(path.Base(file.Path))
		isCollection = isCollection || name.Partition != "" && partitions[name.Partition]
		partitions[name.Partition] = true
	}
	if !isCollection {
		return []game.Mod{download}
	}
	for _, file := range download.Replaced {
		all = append(all, game.Mod{Name: download.Name + "/" + path.Base(file.Path), Replaced: []intake.File{file}})
	}
	for _, file := range download.Packages {
		all = append(all, game.Mod{Name: file.Path, Packages: []intake.File{file}})
	}
	return all
}

// byHand describes a mod that is installed as packages. It returns nil for the framework's own output, whose mods are
// listed instead.
func byHand(ctx context.Context, g *game.Game, mod game.Mod) *participant {
	const mostNotes = 3
	p := newParticipant(Mod{ID: mod.Name, Name: mod.Name, Kind: ByHand}, 0)
	var notes []string
	for _, file := range mod.Replaced {
		if pkg := openDisplaced(ctx, g, file); pkg != nil {
			p.Enabled, p.number, p.displaced = true, max(p.number, pkg.Name.Number), append(p.displaced, pkg)
			notes = append(notes, "Another download has a "+pkg.File+" too. To install both, renumber one.")
		}
	}
	for _, file := range mod.Packages {
		at := slices.IndexFunc(g.Glacier.Packages, func(pkg *mount.Package) bool {
			return pkg.OnDisk == file.Path && !g.IsStaged(pkg)
		})
		if at < 0 {
			continue
		}
		pkg := g.Glacier.Packages[at]
		switch {
		case g.HasFramework() && g.IsDeployed(pkg):
			return nil
		case pkg.Status == mount.Loaded:
			p.Enabled = true
		default:
			notes = append(notes, pkg.File+" does not load: "+pkg.WhyNotLoaded()+".")
		}
		p.number = max(p.number, pkg.Name.Number)
		p.packages, p.Packages = append(p.packages, pkg), append(p.Packages, pkg.OnDisk)
	}
	if p.packages == nil && p.displaced == nil {
		return nil
	}
	p.Note = sentences(fmt.Sprintf("Its patch number, %d, decides its place.", p.number),
		sentences(notes[:min(len(notes), mostNotes)]...))
	return p
}

// displacedPackages caches the displaced packages by their files' identities. One that cannot be read is nil.
type displacedPackages struct{ opened map[string]*mount.Package }

func openDisplaced(ctx context.Context, g *game.Game, file intake.File) *mount.Package {
	known := game.Learned[displacedPackages](g)
	if known.opened == nil {
		known.opened = map[string]*mount.Package{}
	}
	pkg, found := known.opened[file.Identity]
	if !found {
		alone := file.File
		alone.Path = path.Base(alone.Path)
		pkg, _ = deploy.OpenAlone(ctx, alone) // It does not load either way, and the user is told that.
	}
	if ctx.Err() == nil {
		known.opened[file.Identity] = pkg
	}
	return pkg
}

// project describes the user's project as a mod. It returns nil if no project is applied to the game.
func project(g *game.Game) *participant {
	const name = "Your project"
	p := newParticipant(Mod{ID: name, Name: name, Kind: ByHand, Enabled: true, Note: "It is only a preview."}, 0)
	for _, pkg := range g.Glacier.Packages {
		if g.IsStaged(pkg) && pkg.Status == mount.Loaded && pkg.Len()+len(pkg.Deletions) > 0 {
			p.number, p.packages = max(p.number, pkg.Name.Number), append(p.packages, pkg)
		}
	}
	if p.packages == nil {
		return nil
	}
	return p
}

// c4Mods lists each pack and top-level folder, named after its download if that has no other. One that is off
// keeps the place that it has on disk: a source that is on gets an odd number, and one that is off the even number
// just before the source that now has its index.
func c4Mods(g *game.Game) (all []*participant) {
	files := g.ModFiles()
	counts := map[string]int{}
	for _, file := range files {
		counts[file.Mod]++
	}
	for _, file := range files {
		p := newParticipant(Mod{ID: file.Mod, Name: file.Mod, Kind: C4}, 0)
		if counts[file.Mod] > 1 {
			p.ID, p.Name = file.ID, file.Name
		}
		at := slices.IndexFunc(g.C4.Sources, func(s *datadir.Source) bool { return s.OnDisk == file.ID })
		if at >= 0 && file.On {
			p.Enabled, p.sources, p.number = true, g.C4.Sources[at:at+1], 2*at+1
		} else {
			p.number = 2 * slices.IndexFunc(g.Real().C4.Sources, func(s *datadir.Source) bool {
				return s.Name == file.OwnName
			})
		}
		all = append(all, p)
	}
	sorting.Stable(all, func(a, b *participant) int { return a.number - b.number })
	return all
}
