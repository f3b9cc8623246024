package main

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

// opened records what this run reads. Every input is opened through it, so no verb has to list its own inputs.
var opened = &inputs{files: map[string]bool{}}

// inputs are the files that no write may replace.
type inputs struct {
	mu    sync.Mutex
	files map[string]bool
	// games are the paths that were opened as a game or a mod.
	games []string
}

func (in *inputs) addFile(path string) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.files[path] = true
}

func (in *inputs) addGame(path string) { in.games = append(in.games, path) }

// protectedFrom lists the files and folders in which a write to output must replace nothing.
func (in *inputs) protectedFrom(output string) []string {
	in.mu.Lock()
	files := slices.Collect(maps.Keys(in.files))
	in.mu.Unlock()
	protected := slices.Concat(files, officialPackages(filepath.Dir(output)), officialPackages(output))
	for _, file := range files {
		// A framework mod's largest files are listed but never opened, so its whole folder counts.
		if strings.EqualFold(filepath.Base(file), smf.ManifestFile) {
			protected = append(protected, filepath.Dir(file))
		}
	}
	// Everything inside an opened game is protected too, with two exceptions. People keep their own sheets and output
	// folders inside the game's folder, and no game has either, so those may be replaced.
	holdsInput := func(file string) bool { return safefile.IsInside(file, output) }
	if sheets.FormatOf(output) != "" || isFolder(output) && !slices.ContainsFunc(files, holdsInput) {
		return protected
	}
	return append(protected, in.games...)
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

// folder returns a folder on disk that records each file that is opened or looked up in it.
func (in *inputs) folder(path string) fs.FS {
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
	inputs *inputs
}

func (f recordingFolder) Open(name string) (fs.File, error) {
	_, _ = f.Stat(name) // This records it. Open reports any failure.
	return f.diskFolder.Open(name)
}

func (f recordingFolder) Stat(name string) (fs.FileInfo, error) {
	info, err := f.diskFolder.Stat(name)
	if err == nil && !info.IsDir() {
		f.inputs.addFile(filepath.Join(f.path, name))
	}
	return info, err
}
