package project

// This file replaces one sound at a time, and takes a replacement back.

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/sound"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	viewing "github.com/packice/packice/core/internal/query/contents"
	"github.com/packice/packice/core/internal/write/converted"
)

// ReplaceSound puts a file of a batch in the place of sound number n of a resource, counted from 1, and of any file
// that replaced it before. g may be nil.
func (p *Project) ReplaceSound(ctx context.Context, g *game.Game, id rrid.ID, n int, batch, name string) error {
	if g.IfGlacier() == nil {
		return fault.In(name, errNeedsGame)
	}
	files, _ := p.Store.Batch(batch) // The caller has just put it there.
	result := (&converted.Folder{Game: g, Files: files.Files, Batch: batch}).ReadSound(ctx, name, id, n)
	if why, is := errors.AsType[sound.Unmatched](result.Err); is {
		result.Err = fault.New(fault.ErrUsage, "Choose a sound that the game loads.", "it replaces nothing, as %s", why)
	}
	if result.Err == nil && result.Edits == nil {
		result.Err = fault.New(fault.ErrUsage, "Choose another file, or revert the sound.",
			"it is the game's own sound")
	}
	if result.Err != nil {
		return fault.In(name, result.Err)
	}
	layer := ownLayer(result.Edits...)
	layer.Batch = batch
	p.step(Step{
		Label:   fmt.Sprintf("replacing a sound of %s by %s", id, path.Base(name)),
		Restore: []edit.SoundKey{*result.Sound}, Layers: []*Layer{layer},
	})
	return nil
}

// ReplacedSound is one of a resource's sounds that the project replaces.
type ReplacedSound struct {
	// Number counts the resource's sounds from 1.
	Number int           `json:"number"`
	Sound  edit.SoundKey `json:"sound"`
	// File is the path of the file that replaces it.
	File     string            `json:"file"`
	Findings []finding.Finding `json:"findings"`
}

// ReplacedSounds lists those of one of the game's resources. g may be nil.
func (p *Project) ReplacedSounds(g *game.Game, id rrid.ID) []ReplacedSound {
	all := []ReplacedSound{}
	if g.IfGlacier() == nil {
		return all
	}
	c, found := g.Glacier.Winner(id, nil)
	if !found {
		return all
	}
	slots, _ := sound.Slots(viewing.InGame(g, c, nil).Resource) // The viewer says why a resource cannot be read.
	for i, slot := range slots {
		kept := edit.SoundKey{ID: id, Place: slot.Place}
		if slot.Streamed != 0 {
			kept.ID = slot.Streamed
		}
		if e := p.lastFor(kept); e != nil && e.Source.Path != "" {
			warnings := soundFindings(differingSounds([]*Layer{ownLayer(*e)}))
			all = append(all, ReplacedSound{i + 1, kept, e.Source.Path, warnings})
		}
	}
	return all
}

func (p *Project) lastFor(s edit.SoundKey) *edit.Edit {
	for _, layer := range slices.Backward(p.layers) {
		for i := len(layer.Edits) - 1; i >= 0; i-- {
			if e := &layer.Edits[i]; e.Source != nil && e.Sound() == s {
				return e
			}
		}
	}
	return nil
}

// RevertSound takes out every file that replaces a sound. An event's other sounds stay as they are.
func (p *Project) RevertSound(s edit.SoundKey) {
	if p.lastFor(s) != nil {
		p.step(Step{Label: "reverting a sound of " + s.ID.String(), Restore: []edit.SoundKey{s}})
	}
}

// streamsOf lists the replaced sounds that a target streams, or that it is, if an event keeps their start.
func (p *Project) streamsOf(target edit.Target) (all []edit.SoundKey) {
	for _, layer := range p.layers {
		for _, e := range layer.Edits {
			if e.Operation == sound.SetStart && (e.Target == target || e.Sound().ID == target.ID) {
				all = append(all, e.Sound())
			}
		}
	}
	return all
}
