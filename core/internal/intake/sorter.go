package intake

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/unpacked"
)

const maxNotes = 20

// sorter is a [Folder] that is being added to.
type sorter struct {
	Folder
	others []Other
	// places gives the index in Files of each path, in lower case.
	places map[string]int
}

func newSorter(f Folder) *sorter {
	f.Files = slices.Clone(f.Files)
	f.Replaced = slices.Clip(f.Replaced)
	f.Problems = slices.Clip(f.Problems)
	f.Notes = slices.Clip(f.Notes)
	s := &sorter{Folder: f, places: map[string]int{}}
	for i, file := range f.Files {
		s.places[strings.ToLower(file.Path)] = i
	}
	return s
}

func (s *sorter) add(ctx context.Context, input Input) error {
	if input.Name != "" {
		return s.addFolder(ctx, input, nil)
	}
	listing, err := fs.ReadDir(input.Files, ".")
	if err != nil {
		return err
	}
	// Resources only make sense together with their side files.
	if !slices.ContainsFunc(listing, isNamedForAGame) && HoldsResources(ctx, input) {
		s.addResources(input, listing[0].Name())
		return nil
	}
	for _, entry := range listing {
		err := s.addFile(ctx, &file{input: input, name: entry.Name()})
		if ctx.Err() != nil {
			return ctx.Err()
		}
		s.report(entry.Name(), err)
	}
	return nil
}

// HoldsResources reports whether an input has extracted resources in it, whatever else it has.
func HoldsResources(ctx context.Context, input Input) bool {
	// A folder that cannot be read is reported when it is taken for something else.
	holds, _ := unpacked.HoldsResources(ctx, input.Files)
	return holds
}

func (s *sorter) addResources(input Input, name string) {
	refusal := fault.New(fault.ErrFormat, "Build a package from them first.", "it holds no .rpkg, only extracted resources")
	s.others = append(s.others, Other{Kind: Resources, Input: input, refusal: fault.In(name, refusal)})
}

func (s *sorter) report(name string, err error) {
	if err != nil {
		s.Problems = append(s.Problems, fault.In(name, err))
	}
}

func (s *sorter) note(format string, args ...any) {
	if len(s.Notes) < maxNotes {
		s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
	}
}

var systemNames = map[System]string{Glacier: "a Glacier game", C4: "a C4 Data folder"}

func (s *sorter) admit(system System) error {
	if s.System != "" && s.System != system {
		return fault.New(fault.ErrUsage, "Close what is open first.", "it belongs to %s, and %s is open", systemNames[system], systemNames[s.System])
	}
	return nil
}

// place puts an input's file at a path of the folder. As on Windows, it replaces one whose name differs only in case.
func (s *sorter) place(system System, at string, input Input, name string) error {
	if err := s.admit(system); err != nil {
		return err
	}
	linked, err := filetree.Link(at, input.Files, name)
	if err != nil {
		return err
	}
	s.System = system
	placed := File{File: linked, Origin: input.Name, Identity: input.ID + "/" + name}
	key := strings.ToLower(at)
	i, taken := s.places[key]
	if !taken {
		s.places[key] = len(s.Files)
		s.Files = append(s.Files, placed)
		return nil
	}
	earlier := s.Files[i]
	s.Replaced = append(s.Replaced, earlier)
	s.Files[i] = placed
	if earlier.Origin == "" || placed.Origin == "" || earlier.Origin == placed.Origin {
		s.note("%s was given twice; the later one is used.", at)
	} else {
		s.note("%s is in both %s and %s; the later one is used.", at, earlier.Origin, placed.Origin)
	}
	return nil
}

func (s *sorter) placeDefinition(input Input, name string) error {
	at := path.Base(name)
	if err := s.place(Glacier, at, input, name); err != nil {
		return err
	}
	if s.Definition != "" && !strings.EqualFold(s.Definition, at) {
		s.note("%s is used as the definition in place of %s.", at, s.Definition)
	}
	s.Definition = at
	return nil
}
