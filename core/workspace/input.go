package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/packice/packice/core/c4/pak"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/internal/base/zipfs"
)

// Input is a folder, or some loose files, that a user pointed at.
type Input struct {
	// Name is the folder's own name. It is empty for loose files, each of which must be of use.
	Name  string
	Files fs.FS
}

type system string

const (
	glacierSystem system = "a Glacier game"
	c4System      system = "a C4 Data folder"

	whatOpens = "Open a game's folder, a mod's folder or .zip, a C4 Data folder, or .rpkg, .pak and packagedefinition.txt files."
)

// gathering lays inputs over each other to make one package folder or one Data folder.
type gathering struct {
	system     system
	files      []filetree.File
	placed     map[string]int
	definition string
	problems   []*fault.Error
	notes      []string
}

func (g *gathering) add(ctx context.Context, input Input) error {
	if input.Name != "" {
		return g.addFolder(ctx, input)
	}
	listing, err := fs.ReadDir(input.Files, ".")
	if err != nil {
		return err
	}
	for _, file := range listing {
		err := g.addLoose(ctx, input.Files, file.Name())
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			g.problems = append(g.problems, fault.In(file.Name(), err))
		}
	}
	return nil
}

func (g *gathering) addLoose(ctx context.Context, fsys fs.FS, name string) error {
	switch extension(name) {
	case "rpkg":
		return g.place(glacierSystem, name, fsys, name)
	case "pak":
		return g.addPack(fsys, name)
	case "zip":
		archive, err := zipfs.Open(fsys, name)
		if err != nil {
			return err
		}
		return g.addFolder(ctx, Input{Name: name, Files: archive})
	}
	if err := recogniseUnusable(fsys, name); err != nil {
		return err
	}
	data, err := filetree.ReadAll(fsys, name, MaxTextFileSize)
	if err == nil {
		_, err = packagedef.Parse(data)
	}
	if err == nil || isDefinition(name) {
		return g.placeDefinition(fsys, name)
	}
	if errors.Is(err, fault.ErrDamaged) || extension(name) == "txt" || extension(name) == "dat" {
		return err
	}
	return fault.New(fault.ErrFormat, whatOpens, "not a kind of file that Packice reads")
}

// addPack reads a loose pack's index first, so that another engine's .pak does not decide the system.
func (g *gathering) addPack(fsys fs.FS, name string) error {
	file, size, err := filetree.OpenAt(fsys, name)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := pak.NewReader(file, size); err != nil {
		return err
	}
	return g.place(c4System, name, fsys, name)
}

func (g *gathering) placeDefinition(fsys fs.FS, name string) error {
	previous := g.definition
	if err := g.place(glacierSystem, path.Base(name), fsys, name); err != nil {
		return err
	}
	g.definition = path.Base(name)
	if previous != "" && !strings.EqualFold(previous, g.definition) {
		g.notes = append(g.notes, fmt.Sprintf("%s is used as the definition in place of %s.", g.definition, previous))
	}
	return nil
}

// place puts a file at a path of the merged folder. As on Windows, it replaces one whose name differs only in case.
func (g *gathering) place(s system, at string, fsys fs.FS, name string) error {
	if g.system != "" && g.system != s {
		return fault.New(fault.ErrUsage, "Close what is open first.", "it belongs to %s, and %s is open", s, g.system)
	}
	file, err := filetree.Link(at, fsys, name)
	if err != nil {
		return err
	}
	if g.system = s; g.placed == nil {
		g.placed = map[string]int{}
	}
	key := strings.ToLower(at)
	if i, taken := g.placed[key]; taken {
		if g.files[i] = file; len(g.notes) < maxNotes {
			g.notes = append(g.notes, fmt.Sprintf("%s was given twice; the later one is used.", at))
		}
		return nil
	}
	g.placed[key], g.files = len(g.files), append(g.files, file)
	return nil
}

const maxNotes = 20

func (g *gathering) nothingToOpen() error {
	if len(g.problems) == 0 {
		return fault.New(fault.ErrUsage, whatOpens, "there is nothing to open")
	}
	errs := make([]error, len(g.problems))
	for i, problem := range g.problems {
		errs[i] = problem
	}
	return errors.Join(errs...)
}

func extension(name string) string {
	return strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))
}

func isDefinition(name string) bool { return strings.EqualFold(name, packagedef.FileName) }
