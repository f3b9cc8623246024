package page_test

import (
	"bytes"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/core/sample"
)

var cleanInstall = sample.Game{
	System: sample.Glacier, Definition: "@chunk patchlevel=310",
	Contents: "chunk0.rpkg\nadds " + sound + "\nchunk0patch10.rpkg\nadds " + sound +
		"\nchunk0patch11.rpkg\nadds " + sound,
}

// verdictsNaming lists the tabs whose verdict names a file.
func (p *browser) verdictsNaming(file string) (tabs []string) {
	checked := call[explorer.Checked](p, "check", nil)
	if strings.Contains(checked.Checked, file) && checked.Headline != "No problems found" {
		tabs = append(tabs, "check")
	}
	if strings.Contains(call[explorer.ModsPage](p, "mods", nil).Summary, file) {
		tabs = append(tabs, "mods")
	}
	return tabs
}

var everyVerdict = []string{"check", "mods"}

func TestEveryVerdictNamesAModThatCouldNotBeOpened(t *testing.T) {
	good := zipOf("mod.zip", filesOf("chunk0patch300.rpkg")...)
	whole := must(fs.ReadFile(filetree.New(good), good.Path))
	// flagged sets bits at an offset in the directory's one record.
	flagged := func(at int) filetree.File {
		odd := slices.Clone(whole)
		odd[bytes.LastIndex(odd, []byte("PK\x01\x02"))+at] |= 9
		return filetree.Bytes("mod.zip", odd)
	}
	cut := filetree.Bytes("mod.zip", whole[:40])
	other := filesOf("chunk0patch20.rpkg")[0]
	for _, c := range []struct {
		folder string
		files  []filetree.File
		cause  string
	}{
		{"", []filetree.File{flagged(8)}, "has a password"},
		{"", []filetree.File{flagged(10)}, "Deflate64"},
		{"", []filetree.File{cut}, "ZIP archive is incomplete"},
		{"", []filetree.File{cut, other}, "ZIP archive is incomplete"},
		{"", []filetree.File{filetree.Bytes("mod.zip.part", whole)}, "under another name"},
		{"", []filetree.File{zipOf("mod.zip", filetree.Bytes("readme.txt", nil))}, "holds no .rpkg"},
		{"Downloads", []filetree.File{cut}, "ZIP archive is incomplete"},
		{"Downloads", []filetree.File{other, filetree.Bytes("old/2024/mod.zip", whole)}, "was not opened"},
		{"Stuff", []filetree.File{other, good}, "was not opened"},
	} {
		p := newBrowser(t, games.Table)
		p.open(p.dropGame(cleanInstall))
		opened := p.add(p.drop(c.folder, c.files...))
		if len(opened.Problems) != 1 || !strings.Contains(opened.Problems[0].Cause, c.cause) {
			t.Errorf("got %v, want %q", opened.Problems, c.cause)
		}
		p.add(p.drop("", filesOf("chunk0patch30.rpkg")...))
		equal(t, c.folder+": "+c.cause, p.verdictsNaming("mod.zip"), everyVerdict)
	}
}

func TestASkippedModGoesWhenItIsRemovedOrGivenAgain(t *testing.T) {
	mod := filesOf("chunk0patch300.rpkg\nadds " + sound)
	for name, mend := range map[string]func(p *browser, id string) explorer.Drop{
		"removed":     func(_ *browser, id string) explorer.Drop { return explorer.Drop{Remove: id} },
		"given again": func(p *browser, _ string) explorer.Drop { return p.drop("", zipOf("mod.zip", mod...)) },
		"unpacked":    func(p *browser, _ string) explorer.Drop { return p.drop("mod", mod...) },
	} {
		p := newBrowser(t, games.Table)
		bad := filetree.Bytes("mod.zip", []byte("PK"))
		overview := p.open(p.dropGame(cleanInstall), p.drop("", bad), p.drop("", bad))
		equal(t, "listed once", append(namesOf(&overview), overview.Title), []string{"Runtime", "mod.zip", "Runtime"})
		p.add(mend(p, overview.Inputs[1].ID))
		equal(t, name, call[explorer.Checked](p, "check", nil).Partial, false)
	}
}

func TestAMissingInputKeepsItsPlaceAndItsSettingsWait(t *testing.T) {
	p := newBrowser(t, games.Table)
	missing := p.drop("", filetree.Bytes("a.zip", nil))
	missing.Missing = true
	overview := p.open(p.dropGame(cleanInstall), missing, p.drop("", zipOf("b.zip", filesOf("chunk0patch30.rpkg")...)))
	equal(t, "missing", overview.Inputs[1].Missing, true)
	equal(t, "verdicts", p.verdictsNaming("a.zip"), everyVerdict)

	swap := []game.FileStep{{Source: "chunk0patch10.rpkg", To: "11"}, {Source: "chunk0patch11.rpkg", To: "10"}}
	swapped := []string{
		"chunk0patch10.rpkg becomes chunk0patch11.rpkg.", "chunk0patch11.rpkg becomes chunk0patch10.rpkg.",
	}
	waiting := []game.FileStep{{Source: "chunk0patch20.rpkg", Off: true}}
	resumed := call[explorer.Resumed](p, "resume", explorer.Settings{ModsFrom: 5, WhatIf: slices.Concat(waiting, swap)})
	equal(t, "what fits", []any{resumed.Overview.Settings.ModsFrom, p.steps()}, []any{5, swapped})
	equal(t, "the rest", resumed.Rest, explorer.Settings{WhatIf: waiting})

	opened := p.add(p.drop("", zipOf("a.zip", filesOf("chunk0patch20.rpkg")...)))
	equal(t, "its place", opened.Overview.Title, "Runtime + a.zip + b.zip")
	call[explorer.Resumed](p, "resume", resumed.Rest)
	equal(t, "all fits", p.steps(), append(swapped, "chunk0patch20.rpkg is switched off."))

	taken := []game.FileStep{{Source: "chunk0patch30.rpkg", To: "10"}}
	equal(t, "a taken number", call[explorer.Resumed](p, "resume", explorer.Settings{WhatIf: taken}).Rest.WhatIf, taken)
}
