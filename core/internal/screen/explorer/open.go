package explorer

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/query/similarity"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/screen/names"
	"github.com/packice/packice/core/internal/write/project"
)

// Opened is what became of a drop.
type Opened struct {
	// Changed is true if what is open is no longer the same. Overview is then nil only if nothing is left.
	Changed  bool      `json:"changed"`
	Overview *Overview `json:"overview"`
	// Packed are 7z and RAR archives. If there are any, nothing was done: unpack them, and try again.
	Packed []host.File `json:"packed"`
	// Mods is true if it brought something to see on the Mods tab first.
	Mods bool `json:"mods"`
	// Other is the title of a drop that is to be compared with, if it holds a game's files.
	Other string `json:"other"`
	// ForProject names the folders, archives and loose files that hold resources, which are for the open project.
	ForProject []string `json:"forProject"`
	// Projects are projects that were saved to files.
	Projects []host.File `json:"projects"`
	// Lists are for the page to store and load, and Text for its editor.
	Lists []names.ListFile `json:"lists"`
	Text  *host.File       `json:"text"`
	// Labels are lists of the names of strings or properties.
	Labels []host.File `json:"labels"`
	// Sheets are for the translation.
	Sheets []SheetFile `json:"sheets"`
	// Loose is true if it brought resources to look at with no game.
	Loose bool `json:"loose"`
	// Lone is the RRID of a resource that was dropped by itself, to look at.
	Lone string `json:"lone"`
	// Problems and Notes are those that the drop brought.
	Problems []fault.Error `json:"problems"`
	Notes    []string      `json:"notes"`
}

// Open decides what each thing in a drop is, and lays a game's files over what is open.
// A mod that cannot be opened stays among the inputs of an open game, so that no verdict passes over it.
// After an error, or if nothing in it can be a part of a game, the session is as it was.
func (s *Session) Open(ctx context.Context, drop Drop) (Opened, error) {
	opened, others, err := s.change(ctx, drop)
	if err != nil {
		return Opened{}, err
	}
	if opened.Loose {
		opened.Lone = loneResource(drop.Files)
	}
	for _, other := range others {
		switch other.Kind {
		case intake.HashList, intake.PackedList:
			opened.Lists = append(opened.Lists, names.ListFile{
				File: drop.file(other), Packed: other.Kind == intake.PackedList, Offer: other.Note(),
			})
		case intake.LabelList:
			opened.Labels = append(opened.Labels, drop.file(other))
		case intake.Sheet:
			opened.Sheets = append(opened.Sheets, NewSheetFile(drop.file(other)))
		case intake.GameText:
			opened.Text = new(drop.file(other))
		case intake.Project:
			opened.Projects = append(opened.Projects, drop.file(other))
		case intake.Resources:
			opened.ForProject = append(opened.ForProject, topNames(other.Input)...)
			opened.Lone = loneResource(drop.Files)
		}
	}
	return opened, nil
}

// change does what a drop asks of the game, and hands back the rest.
func (s *Session) change(ctx context.Context, drop Drop) (Opened, []intake.Other, error) {
	opened := Opened{
		Packed: []host.File{}, Labels: []host.File{}, Sheets: []SheetFile{}, Lists: []names.ListFile{},
		ForProject: []string{}, Projects: []host.File{}, Problems: []fault.Error{}, Notes: []string{},
	}
	if drop.Sheets {
		for _, file := range drop.Files {
			opened.Sheets = append(opened.Sheets, NewSheetFile(file))
		}
		return opened, nil, nil
	}
	before := s.folder()
	if drop.Remove != "" || drop.Choose != "" {
		settings := s.settings
		var parts []intake.Part
		for _, part := range before.Parts {
			if part.ID() == drop.Remove {
				settings = s.game.ArrangementWithout(part)
			} else {
				parts = append(parts, part.Choosing(drop.Choose))
			}
		}
		folder, _ := intake.Lay(parts)
		err := s.mount(ctx, folder, settings, &opened)
		return opened, nil, err
	}
	if drop.Missing {
		err := s.addParts(ctx, dropped{}, intake.Sorted{Unopened: drop.standIns()}, &opened)
		return opened, nil, err
	}
	d := drop.read(s.host)
	sorted, err := intake.Sort(ctx, before.System, d.inputs...)
	switch {
	case err != nil:
		return Opened{}, nil, err
	case len(*d.packed) > 0:
		opened.Packed = *d.packed
		return opened, nil, nil
	case len(sorted.Parts)+len(sorted.Others)+len(sorted.Refused) == 0:
		return Opened{}, nil, intake.NothingToOpen(nil)
	}
	opened.Problems = Faults(sorted.Refused)
	if drop.Compare {
		opened.Other = title(sorted.Parts)
	} else {
		s.takeLoose(drop, &sorted)
		err = s.addParts(ctx, d, sorted, &opened)
	}
	return opened, sorted.Others, err
}

func (s *Session) addParts(ctx context.Context, d dropped, sorted intake.Sorted, opened *Opened) error {
	before, added := s.folder().Parts, sorted.Parts
	if d.madeUp != "" {
		added[0].Name = d.madeUp
	}
	parts, notes := joinParts(before, added)
	for _, standIn := range sorted.Unopened {
		parts = intake.WithPart(parts, standIn)
	}
	folder, refused := intake.Lay(parts)
	opened.Problems = append(opened.Problems, Faults(refused)...)
	if len(refused) == len(added)+len(sorted.Unopened) || !slices.ContainsFunc(parts, isOpened) {
		return nil
	}
	opened.Notes = append(opened.Notes, notes...)
	opened.Mods = slices.ContainsFunc(added, func(p intake.Part) bool {
		return len(p.Mods)+len(p.Choices) > 0 || p.Config != nil
	})
	fresh := *s
	if d.madeUp != "" {
		fresh.madeUp = d.names
	}
	if d.madeUp != "" || gameName(before) != gameName(parts) && gameName(before) != "" {
		fresh.settings = Settings{}
	}
	err := fresh.mount(ctx, folder, fresh.settings, opened)
	if err == nil {
		*s = fresh
		opened.Loose = opened.Changed && slices.ContainsFunc(added, intake.Part.IsLoose)
	}
	return err
}

// folder is what is open, which may be nothing.
func (s *Session) folder() intake.Folder {
	if s.game == nil {
		return intake.Folder{}
	}
	return s.game.Folder
}

// mount makes a folder the open game, under as much of the settings as fits it.
// Only the problems and notes that the last game did not have are added to opened.
func (s *Session) mount(ctx context.Context, folder intake.Folder, settings Settings, opened *Opened) error {
	old := &game.Game{}
	options := game.Options{Progress: host.Stage(s.host, "Reading packages")}
	if s.game != nil {
		old = s.game.Real()
		options.Replace = old
	}
	if !slices.ContainsFunc(folder.Parts, isOpened) {
		opened.Changed = true
		return s.closeGame()
	}
	g, err := mountFolder(ctx, folder, options)
	if err != nil {
		return err
	}
	said := slices.Clone(old.Problems)
	for _, part := range folder.Parts {
		if part.IsUnopened() {
			said = append(said, part.Problems...)
		}
	}
	opened.Problems = append(opened.Problems, Faults(unsaid(g.Problems, said))...)
	if g.Empty() && s.game == nil {
		return g.Close()
	}
	if g.Empty() && folder.IsLoose() {
		// The last resource was removed, or its place was taken by files that cannot be read.
		opened.Changed = true
		return s.closeGame()
	}
	opened.Notes = append(opened.Notes, unsaid(g.Folder.Notes, old.Folder.Notes)...)
	if slices.ContainsFunc(folder.Parts, isMadeUp) {
		maps.Copy(g.Names.Own, s.madeUp.Own)
		g.Names.OwnLabels = s.madeUp.OwnLabels
	}
	arranged, fit := g.Arranged(settings)
	opened.Notes = append(opened.Notes, fitNotes(fit)...)
	if folder.Config != old.Folder.Config {
		arranged = withoutIdleSetup(arranged)
	}
	// The game that was open has been closed, so there is nothing to go back to.
	if err := s.show(context.WithoutCancel(ctx), arranged); err != nil {
		return err
	}
	s.similarities.Narrow(g)
	s.asOpened = nil
	opened.Changed = true
	opened.Overview = new(s.overview())
	return nil
}

func mountFolder(ctx context.Context, folder intake.Folder, options game.Options) (*game.Game, error) {
	if folder.IsLoose() {
		return project.MountLoose(ctx, folder, options.Progress)
	}
	return game.Mount(ctx, folder, options)
}

func (s *Session) closeGame() error {
	old := s.game
	*s = Session{
		host: s.host, names: s.names, labelled: s.labelled, Staged: s.Staged, similarities: similarity.NewMemory(),
	}
	if old == nil {
		return nil
	}
	return old.Real().Close()
}

// unsaid returns the messages that are not among the known ones.
func unsaid[T any](all, known []T) []T {
	said := map[string]bool{}
	for _, message := range known {
		said[fmt.Sprint(message)] = true
	}
	return slices.DeleteFunc(slices.Clone(all), func(message T) bool { return said[fmt.Sprint(message)] })
}
