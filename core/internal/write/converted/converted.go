// Package converted turns files that were edited in other programs into edits.
//
// Each file is compared with what the game's own copy converts to. One that is the same gives nothing, so a whole
// folder can be given back. One that differs gives small edits inside its resource, which outlast a game update.
package converted

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/parallel"
	"github.com/packice/packice/core/internal/base/sidefile"
	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/codecs"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/extracted"
	"github.com/packice/packice/core/internal/game/intake"
)

// Folder gathers the converted files of one input.
type Folder struct {
	// Game may be nil.
	Game  *game.Game
	Files fs.FS
	// Batch and At say where Files is in a project's store.
	Batch, At string

	taken []*file
	// byPath has the resources of each package, by the names that extracting by path gives them.
	byPath map[*mount.Package]map[string]rrid.ID
	// streamers has the events that refer to each resource. It is made when it is first needed.
	streamers     map[rrid.ID][]rrid.ID
	streamersOnce sync.Once
}

// Result is what one file turned out to be. If it has no edits and no error, and is not a picture, the file is
// unchanged.
type Result struct {
	// Path is the file's in the batch.
	Path  string
	Edits []edit.Edit
	// Targets are the resources that the file is a version of, whether or not it differs from them.
	Targets []edit.Target
	// IsPicture is true of a picture that differs. It is for the targets, and is still to be encoded.
	IsPicture bool
	// IsPatch is true if the file itself lists the edits, so that they may build on those of other files.
	IsPatch bool
	// Sound is set for a .wem that differs. It is the sound that the file replaces.
	Sound *edit.SoundKey
	// IsSheet is true if the file is refused here, but can be read as a translation.
	IsSheet bool
	// Warnings are sentences about what was passed over.
	Warnings []string
	Err      error
}

func (r *Result) warn(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

// file is one converted file while it is worked on.
type file struct {
	Result
	*Folder
	// name is its path in Files, and from the package that it was extracted from.
	name string
	from mount.Name
	// kind is one of the framework's kinds of file. If it is empty, id and ending are set.
	kind   string
	id     rrid.ID
	ending string
	// pendingComparison is set for a .wem whose old sound is still to be read.
	pendingComparison *comparison
}

// Take keeps a file for [Folder.Read] if it is a converted one, or the side file of one, and reports whether it is.
// With no game there is nothing to compare with, and it takes none.
func (f *Folder) Take(given extracted.File) bool {
	name := given.Path
	if f.Game.IfGlacier() == nil {
		return false
	}
	if suffix := sidefile.Suffix(name); suffix != "" {
		owner := name[:len(name)-len(suffix)]
		return smf.KindAlone(owner) != "" || isFrameworkTexture(owner)
	}
	taken := &file{Folder: f, name: name, from: given.From, kind: smf.KindAlone(name)}
	taken.Path = path.Join(f.At, name)
	if strings.Contains("/"+name, "/.") ||
		taken.kind == "" && (given.HasSideFile && !isFrameworkTexture(name) || !taken.identify()) {
		return false
	}
	f.taken = append(f.taken, taken)
	return true
}

func isFrameworkTexture(name string) bool {
	return strings.HasSuffix(strings.ToLower(name), ".texture.tga")
}

// identify finds the resource that a file is named after, and reports whether the file is a conversion of it.
func (f *file) identify() bool {
	id, ending, hasID := intake.IDBefore(f.name)
	if !hasID {
		// A .wem that matches no sound is taken too, to be listed.
		return intake.IsNamedByPath(f.Path) && f.identifyByPath() || intake.IsSound(f.name)
	}
	f.id, f.ending = id, ending
	originals := f.originalsOf(id)
	if originals == nil {
		return intake.IsSound(f.name)
	}
	// JSON is a type too. In capitals it names the resource's own bytes, as any other type does in either case.
	isOwnBytes := strings.EqualFold(ending, "."+originals[0].Type) && ending != ".json"
	return !isOwnBytes && intake.HasConvertedExtension(ending)
}

// Names lists the files that have been taken.
func (f *Folder) Names() (names []string) {
	for _, each := range f.taken {
		names = append(names, each.name)
	}
	return names
}

// Read compares each file with the game, and returns the results in the order that their edits are to be made.
// It fails only if ctx ends. progress may be nil.
func (f *Folder) Read(ctx context.Context, progress game.Progress) ([]Result, error) {
	// A patch may be for an entity that another file adds.
	patches := []string{smf.EntityPatchFile, smf.RepositoryFile, smf.UnlockablesFile}
	rank := func(f *file) int { return slices.Index(patches, f.kind) }
	sorting.Stable(f.taken, func(a, b *file) int {
		return cmp.Or(extracted.CompareOrigins(a.from, b.from), rank(a)-rank(b))
	})
	results := make([]Result, len(f.taken))
	err := parallel.Each(ctx, len(f.taken), progress, func(i int) error {
		each := f.taken[i]
		if each.Err == nil {
			each.Err = each.read(ctx)
		}
		results[i] = each.Result
		return nil
	})
	if err == nil {
		err = compareSounds(ctx, f.taken, progress)
	}
	return results, err
}

func (f *file) read(ctx context.Context) error {
	switch f.kind {
	case "":
		if intake.IsSound(f.name) {
			return f.readSound()
		}
		return f.readNamed(ctx)
	case smf.EntityFile:
		return withOwnFix(f.readEntity(ctx))
	case smf.StringsFile:
		return withOwnFix(f.readStrings())
	}
	return withOwnFix(f.readPatch())
}

// withOwnFix replaces an error's advice. That is written for someone else's mod, such as to download it again, but this
// file is the user's own.
func withOwnFix(err error) error {
	if err == nil || errors.Is(err, typetable.ErrNeeded) || errors.Is(err, fault.ErrFormat) {
		return err
	}
	advised := fault.In("", err)
	advised.Fix = "Correct the file, and add it again."
	if errors.Is(err, typetable.ErrNotInTable) {
		advised.Fix = "Correct the file, or use the type table of your game's version."
	}
	return advised
}

// addInside keeps edits that are made inside a resource. with is an entity's TBLU, or 0.
func (f *file) addInside(target edit.Target, with rrid.ID, edits []codec.Edit) {
	for _, e := range edits {
		f.Edits = append(f.Edits, edit.Edit{Target: target, Edit: codecs.Placed(e), With: with})
	}
}
