package explorer

import (
	"context"

	"github.com/packice/packice/core/fault"
)

func (s *Session) hasDefinition() bool {
	return s.Game() != nil && s.game.Undeployed().Glacier.Definition != nil
}

// Definition writes the open definition's bytes to the call's output, and returns its file name.
func (s *Session) Definition(context.Context, struct{}) (string, error) {
	if !s.hasDefinition() {
		return "", fault.New(fault.ErrUsage, "Add the game's packagedefinition.txt.", "no definition is open")
	}
	_, err := s.host.WriteAt(s.game.Undeployed().Glacier.Definition.Stored, 0)
	return s.game.Undeployed().Glacier.DefinitionFile, err
}
