// Package workspace holds the use cases that the packice command and the page
// share, so that both give the same answers.
//
// [Open] takes whatever a user points at (a game folder, a mod's folder or ZIP,
// a Data folder, loose files) and mounts it. Results are plain values whose
// JSON is what the command prints.
package workspace

import (
	"context"

	"github.com/packice/packice/core/glacier/hashlist"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
)

// Workspace is what is open. Exactly one of Glacier and C4 is set.
// It is not safe for concurrent use.
type Workspace struct {
	Glacier *mount.Game
	C4      *datadir.Dir
	// Problems holds each file that could not be read or has no place here.
	Problems []*fault.Error
	// Notes says what was passed over or replaced, and why.
	Notes []string
	// Names is the hash list in use. It may be nil.
	Names *hashlist.List
	// ModsFrom overrides the default of [Workspace.FirstMod].
	ModsFrom int

	paths map[rrid.ID]string
}

// Progress is told how far a long operation has come. The unit is the operation's own.
type Progress = func(done, total int64)

// Options adjust [Open]. The zero value is ready to use.
type Options struct {
	// Replace is closed if Open succeeds, and lends the tables of unchanged files.
	Replace  *Workspace
	Progress Progress
}

// Open mounts the inputs as one game, each laid over those before it. It fails
// only if nothing in them can be opened.
func Open(ctx context.Context, options Options, inputs ...Input) (*Workspace, error) {
	found := &gathering{}
	for _, input := range inputs {
		if err := found.add(ctx, input); err != nil {
			return nil, err
		}
	}
	w := &Workspace{Problems: found.problems, Notes: found.notes, paths: map[rrid.ID]string{}}
	var lender *mount.Game
	if options.Replace != nil {
		lender = options.Replace.Glacier
	}
	var err error
	switch files := filetree.New(found.files...); found.system {
	case glacierSystem:
		if w.Glacier, err = mount.Open(ctx, files, mount.Options{Definition: found.definition, Reuse: lender, Progress: options.Progress}); err == nil {
			w.Problems = append(w.Problems, w.Glacier.Problems...)
			w.nameRoots()
		}
	case c4System:
		if w.C4, err = datadir.Open(ctx, files, datadir.Options{Progress: options.Progress}); err == nil {
			w.Problems = append(w.Problems, w.C4.Problems...)
		}
	default:
		err = found.nothingToOpen()
	}
	if err != nil {
		return nil, err
	}
	if options.Replace != nil && (w.Glacier == nil || lender == nil) {
		_ = options.Replace.Close() // read-only files: nothing is lost
	}
	return w, nil
}

// Close closes the files.
func (w *Workspace) Close() error {
	if w.Glacier != nil {
		return w.Glacier.Close()
	}
	return w.C4.Close()
}

// Empty reports whether no file at all could be read. Problems then says why.
func (w *Workspace) Empty() bool {
	if w.Glacier != nil {
		return len(w.Glacier.Packages) == 0 && w.Glacier.Definition == nil
	}
	return len(w.C4.Sources) == 0 && len(w.Problems) > 0
}

func (w *Workspace) needGlacier(what string) error {
	if w.Glacier == nil {
		return fault.New(fault.ErrUsage, "Give a Glacier game's folder instead.", "a C4 Data folder has no %s", what)
	}
	return nil
}
