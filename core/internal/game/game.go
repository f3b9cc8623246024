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

	// Entities keeps what a check has learned of them, for the checks of what-ifs.
	Entities *Entities
	// Formats keeps what a check has learned of the resources in mods' packages, likewise.
	Formats Formats

	// holdings are the same in every arrangement.
	holdings []*holding
	// knownMods names on disk the patches that are mods whatever their number.
	knownMods map[string]bool
	// digests keeps those of the patches that receipts name, by their files' identities.
	digests map[string]string
	// learned is what [Learned] keeps.
	learned map[any]any
	// applied has the packages of [Game.WithDeploy], each with its stand-ins.
	applied map[*rpkg.Reader]map[int]string
	// added has the packages of [Game.WithPackages].
	added map[*rpkg.Reader]bool
	// real is the game that a what-if started from, and renames maps the ids of holdings to the names that they
	// are mounted under, or to "" for off. It has only those that the what-if changes.
	real    *Game
	renames map[string]string
}

// Entry is one of a package's, whatever the package is called.
type Entry struct {
	Package *rpkg.Reader
	Index   int
}

// Entities is what holds of a package's TEMPs and TBLUs wherever it is mounted.
type Entities struct {
	Counts map[Entry]EntityCount
	// Users lists each package's TEMPs that refer to one of Blueprints.
	Users      map[*rpkg.Reader][]int
	Blueprints map[rrid.ID]bool
}

// EntityCount is that of a TEMP or a TBLU. Blueprint is a TEMP's.
type EntityCount struct {
	Known     bool
	Count     int
	Blueprint rrid.ID
}

// Formats says which resources are another kind of file than their types need, wherever their package is mounted.
type Formats map[*rpkg.Reader]*PackageFormats

// PackageFormats is one package's part of [Formats]. Both fields are by the index of an entry.
type PackageFormats struct {
	Read []bool
	// Wrong names the kind of file that an entry really is.
	Wrong map[int]string
}

// Progress is told how far a long operation has come. The unit is the operation's own.
type Progress = func(done, total int64)

// engine is what Glacier and C4 each answer in their own way. A row is a copy of a resource, counted from 0.
type engine interface {
	system() intake.System
	summary() string
	empty() bool
	close() error
	sources() []Source
	// ignored names the files that are no source, and whose names are taken all the same.
	ignored() []string
	// resources names each resource that is added or deleted, once.
	resources() []string
	// means reports whether a typed name can stand for a resource.
	means(typed, resource string) bool
	// resolve also gives the row of each link of the chain, or noRow.
	resolve(name string, from *mount.Partition) (Resolution, []int, error)
	// choice reports false for a row that does not exist.
	choice(row int) (Choice, bool)
	facts(chosen Chosen) []Fact
	story(chosen Chosen) Story
	// newName checks what was typed as a source's new place.
	newName(h *holding, typed string) (string, error)
	// place is what decides the order of a source with this name, or "" if that cannot change.
	place(name string) string
	isSourceName(name string) bool
	isMod(h *holding) bool
	// remount mounts the same files again under the game's renames and its folder's definition.
	remount()
	shifts(ctx context.Context) ([]Shift, error)
}

func (g *Game) engine() engine {
	if g.C4 != nil {
		return c4{g}
	}
	return glacier{g}
}

// Options adjust [Mount] and [Open]. The zero value is ready to use.
type Options struct {
	// Replace is closed on success, and supplies the tables of unchanged files.
	Replace  *Game
	Progress Progress
}

// Open mounts inputs as one game, each laid over those before it, and refuses whatever else was
// given. It also returns the hash lists that lay among the files. It fails only if nothing can be opened.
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
	g.holdings = holdingsOf(folder)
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

// Learned is the one value of a type that a game shares with its what-ifs, and hands on to the game that replaces it.
// Packages above this one keep in it what is slow to work out. It starts as the type's zero value.
func Learned[T any](g *Game) *T {
	var key *T
	if g.learned[key] == nil {
		g.learned[key] = new(T)
	}
	return g.learned[key].(*T)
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

// NeedGlacier refuses a C4 Data folder, which has none of what is named.
func (g *Game) NeedGlacier(what string) error {
	if g.Glacier == nil {
		return fault.New(fault.ErrUsage, "Give a Glacier game's folder instead.", "a C4 Data folder has no %s", what)
	}
	return nil
}

// NeedUnconcealed refuses to let the bytes of a C4 resource out.
func (g *Game) NeedUnconcealed() error {
	if g.Glacier == nil {
		return fault.New(fault.ErrUsage,
			"Use the folder that the pack was made from. Packice can list and compare packs.",
			"a C4 .pak is never unpacked: the engine's vendor offers no unpacker, "+
				"since concealing a game's resources is one purpose of packs")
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

// StoppedAt asks ctx at every so many steps of a quick loop.
func StoppedAt(ctx context.Context, step int) error {
	if step%4096 != 0 {
		return nil
	}
	return ctx.Err()
}
