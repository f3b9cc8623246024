package intake

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/format/smf"
)

// maxWrapping is how many folders deep a mod is looked for inside a folder of Mods that is not one itself.
const maxWrapping = 3

const addInManager = "Take it out of Mods, and add it in the mod manager, which unpacks it."

// addInstalledMods reads the framework's Mods folder. The mods come in the order in which Windows lists them,
// because of two with one ID the framework uses the first.
func (v *survey) addInstalledMods(part *Part, mods string) {
	listing, _ := fs.ReadDir(v.input.Files, mods) // What cannot be listed holds no mods.
	sorting.Stable(listing, func(a, b fs.DirEntry) int {
		return cmp.Compare(strings.ToUpper(a.Name()), strings.ToUpper(b.Name()))
	})
	for _, entry := range withoutAppleDoubles(listing) {
		name := path.Join(mods, entry.Name())
		if !isFolder(v.input.Files, name, entry) {
			part.Misplaced = append(part.Misplaced, v.looseInMods(name)...)
			continue
		}
		m := v.openMod(name)
		m.Installed = true
		if !m.PackagesOnly || v.packagesInChunks(name) != nil {
			part.Mods = append(part.Mods, m)
			continue
		}
		switch wrapped := v.wrappedIn(name, name, maxWrapping); {
		case wrapped != nil:
			part.Misplaced = append(part.Misplaced, wrapped...)
		case slices.Contains(part.Config.LoadOrder, m.ID):
			part.Mods = append(part.Mods, m)
		case !strings.HasPrefix(entry.Name(), "."):
			part.Misplaced = append(part.Misplaced,
				v.misplaced(name, "Take it out of Mods, and download the mod again.",
					"it has no manifest.json, so it is not a mod")...)
		}
	}
	for _, folder := range v.subfolders(path.Dir(mods)) {
		if folder != mods && smf.IsMod(v.input.Files, folder) {
			part.Misplaced = append(part.Misplaced,
				v.misplaced(folder, "Move it into Mods.", "it lies beside Mods, not inside it")...)
		}
	}
}

// looseInMods explains a file that is a mod, or a part of one, and that the framework passes over where it lies.
func (v *survey) looseInMods(name string) []*fault.Error {
	switch base := path.Base(name); {
	case IsArchiveName(base):
		return v.misplaced(name, addInManager, "it is still packed")
	case isPackageName(base):
		return v.misplaced(name, addInManager, "it is a loose package, and the framework reads only folders there")
	case strings.EqualFold(base, smf.ManifestFile):
		return v.misplaced(name, "Move it, with the rest of that mod's files, into a folder of its own inside Mods.",
			"a mod was unpacked straight into Mods")
	}
	return nil
}

// wrappedIn explains each mod that lies at or below folder, inside a folder of Mods called top.
func (v *survey) wrappedIn(top, folder string, depth int) (found []*fault.Error) {
	listing, _ := fs.ReadDir(v.input.Files, folder) // What cannot be listed holds no mods.
	for _, entry := range withoutAppleDoubles(listing) {
		switch name := path.Join(folder, entry.Name()); {
		case !isFolder(v.input.Files, name, entry):
			if IsArchiveName(entry.Name()) || isPackageName(entry.Name()) {
				found = append(found, v.looseInMods(name)...)
			}
		case smf.IsMod(v.input.Files, name) || v.packagesInChunks(name) != nil:
			found = append(found,
				v.misplaced(name, "Move the folder "+entry.Name()+" up, so that it lies directly in Mods.",
					"it lies too deep, inside the folder "+path.Base(top))...)
		case depth > 1:
			found = append(found, v.wrappedIn(top, name, depth-1)...)
		}
	}
	return found
}

func (v *survey) misplaced(name, fix, cause string) []*fault.Error {
	return []*fault.Error{fault.In(v.fullPath(name), fault.New(fault.ErrUsage, fix, "%s", cause))}
}
