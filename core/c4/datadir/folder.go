package datadir

import (
	"io/fs"

	"github.com/packice/packice/core/fault"
)

// Folder returns a top-level folder's files, as pak.Write takes them. It fails for a pack.
func (s *Source) Folder() (fs.FS, error) {
	if s.Pack {
		return nil, fault.In(s.Name,
			fault.New(fault.ErrUsage, "Choose one of the Data folder's top-level folders.", "it is a pack already"))
	}
	return fs.Sub(s.data, s.OnDisk)
}
