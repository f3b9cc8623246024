package converted

// This file reads the kinds of file that framework mods use, such as .entity.json and .repository.json. Their content,
// and not their name, says which resource they are for.

import (
	"context"
	"errors"
	"io"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/gamejson"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/words"
)

// open reads the file both as JSON and as the framework would. Unlike the framework, it refuses text that is not valid
// Unicode.
func (f *file) open() (data []byte, content *jsontree.Value, edits []smf.Edit, err error) {
	data, err = filetree.ReadAll(f.Files, f.name, codec.MaxSize)
	if err == nil {
		content, err = parseJSON(data)
	}
	if err == nil {
		edits, err = smf.ReadAlone(f.Files, f.name)
	}
	return data, content, edits, err
}

func (f *file) readPatch() error {
	_, _, read, err := f.open()
	if err != nil {
		return err
	}
	patch := read[0]
	if patch.NotReproduced != "" {
		return fault.New(fault.ErrFormat, "Save it again with a tool for Simple Mod Framework 2.",
			"it is %s, which Packice does not apply", patch.NotReproduced)
	}
	target := edit.Target{ID: patch.ID, Partition: f.from.Partition}
	f.Targets, f.IsPatch = []edit.Target{target}, true
	for _, e := range patch.Inside {
		f.addInside(target, patch.With, splitByItem(e))
	}
	return nil
}

// splitByItem splits a merge into one for each item, so that each has a place of its own.
func splitByItem(e codec.Edit) (edits []codec.Edit) {
	if e.Operation != gamejson.MergeItems {
		return []codec.Edit{e}
	}
	for id, item := range jsontree.Trusted([]byte(e.Value)).Members() {
		edits = append(edits, codec.Edit{Operation: e.Operation, Value: jsontree.NewObject().Set(id, item).String()})
	}
	return edits
}

func (f *file) readEntity(ctx context.Context) error {
	data, content, halves, err := f.open()
	if err != nil {
		return err
	}
	originals := f.compareWith(halves[0].ID)
	if f.isUntouched(ctx, originals, ".entity.json", data) {
		return nil
	}
	edited, err := quickentity.Parse(content, f.Game.Names.Types)
	if err != nil {
		return err
	}
	for _, problem := range edited.Check() {
		// The game's own entity may have a circle. One that the edits make is found when they are tried.
		if originals == nil || !errors.Is(problem.Why, codec.ErrCycle) {
			return problem.Why
		}
	}
	if originals == nil {
		return f.addWhole(f.newTarget(halves[0]), halves)
	}
	for _, o := range originals {
		if err := f.addEntity(o, edited, halves); err != nil {
			return err
		}
	}
	return nil
}

func (f *file) addEntity(o original, edited *quickentity.Document, halves []smf.Edit) error {
	if err := needType(o, "TEMP"); err != nil {
		return err
	}
	own, err := quickentity.Read(o.Resource)
	if err != nil || own.Blueprint() != halves[1].ID {
		return f.addWhole(o.target, halves)
	}
	operations, err := quickentity.Diff(own, edited)
	for _, operation := range operations {
		f.addInside(o.target, halves[1].ID, []codec.Edit{{Operation: quickentity.Patch, Value: operation.String()}})
	}
	return err
}

func (f *file) readStrings() error {
	_, content, read, err := f.open()
	// RPKG Tool's form of a string table is a list, which only a translation reads.
	f.IsSheet = content.Kind() == jsontree.List
	if err != nil {
		return err
	}
	originals := f.compareWith(read[0].ID)
	if originals == nil {
		return f.addWhole(f.newTarget(read[0]), read)
	}
	for _, o := range originals {
		if err := needType(o, "LOCR"); err != nil {
			return err
		}
		table, err := text.Of(o.Resource)
		if err != nil {
			return err
		}
		edits, lacking, err := table.EditsTo(content)
		if err != nil {
			// Text in a language that the game lacks is a translation, and takes the place of one that it has.
			f.IsSheet = errors.Is(err, text.ErrOtherLanguage)
			return err
		}
		f.Warnings = nil
		if lacking > 0 {
			f.warn("%s lacks %s of the game's. What it leaves out stays as it is.", f.Path,
				words.Count(lacking, "string"))
		}
		if edits == nil {
			// The file equals one partition's copy, so it is unchanged, however it differs from the others.
			f.Edits = nil
			return nil
		}
		f.addInside(o.target, 0, edits)
	}
	return nil
}

func needType(o original, kind string) error {
	if o.Type == kind {
		return nil
	}
	return fault.New(fault.ErrUsage, "", "it is for a %s, and the game's %s is a %s", kind, o.ID, o.Type)
}

// newTarget records where a resource that the game lacks is to go.
func (f *file) newTarget(e smf.Edit) edit.Target {
	f.Targets = []edit.Target{{ID: e.ID, Partition: f.from.Partition}}
	return f.Targets[0]
}

// addWhole converts the file as the framework does, and keeps the bytes of each resource in its edit.
func (f *file) addWhole(target edit.Target, replacements []smf.Edit) error {
	if title := f.Game.Title(); title == game.Hitman2016 || title == game.Hitman2 || title == game.FirstLight {
		return fault.New(fault.ErrFormat, "Convert it with a modding tool for that game.",
			"Packice can make a new %s of it only for Hitman 3, and the game is %s", replacements[0].Type, title)
	}
	for _, e := range replacements {
		made, err := e.Whole.Make(f.Game.Names.Types)
		if err != nil {
			return err
		}
		if made.StandIn != "" {
			return errNeedsTypes
		}
		data, err := bytesOf(made.Resource)
		if err != nil {
			return err
		}
		target.ID = e.ID
		f.Edits = append(f.Edits, edit.Replacing(target, edit.Source{
			Kind: edit.Inline, Path: f.Path, Data: data, Type: made.Type, Side: edit.SideOf(made.Resource),
		}))
	}
	return nil
}

func bytesOf(r unpacked.Resource) ([]byte, error) {
	in, err := r.Open()
	if err != nil {
		return nil, err
	}
	defer in.Close()
	return io.ReadAll(in)
}
