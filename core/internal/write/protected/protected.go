// Package protected decides which files on disk a write must never replace, even with --force: whatever has been read
// as an input, and the game's own files.
package protected

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/internal/base/safefile"
	"github.com/packice/packice/core/internal/format/sheets"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
)

// Inputs records the files and games that have been opened. The zero value is ready to use.
type Inputs struct {
	mu    sync.Mutex
	files map[string]bool
	// games are the paths that were opened as a game or a mod.
	games []string
}

// AddFile records a file that is read. It is safe for concurrent use.
func (in *Inputs) AddFile(path string) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.files == nil {
		in.files = map[string]bool{}
	}
	in.files[path] = true
}

// AddGame records a path that is opened as a game or a mod.
func (in *Inputs) AddGame(path string) { in.games = append(in.games, path) }

// From lists the files and folders in which a write to output must replace nothing.
func (in *Inputs) From(output string) []string {
	in.mu.Lock()
	files := slices.Collect(maps.Keys(in.files))
	in.mu.Unlock()
	paths := slices.Concat(files, officialPackages(filepath.Dir(output)), officialPackages(output))
	for _, file := range files {
		// A framework mod's largest files are listed but never opened, so its whole folder counts.
		if strings.EqualFold(filepath.Base(file), smf.ManifestFile) {
			paths = append(paths, filepath.Dir(file))
		}
	}
	// Everything inside an opened game is protected too, with two exceptions. People keep their own sheets and output
	// folders inside the game's folder, and no game has either, so those may be replaced.
	holdsInput := func(file string) bool { return safefile.IsInside(file, output) }
	info, err := os.Stat(output)
	isFolder := err == nil && info.IsDir()
	if sheets.FormatOf(output) != "" || isFolder && !slices.ContainsFunc(files, holdsInput) {
		return paths
	}
	return append(paths, in.games...)
}

// officialPackages lists the game's own packages, if a folder is an installed game's. The game need not be open:
// renumber and pack can be pointed at its Runtime folder without reading anything there.
func officialPackages(folder string) (paths []string) {
	listing, _ := os.ReadDir(folder) // What cannot be listed is no game's folder.
	hasDefinition, hasBase := false, false
	for _, entry := range listing {
		hasDefinition = hasDefinition || strings.EqualFold(entry.Name(), packagedef.FileName)
		if name, known := mount.ParseName(entry.Name()); known && name.Number < game.UsualFirstMod {
			hasBase = hasBase || name.Partition == "chunk0" && name.Role != mount.Patch
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	if !hasDefinition || !hasBase {
		return nil
	}
	return paths
}

// Folder returns a folder on disk that records each file that is opened or looked up in it.
func (in *Inputs) Folder(path string) fs.FS {
	return recordingFolder{os.DirFS(path).(diskFolder), path, in}
}

// diskFolder is what [os.DirFS] is documented to implement, apart from ReadFile, which would bypass Open.
type diskFolder interface {
	fs.StatFS
	fs.ReadDirFS
	fs.ReadLinkFS
}

type recordingFolder struct {
	diskFolder
	path   string
	inputs *Inputs
}

func (f recordingFolder) Open(name string) (fs.File, error) {
	_, _ = f.Stat(name) // This records it. Open reports any failure.
	return f.diskFolder.Open(name)
}

func (f recordingFolder) Stat(name string) (fs.FileInfo, error) {
	info, err := f.diskFolder.Stat(name)
	if err == nil && !info.IsDir() {
		f.inputs.AddFile(filepath.Join(f.path, name))
	}
	return info, err
}
