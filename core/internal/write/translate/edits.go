package translate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/words"
)

// Edits is a translation as edits of the game that it was fitted to.
type Edits struct {
	edit.Layer
	// Translated counts the rows that they put into the game.
	Translated int
	Findings   []finding.Finding
	// PatchFindings hold only for patches. A framework mod is made from the game's own copies.
	PatchFindings []finding.Finding

	// They hold for this language, and for this version of the work.
	language string
	version  int
}

// Edits gives each winning copy its rows' translations. replaces is the language whose text they take the place of,
// and is the source's if it is empty. The result must not be changed, as it is given again until the work changes.
func (f *Fit) Edits(replaces string) (*Edits, error) {
	language := cmp.Or(replaces, f.Language)
	if f.edits != nil && f.edits.language == language && f.edits.version == f.Work.version {
		return f.edits, nil
	}
	all := &Edits{
		Layer: edit.Layer{Name: "the translation"}, Findings: f.Findings(), language: language, version: f.Work.version,
	}
	// An earlier build's line that has since been cleared goes back to its source.
	isWanted := func(row *Row) bool { return row.State.IsBuilt() || row.installed && language == f.Language }
	count := 0
	for _, at := range f.rowOf {
		if isWanted(&f.Rows[at]) {
			count++
		}
	}
	all.Edits = make([]edit.Edit, 0, count)
	var slotless []string
	var edited []*gametext.Resource
	for place, s := range f.Text.Strings {
		row, r := &f.Rows[f.rowOf[place]], f.Text.Resource(s)
		switch {
		case !isWanted(row):
			continue
		case !slices.Contains(r.Languages, language):
			slotless = append(slotless, row.Key.String())
			continue
		case r.Package.Status != mount.Loaded || r.Package.Name.Partition == "":
			return nil, fault.In(r.Package.File, fault.New(fault.ErrUsage,
				"Open the game's Runtime folder, or name the file as the game does, such as chunk0.rpkg.",
				"its name does not say which partition a patch must be for"))
		case row.State.IsBuilt() && row.Place == place:
			all.Translated++
		}
		if len(edited) == 0 || edited[len(edited)-1] != r {
			edited = append(edited, r)
		}
		within := text.Place(language, row.Key.Number)
		all.Edits = append(all.Edits, edit.Edit{
			Target: edit.Target{ID: r.ID, Partition: r.Package.Partition.ID},
			Edit:   codec.Edit{Operation: text.SetText, Place: within, Value: row.asStored()},
		})
	}
	if slotless != nil {
		skipped := finding.New(finding.RowSkipped, fmt.Sprintf("The build leaves out %s, because the game has "+
			"no %s text there to replace: %s.",
			words.Count(len(slotless), "line"), gametext.LanguageName(language), words.List(slotless)),
			"Replace another language.")
		skipped.IDs = slotless
		all.Findings = append(all.Findings, skipped)
	}
	all.PatchFindings = f.droppedLines(edited)
	f.edits = all
	return all, nil
}

// asStored returns the text to put into the game, with the same line endings as its source.
func (r *Row) asStored() string {
	switch {
	case !r.State.IsBuilt() || r.Text() == withNewlines(r.Source):
		return r.Source
	case strings.Contains(r.Source, "\r\n"):
		return strings.ReplaceAll(r.Text(), "\n", "\r\n")
	}
	return r.Text()
}
