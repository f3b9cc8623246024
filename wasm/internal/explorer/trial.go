package explorer

import (
	"context"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/workspace"
)

// With mounts one more file on the open game, under the same assumptions, and leaves the session as it is.
func (s *Session) With(ctx context.Context, file filetree.File) (*workspace.Workspace, error) {
	// Replace lends the tables. It also closes files, but those that a page lends stay readable.
	w, _, err := s.mount(ctx, s.drops, s.onDisk, workspace.Input{Files: filetree.New(file)})
	if err != nil {
		return nil, err
	}
	whatIf, err := w.Suppose(s.assumed.WhatIf)
	if err != nil {
		return nil, err
	}
	whatIf.Names = s.names.List
	return whatIf.Workspace, nil
}
