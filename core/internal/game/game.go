// Package game is what is open: the mounted files, their names, their mods, and
// what-ifs over them. Results are plain values whose JSON is what the command prints.
package game

import (
	"context"
	"slices"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/internal/game/intake"
)

// Game is a Glacier game or a C4 Data folder. It is not safe for concurrent use.
type Game struct {
	// Exactly one of these is set. Code above this package that serves both goes through Game's methods.
	Glacier *mount.Game
	C4      *datadir.Dir

	// Folder is the files that were mounted, and where each came from.
	Folder intake.Folder
	// Problems holds each file that could not be read or has no place here.
	Problems []*fault.Error
	Names    idnames.Names
	// Framework has Simple Mod Framework's mods, in load order. Package deploy applies them.
	Framework []*smf.Placed
	// Rearranged is true if a what-if has changed them.
	Rearranged bool
	// ModsFrom overrides the default of [Game.FirstMod].
	ModsFrom int
	// Arrangement is the one that [Game.Arranged] has put in force.
	Arrangement Arrangement
	// Steps says each change of a what-if in a sentence. It is empty for the files as they are.
	Steps []string

	// BeforeDeploy is set if the framework's mods have been applied. It is the game without them.
	BeforeDeploy *Game

	// EarlierBuild is what [Game.WithoutBuild] has left out.
	EarlierBuild InstalledBuild

	// Entities and Formats cache what the check has read from packages. What-ifs share them, so that nothing is read
	// twice.
	Entities *Entities
	Formats  Formats

	// inputFiles lists every file of every input. It is the same in every arrangement.
	inputFiles []*inputFile
	// knownMods has the patches that are mods whatever their number, by their names on disk.
	knownMods map[string]bool
	// digests caches the SHA-256 of each patch that a receipt names, by its file's Identity.
	digests map[string]string
	// learned is what [Learned] keeps.
	learned map[any]any
	// applied has the packages of [Game.WithDeploy], each with its stand-ins.
	applied map[*rpkg.Reader]map[int]string
	// redefined is the mount of BeforeDeploy under the deploy's definition, if that changes which packages load.
	redefined *mount.Game
	// added has the packages of [Game.WithPackages].
	added map[*rpkg.Reader]bool
	// real is the game that a what-if started from. renames has the files that the what-if changes: it maps each one's
	// [inputFile] id to the name that it is mounted under, or to "" if it is off.
	real    *Game
	renames map[string]string
}

// Progress is told how far a long operation has come. The unit is the operation's own.
type Progress = func(done, total int64)

// Options adjust [Mount] and [Open]. The zero value is ready to use.
type Options struct {
	// Replace is closed on success, and supplies the tables of unchanged files.
	Replace  *Game
	Progress Progress
}

// Open mounts inputs as one game, each laid over those before it. Anything that is not part of a game is listed among
// the problems. listNotes mention the hash lists that lay among the files. It fails only if nothing can be opened.
func Open(ctx context.Context, options Options, inputs ...intake.Input) (g *Game, listNotes []string, err error) {
	sorted, err := intake.Sort(ctx, "", inputs...)
	if err != nil {
		return nil, nil, err
	}
	for _, other := range sorted.Others {
		if other.Beside != "" {
			listNotes = append(listNotes, other.Note())
		}
	}
	folder, refused := intake.Lay(sorted.Parts)
	folder.Problems = slices.Concat(folder.Problems, refused, sorted.NoGame())
	g, err = Mount(ctx, folder, options)
	return g, listNotes, err
}

// Mount reads a folder's tables.
func Mount(ctx context.Context, folder intake.Folder, options Options) (*Game, error) {
	g := &Game{Folder: folder, Names: idnames.Names{Own: map[rrid.ID]string{}}}
	g.Entities = &Entities{map[Entry]EntityCount{}, map[*rpkg.Reader][]int{}, map[rrid.ID]bool{}}
	g.Formats = Formats{}
	g.inputFiles = inputFilesOf(folder)
	g.learned = map[any]any{}
	if options.Replace != nil && options.Replace.learned != nil {
		g.learned = options.Replace.learned
	}
	g.digests = map[string]string{}
	var err error
	switch folder.System {
	case intake.Glacier:
		err = glacier{g}.mount(ctx, options)
	case intake.C4:
		err = c4{g}.mount(ctx, options)
	default:
		err = intake.NothingToOpen(folder.Problems)
	}
	if err != nil {
		return nil, err
	}
	g.markArrangeable()
	return g, nil
}

// Close closes the files, which what-ifs share.
func (g *Game) Close() error { return g.engine().close() }

// Empty reports whether no file at all could be read. Problems then says why.
func (g *Game) Empty() bool { return g.engine().empty() }

// NeedReadable closes a game of which no file could be read, and says why not.
func (g *Game) NeedReadable() error {
	if !g.Empty() {
		return nil
	}
	_ = g.Close() // read-only files: nothing is lost
	return intake.NothingToOpen(g.Problems)
}

// System is the resource system that the game belongs to.
func (g *Game) System() intake.System { return g.engine().system() }

// Summary says in one line what is open.
func (g *Game) Summary() string { return g.engine().summary() }

// Resources names each resource that is added or deleted, once.
func (g *Game) Resources() []string { return g.engine().resources() }

// Means reports whether a typed name, however it is spelled, can stand for one of [Game.Resources].
func (g *Game) Means(typed, resource string) bool { return g.engine().means(typed, resource) }

// NeedGlacier returns an error for a C4 Data folder. what completes "a C4 Data folder has no".
func (g *Game) NeedGlacier(what string) error {
	if g.Glacier == nil {
		return fault.New(fault.ErrUsage, "Give a Glacier game's folder instead.", "a C4 Data folder has no %s", what)
	}
	return nil
}

// NeedUnconcealed returns an error for a C4 Data folder. Whatever would show or save a resource's bytes calls it first.
func (g *Game) NeedUnconcealed() error {
	if g.Glacier == nil {
		return fault.New(fault.ErrUsage,
			"Use the folder that the pack was made from. Packice can list and compare packs.",
			"a C4 .pak is never unpacked, because developers use packs to keep their resources private")
	}
	return nil
}

// IfGlacier is the game if it is a Glacier game, and otherwise nil. g may be nil.
func (g *Game) IfGlacier() *Game {
	if g == nil || g.Glacier == nil {
		return nil
	}
	return g
}

// StoppedAt is ctx.Err for a tight loop. It asks only once in 4,096 steps, because asking is slow in the browser.
func StoppedAt(ctx context.Context, step int) error {
	if step%4096 != 0 {
		return nil
	}
	return ctx.Err()
}
