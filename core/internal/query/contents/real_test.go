package contents

import (
	"bytes"
	"encoding/json"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/typetable"
)

// typesOfKind says how each type among the real files is shown.
var typesOfKind = map[codec.Kind]string{
	codec.Strings:  "LOCR DLGE RTLV LINE",
	codec.Image:    "TEXT GFXI",
	codec.Entities: "TEMP TBLU",
	codec.Meshes:   "PRIM",
	codec.Material: "MATI",
	codec.Sounds:   "WWES WWEM WWEV wem",
	codec.Text:     "JSON REPO",
	codec.List:     "ASET ASEB UICB CPPT CBLU GFXF DITL CLNG WBNK",
	codec.Bytes:    "TEXD UICT ALOC ASVA MJBA SDEF",
}

// looseName matches a resource's file, such as ID.PRIM, ID.prim, ID.h2.DLGE, ID.WWES.wem and expected.TEMP.
var looseName = regexp.MustCompile(`^([0-9A-F]{16}|[a-z-]+)(?:\.h\d+)?\.([A-Z]{4}|prim|aloc)(?:\.wem)?$`)

func readReal(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(realfiles.Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// realResources reads a package or a loose resource. For any other file it gives none.
func realResources(t *testing.T, name string) (all []codec.Resource) {
	t.Helper()
	if parts := looseName.FindStringSubmatch(path.Base(name)); parts != nil {
		id, _ := rrid.Parse(parts[1])
		return []codec.Resource{codec.Of(id, strings.ToUpper(parts[2]), readReal(t, name))}
	}
	if path.Ext(name) != ".rpkg" {
		return nil
	}
	data := readReal(t, name)
	p, err := rpkg.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(name, err)
	}
	for i := range p.Len() {
		in, err := p.Open(p.Entry(i))
		if err == nil {
			data, err = io.ReadAll(in)
		}
		if err != nil {
			t.Fatal(name, err)
		}
		all = append(all, codec.Of(p.ID(i), p.Type(i).String(), data))
	}
	neighbour := codec.Of(0, "", nil, all...).Neighbour
	for i := range all {
		all[i].References, all[i].Neighbour = p.References(i), neighbour
	}
	return all
}

func openReal(t *testing.T, name string) *Opened {
	t.Helper()
	return mustOpen(t, realResources(t, name)[0])
}

func TestEveryRealResourceIsShownAndSaved(t *testing.T) {
	seen := map[string]bool{}
	types, err := typetable.ReadFile(os.DirFS(realfiles.Path(t, "names")), "ZHMTypes.json")
	if err != nil {
		t.Fatal(err)
	}
	err = fs.WalkDir(os.DirFS(realfiles.Path(t, ".")), ".", func(name string, _ fs.DirEntry, err error) error {
		for _, r := range realResources(t, name) {
			seen[r.Type], r.Types = true, types
			o := mustOpen(t, r)
			if !slices.Contains(strings.Fields(typesOfKind[o.Kind]), r.Type) || o.Unreadable != "" {
				t.Errorf("%s: %s.%s is shown as %s. %s", name, r.ID, r.Type, o.Kind, o.Note)
			}
			for _, file := range o.Files {
				if err := file.Write(t.Context(), io.Discard); err != nil {
					t.Errorf("%s: %s%s: %v", name, r.ID, file.Suffix, err)
				}
			}
			for size := 0; o.Picture != nil && size < len(o.Picture.Sizes); size++ {
				if _, err := o.Picture.Decode(t.Context(), size); err != nil {
					t.Errorf("%s: size %d of %s: %v", name, size, r.ID, err)
				}
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, types := range typesOfKind {
		for kind := range strings.FieldsSeq(types) {
			if !seen[kind] {
				t.Errorf("no %s was found", kind)
			}
		}
	}
}

func TestRealSoundsAgreeWithAnotherDecoder(t *testing.T) {
	var expected struct {
		Sounds []struct {
			File                          string
			Item, Channels, Rate, Samples int
			PrefetchOnly                  bool
		}
	}
	listed := readReal(t, "media/expected-sounds.json")
	if err := json.Unmarshal(listed, &expected); err != nil || expected.Sounds == nil {
		t.Fatal("no sounds are listed:", err)
	}
	for _, want := range expected.Sounds {
		if want.PrefetchOnly {
			continue
		}
		got := openReal(t, want.File).Sounds[want.Item]
		seconds := float64(want.Samples) / float64(want.Rate)
		if got.Channels != want.Channels || got.Rate != want.Rate || math.Abs(got.Seconds-seconds) > 0.001 {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestTheRealCubeMapHasAllItsMips(t *testing.T) {
	o := openReal(t, "media/textures/00F9011918062375.TEXT")
	if sizes := o.Picture.Sizes; len(sizes) != 8 || sizes[0].X != 3*128 || sizes[0].Y != 2*128 {
		t.Error(sizes)
	}
}
