package unpacked

import (
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/safefile"
	"github.com/packice/packice/core/internal/base/sidefile"
)

const (
	// Windows' 260 characters must also hold the folder that the user chose.
	maxPathLength   = 200
	maxFolderLength = 80
	// oddType stands in for a type that cannot be part of a file name. The side file keeps the real one.
	oddType = "BIN"
)

// namer gives out paths that are safe, and distinct, on every system.
type namer struct {
	// folders maps a folder's path in lower case to its first spelling.
	folders map[string]string
	// files holds the paths, in lower case, of the files that are named by path.
	files map[string]bool
}

func newNamer() *namer { return &namer{folders: map[string]string{}, files: map[string]bool{}} }

func (n *namer) packageFolder(file string) string {
	if at := strings.LastIndexByte(file, '.'); at >= 0 {
		file = file[:at]
	}
	stem := safeName(file[:min(len(file), maxFolderLength)])
	name := stem
	for i := 2; n.folders[strings.ToLower(name)] != ""; i++ {
		name = stem + "_" + strconv.Itoa(i)
	}
	return n.spell(name)
}

func (n *namer) byID(folder string, id rrid.ID, kind rpkg.Type) string {
	extension := typeName(kind)
	return n.spell(folder+"/"+safeName(extension)) + "/" + id.String() + "." + extension
}

// byPath makes folders of a Resource ID's innermost path, and a file name of the
// rest. It fails if that is too long, is taken, or would be read back as something else.
func (n *namer) byPath(folder, resourceID string, kind rpkg.Type) (string, bool) {
	source, rest, _ := strings.Cut(strings.TrimLeft(resourceID, "["), "]")
	parts := strings.FieldsFunc(strings.Replace(source, ":/", "/", 1), func(r rune) bool { return r == '/' })
	if len(parts) == 0 {
		return "", false
	}
	parts[len(parts)-1] += dropBrackets.Replace(rest) + "." + typeName(kind)
	name := folder
	for i := range parts {
		parts[i] = safeName(parts[i])
		name += "/" + parts[i]
		_, isID := idInName(parts[i])
		if isID || sidefile.Suffix(parts[i]) != "" || isClutter(parts[i]) ||
			strings.HasSuffix(parts[i], safefile.Unfinished) || n.files[strings.ToLower(name)] {
			return "", false
		}
	}
	if len(name)+len(sidefile.JSON) > maxPathLength || n.folders[strings.ToLower(name)] != "" {
		return "", false
	}
	n.files[strings.ToLower(name)] = true
	for _, part := range parts[:len(parts)-1] {
		folder = n.spell(folder + "/" + part)
	}
	return folder + "/" + parts[len(parts)-1], true
}

var dropBrackets = strings.NewReplacer("[", "", "]", "")

func (n *namer) spell(folder string) string {
	key := strings.ToLower(folder)
	if n.folders[key] == "" {
		n.folders[key] = folder
	}
	return n.folders[key]
}

func typeName(kind rpkg.Type) string {
	name := kind.String()
	if name == "" || sidefile.Suffix("."+name) != "" ||
		strings.ContainsFunc(name, func(r rune) bool { return !isLetterOrDigit(r) && r != '_' }) {
		return oddType
	}
	return name
}

// safeName makes one part of a path. It keeps to ASCII, since file systems disagree about which other names are equal.
func safeName(text string) string {
	name := []byte(strings.Map(func(r rune) rune {
		// A tilde could match another file's short name.
		if r < ' ' || r >= '~' || strings.ContainsRune(`<>:"/\|?*`, r) {
			return '_'
		}
		return r
	}, text))
	if len(name) == 0 {
		return "_"
	}
	for _, at := range []int{0, len(name) - 1} {
		if name[at] == '.' || name[at] == ' ' {
			name[at] = '_'
		}
	}
	if isDevice(string(name)) {
		return "_" + string(name)
	}
	return string(name)
}

var devices = strings.Fields("CON PRN AUX NUL CONIN$ CONOUT$")

// isDevice knows the names that Windows reserves, whatever extension follows.
func isDevice(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	stem = strings.ToUpper(strings.TrimRight(stem, " "))
	return slices.Contains(devices, stem) ||
		len(stem) == 4 && (stem[:3] == "COM" || stem[:3] == "LPT") && '0' <= stem[3] && stem[3] <= '9'
}
