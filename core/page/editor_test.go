package page_test

import (
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/envelope"
	"github.com/packice/packice/core/internal/screen/editor"
	"github.com/packice/packice/core/page/games"
)

// edit opens text under a key, passes what is shown through change, and returns the saved file.
func edit(p *browser, text string, key envelope.Key, change func(shown string) string) []byte {
	file := p.drop("", filetree.Bytes("packagedefinition.txt", envelope.Seal([]byte(text), key))).Files[0]
	opened := call[editor.Shown](p, "editOpen", file)
	call[editor.Saved](p, "editSave", editor.Edit{File: file, Text: change(opened.Text), Key: opened.Key})
	return p.output
}

func TestPaddingCountsBytesNotCharacters(t *testing.T) {
	p := newBrowser(t, games.Table)
	for n := range 9 {
		added := "\n// " + strings.Repeat("é", n) + strings.Repeat("語", n)
		saved := edit(p, "@chunk patchlevel=1", envelope.Hitman, func(shown string) string { return shown + added })
		equal(t, "whole blocks", (len(saved)-20)%8, 0)
		equal(t, "saved", must(envelope.Open(saved)), envelope.Contents{
			Text: []byte("@chunk patchlevel=1" + added), Key: envelope.Hitman, ChecksumOK: true,
		})
	}
}

func TestTheLastBytesSurviveAtEveryLength(t *testing.T) {
	p := newBrowser(t, games.Table)
	for n := range 25 {
		text := "@chunk patchlevel=1\n//" + strings.Repeat("z", n)
		for _, key := range append(envelope.Keys(), envelope.Plain) {
			equal(t, "unedited", edit(p, text, key, func(shown string) string { return shown }),
				envelope.Seal([]byte(text), key))
			saved := edit(p, text, key, func(shown string) string { return shown + "!" })
			equal(t, "edited", string(must(envelope.Open(saved)).Text), text+"!")
		}
	}
}

func TestEachButtonReachesTheSavedFileAndTouchesNothingElse(t *testing.T) {
	const head, tail = "\xef\xbb\xbf// \xa9 patchlevel=2\r\n", "\n[assembly:/A.brick].entitytype\r\n"
	const line = "@partition name=super parent=none type=standard patchlevel=2"
	for _, c := range []struct {
		action editor.Action
		want   string
	}{
		{editor.Action{Kind: "raise", Level: 310}, head + strings.Replace(line, "=2", "=310", 1) + tail},
		{editor.Action{Kind: "raise", Level: 1}, head + line + tail},
		{editor.Action{Kind: "root", Partition: "chunk0", Value: "[assembly:/b.brick].pc_entitytype"},
			head + line + tail + "[assembly:/b.brick].entitytype\r\n"},
		{editor.Action{Kind: "partition", Partition: "chunk0", Value: "mine", Level: 9},
			head + line + tail + "@partition name=mine parent=super type=standard patchlevel=9\r\n"},
	} {
		p := newBrowser(t, games.Table)
		saved := edit(p, head+line+tail, envelope.FirstLight, func(shown string) string {
			c.action.Text = shown
			return call[string](p, "editApply", c.action)
		})
		equal(t, c.action.Kind, string(must(envelope.Open(saved)).Text), c.want)
	}
}

func TestOnlyWhatTheGameCanUseIsSaved(t *testing.T) {
	const definition, thumbs = "@chunk patchlevel=1\n@dlc patchlevel=1\n", "[application]\nSCENE_FILE=a\n"
	const orphan = "@partition name=a parent=nobody type=standard patchlevel=1\n"
	for _, c := range []struct {
		original, edited, key, refusal, advice string
		risky                                  bool
	}{
		{original: definition, edited: "hello", refusal: "not a definition"},
		{original: definition, edited: "", refusal: "not a definition"},
		{original: definition, edited: thumbs, refusal: "not a definition"},
		{original: thumbs, edited: "hello", refusal: "not a thumbs.dat"},
		{original: thumbs, edited: definition + "[assembly:/a.brick].entitytype", refusal: "not a thumbs.dat"},
		{original: definition, edited: definition + "// mine", advice: "the game's packagedefinition.txt: keep a copy"},
		{original: thumbs, edited: thumbs + "a=b", advice: "replaces the game's thumbs.dat: keep a copy"},
		{original: definition, edited: "@chunk patchlevel=1", advice: "1 partition fewer", risky: true},
		{original: definition, edited: "// mine\n" + orphan, advice: "Line 2", risky: true},
		{original: definition, edited: "@chunk patchlevel=31O\n@dlc patchlevel=1", advice: "cannot be read",
			risky: true},
		{original: definition, edited: "@chunk patchlevel=1\n@dlc patchlevel=0", advice: "dlc0 from 1 to 0",
			risky: true},
		{original: definition + "@odd\n", edited: "// mine\n" + definition + "@odd", advice: "keep a copy"},
		{original: thumbs, edited: thumbs, key: "first-light", advice: "uses the hitman key", risky: true},
	} {
		p := newBrowser(t, games.Table)
		file := p.drop("", filetree.Bytes("file", envelope.Seal([]byte(c.original), envelope.Hitman))).Files[0]
		request := editor.Edit{File: file, Text: c.edited, Key: c.key}
		if c.refusal != "" {
			p.refuses("editSave", request, c.refusal)
			equal(t, "bytes written", len(p.output), 0)
			continue
		}
		saved := call[editor.Saved](p, "editSave", request)
		if saved.Risky != c.risky || !strings.Contains(saved.Advice, c.advice) {
			t.Errorf("%q: got %+v, want %q", c.edited, saved, c.advice)
		}
	}
}
