package pathfind

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/resid"
)

var platforms = resid.Platforms()

// outerExtension is what follows the last dot, in lower case and without a platform tag.
func outerExtension(path string) string {
	extension := resid.Lower(path[strings.LastIndexByte(path, '.')+1:])
	if tag, rest, tagged := strings.Cut(extension, "_"); tagged && slices.Contains(platforms, tag) {
		return rest
	}
	return extension
}

// withoutPlatform takes the platform tag off a lower-case path, or off an ending that holds its last dot.
func withoutPlatform(path string) string {
	dot := strings.LastIndexByte(path, '.')
	if extension := outerExtension(path); dot >= 0 && len(extension) < len(path)-dot-1 {
		return path[:dot+1] + extension
	}
	return path
}

// withPlatform is the inverse. A path that has a tag keeps it.
func withPlatform(path, tag string) string {
	dot := strings.LastIndexByte(path, '.')
	if dot < 0 || withoutPlatform(path) != path {
		return path
	}
	return path[:dot+1] + tag + "_" + path[dot+1:]
}
