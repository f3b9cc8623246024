package explorer

import (
	"context"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/extract"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/intake"
	"github.com/packice/packice/core/internal/patch"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/words"
)

// maxPicks bounds what a draft takes from the table at once.
const maxPicks = 50_000

// DraftStep is one act on the Build tab. Kind is folder, pick, replace, references, delete or remove.
type DraftStep struct {
	Kind string `json:"kind"`
	// Files is the folder's files, or the one that replaces a resource's bytes.
	Files []host.File `json:"files,omitempty"`
	// Picks are copies in the open game.
	Picks []game.Choice `json:"picks,omitempty"`
	// ID is the resource that the other kinds act on, as it was typed.
	ID string `json:"id,omitempty"`
	// Text is the references, one a line.
	Text string `json:"text,omitempty"`
}

// AddStep adds a step to the draft, unless it is refused.
func (s *Session) AddStep(ctx context.Context, request DraftStep) (bool, error) {
	step, err := s.step(ctx, request)
	if err != nil {
		return false, err
	}
	longer := slices.Concat(s.draft, patch.Draft{step})
	if _, err := longer.Package(s.Game(), patch.Form{}); err != nil {
		return false, err
	}
	s.draft = longer
	return true, nil
}

// UndoStep takes back the draft's last step.
func (s *Session) UndoStep(context.Context, struct{}) (bool, error) {
	s.draft = s.draft[:max(0, len(s.draft)-1)]
	return true, nil
}

func (s *Session) step(ctx context.Context, request DraftStep) (patch.Step, error) {
	switch request.Kind {
	case "folder":
		return s.folderStep(ctx, request.Files)
	case "pick":
		return patch.AddCopies(request.Picks), nil
	}
	id, err := patch.Identify(s.Game(), request.ID)
	if err != nil {
		return nil, err
	}
	switch request.Kind {
	case "replace":
		return patch.Replace(id, request.Files[0].At(s.host, request.Files[0].Path)), nil
	case "references":
		return patch.SetReferences(id, request.Text), nil
	case "delete":
		return patch.Together(patch.Remove(id), patch.Delete(id)), nil
	}
	return patch.Remove(id), nil
}

// folderStep takes a folder at the user's word, even one that has a package in it too.
func (s *Session) folderStep(ctx context.Context, files []host.File) (patch.Step, error) {
	inputs := inputsOf(s.host, files)
	_, others, err := intake.Folder{}.Add(ctx, inputs...)
	if err != nil {
		return nil, err
	}
	if found := resourcesAmong(others); found != nil {
		inputs = found
	}
	return readFolders(ctx, inputs)
}

func resourcesAmong(others []intake.Other) (folders []intake.Input) {
	for _, other := range others {
		if other.Kind == intake.Resources {
			folders = append(folders, other.Input)
		}
	}
	return folders
}

func readFolders(ctx context.Context, folders []intake.Input) (patch.Step, error) {
	var steps []patch.Step
	for _, folder := range folders {
		step, err := patch.AddFolder(ctx, folder.Files)
		if err != nil {
			return nil, fault.In(folder.Name, err)
		}
		steps = append(steps, step)
	}
	return patch.Together(steps...), nil
}

// Pick names a selection's copies for a step, in load order.
func (s *Session) Pick(ctx context.Context, selection extract.Selection) ([]game.Choice, error) {
	chosen, err := s.choose(ctx, selection)
	if err != nil {
		return nil, err
	}
	copies := extract.All(chosen)
	if len(copies) > maxPicks {
		return nil, fault.New(fault.ErrUsage, "Narrow the search first.", "%s are listed, and at most %s can be added at once", words.Count(len(copies), "row"), words.Number(maxPicks))
	}
	picks := make([]game.Choice, len(copies))
	for i, c := range copies {
		picks[i] = s.game.ChoiceOf(int(c), "")
	}
	return picks, nil
}
