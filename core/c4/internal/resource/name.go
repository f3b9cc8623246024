// Package resource holds what packs and Data folders agree on: how names
// compare, and which loose files are resources.
package resource

import "strings"

// Key upper-cases the ASCII letters of a name. Names with one key are the same
// name, and keys give the order. Other bytes are kept, since a name's encoding
// is unknown.
func Key(name string) string { return shiftCase(name, 'a', 'A') }

// Lower lower-cases the ASCII letters of a name.
func Lower(name string) string { return shiftCase(name, 'A', 'a') }

func shiftCase(name string, from, to byte) string {
	shifted := []byte(name)
	for i, b := range shifted {
		if letter := b - from; letter < 26 {
			shifted[i] = to + letter
		}
	}
	return string(shifted)
}

// Path joins a name and a type. Only a pack can hold an empty type.
func Path(name, extension string) string {
	if extension == "" {
		return name
	}
	return name + "." + extension
}

// Split parts a path into name and type. It fails unless the extension fits
// the four bytes that a pack keeps for it.
func Split(path string) (name, extension string, ok bool) {
	dot := strings.LastIndexAny(path, "./")
	if dot < 0 || path[dot] != '.' {
		return "", "", false
	}
	name = path[:dot]
	extension = path[dot+1:]
	return name, extension, len(extension) >= 1 && len(extension) <= 4
}

// Hidden reports whether a file manager would hide a file or folder of this
// name. An fs.FS has no hidden attribute, so Windows' own files go by name.
func Hidden(base string) bool {
	return strings.HasPrefix(base, ".") || strings.EqualFold(base, "desktop.ini") ||
		strings.EqualFold(base, "Thumbs.db")
}
