package page_test

// This file has translations of a game in which a mod is older than the last update.

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/translator"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/page/games"
)

const (
	firstMenu   = "chunk0.rpkg\nadds " + menu + "\ntype LOCR\nsays PLAY = Play\nsays QUIT = Quit\n"
	updatedMenu = "chunk0patch1.rpkg\nadds " + menu +
		"\ntype LOCR\nsays PLAY = Play\nsays QUIT = Quit\nsays HELP = Help"
)

func (p *browser) sources() (sources []string) {
	for _, line := range p.lines(translator.TextQuery{}) {
		sources = append(sources, line.ID.Source)
	}
	return sources
}

func TestATranslationDoesNotSilentlyDropTheLinesThatAnOutdatedModLacks(t *testing.T) {
	const reworded = "adds " + menu + "\ntype LOCR\nsays PLAY = Begin\nsays QUIT = Quit"
	for _, c := range []struct{ mod, installed, patch string }{
		{"chunk0patch10.rpkg", "", "chunk0patch10.rpkg\n"},
		{"A.Words", "\nmod A.Words\nreplaces " + menu + "\ndeployed", "chunk0patch300.rpkg\nversion 1\n"},
	} {
		t.Run(c.mod, func(t *testing.T) {
			p, files := newWorkshop(t), runtimeOf(firstMenu+updatedMenu+c.installed)
			patch := filesOf(c.patch + reworded)[0]
			at := slices.IndexFunc(files, func(f filetree.File) bool { return path.Base(f.Path) == "chunk0.rpkg" })
			patch.Path = path.Join(path.Dir(files[at].Path), patch.Path)
			p.open(p.drop("Game", copiedOver(files, patch)...))
			equal(t, "the lines with the mod", p.sources(), []string{"Begin", "Quit"})
			p.translate("Quit", "Çık")
			equal(t, "patches are stopped", slices.Contains(codesOf(p.plan()), "lines-dropped"), true)
			p.setOptions(project.Options{AsMod: true})
			equal(t, "a framework mod is stopped", slices.Contains(codesOf(p.plan()), "lines-dropped"), false)
			p.setOptions(project.Options{})

			p.changeMods(explorer.ModChange{Kind: "switch", ID: c.mod})
			equal(t, "the lines without it", p.sources(), []string{"Play", "Quit", "Help"})
			equal(t, "errors without it", p.plan().HasErrors, false)
			call[explorer.Overview](p, "showProject", true)
			winner := p.rows(rows.Query{Text: menu, State: "wins"})[0].Choice.Source
			equal(t, "what wins in the preview", winner, patchOf(p.plan()))
			p.build()
			players := copiedOver(runtimeOf(firstMenu+updatedMenu), p.download()...)
			equal(t, "what a player reads", menuIn(t, players), []string{"Play", "Çık", "Help"})
		})
	}
}

func TestTheCheckNamesAPackageModThatLacksWhatAnUpdateAdded(t *testing.T) {
	const mod = "\nchunk0patch10.rpkg\nadds " + menu + "\ntype LOCR\nsays PLAY = Begin"
	for name, c := range map[string]struct{ game, want string }{
		"older than the update": {
			firstMenu + updatedMenu + mod + "\nsays QUIT = Leave",
			"chunk0patch10.rpkg seems to be older than a game update. It takes away 1 string ",
		},
		"made after it, without an old line": {firstMenu + updatedMenu + mod + "\nsays HELP = Aid", ""},
		"in a game with no update":           {firstMenu + mod, ""},
	} {
		p := newBrowser(t, games.Table)
		p.open(p.drop("Game", runtimeOf(c.game)...))
		for _, when := range []string{"at first", "the second time"} {
			got := ""
			for _, f := range call[explorer.Checked](p, "check", nil).Findings {
				if f.Code == "mod-outdated" {
					got, _, _ = strings.Cut(f.Message, "that the game")
				}
			}
			equal(t, name+", "+when, got, c.want)
			p.add(p.drop("", suitPatch("chunk0patch20.rpkg", "red")[0]))
		}
	}
}
