package inside

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/gamejson"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/query/contents"
)

func resource(id rrid.ID, kind string, data []byte, refers ...rrid.ID) rpkg.Resource {
	r := rpkg.Resource{Data: data, Compress: true}
	references := make([]rpkg.Reference, len(refers))
	for i, other := range refers {
		references[i].ID = other
	}
	r.ID, r.Type, r.References = id, rpkg.TypeOf(kind), rpkg.NewReferences(rpkg.FlagsFirst, references...)
	return r
}

func gameOf(t *testing.T, packages map[string][]rpkg.Resource) *game.Game {
	t.Helper()
	files := fstest.MapFS{}
	for name, resources := range packages {
		data, err := rpkg.Build(rpkg.Header{Version: 2, Patch: strings.Contains(name, "patch")}, resources...)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	g, _, err := game.Open(t.Context(), game.Options{}, intake.Input{Files: files})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func hitsOf(t *testing.T, s *Search) (hits []string) {
	t.Helper()
	for !s.Done() {
		if err := s.Step(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	for _, hit := range s.Hits {
		hits = append(hits, fmt.Sprintf("%X %s: %s", uint64(s.game.Glacier.ID(hit.Copy)), hit.Where, hit.Text))
	}
	slices.Sort(hits)
	return hits
}

func begin(t *testing.T, g *game.Game, typed string) *Search {
	t.Helper()
	s, err := New(g, typed, nil, Usual(g.Glacier, nil))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

const coin = "dda002e9-02b1-4208-82a5-cf059f3c79cf"

func villa(t *testing.T) *game.Game {
	t.Helper()
	guid := &bin1.Block{Data: []byte("\xe9\x02\xa0\xdd\xb1\x02\x08\x42\x82\xa5\xcf\x05\x9f\x3c\x79\xcf"), Alignment: 4}
	drafts := []entity.Draft{
		{ID: 0xfeed000000000001, Name: "Cellar", Parent: -1},
		{ID: 0xfeed0000000000a2, Name: "Hatch", Properties: []entity.Setting{
			{Name: "m_fRadius", Value: float32(47.5)},
			{Name: "m_fWider", Value: float32(147.55)},
			{Name: "m_nCount", Value: int32(-90210)},
			{Name: "Squeaky hinge", Value: true},
			{Name: "m_sSign", Value: "Staff only"},
			{Name: "m_item", Value: entity.Value{Type: "ZRepositoryID", Block: guid}},
			{Name: "m_mesh", Value: entity.Reference(1)},
		}, Connections: []entity.Wiring{{Output: "OnOpened", To: 0, Input: "Creak"}}},
	}
	// The hatch is an instance of a template whose blueprint names one of its properties.
	door := entity.Blueprint{Head: entity.Head{Layout: entity.Hitman3}, Entities: []entity.Named{{
		Name: "Door", Parent: entity.Ref{Index: -1}, Aliases: []entity.Alias{{Name: "Squeaky hinge", Property: "m_b"}},
	}}}
	cellar, err := entity.ReadBlueprint(codec.Of(2, "TBLU", entity.WriteBlueprint(entity.Hitman3, drafts)))
	if err != nil {
		t.Fatal(err)
	}
	cellar.Entities[1].Blueprint.Place = 1
	line := func(said string) []byte {
		return text.NewLOCR(text.Hitman, []byte{0}, [][]text.Line{{}, {{Key: labels.LineKey("UI_TEA"), Text: said}}})
	}
	long := `{"padding": "` + strings.Repeat("x", 40<<10) + `", "deep": {"Stats": {"a": 1, "b": "Z\u00fcrich"}}}`
	g := gameOf(t, map[string][]rpkg.Resource{
		"chunk0.rpkg": {
			resource(1, "TEMP", entity.WriteTemplate(entity.Hitman3, drafts, 0), 2, 0xABCDEF012345),
			resource(2, "TBLU", cellar.Write(entity.AsRead), 3),
			resource(3, "TBLU", door.Write(entity.AsRead)),
			resource(4, "LOCR", line("An old line")),
			resource(5, "JSON", []byte(`{"caf\u00e9": ["a\/b", "\ud83d\ude00 \"so\""], "n": 12.25}`)),
			resource(6, "REPO", []byte(`[{"ID_": "`+coin+`", "Title": "Coin", "Noise": 8}]`)),
			resource(7, "JSON", []byte(long)),
			resource(8, "ORES", gamejson.NewUnlockables([]byte(`[{"Id": "SUIT_WINTER"}]`))),
			resource(9, "DLGE", text.NewDLGE(text.Hitman, text.DialogueHitman,
				[][]string{{"", "Halt", "", "", "", "", "Стоять", "", "", ""}})),
			resource(10, "JSON", []byte("first\nnot JSON at all")),
			resource(11, "TEMP", []byte("BIN1\x00\x01")),
		},
		"chunk0patch1.rpkg": {resource(4, "LOCR", line("Put the Kettle on"))},
		"chunk1.rpkg":       {resource(12, "JSON", []byte(`["twice"]`))},
		"chunk2.rpkg":       {resource(12, "JSON", []byte(`["twice"]`))},
	})
	g.Names.Labels = labels.OfWords("m_fRadius m_fWider m_nCount m_sSign m_item m_mesh UI_TEA")
	return g
}

func TestWhatOnlyTheDecodedFormHasIsFound(t *testing.T) {
	g := villa(t)
	for typed, want := range map[string][]string{
		"kettle":           {"4 UI_TEA › en: Put the Kettle on"},
		"an old line":      nil,
		"ui_te":            {"4 UI_TEA: Put the Kettle on"},
		"СТОЯТЬ":           {"9 Line 0 › ru: Стоять"},
		"CAFÉ":             {"5 café: café"},
		"a/b":              {"5 café[0]: a/b"},
		`😀 "so"`:           {`5 café[1]: 😀 "so"`},
		"12.25":            {"5 n: 12.25"},
		"zürich":           {"7 deep › Stats.b: Zürich"},
		"stats":            {"7 deep › Stats.a: 1"},
		"noise":            {"6 Coin › Noise: 8"},
		"winter":           {"8 [0].Id: SUIT_WINTER"},
		"at all":           {"A Line 2: not JSON at all"},
		"twice":            {"C [0]: twice"},
		"cellar":           {"1 Cellar › Name: Cellar"},
		"staff":            {"1 Hatch › m_sSign: Staff only"},
		"creak":            {"1 Hatch › OnOpened: Cellar → Creak"},
		"47.50":            {"1 Hatch › m_fRadius: 47.5"},
		"-90210":           {"1 Hatch › m_nCount: -90210"},
		"radius":           {"1 Hatch › m_fRadius: 47.5"},
		"squeaky":          {"1 Hatch › Squeaky hinge: true", "3 Door › Squeaky hinge: Door → m_b"},
		"parent":           nil,
		"0000ABCDEF012345": {"1 Hatch › m_mesh: 0000ABCDEF012345"},
		"FEED0000000000A2": {"1 Hatch › ID: feed0000000000a2"},
		"feed000000000001": {
			"1 Cellar › ID: feed000000000001", "1 Hatch › OnOpened: Cellar → Creak", "1 Hatch › Parent: Cellar",
		},
		"DDA002E9": {"1 Hatch › m_item: " + coin, "6 Coin › ID_: " + coin},
	} {
		if got := hitsOf(t, begin(t, g, typed)); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}

func TestOnlyWhatPassesIsOpenedAndWhatIsDamagedIsNamed(t *testing.T) {
	s := begin(t, villa(t), "kettle")
	hitsOf(t, s)
	if len(s.opened) != 2 || len(s.Unreadable) != 1 || s.Unreadable[0].ID != 11 {
		t.Errorf("opened %v, and could not read %v", s.opened, s.Unreadable)
	}
}

func TestAPlaceInATextCountsAsABrowserDoes(t *testing.T) {
	g := gameOf(t, map[string][]rpkg.Resource{"chunk0.rpkg": {resource(1, "JSON", []byte(` ["😀", "é"]`))}})
	s := begin(t, g, "É")
	hitsOf(t, s)
	if len(s.Hits) != 1 || s.Hits[0].Start != 7 || s.Hits[0].End != 10 {
		t.Errorf("got %+v", s.Hits)
	}
}

func TestACancelledSearchGoesOnWithNothingLostOrRepeated(t *testing.T) {
	g := villa(t)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	s := begin(t, g, "e")
	for !s.Done() {
		_ = s.Step(cancelled) // It succeeds where there is nothing left to open.
		if err := s.Step(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := hitsOf(t, s), hitsOf(t, begin(t, g, "e")); len(want) < 10 || !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if begin(t, g, "e").Step(cancelled) == nil {
		t.Error("a cancelled step ran")
	}
}

// openSieve passes everything.
type openSieve struct{ codec.Sieve }

func (openSieve) Passes(codec.Resource, []byte) bool { return true }

// The words are taken from all that the viewer shows of the real resources.
func TestSiftingLosesNoHitInRealResources(t *testing.T) {
	var all []rpkg.Resource
	for _, folder := range []string{
		"entities/weapons", "entities/suits", "entities/outfit", "entities/scene-after", "text/h1-2022", "text/h2-2023",
	} {
		loose, err := unpacked.Read(t.Context(), os.DirFS(realfiles.Path(t, "contents/"+folder)))
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range loose.Resources {
			c, _ := contents.Loose(loose.Resources, r.ID, nil, idnames.Names{})
			data, err := c.Bytes()
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, resource(r.ID, c.Type, data, c.ReferenceIDs()...))
		}
	}
	g := gameOf(t, map[string][]rpkg.Resource{"chunk0.rpkg": all})
	names := os.DirFS(realfiles.Path(t, "names"))
	var labelsErr, typesErr error
	g.Names.Labels, labelsErr = labels.ReadFile(names, "properties.txt.gz")
	g.Names.Types, typesErr = typetable.ReadFile(names, "ZHMTypes.json")
	if err := errors.Join(labelsErr, typesErr); err != nil {
		t.Fatal(err)
	}
	word, shown := regexp.MustCompile(`[\pL\d_.-]{2,}`), map[string]bool{}
	s := begin(t, g, "x")
	for _, c := range s.copies {
		opened, err := s.copyOf(c).Open(t.Context())
		for node := 0; err == nil && opened.Outline != nil && node < len(opened.Outline.Nodes); node++ {
			for _, f := range opened.Outline.Fields(node) {
				for _, each := range word.FindAllString(f.Name+" "+f.Text, -1) {
					shown[each] = true
				}
			}
		}
	}
	words, found := slices.Sorted(maps.Keys(shown)), 0
	for i := 0; i < len(words); i += 1 + len(words)/200 {
		unsifted := begin(t, g, words[i])
		for kind, sieve := range unsifted.sieves {
			unsifted.sieves[kind] = openSieve{sieve}
		}
		got, want := hitsOf(t, begin(t, g, words[i])), hitsOf(t, unsifted)
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", words[i], got, want)
		}
		found += min(1, len(want))
	}
	if found < 50 {
		t.Errorf("only %d words were found", found)
	}
}

func TestQuotesRoundAPhraseAreNotSought(t *testing.T) {
	g := villa(t)
	for _, bare := range []string{"the kettle", "47.5", "m_fRadius", coin} {
		want := hitsOf(t, begin(t, g, bare))
		for _, typed := range []string{`"` + bare + `"`, " “" + bare + " ” "} {
			if got := hitsOf(t, begin(t, g, typed)); len(got) == 0 || !slices.Equal(got, want) {
				t.Errorf("%s: got %q, want %q", typed, got, want)
			}
		}
	}
	if got := hitsOf(t, begin(t, g, `so"`)); len(got) != 1 {
		t.Errorf("a lone quote is a letter, but found %q", got)
	}
}
