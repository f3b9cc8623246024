package text_test

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/text"
)

func convert(t *testing.T, kind, file string) ([]byte, []rpkg.Reference, error) {
	t.Helper()
	value, err := jsontree.Parse([]byte(file))
	if err != nil {
		t.Fatal(err)
	}
	return text.FromHMLanguages(kind, value)
}

func dialogue(root string) string {
	return `{"DITL": "00000000000000D1", "CLNG": "00000000000000C1", "langmap": "en,jp", "rootContainer": ` + root + "}"
}

// wavFile is a silent voice line, with some more members.
func wavFile(more string) string {
	return `{"type": "WavFile", "soundtag": "A", "wavName": "B", "languages": {}` + more + "}"
}

func TestFromHMLanguagesWritesEachKind(t *testing.T) {
	const silent = "01 0a000000 0b000000 00000000 ffffffffffffffff00000000 ffffffffffffffff00000000"
	tables := []rpkg.Reference{{ID: 0xD1, Flag: 0x1F}, {ID: 0xC1, Flag: 0x1F}}
	cafe := hex.EncodeToString(codec.Put(nil, crc32.ChecksumIEEE([]byte("Cafe"))))
	for _, c := range []struct {
		kind, file, want string
		references       []rpkg.Reference
	}{
		{"CLNG", `{"languages": {"xx": false, "en": true}}`, "00 01", nil},
		{
			"LOCR", `{"symmetric": true, "languages": {"xx": {}, "en": {"2": "", "1": ""}}}`,
			"00 ffffffff 09000000 02000000 020000000000000000 010000000000000000", nil,
		},
		{
			"DITL", `{"soundtags": {"1": "[a:/b].pc_c", "2": "00000000000000e1", "3": "[a:/b].pc_c"}}`,
			"03000000 0000000001000000 0100000002000000 0000000003000000",
			[]rpkg.Reference{{ID: rrid.Hash("[a:/b].pc_c", 0), Flag: 0x1F}, {ID: 0xE1, Flag: 0x1F}},
		},
		{
			"DLGE", dialogue(wavFile(`, "defaultWav": "0000000000000001", "defaultFfx": "0000000000000002",
				"languages": {"jp": {"wav": "0000000000000003", "ffx": "0000000000000002"}}`)),
			"00000000 01000000 01 0a000000 0b000000 00000000 020000000300000000000000 040000000300000000000000 0010",
			append(tables[:2:2], rpkg.Reference{ID: 1, Flag: 0x80}, rpkg.Reference{ID: 2, Flag: 0x80},
				rpkg.Reference{ID: 3, Flag: 0x81}),
		},
		{
			"DLGE", dialogue(`{"type": "Sequence", "containers": [{"type": "Switch", "switchKey": "5", "default": "6",
				"containers": [{"type": "Random", "cases": ["Cafe", "CAFE"], "containers": [` +
				wavFile(`, "weight": 0.5`) + "," + wavFile(`, "weight": "123"`) + "]}]}]}"),
			"00000000 01000000" + silent + silent +
				"02 00000000 00000000 02000000 0010 01000000 00008000 0110 01000000 23010000" +
				"03 05000000 06000000 01000000 0020 02000000" + cafe + "feca0000" +
				"04 00000000 00000000 01000000 0130 00000000 0240",
			tables,
		},
	} {
		data, references, err := convert(t, c.kind, c.file)
		if err != nil || hex.EncodeToString(data) != strings.ReplaceAll(c.want, " ", "") ||
			!slices.Equal(references, c.references) {
			t.Errorf("%s: got %x, %v, %v", c.file, data, references, err)
		}
	}
}

func TestAnRTLVHasItsVideosAndSubtitles(t *testing.T) {
	data, references, err := convert(t, "RTLV", `{"subtitles": {"fr": "Allez", "en": "Go"},
		"videos": {"en": "0011223344556677", "fr": "[a:/b].pc_c", "jp": "0011223344556677"}}`)
	path := rrid.Hash("[a:/b].pc_c", 0)
	want := []rpkg.Reference{{ID: 0x11223344556677, Flag: 0x89}, {ID: path, Flag: 0x82}}
	if err != nil || !slices.Equal(references, want) {
		t.Fatal(references, err)
	}
	table, err := text.Read("RTLV", data, false)
	if err != nil || !slices.Equal(table.Languages, []string{"fr", "en"}) || table.Lines[0].Text != "Allez" {
		t.Fatal(table, err)
	}
	f, _ := bin1.Open(data)
	videos := bin1.List(f, 24, 8, func(at int) rrid.ID {
		c := (&codec.Cursor{Data: data}).Seek(bin1.HeaderSize + at)
		return rrid.ID(c.U32())<<32 | rrid.ID(c.U32())
	})
	if !slices.Equal(videos, []rrid.ID{0x11223344556677, path, 0x11223344556677}) {
		t.Error(videos)
	}
}

var mistakes = []struct{ kind, file, want string }{
	{"LOCR", `[]`, "the file must be an object"},
	{"LOCR", `{}`, "languages is missing"},
	{"LOCR", `{"languages": {"en": {"UI_A": 1}}}`, "languages.en.UI_A must be a text"},
	{"CLNG", `{"languages": {"en": "yes"}}`, "languages.en must be true or false"},
	{"DITL", `{"soundtags": {"Tag": null}}`, "soundtags.Tag must be a text"},
	{"RTLV", `{"videos": {}, "subtitles": {}}`, "videos is empty"},
	{"RTLV", `{"videos": {"pl": "a"}, "subtitles": {}}`, "videos.pl is not one of the languages xx, en"},
	{"RTLV", `{"videos": {"en": "a"}}`, "subtitles is missing"},
	{"DLGE", `{"langmap": ""}`, "langmap must name from 1 to 32"},
	{"DLGE", `{"DITL": "a"}`, "CLNG is missing"},
	{"DLGE", dialogue(`{"type": "Wav"}`), "rootContainer.type must be WavFile or Random"},
	{"DLGE", dialogue(wavFile(`, "languages": {"jp": {"wav": "a"}}`)), "rootContainer.languages.jp.ffx is missing"},
	{"DLGE", dialogue(`{"type": "Random", "containers": [{"type": "Random"}]}`), "[0].type must be WavFile here"},
	{
		"DLGE", dialogue(`{"type": "Random", "containers": [` + wavFile(`, "weight": -1`) + "]}"),
		"rootContainer.containers[0].weight must be a number from 0 to 1",
	},
}

func TestAMistakeInHMLanguagesJSONIsNamedByItsPlace(t *testing.T) {
	lines := strings.Repeat(wavFile("")+",", 4096) + wavFile("")
	long := dialogue(`{"type": "Sequence", "containers": [` + lines + "]}")
	for _, c := range append(mistakes, struct{ kind, file, want string }{"DLGE", long, "[4096] is one too many"}) {
		data, _, err := convert(t, c.kind, c.file)
		if data != nil || !errors.Is(err, fault.ErrDamaged) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want %q, got %v", c.want, err)
		}
	}
}

func FuzzFromHMLanguages(f *testing.F) {
	for _, c := range mistakes {
		f.Add(c.kind, []byte(c.file))
	}
	f.Fuzz(func(t *testing.T, kind string, file []byte) {
		value, _ := jsontree.Parse(file)
		if data, _, err := text.FromHMLanguages(kind, value); (data == nil) == (err == nil) {
			t.Fatal(data, err)
		}
	})
}

func TestALineIsTheKeyOfItsNameInCapitals(t *testing.T) {
	if got := text.NewLine("ui_a"); !bytes.Equal(got, codec.Put(nil, crc32.ChecksumIEEE([]byte("UI_A")), byte(0))) {
		t.Errorf("got %x", got)
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestRealJSONGivesWhatHMLanguagesWrote(t *testing.T) {
	folder := realfiles.Path(t, "contents/dialogue")
	twins := map[string]string{
		"rebuilt/sequence.dlge.json": "sequence.DLGE", "rebuilt/absent-slots.locr.json": "absent-slots.LOCR",
		"rebuilt/languages.clng.json": "languages.CLNG", "rebuilt/tags.ditl.json": "tags.DITL",
	}
	sources, _ := fs.Glob(os.DirFS(folder), "*.dlge.json")
	for _, source := range sources {
		twins[source] = strings.TrimSuffix(source, ".dlge.json") + ".h3.DLGE"
	}
	for source, twin := range twins {
		twin = filepath.Join(folder, "rebuilt", twin)
		data, references, err := convert(t, filepath.Ext(twin)[1:], string(readFile(t, filepath.Join(folder, source))))
		if err != nil || !bytes.Equal(data, readFile(t, twin)) {
			t.Errorf("%s: the bytes differ: %v", source, err)
		}
		var meta struct {
			References []struct{ Hash, Flag string } `json:"hash_reference_data"`
		}
		if err := json.Unmarshal(readFile(t, twin+".meta.json"), &meta); err != nil {
			t.Fatal(err)
		}
		if !slices.EqualFunc(references, meta.References, func(a rpkg.Reference, b struct{ Hash, Flag string }) bool {
			return fmt.Sprintf("%02X", a.Flag) == b.Flag && (a.ID.String() == b.Hash || a.ID == rrid.Hash(b.Hash, 0))
		}) {
			t.Errorf("%s: got the references %v", source, references)
		}
	}
	t.Log(len(twins), "files")
}

// textsIn lists the texts of a .dlge.json or a .locr.json, each after its language.
func textsIn(node *jsontree.Value) (texts []string) {
	for language, value := range node.Get("languages").Members() {
		texts = append(texts, language+" "+value.Text())
		for name, member := range value.Members() {
			if name != "wav" && name != "ffx" {
				texts = append(texts, language+" "+member.Text())
			}
		}
	}
	if root := node.Get("rootContainer"); root != nil {
		return textsIn(root)
	}
	for _, child := range node.Get("containers").Items() {
		texts = append(texts, textsIn(child)...)
	}
	return texts
}

func TestRealModsJSONReadsBackWithTheSameText(t *testing.T) {
	counts := map[string]int{}
	err := filepath.WalkDir(realfiles.Path(t, "mods"), func(path string, _ fs.DirEntry, err error) error {
		kind := strings.ToUpper(strings.TrimPrefix(filepath.Ext(strings.TrimSuffix(path, ".json")), "."))
		if err != nil || !strings.HasSuffix(path, ".dlge.json") && !strings.HasSuffix(path, ".locr.json") {
			return err
		}
		file, err := jsontree.Parse(readFile(t, path))
		if err != nil {
			return fault.In(path, err)
		}
		data, _, err := text.FromHMLanguages(kind, file)
		if err != nil {
			return fault.In(path, err)
		}
		table, err := text.Read(kind, data, false)
		if err != nil {
			return fault.In(path, err)
		}
		var got []string
		for _, line := range table.Lines {
			got = append(got, table.Languages[line.Slot]+" "+line.Text)
		}
		tidy := func(texts []string) []string {
			slices.Sort(texts)
			return slices.DeleteFunc(texts, func(text string) bool { return len(text) == len("en ") })
		}
		if got, want := tidy(got), tidy(textsIn(file)); !slices.Equal(got, want) {
			t.Errorf("%s: got %.80q, want %.80q", path, got, want)
		}
		counts[kind]++
		return nil
	})
	if err != nil || counts["DLGE"] == 0 || counts["LOCR"] == 0 {
		t.Fatal(counts, err)
	}
	t.Log(counts)
}
