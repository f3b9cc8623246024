// Package intake decides what each dropped file or folder is. A game's files become
// parts, which are laid over each other to make one folder to mount; the rest is handed back by kind.
package intake

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
)

// Input is a folder, or some loose files, that a user pointed at.
type Input struct {
	// Name is the folder's own name. It is empty for loose files, each of which must be of use.
	Name  string
	Files fs.FS
	// ID tells it from other inputs whose files look the same.
	ID string
	// At is its path among all that was given. An archive counts as a folder in such a path.
	At string
	// Unpack opens one of its 7z or RAR files, whose decoders run apart. Without it they are refused.
	Unpack func(ctx context.Context, name string) (fs.FS, error)

	// stamp is that of the archive that it is, or "".
	stamp string
}

// System is a resource system.
type System string

// The systems.
const (
	Glacier System = "glacier"
	C4      System = "c4"
)

// Kind is what an [Other] is.
type Kind string

// The kinds.
const (
	HashList Kind = "hash-list"
	// PackedList may be a hash list. Only its decoder can tell.
	PackedList Kind = "packed-list"
	// LabelList names the keys of strings, or properties, or is the type table.
	LabelList Kind = "label-list"
	// GameText is a text for the editor that is no definition, such as thumbs.dat.
	GameText Kind = "game-text"
	// Sheet is a translation, in any of the formats that are read.
	Sheet Kind = "sheet"
	// Resources is a folder of extracted resources, to build with.
	Resources Kind = "resources"
	// Project is a project that was saved to a file.
	Project Kind = "project"
)

// Other is something of use that is no part of a game.
type Other struct {
	Kind  Kind
	Input Input
	// Path is a file of Input. It is empty for Resources, which are all of it.
	Path string
	// Beside is its path if it was only found inside a folder that was opened for another reason, and "" otherwise.
	Beside string

	// refusal is the error to report if the caller can only open a game.
	refusal *fault.Error
}

// Sorted is what some inputs turned out to be.
type Sorted struct {
	Parts  []Part
	Others []Other
	// Refused has each thing that is of no use.
	Refused []*fault.Error
	// Unopened has a stand-in for each refused folder, and for each refused file that may be a mod.
	Unopened []Part
}

// Sort decides what the inputs are. open is the system of what they will be laid over, or "".
// It fails only if ctx ends or an input cannot be listed.
func Sort(ctx context.Context, open System, inputs ...Input) (Sorted, error) {
	s := &sorter{open: open}
	for _, input := range inputs {
		if err := s.add(ctx, input); err != nil {
			return Sorted{}, err
		}
	}
	return s.Sorted, nil
}

// NoGame returns an error for each thing that was given and is not part of a game.
func (s Sorted) NoGame() []*fault.Error {
	problems := slices.Clone(s.Refused)
	for _, other := range s.Others {
		if other.Beside == "" {
			problems = append(problems, other.refusal)
		}
	}
	return problems
}

// Note says that a hash list found among other files is not in use. It is empty for all else.
func (o Other) Note() string {
	if o.Beside == "" {
		return ""
	}
	return o.Beside + " looks like a hash list, and is not in use."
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

const whatOpens = "Open a game's folder, a mod's folder or archive, a C4 Data folder, or .rpkg, " +
	".pak and packagedefinition.txt files."

func extension(name string) string {
	return strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))
}
