package intake

// This file makes parts of extracted resources, so that they can be looked at while no game is open.

import (
	"io/fs"
	"slices"

	"github.com/packice/packice/core/filetree"
)

// LooseParts has a part for a folder or an archive of [Resources], or else for each of their files.
func (o Other) LooseParts() (parts []Part) {
	input := o.Input
	if input.Name != "" {
		part := Part{Input: input.ID, Name: input.Name, Shape: Directory, System: Glacier, Loose: &input}
		if input.stamp != "" {
			part.Shape = Archive
		}
		return []Part{part}
	}
	listing, _ := fs.ReadDir(input.Files, ".") // It has been listed before.
	for _, entry := range withoutAppleDoubles(listing) {
		part := Part{Input: input.ID, Name: entry.Name(), Shape: LooseFile, System: Glacier, Loose: &input}
		parts = append(parts, part)
	}
	return parts
}

// IsLoose reports whether a part came from [Other.LooseParts].
func (p Part) IsLoose() bool { return p.Loose != nil }

// IsLoose reports whether it has extracted resources in place of a game.
func (f Folder) IsLoose() bool { return slices.ContainsFunc(f.Parts, Part.IsLoose) }

// LooseInputs lists its extracted resources in order. The single files are one input, in the place of the last of
// them, so that a resource which is given again still has its side file.
func (f Folder) LooseInputs() (inputs []Input) {
	var single []filetree.File
	place := 0
	for _, part := range f.Parts {
		switch {
		case !part.IsLoose():
		case part.Shape != LooseFile:
			inputs = append(inputs, *part.Loose)
		default:
			// It has been listed before, so it can be linked.
			file, _ := filetree.Link(part.Name, part.Loose.Files, part.Name)
			single, place = append(single, file), len(inputs)
		}
	}
	if single == nil {
		return inputs
	}
	return slices.Insert(inputs, place, Input{Files: filetree.New(single...)})
}
