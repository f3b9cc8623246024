package explorer

import (
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/write/extract"
	"github.com/packice/packice/core/internal/write/patch"
	"github.com/packice/packice/core/words"
)

// maxPicks bounds what a draft takes from the table at once.
const maxPicks = 50_000

// DraftStep is one act on the Build tab. Kind is folder, await, pick, replace, references, remove, delete or undelete.
type DraftStep struct {
	Kind string `json:"kind"`
	// Files is the folder's files, or the one that replaces a resource's bytes.
	Files []host.File `json:"files,omitempty"`
	// Picks are copies in the open game.
	Picks []patch.Pick `json:"picks,omitempty"`
	// ID is the resource that the other kinds act on, as it was typed.
	ID string `json:"id,omitempty"`
	// Text is the references, one a line, or the name of what is awaited.
	Text string `json:"text,omitempty"`
}

// Stepped is what became of a step.
type Stepped struct {
	// ID is the resource's RRID, which means the same whatever game is open later.
	ID    string   `json:"id"`
	Notes []string `json:"notes"`
}

// AddStep adds a step to the draft, unless it is refused.
func (s *Session) AddStep(ctx context.Context, request DraftStep) (Stepped, error) {
	switch request.Kind {
	case "folder":
		notes, err := s.addDroppedFolders(ctx, request.Files)
		return Stepped{Notes: append([]string{}, notes...)}, err
	case "await":
		return Stepped{Notes: []string{}}, s.addStep(patch.Await(request.Text))
	case "pick":
		return Stepped{Notes: []string{}}, s.addStep(patch.AddCopies(request.Picks))
	}
	id, err := patch.Identify(s.Game(), request.ID)
	if err != nil {
		return Stepped{}, err
	}
	return Stepped{ID: id.String(), Notes: []string{}}, s.addStep(s.edit(id, request))
}

func (s *Session) addStep(step patch.Step) error {
	longer := slices.Concat(s.draft, patch.Draft{step})
	if _, err := longer.Package(s.Game(), patch.Form{}); err != nil {
		return err
	}
	s.draft = longer
	s.recent = nil
	return nil
}

// KeepSteps takes back all but the draft's first so many steps.
func (s *Session) KeepSteps(_ context.Context, count int) (bool, error) {
	s.draft = s.draft[:min(count, len(s.draft))]
	s.recent = nil
	return true, nil
}

func (s *Session) edit(id rrid.ID, request DraftStep) patch.Step {
	switch request.Kind {
	case "replace":
		return patch.Replace(id, request.Files[0].At(s.host, request.Files[0].Path))
	case "references":
		return patch.SetReferences(id, request.Text)
	case "delete":
		return patch.Together(patch.Remove(id), patch.Delete(id))
	case "undelete":
		return patch.Undelete(id)
	}
	return patch.Remove(id)
}

// addDroppedFolders takes a folder at the user's word, even one that has a package in it too.
func (s *Session) addDroppedFolders(ctx context.Context, files []host.File) (notes []string, err error) {
	folders := inputsOf(s.host, files)
	sorted, err := intake.Sort(ctx, "", folders...)
	if err != nil {
		return nil, err
	}
	if found := resourcesAmong(sorted.Others); found != nil {
		folders = found
	}
	return s.addFolders(ctx, folders)
}

func resourcesAmong(others []intake.Other) (folders []intake.Input) {
	for _, other := range others {
		if other.Kind == intake.Resources {
			folders = append(folders, other.Input)
		}
	}
	return folders
}

func (s *Session) addFolders(ctx context.Context, folders []intake.Input) (notes []string, err error) {
	var step patch.Step
	for _, folder := range folders {
		folder.Files = patch.CountingSideFiles(folder.Files, host.Stage(s.host, "Reading side files"))
		read, err := patch.AddExtraction(ctx, folder)
		if err != nil {
			return nil, fault.In(folder.Name, err)
		}
		step = patch.Together(step, read)
	}
	for _, name := range s.draft.Repeats(step) {
		notes = append(notes,
			name+" takes the place of the "+name+" that was added before. Your edits here still apply.")
	}
	if err := s.addStep(step); err != nil {
		return nil, err
	}
	return notes, nil
}

// Picked is a selection's copies for a step, one of each resource.
type Picked struct {
	Picks []patch.Pick `json:"picks"`
	Notes []string     `json:"notes"`
}

// Pick says so if it had to choose among copies.
func (s *Session) Pick(ctx context.Context, selection extract.Selection) (Picked, error) {
	chosen, err := s.choose(ctx, selection)
	if err != nil {
		return Picked{}, err
	}
	from, err := s.game.Viewpoint(selection.Query.From)
	if err != nil {
		return Picked{}, err
	}
	listed := extract.All(chosen)
	copies := patch.Strongest(s.game.Glacier, listed, from)
	if len(copies) > maxPicks {
		return Picked{}, fault.New(fault.ErrUsage, "Narrow the search first.", "%s are listed, "+
			"and at most %s can be added at once", words.Count(len(copies), "resource"), words.Number(maxPicks))
	}
	picked := Picked{Picks: make([]patch.Pick, len(copies)), Notes: []string{}}
	for i, c := range copies {
		picked.Picks[i] = patch.PickOf(s.game, c)
	}
	if len(copies) < len(listed) {
		picked.Notes = append(picked.Notes,
			"The "+words.Number(len(listed))+" rows are copies of "+words.Count(len(copies), "resource")+
				". Of each, the strongest was taken: where several partitions have their own, the first one's. "+
				"To take another, choose its row.")
	}
	return picked, nil
}

// loneResource is the RRID that a drop's files are all named by, or "".
func loneResource(files []host.File) string {
	const digits = 16
	name := files[0].Path
	id, named := rrid.Parse(name[:min(len(name), digits)])
	if !named ||
		slices.ContainsFunc(files, func(f host.File) bool { return !strings.HasPrefix(f.Path, name[:digits]) }) {
		return ""
	}
	return id.String()
}
