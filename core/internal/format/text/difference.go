package text

// This file finds the edits between a string table and a version of its JSON that was edited elsewhere.

import (
	"errors"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
)

// ErrOtherLanguage is the kind of an error about a language that a table has no slot for.
var ErrOtherLanguage = errors.New("the table lacks the language")

// EditsTo lists the edits that give a LOCR the strings of a file of HMLanguages'. What the file leaves out stays as it
// is. lacking counts such strings in the languages that the file has.
func (t *Table) EditsTo(file *jsontree.Value) (edits []codec.Edit, lacking int, err error) {
	slots := make([][]Line, len(t.Languages))
	for _, line := range t.Lines {
		slots[line.Slot] = append(slots[line.Slot], line)
	}
	for name, language := range languagesIn(jsonPart{value: file, failure: &err}).members() {
		slot := slices.Index(t.Languages, name)
		if slot < 0 {
			return nil, 0, fault.New(ErrOtherLanguage, "Use one of "+strings.Join(t.Languages, ", ")+".",
				"the game's table has no language %.20q", name)
		}
		unmatched := map[uint32]string{}
		for _, line := range slots[slot] {
			// JSON has a replacement character for each byte that is not valid text.
			unmatched[line.Key] = string([]rune(line.Text))
		}
		for _, line := range linesOf(language) {
			if old, had := unmatched[line.Key]; !had || old != line.Text {
				edits = append(edits, codec.Edit{Operation: SetText, Place: Place(name, line.Key), Value: line.Text})
			}
			delete(unmatched, line.Key)
		}
		lacking += len(unmatched)
	}
	return edits, lacking, err
}
