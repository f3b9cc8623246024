package intake

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/format/smf"
)

func (f *file) isConfig() bool {
	return extension(f.name) == "json" && smf.IsConfig(f.input.Files, f.name)
}

func (s *sorter) takeConfig(_ context.Context, f *file) error {
	s.addPart(Part{
		Input: f.input.ID, Name: f.name, Shape: LooseFile, System: Glacier,
		Config: smf.ReadConfig(f.input.Files, f.name, f.name),
	})
	return nil
}

func (f *file) isManifest() bool {
	return strings.EqualFold(f.name, smf.ManifestFile) && smf.IsMod(f.input.Files, ".")
}

// framework has the paths of the config.json and the Mods folder of one copy of Simple Mod Framework.
type framework struct{ config, mods string }

// noteFramework records a folder if it is a framework mod or the framework itself, and reports whether it is. The
// search does not go further into such a folder.
func (v *survey) noteFramework(folder string, listing []fs.DirEntry) bool {
	named := func(name string) string {
		at := slices.IndexFunc(listing, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), name) })
		if at < 0 {
			return ""
		}
		return path.Join(folder, listing[at].Name())
	}
	if named(smf.ManifestFile) != "" && (v.isInMods(folder) || smf.IsMod(v.input.Files, folder)) {
		v.mods = append(v.mods, folder)
		return true
	}
	if v.isPackagesOnlyMod(folder, listing) {
		v.mods = append(v.mods, folder)
		return true
	}
	found := framework{named(smf.ConfigFile), named(smf.ModsFolder)}
	// A browser lists no empty folder, and an archive may leave one out, so the framework's Mods may be missing.
	// A stray config.json must not hide the mods beside it, so the folder then needs another sign of the framework.
	isItsOwn := len(listing) == 1 || named("Deploy.exe")+named("Mod Manager") != "" ||
		strings.Contains(strings.ToLower(path.Base(v.fullPath(folder))), "framework")
	if found.mods == "" && isItsOwn {
		found.mods = path.Join(folder, smf.ModsFolder)
	}
	if found.config == "" || found.mods == "" {
		return false
	}
	isMod := func(child string) bool { return smf.IsMod(v.input.Files, child) }
	if !smf.IsConfig(v.input.Files, found.config) && !slices.ContainsFunc(v.subfolders(found.mods), isMod) {
		return false
	}
	v.frameworks = append(v.frameworks, found)
	return true
}

// isPackagesOnlyMod recognises a framework mod that has no manifest, such as Suit/chunk0/suit.rpkg. Its packages are in
// folders named for chunks, and are not named as patches, so the mod cannot be meant for installing by hand.
func (v *survey) isPackagesOnlyMod(folder string, listing []fs.DirEntry) bool {
	isGameFile := func(entry fs.DirEntry) bool { return isPackageName(entry.Name()) || isDefinitionName(entry.Name()) }
	isChunk := func(entry fs.DirEntry) bool { return isChunkFolder(entry.Name()) }
	// This is asked of every folder in a search, so the listing at hand rules most out before any more is read.
	if !slices.ContainsFunc(listing, isChunk) || slices.ContainsFunc(listing, isGameFile) {
		return false
	}
	packages := v.packagesInChunks(folder)
	return packages != nil && !slices.ContainsFunc(packages, func(name string) bool {
		return !isUnknownName(name) || mount.IntendedName(name).Role == mount.Patch
	})
}

// packagesInChunks names the packages in those of a folder's subfolders that are named for chunks.
func (v *survey) packagesInChunks(folder string) (names []string) {
	for _, chunk := range v.subfolders(folder) {
		if !isChunkFolder(chunk) {
			continue
		}
		files, _ := fs.ReadDir(v.input.Files, chunk) // What cannot be listed holds no packages.
		for _, file := range files {
			if isPackageName(file.Name()) {
				names = append(names, file.Name())
			}
		}
	}
	return names
}

func isChunkFolder(folder string) bool { return isBaseName(path.Base(folder) + ".rpkg") }

// isUnknownName reports whether the game would never ask for a package of this name.
func isUnknownName(file string) bool {
	_, known := mount.ParseName(file)
	return !known
}

func (v *survey) isInMods(folder string) bool {
	return strings.EqualFold(path.Base(path.Dir(v.fullPath(folder))), smf.ModsFolder)
}

func (v *survey) subfolders(folder string) (children []string) {
	listing, _ := fs.ReadDir(v.input.Files, folder) // what cannot be listed holds no mods
	for _, entry := range listing {
		if child := path.Join(folder, entry.Name()); isFolder(v.input.Files, child, entry) {
			children = append(children, child)
		}
	}
	return children
}

func (v *survey) openMod(folder string) *smf.Mod {
	files, _ := fs.Sub(v.input.Files, folder) // the path came from a listing
	m := smf.Open(path.Base(v.fullPath(folder)), files)
	m.Origin, m.At = v.fullPath(folder), path.Join(v.input.At, folder)
	// The mod manager unpacks an archive into a folder, and a mod with no manifest goes by that folder's name.
	if m.PackagesOnly && folder == "." {
		for IsArchiveName(m.ID) {
			m.ID = strings.TrimSuffix(m.ID, path.Ext(m.ID))
		}
		m.Name = m.ID
	}
	return m
}

// addFramework reads the first copy of the framework that does not look like a backup, or else the first.
func (v *survey) addFramework(part *Part) {
	if len(v.frameworks) == 0 {
		return
	}
	f := v.frameworks[max(0,
		slices.IndexFunc(v.frameworks, func(f framework) bool { return !isSetAside(f.mods, "framework manager") }))]
	if len(v.frameworks) > 1 {
		part.note("There are %d copies of Simple Mod Framework. The one with %s is read.", len(v.frameworks),
			v.fullPath(f.config))
	}
	part.Config = smf.ReadConfig(v.input.Files, f.config, v.fullPath(f.config))
	v.addInstalledMods(part, f.mods)
}

// addGameMods adds the framework's mods from a folder that holds a whole game. Those outside a Mods folder are listed
// as unmounted.
func (v *survey) addGameMods(part *Part) {
	v.addFramework(part)
	for _, folder := range v.mods {
		switch {
		case part.Config == nil && v.isInMods(folder):
			part.Mods = append(part.Mods, v.openMod(folder))
		case isSetAside(folder, "framework"):
			part.Unmounted = append(part.Unmounted, Unmounted{Path: v.fullPath(folder), Why: SetAside})
		default:
			part.Unmounted = append(part.Unmounted, Unmounted{Path: v.fullPath(folder), Why: StrayMod})
		}
	}
	part.offerModsWithSameID()
}
