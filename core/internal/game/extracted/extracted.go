// Package extracted reads resources that lie in files of their own, as extracting leaves them.
package extracted

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/sidefile"
	"github.com/packice/packice/core/internal/base/sorting"
)

// ErrNoResources refuses a folder with nothing to build from.
var ErrNoResources = fault.New(fault.ErrUsage,
	"Name each file by its RRID and type, such as 0056778EFC29F027.GFXI, as extracting does.", "it holds no resources")

// Folder is the resources of one package's folder, or those that lie in no package's folder.
type Folder struct {
	*unpacked.Package
	// From is the package that they were extracted from. Its partition is empty if nothing says.
	From mount.Name
}

// Read reads the resources among some files, with a [Folder] for each package, in load order.
// above is the path of the files' own folder, which may be a package's too.
// A file for which leaveOut returns true is not read. leaveOut may be nil.
func Read(ctx context.Context, files fs.FS, above string, leaveOut func(File) bool) ([]Folder, error) {
	groups, err := group(ctx, files, above, leaveOut)
	if err != nil {
		return nil, err
	}
	var folders []Folder
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		read, err := unpacked.Read(ctx, subset{filetree.New(groups[name].files...), files})
		if err != nil {
			return nil, err
		}
		folders = append(folders, Folder{read, groups[name].from})
	}
	sorting.Stable(folders, func(a, b Folder) int { return CompareOrigins(a.From, b.From) })
	return folders, nil
}

// CompareOrigins puts the packages that files were extracted from in load order.
func CompareOrigins(x, y mount.Name) int {
	// What lies beside the packages' folders was put there by hand, so it comes last and wins.
	if x.Partition == "" || y.Partition == "" {
		return len(y.Partition) - len(x.Partition)
	}
	return cmp.Or(x.Chunk()-y.Chunk(), cmp.Compare(x.Partition, y.Partition), cmp.Compare(x.Role, y.Role),
		x.Number-y.Number)
}

// File is one of those that [Read] meets.
type File struct {
	Path        string
	HasSideFile bool
	// From is as in [Folder].
	From mount.Name
}

// subset lists only some files of a folder, and opens them from the folder itself.
type subset struct{ listed, whole fs.FS }

func (s subset) Open(name string) (fs.File, error)          { return s.whole.Open(name) }
func (s subset) Stat(name string) (fs.FileInfo, error)      { return fs.Stat(s.whole, name) }
func (s subset) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(s.listed, name) }

type fileGroup struct {
	from  mount.Name
	files []filetree.File
}

// group sorts files by the package's folder that they lie in.
func group(ctx context.Context, files fs.FS, above string, leaveOut func(File) bool) (map[string]*fileGroup, error) {
	var names []string
	described := map[string]bool{}
	// packageOf has the folders of packages whose names do not say so, by the <package>.meta in them.
	packageOf := map[string]mount.Name{}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fault.In(name, err)
		}
		if entry.IsDir() {
			return ctx.Err()
		}
		// A link to a folder is not followed.
		if info, err := fs.Stat(files, name); !entry.Type().IsRegular() && (err != nil || !info.Mode().IsRegular()) {
			return nil
		}
		names = append(names, name)
		if suffix := sidefile.Suffix(name); suffix != "" {
			stem := name[:len(name)-len(suffix)]
			described[strings.ToLower(stem)] = true
			if from, isPackage := describedPackage(files, name, stem); isPackage {
				packageOf[path.Dir(name)] = from
			}
		}
		return nil
	})
	groups := map[string]*fileGroup{}
	for _, name := range names {
		folder, from := packageAbove(name, above, packageOf)
		if leaveOut != nil && leaveOut(File{name, described[strings.ToLower(name)], from}) {
			continue
		}
		if groups[folder] == nil {
			groups[folder] = &fileGroup{from: from}
		}
		groups[folder].files = append(groups[folder].files, filetree.File{Path: name})
	}
	return groups, err
}

// describedPackage reports whether a side file is a <package>.meta, and returns that package's name. The name is right
// even if the folder has been renamed.
func describedPackage(files fs.FS, name, stem string) (mount.Name, bool) {
	if path.Ext(stem) != "" && !strings.EqualFold(path.Ext(stem), ".rpkg") {
		return mount.Name{}, false
	}
	head, _ := filetree.Head(files, name, 4) // A failure is reported when the folder is read whole.
	return mount.IntendedName(path.Base(stem)), rpkg.Sniff(head)
}

// packageAbove finds the nearest folder above a file that is a package's.
func packageAbove(name, above string, packageOf map[string]mount.Name) (folder string, from mount.Name) {
	for folder = name; folder != "."; {
		folder = path.Dir(folder)
		from, isDescribed := packageOf[folder]
		if from.Partition == "" {
			from = namedPackage(path.Base(path.Join(above, folder)))
		}
		if isDescribed || from.Partition != "" {
			return folder, from
		}
	}
	// One type's folder may have been given by itself.
	return "", namedPackage(path.Base(path.Dir(above)))
}

// IsPlacedByHand reports whether a file lies directly in a folder such as chunk0. Extracting puts none there, so the
// folder names only a partition, as it does in a framework mod, and not the package that the file came from.
func IsPlacedByHand(file string) bool {
	folder := namedPackage(path.Base(path.Dir(file)))
	return folder.Partition != "" && folder.Role != mount.Patch
}

// namedPackage reads a folder's name, such as chunk2patch1 or "chunk2patch1 (1)".
func namedPackage(folder string) mount.Name {
	name := mount.IntendedName(folder)
	if !strings.HasPrefix(strings.ToLower(folder), name.Partition) {
		return mount.Name{}
	}
	return name
}

// Merged reads an extraction's resources to look at. Where several packages hold one, the last to load gives it.
func Merged(ctx context.Context, files fs.FS) ([]unpacked.Resource, error) {
	folders, err := Read(ctx, files, ".", nil)
	if err != nil {
		return nil, err
	}
	latest := map[rrid.ID]unpacked.Resource{}
	for _, folder := range folders {
		for _, id := range folder.Header.Deletions {
			delete(latest, id)
		}
		for _, r := range folder.Resources {
			latest[r.ID] = r
		}
	}
	return slices.Collect(maps.Values(latest)), nil
}
