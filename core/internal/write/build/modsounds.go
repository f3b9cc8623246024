package build

// This file writes the sounds inside an event as .sfx.wem files, which merge with other mods' sounds in that event.

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/format/sound"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// addSounds leaves an event raw if the framework could not make it of such files. The framework starts from the game's
// copy, cannot patch a streamed sound, and puts its result in only one chunk.
func (w *modWriter) addSounds(ctx context.Context, c change) error {
	if c.needsMod || !c.isInOneChunk() {
		return nil
	}
	latest := map[string]*edit.Source{}
	for _, made := range c.InForce() {
		if made.Operation != sound.SetSound || made.Source == nil {
			return nil
		}
		if c.withOwnFiles == nil || w.options.isUsers(made) {
			latest[made.Place] = made.Source
		}
	}
	for _, place := range slices.Sorted(maps.Keys(latest)) {
		folder, name, err := w.store.File(ctx, latest[place])
		if err != nil {
			return err
		}
		inMod := path.Join(w.folderOf(c), c.chunk, fmt.Sprintf("%s~%s.sfx.wem", c.ID, place))
		file, err := filetree.Link(inMod, folder, name)
		if err != nil {
			return err
		}
		w.files = append(w.files, file)
		w.outputs++
	}
	w.covered[c.target(c.ID)] = true
	return nil
}

func (c change) isInOneChunk() bool {
	for each := range c.after.Glacier.Copies(c.ID) {
		if p := resourcedata.Of(c.after.Glacier, each).Package; c.after.IsStaged(p) && p.Name.Partition != c.chunk {
			return false
		}
	}
	return true
}
