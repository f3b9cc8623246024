package game

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/game/intake"
)

// Fingerprint tells one installed game from another, whatever their folders are called. It is the size of a Glacier
// game's first base package, or of a C4 game's largest pack, so mods and updates that only add patches do not change
// it.
//
// It is empty if the first thing that was opened is not a whole game, and "loose" for loose resources. The page stores
// these values.
func (g *Game) Fingerprint() string {
	if g.Folder.IsLoose() {
		return "loose"
	}
	if len(g.Folder.Parts) == 0 || !g.Folder.Parts[0].Whole {
		return ""
	}
	files := slices.DeleteFunc(slices.Clone(g.Folder.Parts[0].Files), func(f intake.File) bool {
		return !f.IsFirstBase() && !strings.EqualFold(path.Ext(f.Path), ".pak")
	})
	var size int64
	for _, f := range files {
		size = max(size, f.Size)
	}
	return fmt.Sprint(size)
}
