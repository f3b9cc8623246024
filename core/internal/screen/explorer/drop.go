package explorer

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/intake"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/sample"
	"github.com/packice/packice/core/words"
)

// Drop is one act of opening: some files and folders, or a made-up game.
type Drop struct {
	Files  []host.File  `json:"files,omitempty"`
	Sample string       `json:"sample,omitempty"`
	Game   *sample.Game `json:"game,omitempty"`
}

// dropped is a drop as intake takes it.
type dropped struct {
	inputs []intake.Input
	title  string
	// paths are the names that a made-up game gives.
	paths map[rrid.ID]string
}

func (d Drop) read(h host.Host) dropped {
	if named, ok := sample.Named(d.Sample); ok {
		return madeUp(named.Game, "Sample: "+named.Title)
	}
	if d.Game != nil {
		return madeUp(*d.Game, "Playground")
	}
	result := dropped{inputs: inputsOf(h, d.Files), title: words.Count(len(d.Files), "file")}
	if len(result.inputs) == 1 && result.inputs[0].Name != "" {
		result.title = result.inputs[0].Name
	} else if len(d.Files) == 1 {
		result.title = d.Files[0].Path
	}
	return result
}

func madeUp(g sample.Game, title string) dropped {
	built := g.Build()
	return dropped{[]intake.Input{{Name: built.Folder, Files: filetree.New(built.Files...)}}, title, built.Names}
}

// inputsOf makes one input of each dropped folder, and a last one of the loose files.
func inputsOf(h host.Host, files []host.File) []intake.Input {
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
		// No two drops share a handle.
		id := strconv.Itoa(files[0].Handle) + "/" + folder
		inputs[i] = intake.Input{Name: folder, Files: filetree.New(byFolder[folder]...), ID: id}
	}
	return inputs
}

// file finds the dropped file that intake handed back.
func (d Drop) file(other intake.Other) host.File {
	wanted := path.Join(other.Input.Name, other.Path)
	return d.Files[slices.IndexFunc(d.Files, func(f host.File) bool { return f.Path == wanted })]
}
