package explorer

import (
	"context"
	"path"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/mods"
	"github.com/packice/packice/core/internal/screen/host"
)

// SaveConfig writes config.json, with the order, switches and options on show, to the call's output. It returns what
// to do with the file.
func (s *Session) SaveConfig(ctx context.Context, _ struct{}) ([]string, error) {
	report, err := s.modsReport(ctx)
	if err != nil {
		return nil, err
	}
	config, err := mods.Config(s.game, smf.LoadOrder(s.game.Framework))
	if err != nil {
		return nil, err
	}
	notes := []string{"Close the mod manager, put config.json in the framework's folder in place of its own, " +
		"and deploy."}
	for _, problem := range report.Problems() {
		if mods.StopsDeploy(problem) {
			notes = append(notes, "Mend this first: "+problem.Message)
		}
	}
	_, err = s.host.WriteAt(config, 0)
	return notes, err
}

// toRenumber finds a mod's patch by its [game.ModFile]'s ID. It is nil unless the what-if gives it another number, or
// it was renamed on disk and its header still has the old one.
func toRenumber(g *game.Game, id string) *mount.Package {
	if g.Glacier == nil {
		return nil
	}
	for _, p := range g.Glacier.Packages {
		if p.OnDisk != id || p.Status == mount.SwitchedOff || !p.Patch || !g.IsMod(p) || g.IsStaged(p) {
			continue
		}
		if p.File != path.Base(id) || p.Version == 2 && p.PatchNumber != uint8(p.Name.Number) {
			return p
		}
	}
	return nil
}

// RenumberRequest names a [FileControl] by its ID.
type RenumberRequest struct {
	File string `json:"file"`
}

// SaveRenumbered writes a patch to the call's output, with the number on show in its header. It returns what to do with
// the file.
func (s *Session) SaveRenumbered(ctx context.Context, request RenumberRequest) ([]string, error) {
	if err := s.needOpen(); err != nil {
		return nil, err
	}
	p := toRenumber(s.unstaged, request.File)
	if p == nil {
		return nil, fault.In(request.File,
			fault.New(fault.ErrUsage, "Give it another number first.", "it is no patch that needs renumbering"))
	}
	file := s.unstaged.FileOf(p).File
	source, size, err := filetree.OpenAt(filetree.New(file), file.Path)
	if err != nil {
		return nil, fault.In(request.File, err)
	}
	defer source.Close()
	patch, err := unpacked.Renumber(source, size, p.File, p.Name.Number)
	if err != nil {
		return nil, fault.In(request.File, err)
	}
	note := "Put " + p.File + " in the game's Runtime folder, instead of this mod's " + path.Base(p.OnDisk) + "."
	return []string{note}, patch.Write(ctx, s.host, host.Stage(s.host, "Copying"))
}

// Saving is how the arrangement on show can be taken away.
type Saving struct {
	// Config is true if a config.json is open, which [Session.SaveConfig] can write again.
	Config bool `json:"config"`
	// ToAdd says which mods that file needs the user to add in the mod manager, or is "".
	ToAdd string `json:"toAdd"`
	// List is the order as plain text. It is empty if there is a config.json, or if no mod is on.
	List string `json:"list"`
}

func saving(g *game.Game) Saving {
	if config := g.Folder.Config; config != nil && config.Unread == nil {
		return Saving{Config: true, ToAdd: mods.ToAddNote(g)}
	}
	return Saving{List: mods.OrderList(g, smf.LoadOrder(g.Framework))}
}
