package intake

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

// packageFolder is a folder that holds packages or a definition. The game reads only one.
type packageFolder struct {
	path  string
	files []string
}

// Unmounted is a folder of packages beside the one that is mounted.
type Unmounted struct {
	// Path and Mounted, the folder that is mounted instead, start with the input's name.
	Path, Mounted string
	Files         []string
	Why           Why
}

// Why is what an [Unmounted] folder seems to be.
type Why int

// The reasons.
const (
	// PassedOver is a folder for which none of the reasons below applies.
	PassedOver Why = iota
	// Misplaced is a mod that was unpacked just above or below the game's folder.
	Misplaced
	// SetAside is a backup, or a mod manager's.
	SetAside
	// StrayMod is a framework mod that was unpacked among the game's files.
	StrayMod
	// StillPacked is an archive among the game's packages. Its Path is that of the file.
	StillPacked
	// OtherExtension is a package whose name a browser or Notepad has added to. Its Path is that of the file.
	OtherExtension
	// SecondDefinition is a definition whose name a browser or Notepad has added to. Its Path is that of the file.
	SecondDefinition
)

func (v *survey) notePackages(folder string, listing []fs.DirEntry) packageFolder {
	found := packageFolder{path: folder}
	for _, entry := range listing {
		if !entry.IsDir() && (isDefinitionName(entry.Name()) || isPackageName(entry.Name())) {
			found.files = append(found.files, entry.Name())
		}
	}
	if found.files != nil {
		v.packageFolders = append(v.packageFolders, found)
	}
	return found
}

func isPackageName(name string) bool { return extension(name) == "rpkg" }

func isRuntime(folder string) bool { return strings.EqualFold(path.Base(folder), "Runtime") }

func (f packageFolder) isInstall() bool { return slices.ContainsFunc(f.files, isFirstBaseName) }

// chosenFolder picks the folder that the game would most likely read. Each preference in turn narrows the candidates,
// unless none of them meets it. Of those left, the first is the shallowest.
func (v *survey) chosenFolder(among []packageFolder) packageFolder {
	preferences := []func(packageFolder) bool{
		packageFolder.isInstall,
		func(f packageFolder) bool { return slices.ContainsFunc(f.files, isBaseName) },
		func(f packageFolder) bool { return isRuntime(v.fullPath(f.path)) },
		func(f packageFolder) bool { return slices.ContainsFunc(f.files, isPackageName) },
		func(f packageFolder) bool { return slices.ContainsFunc(f.files, isDefinitionName) },
	}
	best := among
	for _, has := range preferences {
		if slices.ContainsFunc(best, has) {
			best = slices.DeleteFunc(slices.Clone(best), func(f packageFolder) bool { return !has(f) })
		}
	}
	return best[0]
}

func (v *survey) unmounted(chosen packageFolder) []Unmounted {
	var others []Unmounted
	for _, f := range v.packageFolders {
		if f.path != chosen.path {
			others = append(others, Unmounted{
				Path: v.fullPath(f.path), Mounted: v.fullPath(chosen.path), Files: f.files, Why: f.whyNot(chosen),
			})
		}
	}
	return others
}

// addedExtension leaves out endings such as .bak and .off, which people add on purpose.
var addedExtension = regexp.MustCompile(`(?i)\.rpkg\.(txt|part|crdownload|download)$`)

// savedDefinition matches the names that browsers and Notepad give to a definition that is saved beside the game's.
var savedDefinition = regexp.MustCompile(`(?i)^packagedefinition(\.txt)?( ?\(\d+\)|-\d)?(\.txt)?$`)

// unreadBeside lists the files among the game's packages that look like mods, and that the game does not read.
func (v *survey) unreadBeside(chosen packageFolder) (unread []Unmounted) {
	listing, _ := fs.ReadDir(v.input.Files, chosen.path) // It has been listed before.
	for _, entry := range withoutAppleDoubles(listing) {
		switch name := path.Join(chosen.path, entry.Name()); {
		case entry.IsDir() || isSetAside(name, chosen.path):
		case IsArchiveName(entry.Name()) && !mayBeList(entry.Name()):
			unread = append(unread, Unmounted{Path: v.fullPath(name), Why: StillPacked})
		case addedExtension.MatchString(name):
			unread = append(unread, Unmounted{Path: v.fullPath(name), Why: OtherExtension})
		case savedDefinition.MatchString(entry.Name()) && !isDefinitionName(entry.Name()):
			unread = append(unread, Unmounted{Path: v.fullPath(name), Why: SecondDefinition})
		}
	}
	return unread
}

func (f packageFolder) whyNot(chosen packageFolder) Why {
	// The Microsoft edition reads Retail/Runtime, and mods tell people to use Runtime.
	besideRetail := isRuntime(f.path) && isBelow(path.Dir(chosen.path), path.Dir(f.path))
	switch {
	case isSetAside(f.path, chosen.path):
		return SetAside
	case f.isInstall():
		return PassedOver
	case isBelow(chosen.path, f.path) || isBelow(f.path, chosen.path) || besideRetail:
		return Misplaced
	}
	return PassedOver
}

func isBelow(name, folder string) bool {
	return name != folder && (folder == "." || strings.HasPrefix(name, folder+"/"))
}

var setAsideWords = []string{
	"backup", "backups", "bak", "old", "original", "originals", "copy", "disabled", "off", "manager", "framework",
}

// isSetAside reports whether a folder's path has a word such as "backup". A word that is in the chosen folder's path
// too does not count.
func isSetAside(folder, chosen string) bool {
	wordsOf := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r < 'a' || r > 'z' })
	}
	return slices.ContainsFunc(wordsOf(folder), func(word string) bool {
		return slices.Contains(setAsideWords, word) && !slices.Contains(wordsOf(chosen), word)
	})
}
