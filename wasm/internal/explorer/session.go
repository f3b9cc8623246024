// Package explorer is the use cases of the page that opens games. Go owns all
// the data; the page gets it a screenful at a time.
package explorer

import (
	"context"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/words"
	"github.com/packice/packice/wasm/internal/names"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/sample"
	"github.com/packice/packice/core/workspace"
	"github.com/packice/packice/wasm/internal/host"
)

// Session holds what one page has open.
type Session struct {
	host  host.Host
	names *names.Store
	open  *workspace.Workspace
	table *table

	// open is onDisk under the assumptions.
	onDisk    *workspace.Workspace
	title     string
	drops     []Drop
	assumed   Assumptions
	whatIf    workspace.WhatIf
	conflicts *workspace.Conflicts
	compared  *comparison
}

// New returns a session with nothing open.
func New(h host.Host, store *names.Store) *Session { return &Session{host: h, names: store} }

// Drop is one act of opening: some files and folders, or a made-up game.
type Drop struct {
	Files  []host.File  `json:"files,omitempty"`
	Sample string       `json:"sample,omitempty"`
	Game   *sample.Game `json:"game,omitempty"`
}

// OpenRequest lists every drop so far, so that a new worker can be brought to the same state.
type OpenRequest struct {
	Drops []Drop `json:"drops"`
	Assumptions
}

// Open mounts the drops, each over those before it. On failure what was open stays open.
func (s *Session) Open(ctx context.Context, request OpenRequest) (Overview, error) {
	w, title, err := s.mount(ctx, request.Drops, s.onDisk)
	if err != nil {
		return Overview{}, err
	}
	s.drops = request.Drops
	if err := s.adopt(w, title, request.Assumptions); err != nil {
		return Overview{}, err
	}
	return s.overview(title), nil
}

func (s *Session) mount(ctx context.Context, drops []Drop, replace *workspace.Workspace, more ...workspace.Input) (*workspace.Workspace, string, error) {
	var inputs []workspace.Input
	var titles []string
	var madeUp []sample.Built
	for _, drop := range drops {
		game, title := drop.Game, "Playground"
		if named, ok := sample.Named(drop.Sample); ok {
			game, title = &named.Game, "Sample: "+named.Title
		}
		if game == nil {
			dropped := Inputs(s.host, drop.Files)
			inputs, titles = append(inputs, dropped...), append(titles, titleOf(dropped, drop.Files))
			continue
		}
		built := game.Build()
		inputs = append(inputs, workspace.Input{Name: built.Folder, Files: filetree.New(built.Files...)})
		titles, madeUp = append(titles, title), append(madeUp, built)
	}
	w, err := workspace.Open(ctx, workspace.Options{Replace: replace, Progress: host.Stage(s.host, "Reading packages")}, append(inputs, more...)...)
	if err != nil {
		return nil, "", err
	}
	for _, built := range madeUp {
		w.AddPaths(built.Names)
	}
	return w, strings.Join(titles, " + "), nil
}

// Inputs makes one input of each dropped folder, and a last one of the loose files.
func Inputs(h host.Host, files []host.File) []workspace.Input {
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
	inputs := make([]workspace.Input, len(order))
	for i, folder := range order {
		inputs[i] = workspace.Input{Name: folder, Files: filetree.New(byFolder[folder]...)}
	}
	return inputs
}

func titleOf(inputs []workspace.Input, files []host.File) string {
	switch {
	case len(inputs) == 1 && inputs[0].Name != "":
		return inputs[0].Name
	case len(files) == 1:
		return files[0].Path
	}
	return words.Count(len(files), "file")
}

// needOpen also takes up a hash list that has been loaded or forgotten since the last call.
func (s *Session) needOpen() error {
	if s.open == nil {
		return fault.New(fault.ErrUsage, "Open a game first.", "nothing is open")
	}
	if s.open.Names != s.names.List {
		s.open.Names = s.names.List
		s.table = newTable(s.open)
	}
	return nil
}

func (s *Session) glacierViewpoint(from string) (*mount.Partition, error) {
	if err := s.needOpen(); err != nil {
		return nil, err
	}
	if s.open.Glacier == nil || s.table.rootsOnly {
		return nil, fault.New(fault.ErrUsage, "Open some .rpkg files first.", "this needs Glacier packages")
	}
	return s.open.Viewpoint(from)
}
