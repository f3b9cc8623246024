package extracted

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/sidefile"
)

// ResourceName is a loose file's name without the second extension that dubs give their sounds, as in <ID>.WWES.wem.
func ResourceName(file string) string {
	stem := strings.TrimSuffix(file, path.Ext(file))
	if strings.EqualFold(path.Ext(file), ".wem") && path.Ext(stem) != "" {
		return stem
	}
	return file
}

// WithNeighbours reads one loose resource, which comes first in the result, and the others in its folder.
// Each is read by itself, so that nothing else in the folder can keep the one that was asked for from being shown.
func WithNeighbours(ctx context.Context, folder fs.FS, name string) ([]unpacked.Resource, error) {
	resourceOf := func(file string) string { return strings.ToLower(file[:len(file)-len(sidefile.Suffix(file))]) }
	files := map[string][]string{}
	listing, _ := fs.ReadDir(folder, ".") // In a folder that cannot be listed, the file has no neighbours.
	for _, entry := range listing {
		if _, named := rrid.Parse(resourceOf(entry.Name())); named && !entry.IsDir() {
			files[resourceOf(entry.Name())] = append(files[resourceOf(entry.Name())], entry.Name())
		}
	}
	own := files[resourceOf(name)]
	if own == nil {
		own = []string{name}
	}
	resources, err := readAlone(ctx, folder, own)
	if err != nil {
		return nil, err
	}
	delete(files, resourceOf(name))
	for _, other := range slices.Sorted(maps.Keys(files)) {
		neighbour, _ := readAlone(ctx, folder, files[other]) // One that cannot be read is as if it were not there.
		resources = append(resources, neighbour...)
	}
	return resources, ctx.Err()
}

// readAlone reads a resource and its side files as if their folder held nothing else.
func readAlone(ctx context.Context, folder fs.FS, names []string) ([]unpacked.Resource, error) {
	files := make([]filetree.File, len(names))
	for i, name := range names {
		file, err := filetree.Link(ResourceName(name), folder, name)
		if err != nil {
			return nil, err
		}
		files[i] = file
	}
	read, err := unpacked.Read(ctx, filetree.New(files...))
	if err != nil {
		return nil, err
	}
	return read.Resources, nil
}
