package smf

// This file reads a mod's kinds of file where they are in no mod.

import (
	"io/fs"
	"path"
	"strings"
)

// The kinds of file that say by themselves which resource they change, whatever the rest of their name is.
const (
	EntityFile      = "entity.json"
	EntityPatchFile = "entity.patch.json"
	RepositoryFile  = "repository.json"
	UnlockablesFile = "unlockables.json"
	StringsFile     = "locr.json"
)

// KindAlone returns one of those kinds, or "". Unlike the framework, it takes any letter case and any number of dots.
func KindAlone(name string) string {
	name = strings.ToLower(path.Base(name))
	for _, kind := range []string{EntityFile, EntityPatchFile, RepositoryFile, UnlockablesFile, StringsFile} {
		if strings.HasSuffix("."+name, "."+kind) {
			return kind
		}
	}
	return ""
}

// ReadAlone reads a file that has such a kind. An entity gives two edits: its TEMP's, and then its TBLU's.
func ReadAlone(files fs.FS, name string) ([]Edit, error) {
	f := file{mod: &Mod{files: files}, name: name}
	err := readerOf("", KindAlone(name))(&f)
	return f.Edits, err
}
