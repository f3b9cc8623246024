package game

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
)

// Source is a package, a pack or a top-level folder.
type Source struct {
	// Name differs from OnDisk only in a what-if.
	Name, OnDisk string
	// Partition is nil for C4, and for a package that belongs to none.
	Partition *mount.Partition
	Count     int
	// Kind is mod, pack, folder, or "" for a package of the game's own.
	Kind string
	// Place is what decides its order: a patch's number or a C4 source's name. It is empty if that cannot change.
	Place string
	// WhyNotLoaded is a clause, and is empty for one that loads.
	WhyNotLoaded string
}

// Sources lists the packages, or C4's packs and folders, in load order.
func (g *Game) Sources() []Source { return g.engine().sources() }

// SourceNames is the names of [Game.Sources].
func (g *Game) SourceNames() (names []string) {
	for _, source := range g.Sources() {
		names = append(names, source.Name)
	}
	return names
}

// Source finds a source by its name, in any letter case unless two differ only in that.
func (g *Game) Source(name string) (Source, error) {
	sources := g.Sources()
	// A source that is off may have left its name to another.
	on := slices.DeleteFunc(slices.Clone(sources), func(s Source) bool { return g.IsOff(s.OnDisk) })
	sources = append(on, sources...)
	at := slices.IndexFunc(sources, func(s Source) bool { return s.Name == name })
	if at < 0 {
		at = slices.IndexFunc(sources, func(s Source) bool { return strings.EqualFold(s.Name, name) })
	}
	if at < 0 {
		return Source{}, fault.In(name, errNoSuchSource)
	}
	return sources[at], nil
}

// Unmounted names the files that are in the folder but are not mounted, because they are unreadable or ignored.
func (g *Game) Unmounted() []string {
	names := slices.Clone(g.engine().ignored())
	for _, problem := range g.Problems {
		names = append(names, problem.File)
	}
	return names
}

// Has reports whether a new file of this name would replace one, either on disk or in the what-if.
func (g *Game) Has(file string) bool {
	names := slices.Concat(g.Unmounted(), g.SourceNames(), g.Real().SourceNames())
	return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, file) })
}

// SourceLabel is the name to show for a source. Loose resources are mounted in packages that exist only in memory, so
// those are shown as "loose files", with their chunk if there are several.
func (g *Game) SourceLabel(name string) string {
	if !g.Folder.IsLoose() {
		return name
	}
	if chunk, _, _ := strings.Cut(name, "patch"); len(g.Glacier.Packages) > 1 {
		return "loose files for " + chunk
	}
	return "loose files"
}
