package explorer

import (
	"context"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/workspace"
	"github.com/packice/packice/wasm/internal/host"
)

// maxListedIDs is how many of a finding's resources the page links to.
const maxListedIDs = 12

// Checked is a report, with what the page needs to show and share it.
type Checked struct {
	workspace.Report
	Markdown string `json:"markdown"`
	// Paths names the resources that the findings list, where they are known.
	Paths map[string]string `json:"paths"`
	// Editable is true when there is a definition to edit.
	Editable bool `json:"editable"`
}

// Check runs every finding on what is open.
func (s *Session) Check(ctx context.Context, _ struct{}) (Checked, error) {
	if err := s.needOpen(); err != nil {
		return Checked{}, err
	}
	report, err := s.open.Check(ctx, workspace.CheckOptions{Progress: host.Stage(s.host, "Checking")})
	if len(s.whatIf.Steps) > 0 {
		report.Checked = "This is a what-if, not the files as they are. " + report.Checked
	}
	checked := Checked{Report: report, Markdown: report.Markdown(), Paths: map[string]string{}}
	g := s.open.Glacier
	checked.Editable = g != nil && g.Definition != nil
	for i := range checked.Findings {
		f := &checked.Findings[i]
		f.IDs = f.IDs[:min(len(f.IDs), maxListedIDs)]
		for _, id := range f.IDs {
			if g != nil {
				checked.Paths[id] = s.open.Path(g.ParseID(id))
			}
		}
	}
	return checked, err
}

// Game is the Glacier game that is open, or nil.
func (s *Session) Game() *workspace.Workspace {
	if s.open == nil || s.open.Glacier == nil {
		return nil
	}
	return s.open
}

// Definition writes the open definition's bytes to the call's output, and returns its file name.
func (s *Session) Definition(context.Context, struct{}) (string, error) {
	w := s.Game()
	if w == nil || w.Glacier.Definition == nil {
		return "", fault.New(fault.ErrUsage, "Add the game's packagedefinition.txt.", "no definition is open")
	}
	_, err := s.host.WriteAt(w.Glacier.Definition.Stored, 0)
	return w.Glacier.DefinitionFile, err
}
