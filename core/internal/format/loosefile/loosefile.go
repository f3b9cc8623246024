// Package loosefile reads one extracted resource with its side files, whatever else is in their folder.
package loosefile

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/sidefile"
)

// ResourceName removes the second extension that dubs give their sounds, as in <ID>.WWES.wem.
func ResourceName(file string) string {
	stem := strings.TrimSuffix(file, path.Ext(file))
	if strings.EqualFold(path.Ext(file), ".wem") && path.Ext(stem) != "" {
		return stem
	}
	return file
}

// Read reads the resource in a file, and those of the named side files that exist. The result is empty if the file is
// not a resource.
func Read(ctx context.Context, folder fs.FS, name string, sideFiles ...string) ([]unpacked.Resource, error) {
	var files []filetree.File
	for i, each := range append([]string{name}, sideFiles...) {
		// A side file is matched to its resource by name, so it must lose the second extension too.
		base := path.Base(each)
		owner := base[:len(base)-len(sidefile.Suffix(base))]
		file, err := filetree.Link(ResourceName(owner)+base[len(owner):], folder, each)
		if err == nil {
			files = append(files, file)
		} else if i == 0 || !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	read, err := unpacked.Read(ctx, filetree.New(files...))
	if err != nil {
		return nil, err
	}
	return read.Resources, nil
}
