package translate_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/sheets"
	"github.com/packice/packice/core/internal/format/sound"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/internal/write/translate"
)

// spokenGame has a line whose recording it loads, one with none, and a grunt whose recording it lacks.
func spokenGame(t *testing.T, layout text.DialogueLayout) *gametext.Text {
	t.Helper()
	says := func(recording *uint32, english, french string) text.VoiceLine {
		return text.VoiceLine{Recording: recording, Subtitles: []string{1: english, 2: french, 9: ""}}
	}
	dialogue := rpkg.Resource{Data: text.NewDialogue(text.Hitman, layout,
		[]text.VoiceLine{
			says(new(uint32(2)), "Halt", "Halte"), says(nil, "Silent", "Muet"), says(new(uint32(3)), "", ""),
		})}
	var references []rpkg.Reference
	for _, id := range []rrid.ID{1, 2, 0xB1, 0xB2} {
		references = append(references, rpkg.Reference{ID: id})
	}
	dialogue.ID, dialogue.Type = 0xA1, rpkg.TypeOf("DLGE")
	dialogue.References = rpkg.NewReferences(rpkg.FlagsFirst, references...)
	recording := rpkg.Resource{Data: sound.NewWem("halt", 8000, make([]int16, 10_000))}
	recording.ID, recording.Type = 0xB1, rpkg.TypeOf("WWES")
	pack, err := rpkg.Build(rpkg.Header{Version: 2}, dialogue, recording)
	if err != nil {
		t.Fatal(err)
	}
	g, _, err := game.Open(t.Context(), game.Options{},
		intake.Input{Name: "Runtime", Files: filetree.New(filetree.Bytes("chunk0.rpkg", pack))})
	if err != nil {
		t.Fatal(err)
	}
	read, err := gametext.Read(t.Context(), g, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return read
}

func TestARecordingScriptNamesEachFileAndCanBeImported(t *testing.T) {
	scriptOf := func(fit *translate.Fit) string {
		var out bytes.Buffer
		rows, err := fit.RecordingScript(t.Context(), nil)
		if err != nil || sheets.Write(&out, sheets.CSV, rows, fit.Language) != nil {
			t.Fatal(err)
		}
		return strings.TrimPrefix(out.String(), "\ufeff")
	}
	for _, layout := range []text.DialogueLayout{text.DialogueHitman, text.Dialogue2016, text.DialogueFirstLight} {
		// French has only subtitles, so it gets the English recordings.
		fit := translate.NewFit(spokenGame(t, layout), "fr", new(translate.Work))
		sheet, err := sheets.Read("script.csv", []byte(strings.Replace(scriptOf(fit), "Halte,", "Halte,Dur", 1)))
		if err != nil {
			t.Fatal(err)
		}
		fit, _ = fit.Import([]sheets.Sheet{sheet}, false)
		const want = "file,length,key,name,source,translation,source language,resource\n" +
			"00000000000000B1.WWES.wem,1.25 s,00000000000000A1:0,,Halte,Dur,fr,DLGE\n" +
			"00000000000000B2.wem,,00000000000000A1:2,,,,fr,DLGE\n"
		if got := strings.ReplaceAll(scriptOf(fit), "\r", ""); got != want {
			t.Errorf("%v: got\n%s", layout, got)
		}
	}
}
