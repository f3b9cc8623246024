package build

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/internal/base/safefile"
	"github.com/packice/packice/core/internal/format/receipt"
	"github.com/packice/packice/core/internal/game"
)

// Folder is a folder on disk that builds are written into. It need not exist yet.
// Patches go directly into it, and a framework mod into a folder of its own there.
type Folder string

// receiptsIn reads the receipts in one of its folders, by their slash-separated paths.
func (f Folder) receiptsIn(folder string) map[string]receipt.Receipt {
	receipts := map[string]receipt.Receipt{}
	files := os.DirFS(string(f))
	listing, _ := fs.ReadDir(files, folder) // Writing reports what is wrong with it.
	for _, entry := range listing {
		if name := path.Join(folder, entry.Name()); receipt.IsName(name) {
			if r, err := receipt.Read(files, name); err == nil {
				receipts[name] = r
			}
		}
	}
	return receipts
}

// takesPlaceOf is [receipt.Build.Replaces], except that a build with no name also replaces an earlier one with no name.
func takesPlaceOf(build, earlier receipt.Build) bool {
	return build.Replaces(earlier) || build == earlier
}

// Reserved names the files of the other builds in the folder, which a build must not take.
func (f Folder) Reserved(build receipt.Build) (names []string) {
	for _, r := range f.receiptsIn(".") {
		if takesPlaceOf(build, r.Build) {
			continue
		}
		for _, file := range r.Files {
			names = append(names, file.Name)
		}
	}
	return names
}

// within is the folder that a build's files go into, as a path from a [Folder].
func (o *Output) within() string {
	if o.modIDs == nil || len(o.Files) == 0 {
		return "."
	}
	return o.Folder
}

// Paths lists what [Folder.Write] makes of a build: each file, or the folder of a framework mod.
func (f Folder) Paths(o *Output) []string {
	if o.within() != "." {
		return []string{filepath.Join(string(f), o.Folder)}
	}
	paths := []string{}
	for _, name := range o.Files {
		paths = append(paths, filepath.Join(string(f), name))
	}
	return paths
}

// obsolete lists the files of the builds that o replaces, by their slash-separated paths. It leaves out any that the
// user has changed, or that is still needed.
func (f Folder) obsolete(ctx context.Context, o *Output) (names []string) {
	folders := []string{"."}
	if o.modIDs != nil {
		folders = o.modIDs
	}
	files := os.DirFS(string(f))
	// Two builds may have the same definition.
	shared := f.Reserved(o.build)
	for _, folder := range folders {
		for name, r := range f.receiptsIn(folder) {
			// A mod's folder has room for only one build.
			if !takesPlaceOf(o.build, r.Build) && (o.modIDs == nil || folder != o.within()) {
				continue
			}
			names = append(names, name)
			for _, file := range r.Files {
				file.Name = path.Join(folder, file.Name)
				isNeeded := f.isGamesDefinition(file.Name) || slices.Contains(shared, file.Name)
				if !isNeeded && isAsWritten(ctx, files, file) {
					names = append(names, file.Name)
				}
			}
		}
	}
	return names
}

// isGamesDefinition is true of a build's definition that has been installed. The game cannot start without one.
func (f Folder) isGamesDefinition(name string) bool {
	if !strings.EqualFold(name, packagedef.FileName) {
		return false
	}
	listing, _ := os.ReadDir(string(f)) // Its receipt has just been read.
	return slices.ContainsFunc(listing, func(entry fs.DirEntry) bool {
		name, known := mount.ParseName(entry.Name())
		return known && name.Role != mount.Patch
	})
}

// Write writes all of a build or none of it, and removes what is left of the build that it replaces.
// It reports whether there was such a build. progress may be nil.
func (f Folder) Write(
	ctx context.Context, o *Output, policy safefile.Policy, progress game.Progress,
) (replaced bool, err error) {
	files := safefile.Files{Folder: string(f), Obsolete: f.obsolete(ctx, o), Policy: policy}
	if len(o.Files)+len(files.Obsolete) == 0 {
		return false, ctx.Err()
	}
	// A file that is in the way would stop the build at its end anyway. Checking now saves the user the wait.
	for _, name := range o.Files {
		if err := policy.Check(filepath.Join(string(f), o.within(), name)); err != nil {
			return false, err
		}
	}
	return files.Obsolete != nil, files.Write(ctx, func(add Add) error {
		return o.Write(ctx, func(name string, fill func(io.Writer) error) error {
			return add(path.Join(o.within(), name), fill)
		}, progress)
	})
}

// isAsWritten is false of a file that is gone, or that the user has changed. Such a file is never removed.
func isAsWritten(ctx context.Context, folder fs.FS, file receipt.BuiltFile) bool {
	found, err := filetree.Link(file.Name, folder, file.Name)
	if err != nil || found.Size != file.Size {
		return false
	}
	digest, err := game.Digest(ctx, found)
	return err == nil && digest == file.SHA256
}
