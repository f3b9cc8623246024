// Package finder is the page's path finder. The explorer's
// worker writes a task; a worker for each core reads it and searches its share.
package finder

import (
	"context"
	"encoding/binary"
	"io"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/pathfind"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/query/findpaths"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/screen/names"
	"github.com/packice/packice/core/words"
)

// Finder serves one worker.
type Finder struct {
	host    host.Host
	names   *names.Store
	session *explorer.Session
	search  *pathfind.Finder
}

// New returns a finder that has not started.
func New(h host.Host, store *names.Store, session *explorer.Session) *Finder {
	return &Finder{host: h, names: store, session: session}
}

// TaskRequest says which IDs to seek. Targets is game, list or pasted.
type TaskRequest struct {
	Targets string `json:"targets"`
	Pasted  string `json:"pasted"`
	// Automatic is false for a template, which needs no known paths.
	Automatic bool `json:"automatic"`
}

// Tasked describes a task.
type Tasked struct {
	About string `json:"about"`
	// Platform is for the [StartRequest].
	Platform string `json:"platform"`
	// Known names the pasted IDs that have paths already.
	Known []string `json:"known"`
	// Targets counts the IDs that are left to look for. With none, there is no task to start.
	Targets int `json:"targets"`
}

// Task writes the task to the call's output, and describes it. The task is a
// count of references, those as pairs of IDs, and a hash list.
func (f *Finder) Task(ctx context.Context, request TaskRequest) (Tasked, error) {
	task, chosen, err := f.gather(ctx, request)
	if len(chosen.Known) > 0 && len(chosen.Targets) == 0 {
		return Tasked{About: "There is nothing to look for.", Known: chosen.KnownNotes()}, nil
	}
	if err == nil && request.Automatic {
		err = f.learnFromGame(ctx, request, &task)
	}
	switch {
	case err != nil:
		return Tasked{}, err
	case len(task.Targets) == 0:
		return Tasked{}, fault.New(fault.ErrUsage, "Open a game, drop a hash list, or paste some RRIDs.",
			"there is no ID without a path to look for")
	case request.Automatic && len(task.Known) == 0:
		return Tasked{}, fault.New(fault.ErrUsage, "Drop the community's hash list, or use a template.",
			"there are no known paths to learn from")
	}
	about := "Looking for " + words.Count(len(task.Targets), "ID") + ", with " +
		words.Count(len(task.Known), "known path") + "."
	return host.Stream(f.host, func(out io.Writer) (Tasked, error) {
		writeTask(out, task)
		return Tasked{about, task.Platform, chosen.KnownNotes(), len(task.Targets)}, nil
	})
}

// learnFromGame adds what an open game shows, whichever IDs are sought.
func (f *Finder) learnFromGame(ctx context.Context, request TaskRequest, task *pathfind.Task) error {
	g := f.session.Game()
	if g == nil {
		return nil
	}
	if request.Targets == "list" {
		task.Known = findpaths.WithOwnPaths(g, task.Known)
	}
	return findpaths.LookInside(ctx, g, task, host.Stage(f.host, findpaths.ReadingNames))
}

// writeTask leaves errors to out, which keeps its first.
func writeTask(out io.Writer, task pathfind.Task) {
	head := binary.LittleEndian.AppendUint64(nil, uint64(len(task.References)))
	for _, pair := range task.References {
		head = binary.LittleEndian.AppendUint64(head, uint64(pair[0]))
		head = binary.LittleEndian.AppendUint64(head, uint64(pair[1]))
	}
	_, _ = out.Write(head)
	for _, entries := range [][]hashlist.Entry{task.Known, task.Targets} {
		for _, e := range entries {
			_, _ = io.WriteString(out, e.String()+"\n")
		}
	}
}

func (f *Finder) gather(ctx context.Context, request TaskRequest) (pathfind.Task, findpaths.Chosen, error) {
	var task pathfind.Task
	var err error
	g := f.session.Game()
	if g != nil && request.Targets != "list" {
		task, err = findpaths.Task(ctx, g)
	} else if request.Targets != "game" {
		task, err = pathfind.FromList(ctx, f.names.List)
	}
	if err != nil || request.Targets != "pasted" {
		return task, findpaths.Chosen{}, err
	}
	chosen, err := findpaths.Choose(strings.Split(request.Pasted, "\n"), f.names.List, g)
	task.Targets = chosen.Targets
	return task, chosen, err
}

func (f *Finder) readTask(ctx context.Context, file host.File) (pathfind.Task, error) {
	data, err := file.Read(f.host, hashlist.MaxSize)
	if err != nil {
		return pathfind.Task{}, err
	}
	references := make([][2]rrid.ID, binary.LittleEndian.Uint64(data))
	for i := range references {
		references[i] = [2]rrid.ID{
			rrid.ID(binary.LittleEndian.Uint64(data[8+16*i:])), rrid.ID(binary.LittleEndian.Uint64(data[16+16*i:])),
		}
	}
	list, err := hashlist.Parse(ctx, data[8+16*len(references):], nil)
	if err != nil {
		return pathfind.Task{}, err
	}
	task, err := pathfind.FromList(ctx, list)
	task.References = references
	return task, err
}
