package resource

import (
	"context"
	"io/fs"
	"strings"

	"github.com/packice/packice/core/fault"
)

// File is a loose resource. Its name counts from the scanned folder.
type File struct {
	Name, Type string
	Size       int64
}

// Reason says why something in a folder is no resource.
type Reason string

// The reasons, as clauses for a player.
const (
	IsHidden     Reason = "it is hidden"
	HasNoType    Reason = "it has no extension of 1 to 4 characters"
	IsFolderLink Reason = "it is a link to a folder"
	IsSpecial    Reason = "it is not an ordinary file"
)

// Skip is a file or folder that a scan passed over. Its path counts from the
// top of the file system.
type Skip struct {
	Path   string
	Reason Reason
}

// Listing is what a folder holds, in the order of [fs.WalkDir].
type Listing struct {
	Files    []File
	Skipped  []Skip
	Problems []*fault.Error
}

// Scan lists the resources under root, and fails only when ctx ends. It follows
// links to files. Links to folders may form a loop, so only root may be one.
func Scan(ctx context.Context, fsys fs.FS, root string) (*Listing, error) {
	listing := &Listing{}
	err := fs.WalkDir(fsys, root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			listing.Problems = append(listing.Problems, fault.In(path, err))
		case path == root:
		case Hidden(entry.Name()):
			listing.skip(path, IsHidden)
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir():
			listing.add(fsys, root, path, entry)
		}
		return Stopped(ctx)
	})
	return listing, err
}

func (l *Listing) add(fsys fs.FS, root, path string, entry fs.DirEntry) {
	name, extension, typed := Split(strings.TrimPrefix(path, root+"/"))
	info, err := Follow(fsys, path, entry)
	switch {
	case err == nil && info.IsDir():
		l.skip(path, IsFolderLink)
	case !typed:
		l.skip(path, HasNoType)
	case err != nil:
		l.Problems = append(l.Problems, fault.In(path, err))
	case !Ordinary(info):
		l.skip(path, IsSpecial)
	default:
		l.Files = append(l.Files, File{Name: name, Type: extension, Size: info.Size()})
	}
}

func (l *Listing) skip(path string, reason Reason) {
	l.Skipped = append(l.Skipped, Skip{Path: path, Reason: reason})
}

// Follow describes the entry at path or, if it is a symbolic link, its target.
func Follow(fsys fs.FS, path string, entry fs.DirEntry) (fs.FileInfo, error) {
	if entry.Type()&fs.ModeSymlink != 0 {
		return fs.Stat(fsys, path)
	}
	return entry.Info()
}

// Ordinary reports whether a file can be read to its end, unlike a pipe or a
// device. Windows may call a file in a cloud folder irregular; those can.
func Ordinary(info fs.FileInfo) bool {
	return info.Mode().Type()&^fs.ModeIrregular == 0
}

// Stopped returns nil until ctx ends, then a fault that wraps its error.
func Stopped(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return fault.New(err, "Start it again when you are ready.", "it was stopped before the end")
	}
	return nil
}
