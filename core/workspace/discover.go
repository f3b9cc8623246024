package workspace

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
)

// A search for the game's files ends here, so that pointing at a whole drive answers soon.
const (
	maxSearchDepth   = 8
	maxSearchFolders = 50_000
)

// The resource types of a stock C4 game, by which an oddly named Data folder is known.
var c4Types = []string{"tex", "wld", "mdl", "mtl", "pan", "str", "fnt", "anm", "ent"}

// survey is what a breadth-first search of a folder found. Each path is the shallowest of its kind.
type survey struct {
	definition, packages, data, packs, c4Files string
	// archive is a file, and the others are folders.
	archive       string
	packageCounts map[string]int
}

func surveyFolder(ctx context.Context, input Input) (survey, error) {
	s := survey{packageCounts: map[string]int{}}
	queue := []string{"."}
	for at, levelEnd := 0, 0; at < len(queue) && s.definition == ""; at++ {
		if at == levelEnd {
			runtimeFirst(queue[at:])
			levelEnd = len(queue)
		}
		if err := ctx.Err(); err != nil {
			return s, err
		}
		folder := queue[at]
		listing, err := fs.ReadDir(input.Files, folder)
		if err != nil && folder == "." {
			return s, fault.In(input.Name, err)
		}
		s.note(folder, listing)
		if s.data == "" && strings.EqualFold(path.Base(path.Join(input.Name, folder)), "Data") && strings.Count(folder, "/") < 2 {
			s.data = folder
		}
		for _, entry := range listing {
			child := path.Join(folder, entry.Name())
			if len(queue) < maxSearchFolders && strings.Count(folder, "/") < maxSearchDepth && isFolder(input.Files, child, entry) {
				queue = append(queue, child)
			}
		}
	}
	return s, nil
}

func runtimeFirst(folders []string) {
	rank := func(folder string) int {
		if strings.EqualFold(path.Base(folder), "Runtime") {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(folders, func(a, b string) int { return rank(a) - rank(b) })
}

func (s *survey) note(folder string, listing []fs.DirEntry) {
	mark := func(field *string) {
		if *field == "" {
			*field = folder
		}
	}
	for _, entry := range listing {
		switch ext := extension(entry.Name()); {
		case entry.IsDir():
		case isDefinition(entry.Name()):
			mark(&s.definition)
		case ext == "rpkg":
			mark(&s.packages)
			s.packageCounts[folder]++
		case ext == "pak":
			mark(&s.packs)
		case slices.Contains(c4Types, ext):
			mark(&s.c4Files)
		case s.archive == "" && (ext == "zip" || ext == "rar" || ext == "7z"):
			s.archive = path.Join(folder, entry.Name())
		}
	}
}

// isFolder follows a link, as people use them to keep a game on another drive.
func isFolder(fsys fs.FS, name string, entry fs.DirEntry) bool {
	if entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) == 0 {
		return entry.IsDir()
	}
	info, err := fs.Stat(fsys, name)
	return err == nil && info.IsDir()
}

func (g *gathering) addFolder(ctx context.Context, input Input) error {
	s, err := surveyFolder(ctx, input)
	switch {
	case err != nil:
		return err
	case s.definition != "":
		err = g.addPackageFolder(input, s.definition, s)
	case s.packages != "":
		err = g.addPackageFolder(input, s.packages, s)
	case s.data != "":
		err = g.addDataFolder(ctx, input, s.data, "")
	case s.packs != "" && (s.packs == "." || s.c4Files == ""):
		err = g.addDataFolder(ctx, input, s.packs, "")
	case g.system == c4System || s.c4Files == ".":
		err = g.addDataFolder(ctx, input, ".", input.Name)
	case s.c4Files != "":
		err = g.addDataFolder(ctx, input, ".", "")
	default:
		err = nothingInFolder(s.archive)
	}
	if err != nil {
		g.problems = append(g.problems, fault.In(input.Name, err))
	}
	return ctx.Err()
}

func (g *gathering) addPackageFolder(input Input, folder string, s survey) error {
	listing, err := fs.ReadDir(input.Files, folder)
	if err != nil {
		return err
	}
	for _, entry := range listing {
		switch name := path.Join(folder, entry.Name()); {
		case entry.IsDir():
		case isDefinition(entry.Name()):
			err = g.placeDefinition(input.Files, name)
		case extension(name) == "rpkg":
			err = g.place(glacierSystem, entry.Name(), input.Files, name)
		}
		if err != nil && g.system == c4System {
			return err
		}
		if err != nil {
			g.problems, err = append(g.problems, fault.In(entry.Name(), err)), nil
		}
	}
	if delete(s.packageCounts, folder); len(s.packageCounts) > 0 {
		g.notes = append(g.notes, fmt.Sprintf("Only the packages in %s are mounted, as the game reads one folder. Open the others by themselves to add them.",
			path.Join(input.Name, folder)))
	}
	return nil
}

// addDataFolder places every file below folder at the same path below under.
func (g *gathering) addDataFolder(ctx context.Context, input Input, folder, under string) error {
	listing, err := fs.ReadDir(input.Files, folder)
	if err != nil {
		return err
	}
	for _, entry := range listing {
		if err := ctx.Err(); err != nil {
			return err
		}
		name, at := path.Join(folder, entry.Name()), path.Join(under, entry.Name())
		if entry.IsDir() || under == "" && isFolder(input.Files, name, entry) {
			err = g.addDataFolder(ctx, input, name, at)
		} else if !isFolder(input.Files, name, entry) {
			err = g.place(c4System, at, input.Files, name)
		}
		if err != nil && g.system == glacierSystem {
			return err
		}
		if err != nil {
			g.problems, err = append(g.problems, fault.In(at, err)), nil
		}
	}
	return nil
}
