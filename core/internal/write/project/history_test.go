package project_test

import (
	"encoding/json"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/internal/write/project"
)

func TestUndoAndRedoGiveWhatWasSeenBefore(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		p := project.New(project.Facts{})
		seen, at := []string{contentsOf(p)}, 0
		for range 30 {
			switch rapid.IntRange(0, 4).Draw(t, "way") {
			case 3:
				p.Undo()
				at = max(0, at-1)
			case 4:
				p.Redo()
				at = min(len(seen)-1, at+1)
			default:
				act(t, p)
				changes, _, _ := p.TakeChanges()
				if len(changes) == 0 {
					break
				}
				var change project.Change
				must(0, json.Unmarshal([]byte(changes[0]), &change))
				if !change.Amends {
					at++
				}
				seen = append(seen[:at], contentsOf(p))
			}
			_, _, _ = p.TakeChanges()
			equal(t, "contents", contentsOf(p), seen[at])
			equal(t, "what can be done", []bool{p.UndoLabel() != "", p.RedoLabel() != ""},
				[]bool{at > 0, at < len(seen)-1})
		}
	})
}

func TestWhatWasSavedAndTheChangesSinceAreTheProject(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		p := project.New(project.Facts{ID: "id", Name: "name"})
		stored, changes := saved(p), []string{}
		for i := range 20 {
			switch rapid.IntRange(0, 9).Draw(t, "way") {
			case 5:
				p.Undo()
			case 6:
				p.Redo()
			case 7:
				p.Rename(strconv.Itoa(i))
				p.RecordBuild([]string{"chunk0patch10.rpkg"}, nil)
			case 8:
				p.Annotate(func() { p.Work.Set("fr", gametext.Key{ID: 1}, "Jouer", "") })
			case 9:
				stored, changes = saved(p), nil
			default:
				act(t, p)
			}
			more, whole, err := p.TakeChanges()
			equal(t, "too large", must(whole, err), false)
			changes = append(changes, more...)
			loaded := must(project.Load(stored, changes))
			equal(t, "contents", contentsOf(loaded), contentsOf(p))
			equal(t, "facts and history", string(saved(loaded)), string(saved(p)))
		}
	})
}

func TestALineThatIsTypedLetterByLetterIsUndoneAtOnce(t *testing.T) {
	p := project.New(project.Facts{})
	for _, c := range []struct {
		key  rrid.ID
		text string
	}{{1, "O"}, {1, "Oy"}, {2, "Ç"}, {2, "Çık"}} {
		p.Translate("translating", c.key.String(), func() { p.Work.Set("en", gametext.Key{ID: c.key}, "Play", c.text) })
	}
	p.Undo()
	equal(t, "lines", []any{len(p.Work.Entries()), p.Work.Entries()[0].Text}, []any{1, "Oy"})
}

func TestALongHistoryIsCutShortAndLosesNoEdit(t *testing.T) {
	p := project.New(project.Facts{})
	for id := range rrid.ID(600) {
		p.Delete(edit.Target{ID: id})
	}
	want := contentsOf(p)
	p = must(project.Load(saved(p), nil))
	equal(t, "contents", contentsOf(p), want)
	for p.UndoLabel() != "" {
		p.Undo()
	}
	equal(t, "edits that cannot be undone", len(p.Layers()), 100)
}

func TestALargeChangeAsksForTheWholeProjectToBeSaved(t *testing.T) {
	p := project.New(project.Facts{})
	p.Edit("deleting", slices.Repeat([]edit.Edit{edit.Whole(edit.Target{ID: 1}, edit.Delete)}, 1000)...)
	changes, whole, err := p.TakeChanges()
	equal(t, "changes", []any{changes, whole, err}, []any{[]string{}, true, nil})
}
