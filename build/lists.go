package main

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
)

// listsFolder has the lists of names that a host supplies. They are large, so none is saved for use offline.
const listsFolder = "lists/"

// copyLists puts the host's lists into the site, and notes what the pages' scripts must know about them.
func (s *site) copyLists(ctx context.Context, r repo) error {
	s.hostedLists = "[]"
	if s.lists == "" {
		return nil
	}
	folder, err := filepath.Abs(s.lists)
	if err != nil {
		return err
	}
	printed, err := output(r.command(ctx, "go", "run", "./core/internal/hostedlists", folder))
	if err != nil {
		return err
	}
	var gathered struct {
		Lists json.RawMessage
		Files map[string][]byte
	}
	if err := json.Unmarshal(printed, &gathered); err != nil {
		return fmt.Errorf("reading what the lists hold: %w", err)
	}
	s.hostedLists = string(gathered.Lists)
	for path, content := range gathered.Files {
		if err := s.add(path, content); err != nil {
			return err
		}
	}
	return nil
}
