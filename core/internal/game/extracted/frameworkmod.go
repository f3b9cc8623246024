package extracted

import (
	"io/fs"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/smf"
)

// ErrFrameworkMod keeps a mod's source files from being packed into something that no game would understand.
var ErrFrameworkMod = fault.New(fault.ErrUsage, "Add it in the framework's mod manager, which builds the package.",
	"it is a Simple Mod Framework mod")

// RefuseFrameworkMod returns [ErrFrameworkMod] if a folder is such a mod, or directly holds one.
func RefuseFrameworkMod(files fs.FS) error {
	listing, _ := fs.ReadDir(files, ".") // A failure is reported when the folder is read whole.
	isMod := func(entry fs.DirEntry) bool { return entry.IsDir() && smf.IsMod(files, entry.Name()) }
	if smf.IsMod(files, ".") || slices.ContainsFunc(listing, isMod) {
		return ErrFrameworkMod
	}
	return nil
}
