package page_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/envelope"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/core/page/lists"
)

func zipOf(name string, files ...filetree.File) filetree.File {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.Path, Modified: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)}
		must(must(w.CreateHeader(header)).Write(must(fs.ReadFile(filetree.New(f), f.Path))))
	}
	must(0, w.Close())
	return filetree.Bytes(name, out.Bytes())
}

func TestTheLaterOfTwoLookAlikesIsTheOneRead(t *testing.T) {
	const theme = "[assembly:/theme.json].json"
	mod := func(colour string) filetree.File {
		return glacier("chunk0patch10.rpkg\nadds " + theme + "\ntext " + colour).Build().Files[0]
	}
	for name, wrap := range map[string]func(p *browser, colour string) explorer.Drop{
		"two ZIPs": func(p *browser, colour string) explorer.Drop {
			return p.drop("", zipOf(colour+".zip", mod(colour)))
		},
		"two ZIPs of one name": func(p *browser, colour string) explorer.Drop {
			return p.drop("", zipOf("mod.zip", mod(colour)))
		},
		"two folders":     func(p *browser, colour string) explorer.Drop { return p.drop("mod", mod(colour)) },
		"two loose files": func(p *browser, colour string) explorer.Drop { return p.drop("", mod(colour)) },
	} {
		p := newBrowser(t, games.Table)
		p.open(p.dropGame(glacier("chunk0.rpkg")))
		for _, colour := range []string{"red", "blu"} {
			p.add(wrap(p, colour))
			equal(t, name, call[codec.View](p, "view", game.Choice{Name: theme}).Text, colour)
		}
	}
}

func TestAModIsKnownByItsDownload(t *testing.T) {
	p := newBrowser(t, games.Table)
	mod := glacier("chunk0patch10.rpkg\nadds " + sound).Build().Files[0]
	p.open(p.dropGame(glacier("chunk0.rpkg\nchunk0patch20.rpkg")), p.drop("", zipOf("red.zip", mod)))
	equal(t, "notes", p.add(p.drop("", zipOf("blue.zip", mod))).Notes,
		[]string{"chunk0patch10.rpkg is in both red.zip and blue.zip; the later one is used."})
	mods := p.mods().Mods
	equal(t, "the displaced", []string{mods[0].Files[0].ID, mods[0].Files[0].Note}, []string{
		"red.zip/chunk0patch10.rpkg", "It does not load: blue.zip has a file of the same name.",
	})
	equal(t, "a download", []string{mods[1].Name, mods[1].Files[0].ID}, []string{"blue.zip", "chunk0patch10.rpkg"})
	equal(t, "one that came with the game", mods[2].Name, "chunk0patch20.rpkg")
}

func TestOneCallSortsADrop(t *testing.T) {
	text := func(name, content string) filetree.File { return filetree.Bytes(name, []byte(content)) }
	list := text("names.txt", listText)
	base := glacier("chunk0.rpkg").Build().Files[0]
	thumbs := filetree.Bytes("thumbs.dat", envelope.Seal([]byte("[application]\n"), envelope.Hitman))
	resource := text(sound+".WWEM", "sound")
	for _, c := range []struct {
		name, folder string
		files        []filetree.File
		want         string
	}{
		{"a list", "", []filetree.File{list}, "list names.txt"},
		{"a zipped list", "", []filetree.File{zipOf("hashes.zip", list)}, "packed hashes.zip"},
		{"a list in a 7z", "", []filetree.File{text("latest-hashes.7z", "7z\xbc\xaf\x27\x1c")},
			"packed latest-hashes.7z"},
		{"any other 7z", "", []filetree.File{text("a.7z", "7z\xbc\xaf\x27\x1c")}, "unpack a.7z"},
		{"a folder with only a list", "hashes", []filetree.File{list, text("LICENSE", "MIT")}, "list hashes/names.txt"},
		{"a list in a game", "Game", []filetree.File{base, list}, "game; offer Game/names.txt"},
		{"a list beside Runtime", "Game", []filetree.File{text("Runtime/packagedefinition.txt", "@chunk patchlevel=1"),
			text("Tools/hash_list.sml", "?")}, "game; offer Game/Tools/hash_list.sml"},
		{"a list in a zipped mod", "", []filetree.File{zipOf("mod.zip", base, list)}, "game; offer mod.zip"},
		{"a readme in a game", "Game", []filetree.File{base, text("readme.txt", "Hello")}, "game"},
		{"thumbs.dat", "", []filetree.File{thumbs}, "edit thumbs.dat"},
		{"loose resources", "", []filetree.File{resource}, "loose"},
		{"a folder of resources", "mod", []filetree.File{resource}, "loose"},
		{"zipped resources", "", []filetree.File{zipOf("resources.zip", resource)}, "loose"},
		{"all at once", "", []filetree.File{base, list, thumbs, text("photo.jpg", "\xff\xd8")},
			"game; list names.txt; edit thumbs.dat; refuse photo.jpg"},
	} {
		p := newBrowser(t, games.Table)
		opened := p.add(p.drop(c.folder, c.files...))
		equal(t, c.name, outcomeOf(opened), c.want)
		for _, found := range opened.Lists {
			if strings.HasSuffix(found.File.Path, ".zip") {
				decoder := newBrowser(t, lists.Table)
				decoder.lent = p.lent
				call[bool](decoder, "decodeList", found.File)
				equal(t, c.name+", unpacked", string(decoder.output), listText)
			}
		}
	}
}

func outcomeOf(opened explorer.Opened) string {
	var parts []string
	if opened.Loose {
		parts = append(parts, "loose")
	} else if opened.Overview != nil {
		parts = append(parts, "game")
	}
	if len(opened.ForProject) > 0 {
		parts = append(parts, "build")
	}
	for _, list := range opened.Lists {
		switch {
		case list.Offer != "":
			parts = append(parts, "offer "+list.File.Path)
		case list.Packed:
			parts = append(parts, "packed "+list.File.Path)
		default:
			parts = append(parts, "list "+list.File.Path)
		}
	}
	for _, archive := range opened.Packed {
		parts = append(parts, "unpack "+archive.Path)
	}
	if opened.Text != nil {
		parts = append(parts, "edit "+opened.Text.Path)
	}
	for _, problem := range opened.Problems {
		parts = append(parts, "refuse "+problem.File)
	}
	return strings.Join(parts, "; ")
}
