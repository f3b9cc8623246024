package mount

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/packagedef"
)

// spares are the files of [Options.Spares], as they were read.
type spares struct {
	packages    []*source
	definitions map[string]spareDefinition
}

type spareDefinition struct {
	definition *packagedef.Definition
	err        error
}

func isPackageName(name string) bool { return strings.HasSuffix(strings.ToLower(name), ".rpkg") }

// read reads the spares. They get only the part of the budget that the mounted packages have left, so a spare can never
// keep one of those from opening.
func (s *spares) read(ctx context.Context, options Options, used *budget) error {
	folder := filetree.New(options.Spares...)
	s.definitions = map[string]spareDefinition{}
	for _, file := range options.Spares {
		if isPackageName(file.Path) {
			s.packages = append(s.packages, &source{names: []string{file.Path}})
			continue
		}
		definition, err := readDefinition(folder, file.Path)
		s.definitions[file.Path] = spareDefinition{definition, err}
	}
	options.Progress = nil
	return readSources(ctx, folder, s.packages, options, used)
}

// mountSpares adds the spare packages that a what-if names. The game must not have been shared yet.
func (g *Game) mountSpares(rename map[string]string) {
	var added []*source
	for _, s := range g.spares.packages {
		switch name, named := rename[s.names[0]]; {
		case !named || slices.Contains(g.sources, s):
		case s.err == nil:
			added = append(added, s)
		case name != "":
			g.Problems = append(slices.Clip(g.Problems), fault.In(s.names[0], s.err))
		}
	}
	if added != nil {
		g.catalog = g.with(added)
	}
}

// useSpareDefinition puts a spare in the place of the definition, or with "", leaves the game without one.
// The game must not have been shared yet.
func (g *Game) useSpareDefinition(file string) {
	g.Problems = slices.DeleteFunc(slices.Clone(g.Problems), func(problem *fault.Error) bool {
		return problem.File == g.DefinitionFile
	})
	spare := g.spares.definitions[file]
	g.Definition = spare.definition
	_, g.DefinitionFile = path.Split(file)
	if spare.err != nil {
		g.Problems = append(g.Problems, fault.In(g.DefinitionFile, spare.err))
	}
}
