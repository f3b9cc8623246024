package explorer

import (
	"context"

	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/mods"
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
