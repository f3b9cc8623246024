package game

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rpkg"
)

// WithPackages is the game with more packages, which count as mods and take the place of any files of their names.
// A definition replaces the game's, unless it is nil.
func (g *Game) WithPackages(files map[string]*rpkg.Reader, definition *packagedef.Definition) *Game {
	with := *g
	with.Glacier = g.Glacier.WithPackages(files, definition)
	if g.BeforeDeploy != nil {
		// A deploy that is worked out again starts from there, and must not lose the packages.
		with.BeforeDeploy = g.BeforeDeploy.WithPackages(files, definition)
	}
	with.Problems = slices.Clone(g.Problems)
	with.added = map[*rpkg.Reader]bool{}
	for file, r := range files {
		with.added[r] = true
		with.Problems = slices.DeleteFunc(with.Problems, func(e *fault.Error) bool {
			return strings.EqualFold(e.File, file)
		})
	}
	return &with
}

// IsStaged reports whether a package came from [Game.WithPackages], and so is no file yet.
func (g *Game) IsStaged(p *mount.Package) bool { return g.added[p.Reader] }

// HasStaged reports whether any package did.
func (g *Game) HasStaged() bool { return len(g.added) > 0 }
