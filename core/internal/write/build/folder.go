package build

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/safefile"
	"github.com/packice/packice/core/internal/format/receipt"
	"github.com/packice/packice/core/internal/game"
)

// Folder is a folder on disk that builds are written into. It need not exist yet.
type Folder struct {
	Path string
	// Reserved names the files of the other builds in it, which this one must not take.
	Reserved []string

	// earlier has the receipts of the builds in it that this one replaces, by their files' names.
	earlier map[string]receipt.Receipt
}

// OpenFolder reads the receipts in a folder. There, a build without a name replaces the last one without a name.
func OpenFolder(path string, build receipt.Build) *Folder {
	f := &Folder{Path: path, earlier: map[string]receipt.Receipt{}}
	listing, _ := os.ReadDir(path) // Writing reports what is wrong with it.
	for _, entry := range listing {
		if !receipt.IsName(entry.Name()) {
			continue
		}
		switch r, err := receipt.Read(os.DirFS(path), entry.Name()); {
		case err != nil:
		case build.Replaces(r.Build) || build == r.Build:
			f.earlier[entry.Name()] = r
		default:
			for _, file := range r.Files {
				f.Reserved = append(f.Reserved, file.Name)
			}
		}
	}
	return f
}

// Write writes all of a build or none of it, and removes what is left of the build that it replaces.
// progress may be nil.
func (f *Folder) Write(ctx context.Context, o *Output, policy safefile.Policy, progress game.Progress) error {
	files := safefile.Files{Folder: f.Path, Policy: policy}
	for name, r := range f.earlier {
		files.Obsolete = append(files.Obsolete, name)
		for _, file := range r.Files {
			if isAsWritten(ctx, os.DirFS(f.Path), file) {
				files.Obsolete = append(files.Obsolete, file.Name)
			}
		}
	}
	if len(o.Files)+len(files.Obsolete) == 0 {
		return nil
	}
	// This only saves the wait, since a file that is in the way also stops the build at its end.
	for _, name := range o.Files {
		if name == contentFolder {
			continue
		}
		if err := policy.Check(filepath.Join(f.Path, name)); err != nil {
			return err
		}
	}
	return files.Write(ctx, func(add Add) error { return o.Write(ctx, add, progress) })
}

// isAsWritten is false of a file that is gone, or that the user has changed. Such a file is never removed.
func isAsWritten(ctx context.Context, folder fs.FS, file receipt.File) bool {
	found, err := filetree.Link(file.Name, folder, file.Name)
	if err != nil || found.Size != file.Size {
		return false
	}
	digest, err := game.Digest(ctx, found)
	return err == nil && digest == file.SHA256
}
