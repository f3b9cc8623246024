package pack

import (
	"context"
	"fmt"
	"io"
	"io/fs"

	"github.com/packice/packice/core/c4/pak"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/extracted"
)

// PakCaveat is to be shown wherever a .pak is written.
const PakCaveat = "No C4 engine has loaded a pack made by Packice. " +
	"Keep the folder, and try the pack in your game: the layout could not be checked against a real pack."

// DataFolder writes the .pak of one of the Data folder's top-level folders.
// The warnings name the files that were left out.
func DataFolder(
	ctx context.Context, g *game.Game, out io.Writer, source string, progress game.Progress,
) (warnings []string, err error) {
	if g.C4 == nil {
		return nil, fault.New(fault.ErrUsage, "Open a C4 Data folder instead.",
			"a Glacier game has no folders to make a .pak of")
	}
	for _, s := range g.C4.Sources {
		if s.Name == source {
			folder, err := s.Folder()
			if err != nil {
				return nil, err
			}
			return WritePak(ctx, out, folder, progress)
		}
	}
	return nil, fault.New(fault.ErrUsage, "Choose one of its top-level folders.",
		"the Data folder has no folder called %q", source)
}

// WritePak is [DataFolder] for any folder.
func WritePak(ctx context.Context, out io.Writer, folder fs.FS, progress game.Progress) (warnings []string, err error) {
	if err := extracted.RefuseFrameworkMod(folder); err != nil {
		return nil, err
	}
	skipped, err := pak.Write(ctx, out, folder, pak.WriteOptions{Progress: progress})
	for _, s := range skipped {
		warnings = append(warnings, fmt.Sprintf("%s is left out: %s.", s.Path, s.Reason))
	}
	return warnings, err
}
