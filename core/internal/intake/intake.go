// Package intake decides what each dropped file or folder is. A game's files are
// laid over each other to make one folder to mount; the rest is handed back by kind.
package intake

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
)

// Input is a folder, or some loose files, that a user pointed at.
type Input struct {
	// Name is the folder's own name. It is empty for loose files, each of which must be of use.
	Name  string
	Files fs.FS
	// ID tells it from other inputs whose files look the same.
	ID string
}

// System is a resource system.
type System string

// The systems.
const (
	Glacier System = "glacier"
	C4      System = "c4"
)

// Folder is one package folder or one Data folder, made of every input so far. The zero value is empty.
type Folder struct {
	System System
	Files  []File
	// Replaced holds the files whose place a later one took.
	Replaced []File
	// Definition is the path of the definition that is used, or "".
	Definition string
	Problems   []*fault.Error
	// Notes say what was passed over or replaced, and why.
	Notes []string
}

// File is a file at its place in a [Folder].
type File struct {
	filetree.File
	// Origin names the folder or archive that it came in, and is empty for a loose file.
	Origin string
	// Identity is the same only for the same file of the same input.
	Identity string
}

// Kind is what an [Other] is.
type Kind string

// The kinds.
const (
	HashList Kind = "hash-list"
	// PackedList may be a hash list. Only its decoder can tell.
	PackedList Kind = "packed-list"
	// GameText is a text for the editor that is no definition, such as thumbs.dat.
	GameText Kind = "game-text"
	// Resources is a folder of extracted resources, to build with.
	Resources Kind = "resources"
)

// Other is something of use that is no part of a game.
type Other struct {
	Kind  Kind
	Input Input
	// Path is a file of Input. It is empty for Resources, which are all of it.
	Path string
	// Beside says where it lies, if it was only found among other files.
	Beside string

	// refusal is for a caller that wants only a game.
	refusal *fault.Error
}

// Add returns the folder with inputs laid over it, and what else they hold. It
// fails only if ctx ends or an input cannot be listed.
func (f Folder) Add(ctx context.Context, inputs ...Input) (Folder, []Other, error) {
	s := newSorter(f)
	for _, input := range inputs {
		if err := s.add(ctx, input); err != nil {
			return Folder{}, nil, err
		}
	}
	return s.Folder, s.others, nil
}

// Refusing returns the folder with a problem for each thing that was given and is no game.
func (f Folder) Refusing(others []Other) Folder {
	f.Problems = slices.Clip(f.Problems)
	for _, other := range others {
		if other.Beside == "" {
			f.Problems = append(f.Problems, other.refusal)
		}
	}
	return f
}

// Note says that a hash list found among other files is not in use. It is empty for all else.
func (o Other) Note() string {
	if o.Beside == "" {
		return ""
	}
	return o.Beside + " looks like a hash list, and is not in use."
}

// Len counts every file that was ever placed.
func (f Folder) Len() int { return len(f.Files) + len(f.Replaced) }

// Tree is the folder as a file system.
func (f Folder) Tree() fs.FS {
	files := make([]filetree.File, len(f.Files))
	for i, file := range f.Files {
		files[i] = file.File
	}
	return filetree.New(files...)
}

// NothingToOpen is the error for inputs that hold no game, with the problems that they gave.
func NothingToOpen(problems []*fault.Error) error {
	if len(problems) == 0 {
		return fault.New(fault.ErrUsage, whatOpens, "there is nothing to open")
	}
	errs := make([]error, len(problems))
	for i, problem := range problems {
		errs[i] = problem
	}
	return errors.Join(errs...)
}

const whatOpens = "Open a game's folder, a mod's folder or .zip, a C4 Data folder, or .rpkg, .pak and packagedefinition.txt files."

func extension(name string) string {
	return strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))
}
