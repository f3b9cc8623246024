package explorer

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/zipfs"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/sheets"
	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/sample"
)

// Drop is one change to what is open: some files and folders, a made-up game, or the removal of an [Input].
type Drop struct {
	Files  []host.File  `json:"files,omitempty"`
	Sample string       `json:"sample,omitempty"`
	Game   *sample.Game `json:"game,omitempty"`
	Remove string       `json:"remove,omitempty"`
	// Choose is one of the folders of a [Download], to mount instead.
	Choose string `json:"choose,omitempty"`
	// Unpacked has what became of each file that an earlier try listed as [Opened.Packed].
	Unpacked []Unpacked `json:"unpacked,omitempty"`
	// Compare leaves a game's files out of what is open, as they are the other side of a comparison.
	Compare bool `json:"compare,omitempty"`
	// Build sends resources to the project even if no game is open, as they were dropped on the Build tab.
	Build bool `json:"build,omitempty"`
	// Sheets takes each file for a sheet, whatever it is, so that a wrong one changes no game.
	Sheets bool `json:"sheets,omitempty"`
	// Missing says that Files only name inputs of an earlier visit, which the page cannot open again by itself.
	// A folder's name ends in a slash.
	Missing bool `json:"missing,omitempty"`
}

// Unpacked is a 7z or RAR as a ZIP, or why it could not be made one.
type Unpacked struct {
	Handle  int          `json:"handle"`
	Zip     *host.File   `json:"zip,omitempty"`
	Problem *fault.Error `json:"problem,omitempty"`
}

// dropped is a drop, in the form that package intake needs.
type dropped struct {
	inputs []intake.Input
	// madeUp is the title of a made-up game.
	madeUp string
	// names are those that a made-up game gives.
	names idnames.Names
	// packed gathers the archives that intake asks for and that the page has yet to unpack.
	packed *[]host.File
}

func (d Drop) read(h host.Host) dropped {
	if named, ok := sample.Named(d.Sample); ok {
		return madeUp(named.Game, "Sample: "+named.Title)
	}
	if d.Game != nil {
		return madeUp(*d.Game, "Playground")
	}
	result := dropped{inputs: InputsOf(h, d.Files), packed: new([]host.File)}
	for i, input := range result.inputs {
		result.inputs[i].Unpack = func(_ context.Context, name string) (fs.FS, error) {
			return d.unpack(h, d.file(intake.Other{Input: input, Path: name}), result.packed)
		}
	}
	return result
}

func (d Drop) unpack(h host.Host, archive host.File, packed *[]host.File) (fs.FS, error) {
	at := slices.IndexFunc(d.Unpacked, func(u Unpacked) bool { return u.Handle == archive.Handle })
	switch {
	case at < 0:
		*packed = append(*packed, archive)
		return nil, fault.New(fault.ErrUsage, "Drop it on the page.", "it has yet to be unpacked")
	case d.Unpacked[at].Zip == nil:
		return nil, d.Unpacked[at].Problem
	}
	return zipfs.Open(d.Unpacked[at].Zip.Alone(h))
}

var errMissing = fault.New(fault.ErrUsage, "Choose it again.", "it was open last time, and has not been opened again")

// standIns keep the places of missing inputs.
func (d Drop) standIns() (parts []intake.Part) {
	for _, f := range d.Files {
		name, isFolder := strings.CutSuffix(f.Path, "/")
		shape := intake.LooseFile
		if isFolder {
			shape = intake.Directory
		}
		parts = append(parts, intake.Unopened(inputID(d.Files[0].Handle, ""), name, shape, fault.In(name, errMissing)))
	}
	return parts
}

// A drop is identified by the handle of its first file. madeUpDrop stands for a made-up game, which has no files.
const madeUpDrop = -1

func inputID(drop int, folder string) string { return strconv.Itoa(drop) + "/" + folder }

func dropOf(part intake.Part) int {
	number, _, _ := strings.Cut(part.Input, "/")
	drop, _ := strconv.Atoi(number) // inputID wrote it
	return drop
}

func madeUp(g sample.Game, title string) dropped {
	built := g.Build()
	input := intake.Input{Name: built.Folder, Files: filetree.New(built.Files...), ID: inputID(madeUpDrop, "")}
	return dropped{
		inputs: []intake.Input{input}, madeUp: title,
		names: idnames.Names{Own: built.Names, OwnLabels: labels.OfWords(g.Contents)}, packed: new([]host.File),
	}
}

// InputsOf makes one input of each dropped folder, and a last one of the loose files.
func InputsOf(h host.Host, files []host.File) []intake.Input {
	var order []string
	byFolder := map[string][]filetree.File{}
	for _, f := range files {
		folder, rest, inFolder := strings.Cut(f.Path, "/")
		if !inFolder {
			folder, rest = "", f.Path
		}
		if byFolder[folder] == nil && inFolder {
			order = append(order, folder)
		}
		byFolder[folder] = append(byFolder[folder], f.At(h, rest))
	}
	if byFolder[""] != nil {
		order = append(order, "")
	}
	inputs := make([]intake.Input, len(order))
	for i, folder := range order {
		inputs[i] = intake.Input{
			Name: folder, Files: filetree.New(byFolder[folder]...), ID: inputID(files[0].Handle, folder), At: folder,
		}
	}
	return inputs
}

// file finds the dropped file that intake handed back.
func (d Drop) file(other intake.Other) host.File {
	wanted := path.Join(other.Input.Name, other.Path)
	return d.Files[slices.IndexFunc(d.Files, func(f host.File) bool { return f.Path == wanted })]
}

// topNames names what was dropped for an input: its folder or archive, or each of its loose files.
func topNames(input intake.Input) (names []string) {
	if input.At != "" {
		top, _, _ := strings.Cut(input.At, "/")
		return []string{top}
	}
	listing, _ := fs.ReadDir(input.Files, ".") // It has been listed before.
	for _, entry := range listing {
		names = append(names, entry.Name())
	}
	return names
}

// loneResource is the RRID that a drop's files are all named by, or "".
func loneResource(files []host.File) string {
	const digits = 16
	name := files[0].Path
	id, named := rrid.Parse(name[:min(len(name), digits)])
	if !named ||
		slices.ContainsFunc(files, func(f host.File) bool { return !strings.HasPrefix(f.Path, name[:digits]) }) {
		return ""
	}
	return id.String()
}

// SheetFile is a sheet that was dropped. The page swaps a workbook for the JSON of its tables, which another module
// writes.
type SheetFile struct {
	File     host.File `json:"file"`
	Workbook bool      `json:"workbook"`
}

// NewSheetFile goes by the file's name.
func NewSheetFile(file host.File) SheetFile {
	return SheetFile{file, sheets.FormatOf(file.Path) == sheets.Workbook}
}
