package unpacked

import (
	"context"
	"io/fs"
	"path"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/safefile"
	"github.com/packice/packice/core/internal/base/sidefile"
)

// dataFile is a file that may be a resource, with the paths of its side files.
type dataFile struct {
	path, meta, json string
}

// listing is a folder's files, sorted by what their names make them.
type listing struct {
	files []dataFile
	// orphans are side files with no resource. A <package>.meta is among them.
	orphans []string
	// links lead to folders, or are otherwise no ordinary files.
	links []string
	// unfinished has the temporary files and folders that an interrupted run left behind.
	unfinished []string
}

func scan(ctx context.Context, folder fs.FS) (listing, error) {
	var l listing
	var sideFiles []string
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fault.In(name, err)
		case name == ".":
		case strings.HasSuffix(name, safefile.Unfinished):
			l.unfinished = append(l.unfinished, name)
			fallthrough
		case isClutter(entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir():
		case !isOrdinary(folder, name, entry):
			l.links = append(l.links, name)
		case sidefile.Suffix(name) != "":
			sideFiles = append(sideFiles, name)
		default:
			l.files = append(l.files, dataFile{path: name})
		}
		return ctx.Err()
	})
	l.attach(sideFiles)
	return l, err
}

func (l *listing) attach(sideFiles []string) {
	exact := make(map[string]*dataFile, len(l.files))
	folded := make(map[string]*dataFile, len(l.files))
	for i, file := range l.files {
		exact[file.path] = &l.files[i]
		folded[strings.ToLower(file.path)] = &l.files[i]
	}
	for _, side := range sideFiles {
		suffix := sidefile.Suffix(side)
		name := side[:len(side)-len(suffix)]
		owner := exact[name]
		if owner == nil {
			owner = folded[strings.ToLower(name)]
		}
		switch {
		case owner != nil && suffix == sidefile.Meta && owner.meta == "":
			owner.meta = side
		case owner != nil && suffix == sidefile.JSON && owner.json == "":
			owner.json = side
		default:
			l.orphans = append(l.orphans, side)
		}
	}
}

// top is the top byte of the first ID among the file names.
func (l *listing) top() byte {
	for _, file := range l.files {
		if id, named := idInName(file.path); named {
			return id.Top()
		}
	}
	return 0
}

// HoldsResources reports whether a folder is an unpacked package: it has a file
// named <ID>.<TYPE>, a resource with a side file that reads, or a <package>.meta.
func HoldsResources(ctx context.Context, folder fs.FS) (bool, error) {
	l, err := scan(ctx, folder)
	if err != nil {
		return false, err
	}
	for _, file := range l.files {
		if _, named := idInName(file.path); named {
			return true, nil
		}
		// Other tools also leave .meta files, but not ones that name the file's type.
		if e, _, err := readSideFiles(folder, file, nil, 0); err == nil && e.Type != 0 &&
			strings.EqualFold(path.Ext(file.path), "."+typeName(e.Type)) {
			return true, nil
		}
	}
	metas, _ := splitOrphans(folder, l.orphans)
	return len(metas) > 0, nil
}

func idInName(file string) (rrid.ID, bool) {
	id, ok := rrid.Parse(path.Base(file))
	return id, ok && path.Ext(file) != ""
}

// isClutter reports whether a file is one that an operating system or version control adds to any folder.
func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") || name == "__MACOSX" || strings.EqualFold(name, "Thumbs.db") ||
		strings.EqualFold(name, "desktop.ini")
}

func isOrdinary(folder fs.FS, name string, entry fs.DirEntry) bool {
	if entry.Type().IsRegular() {
		return true
	}
	info, err := fs.Stat(folder, name)
	return err == nil && info.Mode().IsRegular()
}
