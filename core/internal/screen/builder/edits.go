package builder

import (
	"context"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/query/hashing"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/screen/projects"
	"github.com/packice/packice/core/internal/write/extract"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/words"
)

// AddedFiles is what became of the files that were given to the project.
type AddedFiles struct {
	// Taken is true if any of them is now in it.
	Taken bool `json:"taken"`
	// Sheets are for the page to import.
	Sheets   []explorer.SheetFile `json:"sheets"`
	Problems []fault.Error        `json:"problems"`
	Notes    []string             `json:"notes"`
	// Pictures are for the page to have encoded.
	Pictures []project.GivenPicture `json:"pictures"`
}

// AddFiles adds resources, packages and archives of them.
func (b *Builder) AddFiles(ctx context.Context, batch projects.BatchFiles) (AddedFiles, error) {
	base, err := b.desk.Base(ctx)
	if err != nil {
		return AddedFiles{}, err
	}
	batch.PutIn(b.desk.Open, b.host)
	added, err := b.desk.Open.Add(ctx, base, project.Given{
		Batch: batch.ID, Inputs: explorer.InputsOf(b.host, batch.Files),
		Progress: host.Stage(b.host, "Reading the files"),
	})
	result := AddedFiles{
		Taken: added.Layers > 0, Sheets: []explorer.SheetFile{}, Problems: explorer.Faults(added.Problems),
		Notes: append([]string{}, added.Notes...), Pictures: append([]project.GivenPicture{}, added.Pictures...),
	}
	isSheet := map[string]bool{}
	for _, name := range added.Sheets {
		isSheet[name] = true
	}
	for _, file := range batch.Files {
		if isSheet[file.Path] {
			result.Sheets = append(result.Sheets, explorer.NewSheetFile(file))
		}
	}
	return result, err
}

// maxPicks bounds what a project takes from the table at once.
const maxPicks = 50_000

// Pick adds the game's copies to the project. It returns notes, if it had to choose among them or left any out.
func (b *Builder) Pick(ctx context.Context, selection extract.Selection) ([]string, error) {
	chosen, err := b.explorer.Choose(ctx, selection)
	if err != nil {
		return nil, err
	}
	g := b.explorer.Shown()
	if g.Folder.IsLoose() {
		return nil, fault.New(fault.ErrUsage, "Choose “Build a mod from them”.", "these are loose files, and no game's")
	}
	from, err := g.Viewpoint(selection.Query.From)
	if err != nil {
		return nil, err
	}
	listed := extract.All(chosen)
	copies := project.Strongest(g.Glacier, listed, from)
	if len(copies) > maxPicks {
		return nil, fault.New(fault.ErrUsage, "Narrow the search first.", "%s are listed, "+
			"and at most %s can be added at once", words.Count(len(copies), "resource"), words.Number(maxPicks))
	}
	for _, c := range copies {
		if p, _ := g.Glacier.Locate(c); g.IsApplied(p) {
			return nil, fault.New(fault.ErrUsage, "Choose the game's own copy, or extract this one and add its file.",
				"%s is only a preview of what the framework's mods would make", g.Glacier.ID(c))
		}
	}
	s, err := b.current(ctx)
	if err != nil {
		return nil, err
	}
	notes := []string{}
	if len(copies) < len(listed) {
		notes = append(notes, "The "+words.Number(len(listed))+" rows are copies of "+
			words.Count(len(copies), "resource")+
			". The copy that wins was taken for each. To take another, choose its row.")
	}
	if there := b.desk.Open.Pick(g, s, copies); there > 0 {
		notes = append(notes, "The project already had "+words.Count(there, "resource")+
			" of these, and your edits are kept. To start again from the game's copy, remove yours first.")
	}
	return notes, nil
}

// ItemEdit is a change to one resource in the Build tab's list.
type ItemEdit struct {
	// Kind is replace, references, delete or remove.
	Kind string `json:"kind"`
	// ID is an RRID or a Resource ID, as it was typed. Partition is that of an item, or "".
	ID        string `json:"id"`
	Partition string `json:"partition,omitempty"`
	// Text is the references, one a line.
	Text string `json:"text,omitempty"`
	// Batch has the one file that replaces the resource's bytes.
	Batch *projects.BatchFiles `json:"batch,omitempty"`
}

// EditItem makes the change as one step of the project. After an error the project is unchanged.
func (b *Builder) EditItem(ctx context.Context, request ItemEdit) (bool, error) {
	s, err := b.current(ctx)
	if err != nil {
		return false, err
	}
	id, err := hashing.Identify(request.ID, project.SchemeOf(s.Base))
	if err != nil {
		return false, err
	}
	p, target := b.desk.Open, edit.Target{ID: id, Partition: request.Partition}
	switch {
	case request.Kind == "replace" && request.Batch != nil && len(request.Batch.Files) == 1:
		err = p.ReplaceBytes(target, request.Batch.ID, request.Batch.PutIn(p, b.host)[0])
	case request.Kind == "references":
		err = p.SetReferences(ctx, s, target, request.Text)
	case request.Kind == "delete":
		p.Delete(target)
	case request.Kind == "remove":
		p.Withdraw(target)
	default:
		err = projects.ErrUnknownKind(request.Kind)
	}
	return err == nil, err
}
