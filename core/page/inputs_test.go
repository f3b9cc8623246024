package page_test

import (
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/write/extract"
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/core/sample"
)

func namesOf(overview *explorer.Overview) (names []string) {
	for _, input := range overview.Inputs {
		names = append(names, input.Name)
	}
	return names
}

func filesOf(contents string) []filetree.File { return glacier(contents).Build().Files }

func TestANewDropReplacesWhatItStandsFor(t *testing.T) {
	install := filesOf("chunk0.rpkg\nadds " + sound)
	mod, other := filesOf("chunk0patch10.rpkg"), filesOf("chunk0patch11.rpkg\nadds "+sound)
	renamed := filetree.Bytes("chunk0patch12.rpkg", must(fs.ReadFile(filetree.New(mod...), mod[0].Path)))
	p := newBrowser(t, games.Table)
	modded := explorer.Drop{Sample: "modded"}
	for name, c := range map[string]struct {
		drops   []explorer.Drop
		sources string
	}{
		"a game on a sample": {[]explorer.Drop{modded, p.drop("Game", install...)}, "Game: chunk0.rpkg"},
		"a sample twice": {[]explorer.Drop{{Sample: "c4"}, {Game: new(glacier("chunk5.rpkg"))}},
			"Playground: chunk5.rpkg"},
		"another install": {[]explorer.Drop{p.drop("Old", slices.Concat(install, other)...),
			p.drop("", mod...), p.drop("New", install...)}, "New + chunk0patch10.rpkg: chunk0.rpkg chunk0patch10.rpkg"},
		"a folder after a rename": {[]explorer.Drop{p.drop("Mod", mod...), p.drop("Mod", renamed)},
			"Mod: chunk0patch12.rpkg"},
		"another mod's Runtime": {[]explorer.Drop{p.drop("Runtime", mod...), p.drop("Runtime", other...)},
			"Runtime + Runtime: chunk0patch10.rpkg chunk0patch11.rpkg"},
		"another mod's mod.zip": {[]explorer.Drop{p.drop("", zipOf("m.zip", mod...)),
			p.drop("", zipOf("m.zip", other...))}, "m.zip + m.zip: chunk0patch10.rpkg chunk0patch11.rpkg"},
		"a renumbered ZIP": {[]explorer.Drop{p.drop("", zipOf("m.zip", mod...)),
			p.drop("", zipOf("m.zip", renamed))}, "m.zip: chunk0patch12.rpkg"},
		"a mod beside a stray one": {[]explorer.Drop{p.drop("", mod[0], filetree.Bytes("photo.jpg", []byte{0, 1}))},
			"chunk0patch10.rpkg: chunk0patch10.rpkg"},
	} {
		overview := p.open(c.drops...)
		var sources []string
		for _, source := range overview.Tree[0].Sources {
			sources = append(sources, source.Name)
		}
		equal(t, name, overview.Title+": "+strings.Join(sources, " "), c.sources)
	}
}

func TestAZipThatWasRebuiltOnDiskReplacesItself(t *testing.T) {
	p := newBrowser(t, games.Table)
	old := p.drop("", zipOf("m.zip", filesOf("chunk0patch10.rpkg")...))
	p.open(old)
	p.lent[old.Files[0].Handle] = nil
	opened := p.add(p.drop("", zipOf("m.zip", filesOf("chunk3patch11.rpkg\nadds "+sound)...)))
	equal(t, "opened", []any{opened.Overview.Title, len(opened.Problems)}, []any{"m.zip", 0})
}

func TestAnotherGameStartsWithNoWhatIfAndABuildIsToldOfIt(t *testing.T) {
	p := newWorkshop(t)
	install := func(text string) []filetree.File {
		return filesOf("chunk0.rpkg\nadds " + sound + "\ntext " + text + "\nchunk0patch10.rpkg")
	}
	p.open(p.drop("Old", install("old")...))
	p.pick(extract.Selection{})
	call[explorer.Overview](p, "adjust", supposing(game.FileStep{Source: "chunk0patch10.rpkg", Off: true}))
	equal(t, "the same game again", len(p.add(p.drop("Old", install("old")...)).Overview.Settings.WhatIf), 1)
	equal(t, "no warning", p.plan().Warnings, []string{})
	equal(t, "another", p.add(p.drop("New", install("something else")...)).Overview.Settings, explorer.Settings{})
	equal(t, "warned", strings.Contains(p.plan().Warnings[0], "from another chunk0.rpkg"), true)
}

func TestWhatIsNoModOrIsComparedLeavesNoTrace(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(explorer.Drop{Sample: "modded"})
	before := call[explorer.Checked](p, "check", nil)
	equal(t, "a picture", p.add(p.drop("", filetree.Bytes("photo.jpg", []byte{0, 1}))).Changed, false)
	compared := p.dropGame(glacier("chunk0.rpkg"))
	compared.Compare = true
	opened := p.add(compared)
	equal(t, "compared", []any{opened.Changed, opened.Other}, []any{false, "Runtime"})
	equal(t, "the report", call[explorer.Checked](p, "check", nil), before)
}

func TestTheSummaryCountsResourcesNotCopies(t *testing.T) {
	p := newBrowser(t, games.Table)
	overview := p.open(p.dropGame(glacier("chunk0.rpkg\nadds " + sound + "\nchunk0patch1.rpkg\nadds " + sound)))
	equal(t, overview.Summary, strings.Contains(overview.Summary, "2 packages · 1 resource ·"), true)
}

// Whatever was dropped, removed and supposed on the way, only what is left counts.
func TestAnyHistoryEqualsOpeningAfresh(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		p := newBrowser(t, games.Table)
		drawMod := func() []filetree.File {
			return filesOf(fmt.Sprintf("chunk%dpatch%d.rpkg\n%s %016X", rapid.IntRange(0, 1).Draw(r, "chunk"),
				rapid.SampledFrom([]int{2, 10, 11, 400}).Draw(r, "number"),
				rapid.SampledFrom([]string{"adds", "deletes"}).Draw(r, "verb"), rapid.IntRange(1, 3).Draw(r, "id")))
		}
		install := sample.Game{
			System: sample.Glacier, Definition: "@chunk patchlevel=310\n@chunk patchlevel=310",
			Contents: "chunk0.rpkg\nadds 0000000000000001\nchunk1.rpkg\nadds 0000000000000002",
		}
		drops := map[int]explorer.Drop{}
		var overview *explorer.Overview
		add := func(drop explorer.Drop) {
			if drop.Files != nil {
				drops[drop.Files[0].Handle] = drop
			}
			if opened := p.add(drop); opened.Changed {
				overview = opened.Overview
			}
		}
		needOpen := func(r *rapid.T) {
			if overview == nil {
				r.Skip()
			}
		}
		r.Repeat(map[string]func(*rapid.T){
			"game": func(*rapid.T) { add(p.dropGame(install)) },
			"archive": func(r *rapid.T) {
				add(p.drop("", zipOf(rapid.SampledFrom([]string{"a.zip", "b.zip"}).Draw(r, "name"), drawMod()...)))
			},
			"file":    func(*rapid.T) { add(p.drop("", drawMod()...)) },
			"refused": func(*rapid.T) { add(p.drop("", filetree.Bytes("photo.jpg", []byte{0, 1}))) },
			"remove": func(r *rapid.T) {
				needOpen(r)
				add(explorer.Drop{Remove: rapid.SampledFrom(overview.Inputs).Draw(r, "input").ID})
			},
			"suppose": func(r *rapid.T) {
				needOpen(r)
				page := p.mods()
				files := page.Others
				for _, mod := range page.Mods {
					files = append(files, mod.Files...)
				}
				file := rapid.SampledFrom(files).Draw(r, "file")
				overview = new(p.changeMods(explorer.ModChange{Kind: "switch", File: file.ID, On: !file.On}))
			},
			"": func(r *rapid.T) {
				if overview == nil {
					return
				}
				log := explorer.Log{Settings: overview.Settings}
				for _, input := range overview.Inputs {
					log.Drops = append(log.Drops, drops[input.Drop])
				}
				fresh := newBrowser(t, games.Table)
				fresh.lent = p.lent
				if !reflect.DeepEqual(call[*explorer.Overview](fresh, "restore", log), overview) {
					r.Fatalf("the overview of %v differs", namesOf(overview))
				}
				for method, request := range map[string]any{
					"check": nil, "mods": nil, "rows": explorer.RowsRequest{Count: 100},
				} {
					if got, want := call[any](p, method, request),
						call[any](fresh, method, request); !reflect.DeepEqual(got, want) {
						r.Fatalf("%s is %v, and afresh %v", method, got, want)
					}
				}
			},
		})
	})
}

func TestATriedDefinitionIsNamedInTheVerdictAndGoesWhenTheGameIsOpenedAgain(t *testing.T) {
	const contents = "chunk0.rpkg\nadds " + sound + "\nchunk0patch20.rpkg\nadds " + sound
	atLevel := func(level string) []filetree.File {
		return sample.Game{System: sample.Glacier, Contents: contents, Definition: "@chunk patchlevel=" + level}.
			Build().Files
	}
	raised := atLevel("310")
	raised = slices.DeleteFunc(raised, func(f filetree.File) bool { return f.Path != "packagedefinition.txt" })
	p := newBrowser(t, games.Table)
	headline := func() string { return call[explorer.Checked](p, "check", nil).Headline }
	p.open(p.drop("Game", atLevel("4")...), p.drop("", raised...))
	equal(t, "while it is tried", headline(), "No problems found with the definition that you added")
	p.add(p.drop("Game", atLevel("4")...))
	equal(t, "if it was not installed", headline(), "1 error")
	p.add(p.drop("Game", atLevel("310")...))
	p.add(p.drop("", raised...))
	equal(t, "once it is installed", headline(), "No problems found")
}
