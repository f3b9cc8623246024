package mount

import (
	"context"
	"io/fs"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/packagedef"
)

// Limits, far above Hitman 3's 145 packages.
const (
	maxPackages       = 10_000
	maxDefinitionSize = 16 << 20
)

// Options adjust [Open]. The zero value is ready to use.
type Options struct {
	// Definition names the definition's file, when it is not packagedefinition.txt.
	Definition string
	// Reuse supplies the tables of files whose name, size and time are unchanged.
	// If Open succeeds, the new game owns those files and closes Reuse's others.
	Reuse *Game
	// Changed names files that are not those which Reuse read, however alike they look.
	Changed map[string]bool
	// Spares are packages and definitions that are read but not mounted, such as those whose names other files have
	// taken. [Game.With] can mount them. Each needs a path of its own, such as mod/chunk0patch2.rpkg.
	Spares []filetree.File
	// Progress is told how many packages have been read.
	Progress func(done, total int64)
}

// Open mounts the packages and the definition at the top of folder. A file that
// cannot be read goes into [Game.Problems] and the rest still mounts.
func Open(ctx context.Context, folder fs.FS, options Options) (*Game, error) {
	listing, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	g := &Game{}
	var names []string
	for _, file := range listing {
		switch name := file.Name(); {
		// macOS leaves a "._" file beside each that it copies to another system's disk.
		case file.IsDir(), strings.HasPrefix(name, "._"):
		case name == options.Definition, options.Definition == "" && strings.EqualFold(name, packagedef.FileName):
			g.DefinitionFile = name
			g.Definition, err = readDefinition(folder, name)
			if err != nil {
				g.Problems = append(g.Problems, fault.In(name, err))
			}
		case isPackageName(name):
			names = append(names, name)
		}
	}
	if len(names) > maxPackages {
		return nil, fault.New(fault.ErrUnsupported, "Open fewer at a time.",
			"the folder holds %d packages, and the limit is %d", len(names), maxPackages)
	}
	slices.SortFunc(names, compareFiles)
	sources := groupOverflow(folder, names)
	var used budget
	err = readSources(ctx, folder, sources, options, &used)
	if err == nil {
		err = g.spares.read(ctx, options, &used)
	}
	if err == nil {
		g.catalog, err = newCatalog(ctx, g.keepReadable(sources))
	}
	sources = slices.Concat(sources, g.spares.packages)
	if err != nil {
		closeUnshared(sources, options.Reuse.sourceList())
		return nil, err
	}
	closeUnshared(options.Reuse.sourceList(), sources)
	g.apply(nil)
	g.Scheme = g.detectScheme()
	return g, nil
}

func readDefinition(folder fs.FS, name string) (*packagedef.Definition, error) {
	data, err := filetree.ReadAll(folder, name, maxDefinitionSize)
	if err != nil {
		return nil, err
	}
	return packagedef.Parse(data)
}

func (g *Game) keepReadable(sources []*source) []*source {
	var readable []*source
	for _, s := range sources {
		if s.err != nil {
			g.Problems = append(g.Problems, fault.In(s.names[0], s.err))
		} else {
			readable = append(readable, s)
		}
	}
	return readable
}

func (g *Game) sourceList() []*source {
	if g == nil {
		return nil
	}
	unmounted := slices.DeleteFunc(slices.Clone(g.spares.packages), func(s *source) bool {
		return slices.Contains(g.sources, s)
	})
	return slices.Concat(g.sources, unmounted)
}
