package mount

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rpkg"
)

// Changes describe a what-if.
type Changes struct {
	// Rename maps a package's name on disk to another name, or to "" to switch it off.
	// One of [Options.Spares] is mounted if its path is a key.
	Rename map[string]string
	// Definition replaces the game's, unless nil.
	Definition *packagedef.Definition
	// SpareDefinition, unless nil, is the path of the spare to use as the definition, or "" to have none.
	SpareDefinition *string
}

// With mounts the same files again under changes, reading nothing. Copy handles stay valid.
func (g *Game) With(changes Changes) *Game {
	changed := &Game{
		Definition: cmp.Or(changes.Definition, g.Definition), DefinitionFile: g.DefinitionFile,
		Problems: g.Problems, Scheme: g.Scheme, catalog: g.catalog, spares: g.spares,
	}
	changed.mountSpares(changes.Rename)
	if changes.SpareDefinition != nil {
		changed.useSpareDefinition(*changes.SpareDefinition)
	}
	changed.apply(changes.Rename)
	if changes.SpareDefinition != nil {
		changed.Scheme = changed.detectScheme()
	}
	return changed
}

// WithPackage mounts one more package under a file name, reading nothing, and returns the
// game and that package. Any other of the name is switched off. Copy handles stay valid.
func (g *Game) WithPackage(file string, r *rpkg.Reader) (*Game, *Package) {
	changed := g.WithPackages(map[string]*rpkg.Reader{file: r}, nil)
	return changed, changed.bySource[len(g.sources)]
}

// WithPackages is [Game.WithPackage] for several, by file name. A definition replaces the game's, unless it is nil.
func (g *Game) WithPackages(files map[string]*rpkg.Reader, definition *packagedef.Definition) *Game {
	names := slices.Sorted(maps.Keys(files))
	rename := g.renames()
	for _, p := range g.Packages {
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(p.File, name) }) {
			rename[p.OnDisk] = ""
		}
	}
	added := make([]*source, len(names))
	for i, name := range names {
		added[i] = &source{names: []string{name}, reader: files[name], added: true}
	}
	changed := &Game{
		Definition: cmp.Or(definition, g.Definition), DefinitionFile: g.DefinitionFile,
		Problems: g.Problems, Scheme: g.Scheme, catalog: g.with(added), spares: g.spares,
	}
	changed.apply(rename)
	if len(g.Packages) == 0 && g.Definition == nil {
		changed.Scheme = changed.detectScheme()
	}
	return changed
}

// Without is the game as if the files with these names on disk had never been opened. It reads nothing, but indexes
// the others again, so copy handles do not stay valid.
func (g *Game) Without(ctx context.Context, files ...string) (*Game, error) {
	isUnwanted := func(s *source) bool { return slices.Contains(files, s.names[0]) }
	rest, err := newCatalog(ctx, slices.DeleteFunc(slices.Clone(g.sources), isUnwanted))
	if err != nil {
		return nil, err
	}
	changed := &Game{
		Definition: g.Definition, DefinitionFile: g.DefinitionFile,
		Problems: g.Problems, Scheme: g.Scheme, catalog: rest, spares: g.spares,
	}
	changed.apply(g.renames())
	return changed, nil
}

// renames returns the [Changes.Rename] that keeps every package under its current name, and switched on or off as it is
// now.
func (g *Game) renames() map[string]string {
	rename := map[string]string{}
	for _, p := range g.Packages {
		rename[p.OnDisk] = p.File
		if p.Status == SwitchedOff {
			rename[p.OnDisk] = ""
		}
	}
	return rename
}
