package project_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/envelope"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/sound"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/query/contents"
	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/internal/write/project"
)

// The voiced game has a line, an event that holds two sounds and streams a third, and one that only streams that.
const (
	line, held, music, alsoStreams, notes rrid.ID = 0xD1, 0xD2, 0xD3, 0xD4, 0xD5

	startSize = 200
)

// wem is a PCM sound of some hundredths of a second, all at one level.
func wem(hundredths int, level int16) string {
	return string(sound.NewWem("a", 8000, slices.Repeat([]int16{level}, 80*hundredths)))
}

func event(start string, own ...string) string {
	out := codec.Put(nil, uint32(2), []byte("e\x00"), float32(-1), uint32(len(own)))
	for i, each := range own {
		out = codec.Put(out, uint32(70+i), uint32(len(each)), []byte(each))
	}
	return string(codec.Put(out, []uint32{1, 0, 99, startSize}, []byte(start[:startSize])))
}

// voices are the line, the event's two sounds, and the streamed one.
type voices [4]string

var ownVoices = voices{wem(10, 1), wem(10, 2), wem(10, 3), wem(10, 4)}

func (v voices) resources() map[rrid.ID]string {
	return map[rrid.ID]string{
		line: v[0], held: event(v[3], v[1], v[2]), music: v[3], alsoStreams: event(v[3]), notes: "words",
	}
}

func runtimeOf(resources map[rrid.ID]string) []filetree.File {
	types := map[rrid.ID]string{held: "WWEV", alsoStreams: "WWEV", music: "WWEM", notes: "NOTE"}
	var all []rpkg.Resource
	for _, id := range slices.Sorted(maps.Keys(resources)) {
		r := rpkg.Resource{Data: []byte(resources[id])}
		r.ID, r.Type = id, rpkg.TypeOf(types[id]+"WWES"[len(types[id]):])
		if types[id] == "WWEV" {
			r.References = rpkg.NewReferences(rpkg.FlagsFirst, rpkg.Reference{ID: music, Flag: 0x1F})
		}
		all = append(all, r)
	}
	return []filetree.File{
		filetree.Bytes("chunk0.rpkg", must(rpkg.Build(rpkg.Header{Version: 2}, all...))),
		filetree.Bytes("packagedefinition.txt", envelope.Seal([]byte(sampleDefinition), envelope.Hitman)),
	}
}

func voicedGame(t tester) *game.Game { return gameOfFiles(t, runtimeOf(ownVoices.resources())) }

func builtFiles(t tester, g *game.Game, p *project.Project, mod string) texts {
	o := must(build.New(t.Context(), stage.New(g, p.Store, p.Layers(), nil), build.Order{Mod: mod}))
	equal(t, "findings", o.Findings, []finding.Finding{})
	files := texts{}
	must(0, o.Write(t.Context(), func(name string, fill func(io.Writer) error) error {
		var data strings.Builder
		err := fill(&data)
		files[name] = data.String()
		return err
	}, nil))
	return files
}

// expectVoices installs both forms of the project, and compares every byte of the game.
func expectVoices(t tester, g *game.Game, p *project.Project, want voices) {
	own := runtimeOf(ownVoices.resources())
	games := []*game.Game{gameOfFiles(t, append(builtFiles(t, g, p, "").files(), own...))}
	if mod := builtFiles(t, g, p, "Dub"); len(mod) > 0 {
		withMod, _, err := game.Open(t.Context(), game.Options{},
			intake.Input{Name: "Runtime", Files: filetree.New(own...)},
			intake.Input{Name: "Dub", Files: filetree.New(mod.files()...)})
		games = append(games, must(deploy.Apply(t.Context(), must(withMod, err), nil)))
	}
	for form, installed := range games {
		for id, data := range want.resources() {
			c, _ := installed.Glacier.Winner(id, nil)
			got := must(contents.InGame(installed, c, nil).Bytes())
			equal(t, fmt.Sprint(id, " is as wanted in form ", form), string(got) == data, true)
		}
	}
}

func TestADubReplacesItsSoundsAndNothingElse(t *testing.T) {
	names := [][]string{
		{"00000000000000D1.wem", "chunk0/00000000000000d1.WWES.WEM", "00000000000000D1.1.wem"},
		{"00000000000000D2.1.wem"}, {"a/00000000000000D2.WWEV.2.wem"},
		{"00000000000000D2.3.wem", "00000000000000D3.wem", "00000000000000D3.WWEM.wem", "00000000000000D4.wem"},
	}
	g := voicedGame(t)
	property.Check(t, func(t *rapid.T) {
		want, folder := ownVoices, texts{}
		for i := range want {
			if rapid.Bool().Draw(t, "changed") {
				want[i] = wem(rapid.IntRange(2, 20).Draw(t, "length"), 9)
			}
			folder[rapid.SampledFrom(names[i]).Draw(t, "name")] = want[i]
		}
		p := project.New(project.Facts{})
		given := give(p, "dub", folder.files()...)
		if rapid.Bool().Draw(t, "zipped") {
			given = give(p, "", filetree.Bytes("dub.zip", zipOfTexts(folder)))
		}
		equal(t, "problems", len(must(p.Add(t.Context(), g, given)).Problems), 0)
		equal(t, "has edits", p.HasEdits(), want != ownVoices)
		expectVoices(t, g, p, want)
		expectVoices(t, g, throughItsFile(t, p), want)
	})
}

func TestADubIsWholeThoughAnEarlierBuildOfItIsInstalled(t *testing.T) {
	want := voices{wem(5, 9), wem(6, 9), ownVoices[2], wem(7, 9)}
	folder := texts{
		"00000000000000D1.wem": want[0], "00000000000000D2.1.wem": want[1], "00000000000000D3.wem": want[3],
	}
	g, first := voicedGame(t), project.New(project.Facts{})
	must(first.Add(t.Context(), g, give(first, "dub", folder.files()...)))
	dubbed := gameOfFiles(t, append(builtFiles(t, g, first, "").files(), runtimeOf(ownVoices.resources())...))

	second := project.New(project.Facts{})
	must(second.Add(t.Context(), dubbed, give(second, "dub", folder.files()...)))
	expectVoices(t, dubbed, second, want)
}

func zipOfTexts(folder texts) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	must(0, archive.AddFS(filetree.New(folder.files()...)))
	must(0, archive.Close())
	return out.Bytes()
}

func throughItsFile(t tester, p *project.Project) *project.Project {
	var file bytes.Buffer
	must(0, p.Export(t.Context(), &file, nil))
	opened, stored, err := project.Import(t.Context(), bytes.NewReader(file.Bytes()), int64(file.Len()))
	must(0, err)
	batches := map[string][]filetree.File{}
	for _, each := range stored {
		batches[each.Batch] = append(batches[each.Batch],
			filetree.Bytes(each.Path, file.Bytes()[each.Offset:][:each.Size]))
	}
	for id, files := range batches {
		opened.Store.Put(id, edit.Batch{Files: filetree.New(files...)})
	}
	return opened
}

func TestAModPatchesOnlyTheSoundsThatAnEventHolds(t *testing.T) {
	g := voicedGame(t)
	p, _ := givenBack(t, g, texts{"00000000000000D2.2.wem": wem(5, 9)})
	mod := builtFiles(t, g, p, "Dub")
	equal(t, "the second sound", mod["content/chunk0/00000000000000D2~1.sfx.wem"], wem(5, 9))
	equal(t, "the whole event", mod["content/chunk0/00000000000000D2.WWEV"], "")

	// The mod is opened again, and gets another sound in the same event.
	p, _ = givenBack(t, g, mod)
	replaceSound(t, g, p, held, 1, wem(6, 9))
	want := voices{ownVoices[0], wem(6, 9), wem(5, 9), ownVoices[3]}
	expectVoices(t, g, p, want)
	replaceSound(t, g, p, held, 2, wem(7, 9))
	again := must(build.New(t.Context(), stage.New(g, p.Store, p.Layers(), nil), p.ModOrder()))
	var written []string
	must(0, again.Write(t.Context(), func(name string, fill func(io.Writer) error) error {
		if intake.IsSound(name) {
			written = append(written, name)
		}
		return fill(io.Discard)
	}, nil))
	equal(t, "sounds", written,
		[]string{"content/chunk0/00000000000000D2~0.sfx.wem", "content/chunk0/00000000000000D2~1.sfx.wem"})
}

func replaceSound(t tester, g *game.Game, p *project.Project, id rrid.ID, n int, data string) {
	given := give(p, "", filetree.Bytes("take.wem", []byte(data)))
	must(0, p.ReplaceSound(t.Context(), g, id, n, given.Batch, "take.wem"))
}

func TestOneSoundIsRevertedAtATime(t *testing.T) {
	g := voicedGame(t)
	p, _ := givenBack(t, g, texts{"00000000000000D2.1.wem": wem(5, 9), "00000000000000D2.2.wem": wem(6, 9)})
	replaceSound(t, g, p, held, 3, wem(7, 9))
	all := voices{ownVoices[0], wem(5, 9), wem(6, 9), wem(7, 9)}
	replaced := p.ReplacedSounds(g, held)
	equal(t, "replaced", len(replaced), 3)
	equal(t, "as its own resource", p.ReplacedSounds(g, music)[0].File, "take.wem")
	for _, each := range replaced {
		p.RevertSound(each.Sound)
		want := all
		want[each.Number] = ownVoices[each.Number]
		expectVoices(t, g, p, want)
		equal(t, "sounds with a warning", len(p.SoundFindings(nil)[0].Files), 2)
		p.Undo()
		expectVoices(t, g, p, all)
	}
	// A streamed sound and its starts go together, whichever of them is removed.
	for _, id := range []rrid.ID{music, alsoStreams} {
		p.Withdraw(edit.Target{ID: id})
		expectVoices(t, g, p, voices{all[0], all[1], all[2], ownVoices[3]})
		p.Undo()
	}
}

func TestADubsWarningsAreGroupedByCause(t *testing.T) {
	const codecAt, channelsAt = 20, 22
	changed := func(at int, value byte) string { return wem(10, 9)[:at] + string(value) + wem(10, 9)[at+1:] }
	p, added := givenBack(t, voicedGame(t), texts{
		"00000000000000D1.wem": changed(codecAt, 2), "00000000000000D2.1.wem": changed(channelsAt, 2),
		"00000000000000D2.2.wem": strings.Replace(wem(10, 9), "LIST", "JUNK", 1), "00000000000000D3.wem": wem(90, 9),
		"00000000000000D2.wem": "", "00000000000000D2.4.wem": "", "00000000000000D5.wem": "",
		"00000000000000EE.WWES.wem": "", "take 1.wem": "", "00000000000000D1.old.wem": "",
	})
	equal(t, "problems", len(added.Problems), 0)
	var got []string
	for _, f := range p.SoundFindings(nil) {
		got = append(got, strings.ReplaceAll(fmt.Sprint(f.Code, f.Files), "edits/00000000000000", ""))
	}
	equal(t, "findings", got, []string{
		"sound-unmatched[D1.old.wem edits/take 1.wem]", "sound-unmatched[D2.4.wem]", "sound-unmatched[D2.wem]",
		"sound-unmatched[D5.wem]", "sound-unmatched[EE.WWES.wem]", "sound-codec[D1.wem]", "sound-markers[D2.2.wem]",
		"sound-channels[D2.1.wem]", "sound-length[D3.wem D2.1.wem]",
	})
}

func TestASoundThatIsLeftOutOfTheBuildBringsNoWarning(t *testing.T) {
	p, _ := givenBack(t, voicedGame(t), texts{"00000000000000D2.1.wem": wem(90, 9), "00000000000000D1.wem": wem(80, 9)})
	resources := ownVoices.resources()
	delete(resources, held)
	s := stage.New(gameOfFiles(t, runtimeOf(resources)), p.Store, p.Layers(), nil)
	var files []string
	for _, f := range must(p.Output(t.Context(), s, nil, build.Order{})).Findings {
		if f.Code == finding.SoundLength {
			files = f.Files
		}
	}
	equal(t, "sounds of another length", files, []string{"edits/00000000000000D1.wem"})
}

func TestASoundThatCannotWorkIsRefused(t *testing.T) {
	longHeader := string(sound.NewWem(strings.Repeat("a", startSize), 8000, make([]int16, 800)))
	g := voicedGame(t)
	for _, c := range []struct{ name, data, cause string }{
		{"00000000000000D1.wem", "OggS and so on", "it is not a .wem"},
		{"00000000000000D1.wem", "", "it is not a .wem"},
		{"00000000000000D1.wem", wem(10, 9)[:30], "cut short or damaged before its audio"},
		{"00000000000000D2.1.wem", wem(10, 9)[:500], "it has only 500 of its"},
		{"00000000000000D3.wem", wem(0, 9), "200 bytes of this streamed sound, and the new one has only"},
		{"00000000000000D2.3.wem", longHeader, "audio begins later"},
		{"00000000000000EE.wem", wem(10, 9), "it matches no sound"},
	} {
		p, added := givenBack(t, g, texts{c.name: c.data})
		if len(added.Problems) != 1 || !strings.Contains(added.Problems[0].Cause, c.cause) || p.HasEdits() {
			t.Errorf("%s: got %v, want %q", c.name, added.Problems, c.cause)
		}
	}
	p, added := givenBack(t, g, texts{"00000000000000D1.wem": wem(5, 9), "00000000000000D1.WWES.wem": wem(6, 9)})
	equal(t, "two versions", added.Problems[0].Fix, "Take one of the two out.")
	equal(t, "the other is taken", p.HasEdits(), true)
	_, added = givenBack(t, nil, texts{"00000000000000D1.wem": wem(5, 9)})
	equal(t, "with no game", added.Problems[0].Fix, "Open the game first, and add it again.")
}

func TestADubThatWasNotKeptIsNamedAndGivenAgain(t *testing.T) {
	g, folder := voicedGame(t), texts{"00000000000000D1.wem": wem(5, 9), "00000000000000D2.1.wem": wem(6, 9)}
	p, _ := givenBack(t, g, folder)
	var saved bytes.Buffer
	must(0, p.Save(&saved))
	p = must(project.Load(saved.Bytes(), nil))
	equal(t, "missing", p.MissingInputs(), []string{"edits"})
	o := must(build.New(t.Context(), stage.New(g, p.Store, p.Layers(), nil), build.Order{}))
	equal(t, "left out", o.Findings[0].IDs, []string{line.String(), held.String()})

	p.Store.Put("later", edit.Batch{Files: filetree.New(texts{
		"edits/00000000000000D1.wem": wem(5, 9), "edits/00000000000000D2.1.wem": wem(6, 9),
	}.files()...)})
	batch, _ := p.Store.Batch("later")
	input := intake.Input{Name: "edits", At: "edits", Files: must(fs.Sub(batch.Files, "edits"))}
	must(p.Add(t.Context(), g, project.Given{Batch: "later", Inputs: []intake.Input{input}}))
	equal(t, "missing", p.MissingInputs(), nil)
	expectVoices(t, g, p, voices{wem(5, 9), wem(6, 9), ownVoices[2], ownVoices[3]})
}

func TestADubsBytesStayInItsFiles(t *testing.T) {
	const count = 1000
	recording, resources := []byte(wem(600, 9)), map[rrid.ID]string{}
	var files []filetree.File
	for id := rrid.ID(0x1000); len(files) < count; id++ {
		resources[id], files = wem(1, 1), append(files, filetree.Bytes(id.String()+".WWES.wem", recording))
	}
	inUse := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	g, p := gameOfFiles(t, runtimeOf(resources)), project.New(project.Facts{})
	before := inUse()
	must(p.Add(t.Context(), g, give(p, "dub", files...)))
	for _, mod := range []string{"", "Dub"} {
		o := must(build.New(t.Context(), stage.New(g, p.Store, p.Layers(), nil), build.Order{Mod: mod}))
		if kept := inUse() - before; kept > count*len(recording)/10 {
			t.Errorf("the form %q keeps %d bytes of %d", mod, kept, count*len(recording))
		}
		equal(t, "changed", len(o.Changed), count)
	}
}

func TestWhatADubLeavesOutIsRememberedAndKeptTrue(t *testing.T) {
	p, _ := givenBack(t, voicedGame(t), texts{
		"00000000000000D1.wem": wem(10, 8), "old/00000000000000D1.wem": wem(10, 9),
		"00000000000000D3.wem": "no sound", "00000000000000EE.wem": wem(10, 9),
	})
	equal(t, "warnings", p.Warnings(), []string{
		"edits/00000000000000D1.wem and edits/old/00000000000000D1.wem both change 00000000000000D1, and the second " +
			"wins. Take out the one that you do not want.",
		"edits/00000000000000D3.wem was left out when it was added: it is not a .wem.",
	})
	resources := ownVoices.resources()
	resources[0xEE] = wem(10, 1)
	updated, _, err := game.Open(t.Context(), game.Options{},
		intake.Input{Name: "Runtime", Files: filetree.New(runtimeOf(resources)...)})
	equal(t, "after an update", p.SoundFindings(must(updated, err))[0].Hint, "Add the dub again.")
}
