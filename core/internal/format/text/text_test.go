package text_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/text"
)

var games = []struct {
	name     string
	cipher   text.Cipher
	lead     []byte
	dialogue text.DialogueLayout
	slots    int
	last     string
}{
	{"early 2016", text.Early, nil, text.Dialogue2016, 10, "pl"},
	{"2016", text.Hitman, nil, text.Dialogue2016, 12, "jp"},
	{"Hitman 2", text.Hitman, []byte{0}, text.DialogueHitman, 13, "tc"},
	{"Hitman 3", text.Hitman, []byte{0}, text.DialogueHitman, 10, "jp"},
	{"First Light", text.FirstLight, []byte{1}, text.DialogueFirstLight, 15, "tr"},
}

var words = rapid.StringOf(rapid.RuneFrom([]rune("ab {0}<>\\/\n\"żя日😀")))

type place struct {
	slot int
	key  uint32
}

func textsOf(t *text.Table) map[place]string {
	texts := map[place]string{}
	for _, line := range t.Lines {
		texts[place{line.Slot, line.Key}] = line.Text
	}
	return texts
}

// Each format of each game reads back, changes only where it is asked to, and can be changed back.
func TestRoundTrips(t *testing.T) {
	for _, game := range games {
		for _, kind := range text.Types {
			if game.cipher == text.Early && kind != "LOCR" {
				continue
			}
			write := func(lines [][]string) []byte {
				table := make([][]text.Line, game.slots)
				var languages []string
				for slot := range table {
					languages = append(languages, fmt.Sprint("l", slot))
					for key, line := range lines {
						table[slot] = append(table[slot], text.Line{Key: uint32(key), Text: line[slot]})
					}
				}
				languages[game.slots-1] = game.last
				return map[string][]byte{
					"LOCR": text.NewLOCR(game.cipher, game.lead, table),
					"DLGE": text.NewDLGE(game.cipher, game.dialogue, lines),
					"RTLV": text.NewRTLV(game.cipher, languages, lines[0]),
				}[kind]
			}
			t.Run(game.name+" "+kind, func(t *testing.T) {
				property.Check(t, func(r *rapid.T) {
					lines := rapid.SliceOfN(rapid.SliceOfN(words, game.slots, game.slots), 1,
						map[bool]int{true: 1, false: 4}[kind == "RTLV"]).Draw(r, "lines")
					// A few bytes may be text under two ciphers.
					lines[0][0] = "Enough text to tell the cipher by"
					want := map[place]string{}
					for key, line := range lines {
						for slot, words := range line {
							want[place{slot, uint32(key)}] = words
						}
					}
					read := func(data []byte) *text.Table {
						table, err := text.Read(kind, data, game.cipher == text.FirstLight)
						if err != nil || !maps.Equal(textsOf(table), want) || table.Cipher != game.cipher ||
							table.Languages[game.slots-1] != game.last {
							r.Fatalf("read %+v, %v", table, err)
						}
						return table
					}
					original := write(lines)
					table := read(original)
					if !bytes.Equal(table.With(1, nil), original) ||
						!bytes.Equal(table.With(1, map[uint32]string{0: lines[0][1]}), original) {
						r.Fatal("no change changed it")
					}
					lines[0][1] = words.Draw(r, "translation")
					want[place{1, 0}] = lines[0][1]
					changed := table.With(1, map[uint32]string{0: lines[0][1]})
					read(changed)
					if kind != "RTLV" && !bytes.Equal(changed, write(lines)) {
						r.Fatal("more than the string changed")
					}
				})
			})
		}
	}
}

// A line with a switch of recordings is read beside ordinary ones, even those whose tag begins with the same byte
// as its mark, and a translation changes nothing in it but the subtitle.
func TestFirstLightDialogueWithSwitches(t *testing.T) {
	const slots = 15
	line := rapid.Custom(func(r *rapid.T) text.VoiceLine {
		return text.VoiceLine{
			Tag:       rapid.Uint32().Draw(r, "tag")<<8 | rapid.Uint32Range(0, 2).Draw(r, "first byte"),
			Subtitles: rapid.SliceOfN(words, slots, slots).Draw(r, "subtitles"),
			Variants:  rapid.IntRange(0, 4).Draw(r, "variants"),
		}
	})
	property.Check(t, func(r *rapid.T) {
		lines := rapid.SliceOfN(line, 1, 4).Draw(r, "lines")
		key := rapid.IntRange(0, len(lines)-1).Draw(r, "key")
		lines[key].Subtitles[1] = "Enough text to tell the cipher by"
		table, err := text.Read("DLGE", text.NewDialogue(text.FirstLight, text.DialogueFirstLight, lines), true)
		if err != nil || len(table.Lines) != slots*len(lines) {
			r.Fatalf("read %+v, %v", table, err)
		}
		for _, got := range table.Lines {
			if want := lines[got.Key]; got.Tag != want.Tag || got.Text != want.Subtitles[got.Slot] {
				r.Fatalf("read %+v", got)
			}
		}
		lines[key].Subtitles[1] = "Kapı" + words.Draw(r, "translation")
		changed := table.With(1, map[uint32]string{uint32(key): lines[key].Subtitles[1]})
		if !bytes.Equal(changed, text.NewDialogue(text.FirstLight, text.DialogueFirstLight, lines)) {
			r.Fatal("more than the subtitle changed")
		}
	})
}

func TestASlotWithNoBlockStaysSoUnlessItGainsAString(t *testing.T) {
	table, err := text.Read("LOCR",
		text.NewLOCR(text.Hitman, []byte{0}, [][]text.Line{nil, {{Key: 7, Text: "Wire"}}, nil}), false)
	if err != nil {
		t.Fatal(err)
	}
	want := text.NewLOCR(text.Hitman, []byte{0}, [][]text.Line{
		nil, {{Key: 7, Text: "Wire"}}, {{Key: 7, Text: "Corde"}},
	})
	if !bytes.Equal(table.With(2, map[uint32]string{7: "Corde"}), want) {
		t.Error("the slots differ")
	}
}

func TestRealTablesMatchTheirTwinsAndAreWrittenBackWhole(t *testing.T) {
	twins, _ := filepath.Glob(filepath.Join(realfiles.Path(t, "contents/text"), "*", "*.LOCR.JSON"))
	if len(twins) == 0 {
		t.Fatal("there are no twins")
	}
	for _, twin := range twins {
		data, _ := os.ReadFile(strings.TrimSuffix(twin, ".JSON"))
		listed, _ := os.ReadFile(twin)
		var slots [][]struct {
			StringHash int64
			String     string
		}
		table, err := text.Read("LOCR", data, false)
		if err != nil || json.Unmarshal(listed, &slots) != nil {
			t.Fatal(twin, err)
		}
		want := map[place]string{}
		for slot, entries := range slots {
			for _, entry := range entries[1:] {
				want[place{slot, uint32(entry.StringHash)}] = entry.String
			}
		}
		if !reflect.DeepEqual(textsOf(table), want) || !bytes.Equal(table.With(0, nil), data) {
			t.Errorf("%s differs", twin)
		}
	}
}
