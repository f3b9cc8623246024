// Package sidefile knows the names of the files that lie beside an extracted resource.
package sidefile

import "strings"

// The endings that follow the resource's own name.
const (
	Meta = ".meta"
	JSON = ".meta.json"
)

// Suffix is the ending that a name has, in any letter case, or "".
func Suffix(name string) string {
	for _, suffix := range []string{Meta, JSON} {
		if len(name) >= len(suffix) && strings.EqualFold(name[len(name)-len(suffix):], suffix) {
			return suffix
		}
	}
	return ""
}

// MissingWarning is what a user is told of a resource's file that has no side file.
func MissingWarning(file string) string {
	return file + " has no side file, so it is packed with no references."
}
