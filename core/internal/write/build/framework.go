package build

// This file turns a stage into a mod for Simple Mod Framework. Each resource is written as the smallest edit that the
// framework can make, so that the mod merges with other mods and survives the game's updates. The mod*.go files find
// that edit for each kind of resource. A resource that has none is written whole.

import (
	"context"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/words"
)

// SuitsFramework reports whether a game is Hitman 3, the only one that the framework supports. No other has packages of
// version 2 with Hitman's IDs. g may be nil.
func SuitsFramework(g *game.Game) bool {
	return g.IfGlacier() != nil && g.Title() != game.FirstLight &&
		slices.ContainsFunc(g.Glacier.Packages, func(p *mount.Package) bool { return p.Version == 2 })
}

func refuseFramework(g *game.Game) error {
	if SuitsFramework(g) {
		return nil
	}
	return fault.New(fault.ErrUnsupported, "Build patches instead.",
		"Simple Mod Framework is for Hitman 3, and this is not that game")
}

const firstChunk = "chunk0"

// modWriter gathers a mod's files.
type modWriter struct {
	// base is the game as the user has it, with their other mods.
	base     *game.Game
	store    *edit.Store
	manifest *jsontree.Value
	// folder is the content folder that new files go into.
	folder string
	// opened is nil unless the project has taken in a mod. options has what that mod's options change.
	opened  *Opened
	options modOptions
	// files has all but the manifest and the raw resources.
	files []filetree.File
	// raw has those resources by their folders, and rawFiles has them without their side files, for the check.
	raw      map[string][]unpacked.Resource
	rawFiles []filetree.File
	// covered has the resources that are dealt with by a file or by the manifest, and so need not be written whole.
	covered map[edit.Target]bool
	// patched has both halves of each entity that has a patch.
	patched map[rrid.ID]bool
	// wholeTables names the string tables that have a changed string which the framework cannot set.
	wholeTables []string
	// guessedAt counts, for each file of unknown origin, the changes that were left out as other mods' work.
	guessedAt []string
	// outputs counts the edits that have been written, in files and in the manifest.
	outputs int
	// knownNames has the names of properties and strings that the edits or an opened mod spell out, by their CRC-32.
	knownNames map[uint32]string
}

// asFrameworkMod works out the mod's files. The resources in carried keep the files that the opened mod has for them.
func (o *Output) asFrameworkMod(ctx context.Context, s *stage.Stage, order Order, carried map[rrid.ID]bool) error {
	o.modIDs, o.options = order.ModIDs(), order.Opened.Options()
	o.Warnings = append(o.Warnings, unexplainedDeploy(s)...)
	changes, err := ownChanges(ctx, s, o.Patches, order.Progress)
	if err != nil {
		return err
	}
	w := &modWriter{
		base: s.Base, store: s.Store(), manifest: newManifest(), folder: "content",
		raw: map[string][]unpacked.Resource{}, covered: map[edit.Target]bool{}, patched: map[rrid.ID]bool{},
		knownNames: namesInEdits(s, order.Opened), opened: order.Opened,
	}
	if err := w.readOptions(ctx); err != nil {
		return err
	}
	kept := order.Opened.untouched(s, w.options.canFollow)
	if err := w.carry(ctx, order.Opened, kept); err != nil {
		return err
	}
	written := slices.DeleteFunc(slices.Clone(changes), func(c change) bool { return carried[c.ID] })
	if err := w.startFromOwnFiles(ctx, written, kept); err != nil {
		return err
	}
	onlyText := order.Opened == nil
	idle, err := w.addAll(ctx, written)
	if err != nil {
		return err
	}
	if w.wholeTables != nil {
		o.Warnings = append(o.Warnings, "The framework cannot reliably set some lines one by one, so the mod replaces "+
			"the whole of "+words.List(w.wholeTables)+". Save it again after each game update, or the lines that "+
			"the update adds there will be missing.")
	}
	if w.guessedAt != nil {
		o.Warnings = append(o.Warnings, guessWarning(w.guessedAt))
	}
	for _, c := range changes {
		if !idle[c.target(c.ID)] {
			o.Changed = append(o.Changed, Changed{ID: c.ID, Type: c.Contents.Type.String(), Partition: c.chunk})
			onlyText = onlyText && hasOnlyText(c.Resource)
		}
	}
	if len(o.Changed) == 0 && order.Opened == nil {
		return nil
	}
	o.Folder, o.Files = order.describeIn(w.manifest, onlyText, len(o.Changed)), []string{smf.ManifestFile}
	w.unlistEmptyFolders(order.Opened)
	w.listContentFolder(w.folder)
	w.listContentFolder(w.options.lastFolder)
	w.files = slices.Insert(w.files, 0, filetree.Bytes(smf.ManifestFile, w.manifest.Indented()))
	o.write = w.write
	all := slices.Concat(w.files, w.rawFiles)
	for _, file := range all {
		o.filesSize += file.Size
	}
	sideFiles, err := w.rawSideFiles(ctx)
	if err != nil {
		return err
	}
	mod := smf.Open(o.Folder, filetree.New(append(all, sideFiles...)...))
	o.Verdict, err = checkMod(ctx, o.Patches, mod, order.Progress)
	if err != nil {
		return err
	}
	warnings, lost := w.options.judge(mod, written)
	o.Warnings, o.Findings = append(o.Warnings, warnings...), append(lost, o.Findings...)
	return nil
}

// addAll adds each change as its smallest edit, and then the rest as whole resources. It returns the changes that
// turned out to need nothing in the mod.
func (w *modWriter) addAll(ctx context.Context, changes []change) (idle map[edit.Target]bool, err error) {
	idle = map[edit.Target]bool{}
	smallest := map[string]func(context.Context, change) error{
		"TEMP": w.addEntity, "TBLU": w.addEntity, "REPO": w.addJSON, "ORES": w.addJSON, "JSON": w.addJSON,
		"LOCR": w.addStrings, "TEXT": w.addTexture, "WWEV": w.addSounds,
	}
	for _, c := range changes {
		if c.Deleted {
			return nil, fault.New(fault.ErrUnsupported, "Remove the deletion, or build patches.",
				"a framework mod that Packice writes cannot delete %s", c.ID)
		}
		add := smallest[c.Contents.Type.String()]
		if add == nil || w.covered[c.target(c.ID)] {
			continue
		}
		outputs := w.outputs
		if err := add(ctx, c); err != nil {
			return nil, fault.In(c.ID.String(), err)
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		idle[c.target(c.ID)] = w.covered[c.target(c.ID)] && w.outputs == outputs
	}
	for _, c := range changes {
		if !w.covered[c.target(c.ID)] {
			w.dropFilesOf(c)
			w.addRaw(c)
		}
	}
	return idle, nil
}

// addFile puts a JSON file into a chunk's folder. kind is what follows the first dot of its name.
func (w *modWriter) addFile(c change, id rrid.ID, kind string, content *jsontree.Value) {
	folder := path.Join(w.folderOf(c), w.chunkFolderOf(c, id, kind))
	name := path.Join(folder, w.fileName(id, kind))
	// An opened mod may have a file of that name.
	isTaken := func(file filetree.File) bool { return strings.EqualFold(file.Path, name) }
	for number := 2; slices.ContainsFunc(w.files, isTaken); number++ {
		name = path.Join(folder, fmt.Sprintf("%s_%d.%s", id, number, kind))
	}
	w.files = append(w.files, filetree.Bytes(name, content.Indented()))
	w.outputs++
}

func (w *modWriter) write(ctx context.Context, add Add, progress game.Progress) error {
	for i, file := range w.files {
		if progress != nil {
			progress(int64(i), int64(len(w.files)))
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := add(file.Path, func(out io.Writer) error { return copyFile(file, out) }); err != nil {
			return err
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(w.raw)) {
		if err := writeRaw(ctx, folder, w.raw[folder], add); err != nil {
			return err
		}
	}
	return nil
}

func copyFile(file filetree.File, out io.Writer) error {
	in, err := filetree.New(file).Open(file.Path)
	if err != nil {
		return fault.In(file.Path, err)
	}
	defer in.Close()
	// In a browser each read is slow whatever its size. The struct hides out's ReadFrom, which would ignore the buffer.
	_, err = io.CopyBuffer(struct{ io.Writer }{out}, in, make([]byte, max(1, min(file.Size, 4<<20))))
	return err
}
