package datadir

import (
	"context"
	"io/fs"
	"strings"

	"github.com/packice/packice/core/c4/internal/resource"
	"github.com/packice/packice/core/c4/pak"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
)

// Options adjusts [Open].
type Options struct {
	// Progress, if set, is told how many top-level files and folders have been read.
	Progress func(done, total int64)
	// Spares are packs that are read but left out, such as those whose names other packs have taken. [Dir.With] can
	// bring them in. Each needs a path that is no source's name, such as mod/Trees.pak.
	Spares []filetree.File
}

// Open lists the folders and packs in data, which is the Data folder itself. It
// fails only if that cannot be listed or ctx ends; the rest goes in Problems.
//
// Hidden files and folders, and files without an extension of 1 to 4
// characters, are no resources, just as [pak.Write] would leave them out.
func Open(ctx context.Context, data fs.FS, options Options) (*Dir, error) {
	entries, err := fs.ReadDir(data, ".")
	if err != nil {
		return nil, fault.In("", err)
	}
	d := &Dir{}
	for i, entry := range entries {
		if err := d.addTopLevel(ctx, data, entry); err != nil {
			_ = d.Close()
			return nil, err
		}
		if options.Progress != nil {
			options.Progress(int64(i+1), int64(len(entries)))
		}
	}
	d.spares = &Dir{}
	spares := filetree.New(options.Spares...)
	for _, file := range options.Spares {
		if isPackName(file.Path) {
			d.spares.addPack(spares, file.Path)
		}
	}
	d.openPacks = append(d.openPacks, d.spares.openPacks...)
	d.merge()
	return d, nil
}

func (d *Dir) addTopLevel(ctx context.Context, data fs.FS, entry fs.DirEntry) error {
	name := entry.Name()
	switch info, err := resource.Follow(data, name, entry); {
	case resource.Hidden(name):
		if err != nil || !info.IsDir() {
			d.Ignored = append(d.Ignored, name)
		}
	case err != nil:
		d.addProblem(name, err)
	case info.IsDir():
		return d.addFolder(ctx, data, name)
	case isPackName(name) && resource.Ordinary(info):
		d.addPack(data, name)
	default:
		d.Ignored = append(d.Ignored, name)
	}
	return resource.Stopped(ctx)
}

func (d *Dir) addFolder(ctx context.Context, data fs.FS, name string) error {
	listing, err := resource.Scan(ctx, data, name)
	if err != nil {
		return err
	}
	d.Problems = append(d.Problems, listing.Problems...)
	for _, skip := range listing.Skipped {
		// Report this as a problem, because the engine may well load the files behind the link.
		if skip.Reason == resource.IsFolderLink {
			d.addProblem(skip.Path,
				fault.New(fault.ErrUnsupported, "Put the folder itself there to have its files listed.",
					"it is a link to a folder, which Packice follows only at the top of the Data folder"))
		}
	}
	if len(listing.Files) == 0 && len(listing.Problems) > 0 {
		return nil
	}
	source := &Source{Name: name, OnDisk: name, data: data}
	for _, file := range listing.Files {
		source.add(Copy{Name: file.Name, Type: file.Type, Size: file.Size})
	}
	d.Sources = append(d.Sources, source)
	return nil
}

func (d *Dir) addPack(data fs.FS, name string) {
	file, size, err := filetree.OpenAt(data, name)
	if err != nil {
		d.addProblem(name, err)
		return
	}
	pack, err := pak.NewReader(&readAhead{file: file, size: size}, size)
	if err != nil {
		_ = file.Close()
		d.addProblem(name, err)
		return
	}
	source := &Source{Name: name, OnDisk: name, Pack: true, pack: pack}
	for _, entry := range pack.Entries {
		source.add(Copy{Name: entry.Name, Type: entry.Type, Size: entry.Size, offset: entry.Offset})
	}
	d.Sources = append(d.Sources, source)
	d.openPacks = append(d.openPacks, file)
}

func (d *Dir) addProblem(path string, err error) {
	d.Problems = append(d.Problems, fault.In(path, err))
}

// packSuffix is in upper case because it is compared with the result of resource.Key.
const packSuffix = ".PAK"

func isPackName(name string) bool { return strings.HasSuffix(resource.Key(name), packSuffix) }
