// Package workspace is Packice as a library. It gives the same answers as the packice
// command and the page, since all three call the same code.
//
// [Open] takes whatever a user points at (a game folder, a mod's folder or ZIP,
// a Data folder, loose files) and mounts it. Results are plain values whose
// JSON is what the command prints.
package workspace

import (
	"context"
	"io/fs"
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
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

	opened game.Game
}

// game returns the opened game with the exported fields copied into it, since the caller may have changed those.
func (w *Workspace) game() *game.Game {
	g := w.opened
	g.Glacier = w.Glacier
	g.C4 = w.C4
	g.Problems = w.Problems
	g.Names.List = w.Names
	g.ModsFrom = w.ModsFrom
	return &g
}

func workspaceOf(g *game.Game, notes []string) *Workspace {
	return &Workspace{
		Glacier: g.Glacier, C4: g.C4, Problems: g.Problems, Notes: notes, Names: g.Names.List, ModsFrom: g.ModsFrom,
		opened: *g,
	}
}

// Input is a folder, or some loose files, that a user pointed at.
type Input struct {
	// Name is the folder's own name. It is empty for loose files, each of which must be of use.
	Name  string
	Files fs.FS
}

// Progress is told how far a long operation has come. The unit is the operation's own.
type Progress = func(done, total int64)

// Options adjust [Open]. The zero value is ready to use.
type Options struct {
	// Replace is closed if Open succeeds, and supplies the tables of files that
	// have the same name, size and time in the input at the same position.
	Replace  *Workspace
	Progress Progress
}

// Open mounts the inputs as one game, each laid over those before it. It fails
// only if nothing in them can be opened.
func Open(ctx context.Context, options Options, inputs ...Input) (*Workspace, error) {
	numbered := make([]intake.Input, len(inputs))
	for i, input := range inputs {
		numbered[i] = intake.Input{Name: input.Name, Files: input.Files, ID: strconv.Itoa(i) + "/" + input.Name}
	}
	settings := game.Options{Progress: options.Progress}
	if options.Replace != nil {
		settings.Replace = options.Replace.game()
	}
	g, listNotes, err := game.Open(ctx, settings, numbered...)
	if err != nil {
		return nil, err
	}
	return workspaceOf(g, slices.Concat(g.Folder.Notes, listNotes)), nil
}

// Close closes the files.
func (w *Workspace) Close() error { return w.game().Close() }

// Empty reports whether no file at all could be read. Problems then says why.
func (w *Workspace) Empty() bool { return w.game().Empty() }

// SourceNames lists the packages, or C4's sources, in load order.
func (w *Workspace) SourceNames() []string { return w.game().SourceNames() }

// FirstMod is the patch number from which a patch counts as a mod: ModsFrom if
// that is set, else the number that the community's tools start at.
func (w *Workspace) FirstMod() int { return w.game().FirstMod() }

// IsMod reports whether a package is a mod rather than part of the game.
func (w *Workspace) IsMod(p *mount.Package) bool { return w.game().IsMod(p) }

// AddPaths names resources. Each path must hash to its ID.
func (w *Workspace) AddPaths(paths map[rrid.ID]string) { maps.Copy(w.opened.Names.Own, paths) }

// Name is what is known of an RRID: its path if verified is true, else a hint or "".
func (w *Workspace) Name(id rrid.ID) (text string, verified bool) { return w.game().Names.Name(id) }

// Path is the Resource ID behind an RRID, or "" when it is not known.
func (w *Workspace) Path(id rrid.ID) string { return w.game().Names.Path(id) }

// Paths yields the paths that are known without a hash list.
func (w *Workspace) Paths() iter.Seq2[rrid.ID, string] { return maps.All(w.opened.Names.Own) }
