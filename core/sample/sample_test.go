package sample_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/c4/pak"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/sample"
)

func glacier(contents string) sample.Game {
	return sample.Game{System: sample.Glacier, Contents: contents}
}

func c4(contents string) sample.Game { return sample.Game{System: sample.C4, Contents: contents} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func build(t *testing.T, game sample.Game) sample.Built {
	t.Helper()
	built := game.Build()
	if len(built.Mistakes) > 0 {
		t.Fatal(built.Mistakes)
	}
	return built
}

func read(built sample.Built, name string) []byte {
	return must(fs.ReadFile(filetree.New(built.Files...), name))
}

func open(built sample.Built, name string) (*rpkg.Reader, error) {
	data := read(built, name)
	return rpkg.NewReader(bytes.NewReader(data), int64(len(data)))
}

func content(r *rpkg.Reader, i int) []byte { return must(io.ReadAll(must(r.Open(r.Entry(i))))) }

func TestResourceLines(t *testing.T) {
	built := build(t, glacier("\uFEFFGAME Hitman PS5\r\n// a comment\r\nChunk0.RPKG\r\n"+`
		Adds [assembly:/Crate.prim].prim
			TEXT a red crate
			text see old.rpkg
			needs [assembly:/wood.mi].pc_mi
			wants 0x00123456789ABCDE
		adds 00123456789ABCDE.wwem
			size 48,000
		adds [assembly:/a.x].unknown
			text
		adds [assembly:/a.x].ps5_json
			size 300
		adds [assembly:/a.x].prim
			type borg
		adds [assembly:/a.png].gfx`))
	r := must(open(built, "Chunk0.RPKG"))
	var types, references []string
	for i := range r.Len() {
		types = append(types, r.Type(i).String())
	}
	for ref := range r.References(0).All() {
		references = append(references, fmt.Sprint(rpkg.FlagsFirst.Kind(ref.Flag), " ", built.Names[ref.ID]))
	}
	for _, check := range []struct{ got, want any }{
		{strings.Join(types, " "), "PRIM WWEM TEMP JSON BORG GFXI"},
		{built.Names[r.ID(0)], "[assembly:/crate.prim].ps5_prim"},
		{string(content(r, 0)), "a red crate\nsee old.rpkg"},
		{references[0], "normal [assembly:/wood.mi].ps5_mi"},
		{references[1], "weak "},
		{len(content(r, 1)), 48000},
		{len(content(r, 2)), 0},
		{json.Valid(content(r, 3)), true},
		{must(png.Decode(bytes.NewReader(content(r, 5)))).Bounds().String(), "(0,0)-(192,128)"},
	} {
		if check.got != check.want {
			t.Errorf("got %v, want %v", check.got, check.want)
		}
	}
}

func TestContentDiffersByPackageUnlessGiven(t *testing.T) {
	const resources = "adds [a:/a].prim\nadds [a:/a].gfx\nadds [a:/a].json\nadds [a:/b].prim\ntext same\nsize 900\n"
	built := build(t, glacier("chunk0.rpkg\n"+resources+"chunk0patch1.rpkg\n"+resources))
	base, patch := must(open(built, "chunk0.rpkg")), must(open(built, "chunk0patch1.rpkg"))
	for i, want := range []bool{false, false, false, true} {
		if same := bytes.Equal(content(base, i), content(patch, i)); same != want {
			t.Errorf("resource %d: identical is %v", i, same)
		}
	}
}

func TestHeaders(t *testing.T) {
	const modern = "@partition name=a parent=none type=standard patchlevel=9\n" +
		"@partition name=b parent=a type=addon patchlevel=9\n"
	for _, test := range []struct{ definition, contents, want string }{
		{"", "chunk0.rpkg", "{1 classic false [] 0 false 0}"},
		{"@chunk patchlevel=9", "chunk0patch3.rpkg", "{1 classic true [] 0 false 0}"},
		{modern, "chunk1patch300.rpkg", "{2 classic true [] 1 true 44}"},
		{modern, "chunk0patch2 (1).rpkg", "{2 classic true [] 0 false 2}"},
		{"", "chunk0patch3.rpkg\nheader chunk1patch2", "{2 classic true [] 1 false 2}"},
		{"", "game first-light\nchunk1.rpkg", "{2 first-light false [] 1 false 0}"},
	} {
		built := build(t, sample.Game{
			System: sample.Glacier, Definition: test.definition, Contents: test.contents + "\nadds [a:/a].prim",
		})
		if got := fmt.Sprint(must(open(built, built.Files[len(built.Files)-1].Path)).Header); got != test.want {
			t.Errorf("%q: header %s, want %s", test.contents, got, test.want)
		}
		if test.definition == "" && len(built.Files) != 1 ||
			test.definition != "" && string(read(built, "packagedefinition.txt")) != test.definition {
			t.Errorf("%q: the definition was not written as given", test.contents)
		}
	}
}

func TestDamage(t *testing.T) {
	for _, body := range []string{
		"", "adds [a:/a].gfx", "deletes [a:/a].prim\ndeletes [a:/b].prim",
		"header chunk0patch1\nadds [a:/a].prim\ndeletes [a:/b].prim",
	} {
		built := build(t,
			glacier("chunk0patch1.rpkg\ndamaged cut\n"+body+"\nchunk0patch2.rpkg\ndamaged table-size\n"+body))
		if _, err := open(built, "chunk0patch1.rpkg"); !errors.Is(err, fault.ErrDamaged) {
			t.Errorf("%q cut: got %v", body, err)
		}
		if r, err := open(built, "chunk0patch2.rpkg"); err != nil || !r.TableSizesWrong {
			t.Errorf("%q with a wrong table size: not noticed, or %v", body, err)
		}
	}
}

func TestDataFolder(t *testing.T) {
	built := build(t,
		c4("Demo/\n\tForest\\Wood.tex = a = b\nreadme.txt = hello\nDemo.PAK\n  # a comment\n  Forest/Wood.tex\n"))
	data := read(built, "Demo.PAK")
	entries := must(pak.NewReader(bytes.NewReader(data), int64(len(data)))).Entries
	got := fmt.Sprintf("%s|%s|%s|%s", built.Folder, read(built, "Demo/Forest/Wood.tex"), read(built, "readme.txt"),
		entries[0].Path())
	if want := "Data|a = b|hello|Forest/Wood.tex"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format+"\n", i)
	}
	return text.String()
}

func TestEachMistakeIsReportedOnceWithItsFix(t *testing.T) {
	const resource = "chunk0.rpkg\nadds [a:/a].prim\n"
	for _, test := range []struct {
		game sample.Game
		line int
		says string
	}{
		{sample.Game{System: "quake"}, 1, "glacier or c4"},
		{glacier("game tetris"), 1, "game hitman"},
		{glacier("game hitman toaster"), 1, "platforms"},
		{glacier("chunk0.rpkg\ngame hitman"), 2, "top"},
		{glacier("\n\nadds [a:/a].prim"), 3, "package's name"},
		{glacier("chunk0.rpkg\nneeds [a:/a].prim"), 2, "below the adds"},
		{glacier("chunk0.rpkg\nadds crate\ntype PRIM"), 2, "Resource ID"},
		{glacier("../chunk0.rpkg\nadds [a:/a].prim"), 1, `other than "."`},
		{glacier("chunk0.rpkg\nCHUNK0.rpkg"), 2, "already listed"},
		{glacier(resource + "wants [a:/a.prim"), 3, "Resource ID"},
		{glacier(resource + "type MODEL"), 3, "four"},
		{glacier(resource + "size 1048577"), 3, "1048576"},
		{glacier(resource + "header mod"), 3, "chunk1patch2"},
		{glacier(resource + "damaged badly"), 3, "damaged cut"},
		{glacier(resource + "removes [a:/a].prim"), 3, "deletes"},
		{glacier("mod a\nsets [a:/a].entitytype Door = 1"), 2, "Door/m_bLocked"},
		{glacier("mod a\nremoves [a:/a].entitytype"), 2, "like removes"},
		{glacier("mod a\ncreates [a:/a].entitytype Door/m_bLocked"), 2, "like creates"},
		{glacier("mod a\nrepository a" + strings.Repeat("/a", 300) + " = 1"), 2, "too deeply"},
		{glacier("lacks Door"), 1, "Resource ID"},
		{glacier(strings.Repeat("#", 256<<10+1)), 1, "256 KiB"},
		{glacier("chunk0.rpkg\n" + numbered("adds [a:/%d].mi", 5010)), 5002, "5,000"},
		{glacier(numbered("chunk%d.rpkg", 510)), 501, "500"},
		{glacier("chunk0.rpkg\n" + numbered("adds [a:/%d].tex\nsize 1048576", 20)), 34, "16 MiB"},
		{c4("  Sky.tex"), 1, "unindented"},
		{c4("readme.txt\n  Sky.tex"), 2, "unindented"},
		{c4("Demo/Sky.tex"), 1, "slash"},
		{c4("../\n  Sky.tex"), 1, `".."`},
		{c4("Demo/\n  ../Sky.tex"), 2, `".."`},
		{c4("Demo/\n  /Sky.tex"), 2, "leading slash"},
		{c4("Demo/\n  C:\\Sky.tex"), 2, "drive"},
		{c4("Demo/\n  Sky.tex\n  SKY.tex"), 3, "already listed"},
		{c4("Demo/\n  Sky.tex\n  Sky.tex/Day.tex"), 3, "already a file"},
		{c4("Demo/\n  Forest/"), 2, "whole path"},
		{c4("Demo/\ndemo"), 2, "already listed"},
		{c4("Demo.pak\n  README"), 2, "extension"},
		{c4("Demo/\n" + numbered("  %d.tex", 5010)), 5002, "5,000"},
	} {
		got := test.game.Build().Mistakes
		if len(got) != 1 || got[0].Line != test.line || !strings.Contains(got[0].Message, test.says) {
			t.Errorf("%.50q: got %v, want %q on line %d", test.game.Contents, got, test.says, test.line)
		}
	}
}

func FuzzBuild(f *testing.F) {
	f.Add("game first-light\nchunk0patch1.rpkg\nadds [a:/a].gfx\nneeds 0100000000000001\ndeletes [a:/b].mi\n" +
		"damaged cut")
	f.Add("chunk0.rpkg\nlacks [a:/a].x B\nmod a\nsets [a:/a].x A/b = [1]\ncreates [a:/a].x B\nremoves [a:/a].x A\n" +
		"repository a/b = {}\nappends a/b = 1\nsays A = b\nreplaces [a:/a].x\ndeployed")
	f.Add("Demo/\n  Forest/Wood.tex = oak\nDemo.pak\n  Sky.tex\nreadme.txt")
	f.Fuzz(func(t *testing.T, contents string) {
		for _, game := range []sample.Game{glacier(contents), c4(contents)} {
			built, again := game.Build(), game.Build()
			if !slices.Equal(built.Mistakes, again.Mistakes) {
				t.Fatal("the mistakes differ between builds")
			}
			for _, file := range built.Files {
				if data := read(built, file.Path); int64(len(data)) != file.Size ||
					!bytes.Equal(data, read(again, file.Path)) {
					t.Fatalf("%q is hidden by another file, or differs between builds", file.Path)
				}
			}
		}
	})
}
