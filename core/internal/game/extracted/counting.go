package extracted

import (
	"io/fs"
	"sync/atomic"

	"github.com/packice/packice/core/internal/base/sidefile"
	"github.com/packice/packice/core/internal/game"
)

type counting struct {
	fs.FS
	done, total atomic.Int64
	progress    game.Progress
}

// CountingSideFiles wraps a folder so that progress is told each time a side file is opened. Reading those takes nearly
// all the time of adding a folder.
func CountingSideFiles(folder fs.FS, progress game.Progress) fs.FS {
	c := &counting{FS: folder, progress: progress}
	// A failure is reported when the folder is read.
	_ = fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, _ error) error {
		if sidefile.Suffix(name) != "" {
			c.total.Add(1)
		}
		return nil
	})
	return c
}

func (c *counting) Open(name string) (fs.File, error) {
	if sidefile.Suffix(name) != "" {
		c.progress(min(c.done.Add(1), c.total.Load()), c.total.Load())
	}
	return c.FS.Open(name)
}

// Stat is here so that asking a size does not count as opening.
func (c *counting) Stat(name string) (fs.FileInfo, error) { return fs.Stat(c.FS, name) }
