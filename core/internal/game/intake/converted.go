package intake

// This file knows, by their names, the files that resources were converted to.

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/smf"
)

// otherFormats are the extensions that viewers and other programs save under. None is a resource's type.
var otherFormats = strings.Fields(`png jpg jpeg tga dds bmp gif webp tif tiff psd xcf glb gltf obj fbx blend
	ogg wav mp3 flac mid txt xml`)

// IsOtherFormat reports whether a file's extension is one that no resource's type has.
func IsOtherFormat(name string) bool { return slices.Contains(otherFormats, extension(name)) }

// HasConvertedExtension is true of those too that are also a type, or what a resource holds.
func HasConvertedExtension(name string) bool {
	return IsOtherFormat(name) || slices.Contains([]string{"json", "wem", "bin"}, extension(name))
}

// IsSound reports whether a file is named as a .wem.
func IsSound(name string) bool { return extension(name) == "wem" }

// IDBefore reads the RRID that a file's name begins with, and returns what follows it from the first dot on.
// A texture of the framework's has a tilde and its TEXD's RRID between the two.
func IDBefore(name string) (id rrid.ID, ending string, found bool) {
	stem, rest, hasDot := strings.Cut(path.Base(name), ".")
	if strings.EqualFold(rest, "texture.tga") {
		stem, _, _ = strings.Cut(stem, "~")
	}
	id, found = rrid.Parse(stem)
	return id, "." + rest, found && hasDot
}

// IsNamedByPath reports whether a file lies in the folders that extracting makes of Resource IDs.
func IsNamedByPath(name string) bool {
	folders := "/" + strings.ToLower(path.Dir(name)) + "/"
	return strings.Contains(folders, "/assembly/") && strings.Count(path.Base(name), ".") > 1
}

// isConverted reports whether a file's name says that it is to be made into a resource.
func isConverted(name string) bool {
	_, _, hasID := IDBefore(name)
	return smf.KindAlone(name) != "" || (hasID || IsNamedByPath(name)) && HasConvertedExtension(name)
}

func holdsConverted(folder string, listing []fs.DirEntry) bool {
	return slices.ContainsFunc(listing, func(entry fs.DirEntry) bool {
		return !entry.IsDir() && isConverted(path.Join(folder, entry.Name()))
	})
}
