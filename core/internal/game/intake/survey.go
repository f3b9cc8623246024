package intake

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
)

// A search for the game's files ends here, so that pointing at a whole drive answers soon.
const (
	maxSearchDepth   = 8
	maxSearchFolders = 50_000
	// Once an install is found, only this many more are searched, for misplaced mods and a hash list.
	maxFurtherFolders = 2000
	maxListNames      = 32
)

// The resource types of a stock C4 game, by which an oddly named Data folder is known.
var c4Types = []string{"tex", "wld", "mdl", "mtl", "pan", "str", "fnt", "anm", "ent"}

// survey is what a breadth-first search of a folder found.
type survey struct {
	input Input
	// archive is the ZIP that the folder is, if it is one.
	archive *file
	// open is the system of what the folder is laid over, or "".
	open System
	// depth counts the collections that it is inside.
	depth int

	// Each of these is the shallowest folder that holds such files, or "".
	data, packs, c4Files string
	// packageFolders run from the shallowest.
	packageFolders []packageFolder
	// mods are the folders of framework mods that lie outside the frameworks.
	mods       []string
	frameworks []framework
	// archives and listNames are files.
	archives   []string
	listNames  []string
	tally      sheetTally
	resources  bool
	converted  bool
	entries    int
	hasFolders bool
	// cutShort is true if a limit left some folders unsearched.
	cutShort bool
}

// search goes through the folders breadth first, up to the limits. At each depth it takes those called Runtime first,
// so that a game is found before a limit is reached.
func (v *survey) search(ctx context.Context) error {
	queue := []string{"."}
	limit := maxSearchFolders
	for at, levelEnd := 0, 0; at < min(len(queue), limit); at++ {
		if at == levelEnd {
			runtimeFirst(queue[at:])
			levelEnd = len(queue)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		folder := queue[at]
		listing, err := fs.ReadDir(v.input.Files, folder)
		if err != nil && folder == "." {
			return fault.In(v.input.Name, err)
		}
		listing = withoutAppleDoubles(listing)
		v.entries += len(listing)
		if v.noteFramework(folder, listing) {
			continue
		}
		v.noteLists(folder, listing)
		v.tally.note(folder, listing)
		v.noteGameFiles(folder, listing)
		v.converted = v.converted || holdsConverted(v.fullPath(folder), listing)
		if v.notePackages(folder, listing).isInstall() {
			limit = min(limit, at+maxFurtherFolders)
		}
		for _, entry := range listing {
			child := path.Join(folder, entry.Name())
			switch {
			case !isFolder(v.input.Files, child, entry):
			case len(queue) < limit && strings.Count(folder, "/") < maxSearchDepth:
				queue = append(queue, child)
			default:
				v.cutShort = true
			}
		}
	}
	v.hasFolders = len(queue) > 1
	// This walks the whole folder, so it is not asked of a game or of a drive.
	v.resources = !v.isGlacier() && len(v.mods)+len(v.frameworks) == 0 && v.packs == "" &&
		len(queue) < maxSearchFolders && (v.converted || HoldsResources(ctx, v.input))
	return ctx.Err()
}

// fullPath starts with the input's own name.
func (v *survey) fullPath(name string) string { return path.Join(v.input.Name, name) }

func runtimeFirst(folders []string) {
	rank := func(folder string) int {
		if isRuntime(folder) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(folders, func(a, b string) int { return rank(a) - rank(b) })
}

func (v *survey) noteLists(folder string, listing []fs.DirEntry) {
	for _, entry := range listing {
		if !entry.IsDir() && len(v.listNames) < maxListNames && mayBeList(entry.Name()) {
			v.listNames = append(v.listNames, path.Join(folder, entry.Name()))
		}
	}
}

func (v *survey) noteGameFiles(folder string, listing []fs.DirEntry) {
	mark := func(field *string) {
		if *field == "" {
			*field = folder
		}
	}
	if strings.EqualFold(path.Base(v.fullPath(folder)), "Data") && strings.Count(folder, "/") < 2 {
		mark(&v.data)
	}
	for _, entry := range listing {
		switch ext := extension(entry.Name()); {
		case entry.IsDir():
		case ext == "pak":
			mark(&v.packs)
		case slices.Contains(c4Types, ext):
			mark(&v.c4Files)
		case IsArchiveName(entry.Name()):
			v.archives = append(v.archives, path.Join(folder, entry.Name()))
		}
	}
}

// isFolder follows a link, as people use them to keep a game on another drive.
func isFolder(fsys fs.FS, name string, entry fs.DirEntry) bool {
	if entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) == 0 {
		return entry.IsDir()
	}
	info, err := fs.Stat(fsys, name)
	return err == nil && info.IsDir()
}
