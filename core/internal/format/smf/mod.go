// Package smf reads Simple Mod Framework's mods and its config.json, and works out which edits a
// deploy would make. It runs no script and writes nothing. Package deploy applies the edits.
package smf

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rrid"
)

// The names that the framework gives its files.
const (
	ManifestFile = "manifest.json"
	ConfigFile   = "config.json"
	ModsFolder   = "Mods"
	// DeployedPatch is the number of the one patch for each chunk that it merges all mods into.
	DeployedPatch = 300
	// FirstDeletedPatch is the lowest of the patches, up to its own, that it deletes before each deploy.
	FirstDeletedPatch = 200
	// PatchLevel is the one that it gives every partition.
	PatchLevel = 310
)

// Mod is one mod's folder.
type Mod struct {
	// ID and Name are the manifest's, or else the folder's name.
	Manifest
	Folder string
	// Origin is the folder's whole path, from what was opened.
	Origin string
	// At is that folder's path among all that was given. An archive counts as a folder in such a path.
	At string
	// Installed is true of one in the framework's Mods folder.
	Installed bool
	// HasInstalledCopy is true of a download whose very files are in that folder too. See [FindInstalledCopies].
	HasInstalledCopy bool
	// PackagesOnly is true of one with no manifest, whose chunk folders hold packages.
	PackagesOnly bool
	// Unread says why nothing is known of what it does, and Refused why the framework would not deploy it.
	Unread, Refused *fault.Error
	// Paths are the Resource IDs that its files spell out.
	Paths map[rrid.ID]string

	files fs.FS
	// manifestFaults has what is wrong with a manifest that could be read.
	manifestFaults Content
	// contents has what the top of the manifest brings, then each option. It is nil until the mod is loaded.
	contents []*Content
	// comparedWith is the installed mod that HasInstalledCopy was worked out for.
	comparedWith *Mod
}

// Text reads one of its files, or gives "": loading has reported what cannot be read.
func (m *Mod) Text(file string) string {
	text, _ := readText(m.files, file)
	return text
}

// Files is its folder.
func (m *Mod) Files() fs.FS { return m.files }

// IsMod reports whether a folder holds one of the framework's manifests, and not another program's.
func IsMod(files fs.FS, folder string) bool {
	name, found := locate(files, folder, ManifestFile)
	if !found {
		return false
	}
	// One that is over a limit is taken at its name, so that it is reported.
	text, err := readText(files, name)
	if errors.Is(err, fault.ErrUnsupported) || strings.Contains(text, "frameworkVersion") ||
		strings.Contains(text, "contentFolders") {
		return true
	}
	// One that is empty or cut short may be anyone's, and passing over a mod would hide its problems.
	damaged := err != nil || decodeJSON5(text, new(any)) != nil
	return damaged && !holdsGameFiles(files, folder)
}

// maxSurveyed is how many files beside a damaged manifest are looked at.
const maxSurveyed = 5000

// holdsGameFiles reports whether a folder is, or has in it, one that the game itself reads. A mod keeps its packages in
// chunk folders.
func holdsGameFiles(files fs.FS, folder string) (holds bool) {
	entries := 0
	_ = fs.WalkDir(files, folder, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil //nolint:nilerr // what cannot be listed shows nothing
		}
		entries++
		name := strings.ToLower(entry.Name())
		holds = name == packagedef.FileName || path.Ext(name) == ".rpkg" || path.Ext(name) == ".pak"
		switch {
		case holds || entries == maxSurveyed:
			return fs.SkipAll
		case entry.IsDir() && strings.HasPrefix(name, "chunk"):
			return fs.SkipDir
		}
		return nil
	})
	return holds
}

// Open reads a mod's manifest. What is wrong with it becomes part of the mod, so that it stops no other.
func Open(folder string, files fs.FS) *Mod {
	m := &Mod{Folder: folder, files: files, Paths: map[rrid.ID]string{}}
	name, found := locate(files, ".", ManifestFile)
	m.PackagesOnly = !found
	if found {
		m.readManifest(name)
	}
	m.ID = cmp.Or(m.ID, folder)
	m.Name = cmp.Or(m.Name, m.ID)
	return m
}

const askAuthor = "Download the mod again, or tell its author."

// fault names one of the mod's files from its folder on.
func (m *Mod) fault(name string, err error) *fault.Error {
	named := fault.In("", err)
	named.File = path.Join(m.Folder, name)
	return named
}

// Load reads what each mod and each of its options brings, unless it has been read. It fails only if ctx ends. progress
// may be nil.
func Load(ctx context.Context, mods []*Mod, progress func(done, total int64)) error {
	for i, m := range mods {
		if m.contents != nil {
			continue
		}
		contents, err := m.load(ctx)
		if err != nil {
			return err
		}
		m.contents = contents
		if progress != nil {
			progress(int64(i+1), int64(len(mods)))
		}
	}
	return nil
}

// locate follows a Windows path below a folder: with either slash, and in any letter case.
// If the path is not found, the result ends in the first of its parts that is missing.
func locate(files fs.FS, folder, typed string) (string, bool) {
	for part := range strings.FieldsFuncSeq(typed, func(r rune) bool { return r == '/' || r == '\\' }) {
		if part == "." {
			continue
		}
		listing, _ := fs.ReadDir(files, folder) // what cannot be listed holds nothing
		found := ""
		for _, entry := range listing {
			if entry.Name() == part || found == "" && strings.EqualFold(entry.Name(), part) {
				found = entry.Name()
			}
		}
		if found == "" {
			return strings.TrimPrefix(folder+"/"+part, "./"), false
		}
		folder = path.Join(folder, found)
	}
	return folder, true
}
