package project_test

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/internal/write/translate"
)

// draftOf migrates steps such as "folder 1 2" and "remove 1", which name resources by number.
func draftOf(t *testing.T, steps string) *project.Project {
	d := project.Draft{Project: project.New(project.Facts{})}
	for step := range strings.SplitSeq(steps, ", ") {
		words := strings.Fields(step)
		old := project.DraftStep{Kind: words[0], Text: "mod"}
		var files []filetree.File
		for _, number := range words[1:] {
			id := rrid.ID(must(strconv.Atoi(number)))
			old.ID, files = id.String(), append(files, resourceFile(id, old.Kind))
		}
		folder := "mod"
		switch old.Kind {
		case "replace":
			folder = ""
		case "references":
			old.Text = "1F 0000000000000009"
		}
		must(0, d.Take(t.Context(), old, give(d.Project, folder, files...), files))
	}
	equal(t, "problems", len(d.Problems), 0)
	return d.Done(stage.Form{})
}

func TestADraftBecomesAProjectThatHoldsTheSame(t *testing.T) {
	for steps, want := range map[string]string{
		"folder 1 2":                             "1 folder, 2 folder",
		"folder 1 2, replace 1, references 2":    "1 replace, 2 folder 1F:0000000000000009",
		"folder 1 2, replace 1, folder 1":        "1 replace",
		"folder 1 2, replace 2, folder 1":        "1 folder",
		"folder 1 2, remove 2":                   "1 folder",
		"folder 1 2, remove 2, folder 1 2 3":     "1 folder, 3 folder",
		"await, remove 2, replace 1, folder 1 2": "1 replace",
		"folder 1, remove 1, replace 1":          "",
		"folder 1, delete 1":                     "1 deleted",
		"delete 1, folder 1, undelete 1":         "1 folder",
		"delete 1, folder 1, remove 1":           "1 deleted",
	} {
		p := draftOf(t, steps)
		s := stage.New(nil, p.Store, p.Layers(), nil)
		must(0, s.Finish(t.Context(), nil))
		var held []string
		for _, r := range s.Resources {
			what := "deleted"
			if r.Held {
				data := must(io.ReadAll(must(r.Contents.Open())))
				what = fmt.Sprintf("%s %s", data, edit.References{References: r.Contents.References})
			} else if !r.Deleted {
				what = "failed"
			}
			held = append(held, strings.TrimSpace(fmt.Sprintf("%d %s", uint64(r.ID), what)))
		}
		if got := strings.Join(held, ", "); got != want || p.UndoLabel() != "" {
			t.Errorf("%s: got %q, want %q", steps, got, want)
		}
	}
}

func TestEachGamesLinesBecomeAProjectOfTheirOwn(t *testing.T) {
	const kept = `{"version":1,"entries":[` +
		`{"language":"en","key":"00962CB9FEA57C86:00000001","source":"Play","text":"old"},` +
		`{"language":"en","key":"01962CB9FEA57C86:00000001","source":"Play","text":"light"}]}`
	since := &translate.Entry{Language: "en", Source: "Play", Text: "newer"}
	must(0, since.Key.UnmarshalText([]byte("00962CB9FEA57C86:00000001")))
	var got []string
	options := project.Options{ModName: "M"}
	for _, p := range must(project.FromTranslation([]byte(kept), []*translate.Entry{since}, options)) {
		p = must(project.Load(saved(p), nil))
		for _, line := range p.Work.Entries() {
			got = append(got, fmt.Sprint(p.Game, ": ", line.Text, " as ", p.Options.ModName))
		}
	}
	equal(t, "lines", got, []string{"Hitman: newer as M", "007 First Light: light as M"})
}
