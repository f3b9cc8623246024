package extracted

import (
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/sidefile"
	"github.com/packice/packice/core/internal/format/loosefile"
)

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
	resources, err := loosefile.Read(ctx, folder, own[0], own[1:]...)
	if err != nil {
		return nil, err
	}
	delete(files, resourceOf(name))
	for _, other := range slices.Sorted(maps.Keys(files)) {
		// A neighbour that cannot be read is treated as absent.
		neighbour, _ := loosefile.Read(ctx, folder, files[other][0], files[other][1:]...)
		resources = append(resources, neighbour...)
	}
	return resources, ctx.Err()
}
