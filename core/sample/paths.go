package sample

import (
	"io/fs"
	"path"
	"strings"
	"unicode"
)

const maxPath = 255

// paths holds the names taken, in lower case as on Windows, and whether each is a folder.
type paths map[string]bool

// claim takes a path, or says how to fix it. Built files may be saved to disk,
// so none may lead out of its folder or clash with another.
func (taken paths) claim(name string, folder bool) (fix string) {
	switch {
	case len(name) > maxPath:
		return "This name is too long. Keep it to 255 bytes."
	case strings.HasPrefix(name, "/") || strings.Contains(name, ":"):
		return "Remove the leading slash, drive letter or colon: a path starts inside the game's folder."
	case name == "." || !fs.ValidPath(name):
		return `Give every part of the path a name, other than "." or "..".`
	case strings.ContainsAny(name, `\<>"|?*`) || strings.ContainsFunc(name, unicode.IsControl):
		return `Remove the character that a file name cannot hold: \ < > " | ? * or a tab.`
	}
	key := strings.ToLower(name)
	if _, repeat := taken[key]; repeat {
		return name + " is already listed. Merge the two, or rename one."
	}
	for above := path.Dir(key); above != "."; above = path.Dir(above) {
		if isFolder, known := taken[above]; known && !isFolder {
			return above + " is already a file, so it cannot be a folder too. Rename one."
		}
	}
	taken[key] = folder
	for above := path.Dir(key); above != "."; above = path.Dir(above) {
		taken[above] = true
	}
	return ""
}
