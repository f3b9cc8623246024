package builder

import (
	"context"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/screen/projects"
	"github.com/packice/packice/core/internal/write/project"
)

// NewSound is a .wem for one of a resource's sounds, which are numbered from 1.
type NewSound struct {
	ID     rrid.ID `json:"id"`
	Number int     `json:"number"`
	// Batch has the one file.
	Batch projects.BatchFiles `json:"batch"`
}

// ReplaceSound adds the sound to the project. After an error the project is unchanged.
func (b *Builder) ReplaceSound(ctx context.Context, request NewSound) (bool, error) {
	base, err := b.desk.Base(ctx)
	if err != nil {
		return false, err
	}
	files := request.Batch.PutIn(b.desk.Open, b.host)
	if len(files) != 1 {
		return false, fault.New(fault.ErrUsage, "Choose one .wem.", "a sound is replaced by one file")
	}
	err = b.desk.Open.ReplaceSound(ctx, base, request.ID, request.Number, request.Batch.ID, files[0].Path)
	return err == nil, err
}

// ReplacedSounds lists the sounds of a resource that the project replaces.
func (b *Builder) ReplacedSounds(ctx context.Context, id rrid.ID) ([]project.ReplacedSound, error) {
	base, err := b.desk.Base(ctx)
	if err != nil {
		return nil, err
	}
	return b.desk.Open.ReplacedSounds(base, id), nil
}

// RevertSound gives the game its own sound back.
func (b *Builder) RevertSound(ctx context.Context, sound edit.SoundKey) (bool, error) {
	if _, err := b.desk.Base(ctx); err != nil {
		return false, err
	}
	b.desk.Open.RevertSound(sound)
	return true, nil
}
