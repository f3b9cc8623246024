package projects

// This file brings projects in from elsewhere: from a file, and from what the browser kept before there were any.

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"strconv"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/internal/write/translate"
)

// Export writes the open project's file to the call's output. With measure, it only returns about how large that is.
func (d *Desk) Export(ctx context.Context, measure bool) (int64, error) {
	if d.Open == nil {
		return 0, errNotLoaded
	}
	if measure {
		return d.Open.FilesSize(), nil
	}
	return host.Stream(d.host, func(out io.Writer) (int64, error) {
		return 0, d.Open.Export(ctx, out, host.Stage(d.host, "Saving the project"))
	})
}

// ImportedProject is a project that the page is to store. The call's output has it as [Desk.Save] would write it.
type ImportedProject struct {
	Summary ProjectSummary `json:"summary"`
	// Files says where in the project's file each of its own files lies.
	Files []project.StoredFile `json:"files"`
}

// ProjectFile is a saved project.
type ProjectFile struct {
	host.File
	// Renames has a free name for each name that is taken.
	Renames map[string]string `json:"renames,omitempty"`
}

// Import reads a project's file. It leaves the open project as it is.
func (d *Desk) Import(ctx context.Context, file ProjectFile) (ImportedProject, error) {
	in, _ := file.At(d.host, file.Path).Open() // A lent file is not really opened.
	p, files, err := project.Import(ctx, in, file.Size)
	if err != nil {
		return ImportedProject{}, fault.In(file.Path, err)
	}
	p.Name = cmp.Or(file.Renames[p.Name], p.Name)
	return host.Stream(d.host, func(out io.Writer) (ImportedProject, error) {
		return ImportedProject{summaryOf(p), files}, p.Save(out)
	})
}

// OldWork is the draft or the translation that the browser kept before there were projects.
type OldWork struct {
	// ID begins the ID of each project that is made.
	ID string `json:"id"`

	Steps []OldStep  `json:"steps,omitempty"`
	Form  stage.Form `json:"form"`

	Saved *host.File        `json:"saved,omitempty"`
	Edits []translate.Entry `json:"edits,omitempty"`
	// Replaces, AsMod and ModName say how the translation was to be built.
	Replaces string `json:"replaces,omitempty"`
	AsMod    bool   `json:"asMod,omitempty"`
	ModName  string `json:"modName,omitempty"`
}

// OldStep is a draft's step, with its files.
type OldStep struct {
	project.DraftStep
	Batch *BatchFiles `json:"batch,omitempty"`
}

// Migrated is the projects that old work has become. The call's output has them one after another.
type Migrated struct {
	Projects []MigratedProject `json:"projects"`
	Problems []fault.Error     `json:"problems"`
}

// MigratedProject is one of them, and the length of its part of the output.
type MigratedProject struct {
	Summary ProjectSummary `json:"summary"`
	Size    int            `json:"size"`
}

// Migrate takes a draft if there are steps, and otherwise a translation. It leaves the open project as it is.
func (d *Desk) Migrate(ctx context.Context, old OldWork) (Migrated, error) {
	migrated := Migrated{Projects: []MigratedProject{}, Problems: []fault.Error{}}
	var all []*project.Project
	var err error
	name := "My translation"
	if len(old.Steps) > 0 {
		name = "My build"
		draft := project.Draft{Project: project.New(project.Facts{})}
		err = d.takeSteps(ctx, &draft, old.Steps)
		all, migrated.Problems = append(all, draft.Done(old.Form)), explorer.Faults(draft.Problems)
	} else {
		all, err = d.readTranslation(old)
	}
	if err != nil {
		return Migrated{}, err
	}
	var out bytes.Buffer
	for i, p := range all {
		p.ID, p.Name = old.ID+strconv.Itoa(i), name
		before := out.Len()
		if err := p.Save(&out); err != nil {
			return Migrated{}, err
		}
		migrated.Projects = append(migrated.Projects, MigratedProject{summaryOf(p), out.Len() - before})
	}
	_, err = out.WriteTo(host.Output(d.host))
	return migrated, err
}

func (d *Desk) takeSteps(ctx context.Context, draft *project.Draft, steps []OldStep) error {
	for _, step := range steps {
		batch := BatchFiles{}
		if step.Batch != nil {
			batch = *step.Batch
		}
		given := project.Given{Batch: batch.ID, Inputs: explorer.InputsOf(d.host, batch.Files)}
		if err := draft.Take(ctx, step.DraftStep, given, batch.PutIn(draft.Project, d.host)); err != nil {
			return err
		}
	}
	return nil
}

func (d *Desk) readTranslation(old OldWork) (all []*project.Project, err error) {
	var data []byte
	if old.Saved != nil {
		data, err = old.Saved.Read(d.host, project.MaxSavedSize)
		if err != nil {
			return nil, err
		}
	}
	edits := make([]*translate.Entry, len(old.Edits))
	for i := range edits {
		edits[i] = &old.Edits[i]
	}
	options := project.Options{Replaces: old.Replaces, AsMod: old.AsMod, ModName: old.ModName}
	return project.FromTranslation(data, edits, options)
}
