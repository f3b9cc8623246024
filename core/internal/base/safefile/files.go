package safefile

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/fault"
)

// Files are files of one folder that only make sense together.
type Files struct {
	Folder string
	// Obsolete are slash-separated paths of files to remove, unless they are written again. That needs Policy.Force.
	Obsolete []string
	Policy
}

// Add creates a file with what write writes. From [Files.Write], write gets an [*os.File] that can be read too.
type Add = func(name string, write func(io.Writer) error) error

// Write creates the files that fill adds, by slash-separated paths from the folder. Other files in it stay.
// If fill fails or ctx ends, all is as it was.
func (f Files) Write(ctx context.Context, fill func(add Add) error) error {
	missing := missingFolders(f.Folder)
	staged := temporaryName(filepath.Join(f.Folder, "packice"))
	if err := os.MkdirAll(staged, 0o777); err != nil {
		return fault.In(f.Folder, err)
	}
	var names []string
	err := fill(func(name string, write func(io.Writer) error) error {
		names = append(names, name)
		return f.stage(staged, name, write)
	})
	if err == nil {
		err = publish(ctx, f.Folder, f.Policy, func(p *plan) error { return f.addMoves(ctx, p, staged, names) })
	}
	_ = os.RemoveAll(staged) // Whatever is left is plainly unfinished, and in no one's way.
	if err == nil {
		f.removeEmptiedFolders()
		return nil
	}
	for _, folder := range missing {
		_ = os.Remove(folder) // This fails if anything else has been put there.
	}
	return err
}

// missingFolders lists a folder and those above it for as long as they do not exist.
func missingFolders(folder string) (missing []string) {
	for folder = filepath.Clean(folder); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Lstat(folder); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, folder)
	}
	return missing
}

// removeEmptiedFolders removes the subfolders that held nothing but obsolete files.
func (f Files) removeEmptiedFolders() {
	for _, name := range f.Obsolete {
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			// A link is the user's, and a folder that still holds anything cannot be removed.
			local := filepath.Join(f.Folder, folder)
			if info, err := os.Lstat(local); err != nil || !info.IsDir() || os.Remove(local) != nil {
				break
			}
		}
	}
}

func (f Files) stage(staged, name string, write func(io.Writer) error) error {
	local, err := filepath.Localize(name)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(filepath.Join(staged, local)), 0o777)
	}
	if err == nil {
		err = create(filepath.Join(staged, local), filepath.Join(f.Folder, local), func(file *os.File) error {
			// Waiting for the disk would take minutes over the thousands of files that a subfolder may have.
			if err := write(file); err != nil || strings.Contains(name, "/") {
				return err
			}
			return file.Sync()
		})
	}
	if err != nil {
		return fault.In(filepath.Join(f.Folder, name), err)
	}
	return nil
}

func (f Files) addMoves(ctx context.Context, p *plan, staged string, names []string) error {
	written := map[string]bool{}
	for _, name := range names {
		written[strings.ToLower(name)] = true
	}
	obsolete := slices.DeleteFunc(slices.Clone(f.Obsolete), func(name string) bool {
		return written[strings.ToLower(name)]
	})
	slices.Sort(obsolete)
	obsolete = slices.Compact(obsolete)
	for _, name := range slices.Concat(names, obsolete) {
		if err := f.checkWith(p.guard, filepath.Join(f.Folder, name)); err != nil {
			return err
		}
	}
	for i, name := range obsolete {
		aside := filepath.Join(p.replaced, "old-"+strconv.Itoa(i))
		p.moves = append(p.moves, move{filepath.Join(f.Folder, name), aside})
	}
	return p.merge(ctx, move{staged, f.Folder})
}
