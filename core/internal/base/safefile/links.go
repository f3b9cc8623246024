package safefile

import (
	"os"
	"path/filepath"
)

// mostLinks ends the search in a circle of links.
const mostLinks = 40

// followLinks returns the place that a write to path reaches. Unlike [filepath.EvalSymlinks], it also works
// where the file, or the folders above it, do not exist yet.
func followLinks(path string) string {
	for range mostLinks {
		folder, name := filepath.Split(path)
		if folder != "" && name != "" {
			path = filepath.Join(followFolderLinks(folder), name)
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Dir(path) + string(filepath.Separator) + target
		}
		path = target
	}
	return path
}

// followFolderLinks resolves as much of a folder's path as exists.
func followFolderLinks(folder string) string {
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		return resolved
	}
	folder = filepath.Clean(folder)
	if parent := filepath.Dir(folder); parent != folder {
		return filepath.Join(followFolderLinks(parent), filepath.Base(folder))
	}
	return folder
}

// keepPermissions gives a new file the permissions of the one that it will replace, if there is one.
func keepPermissions(file *os.File, replaced string) {
	if old, err := os.Stat(replaced); err == nil {
		_ = file.Chmod(old.Mode().Perm()) // Some drives, such as memory cards, have no permissions to set.
	}
}
