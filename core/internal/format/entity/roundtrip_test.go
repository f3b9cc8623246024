package entity_test

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/typetable"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// half is a template or a blueprint.
type half interface {
	Write(indexOf func(bin1.Reference) int) []byte
}

// thousandOthers stand for a file's references, which are not in the file itself.
var thousandOthers = func() (all []codec.Resource) {
	for i := range 1000 {
		all = append(all, codec.Resource{ID: rrid.ID(0xA0000 + i)})
	}
	return all
}()

func readHalf(kind string, data []byte, types *typetable.Table) (half, error) {
	r := codec.Of(1, kind, data, thousandOthers...)
	r.Types = types
	if kind == "TBLU" {
		return entity.ReadBlueprint(r)
	}
	return entity.ReadTemplate(r)
}

// byValue compares two halves by what they hold, wherever it lay in their files.
var byValue = cmp.Options{
	cmpopts.IgnoreUnexported(entity.Head{}), cmpopts.IgnoreFields(entity.Head{}, "References"),
	cmp.Comparer(func(a, b *entity.Layout) bool { return a == b }), cmp.Comparer((*bin1.Block).Same),
}

// isInTheGamesPlacement looks at the list of entities and at the first string in it. The game puts a count before
// each. ResourceTool puts none, and an older tool leaves stray bytes in the padding after a string's length.
func isInTheGamesPlacement(kind string, data []byte) bool {
	count, _, _ := entity.Count(codec.Of(1, kind, data))
	f := must(bin1.Open(data))
	first := f.Pointer(map[string]int{"TEMP": 16, "TBLU": 8}[kind])
	text := first + 16
	return f.I32(first-4) == count && f.U32(text+4) == 0 && f.I32(f.Pointer(text+8)-4) == len(f.StringBytes(text))+1
}

func TestRealFilesComeBackByteForByteOrElseByValue(t *testing.T) {
	files := os.DirFS(realfiles.Path(t, "."))
	table := must(typetable.ReadFile(files, "names/ZHMTypes.json"))
	counts := map[bool]int{}
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		kind := strings.TrimPrefix(path.Ext(name), ".")
		if kind != "TEMP" && kind != "TBLU" {
			return err
		}
		data := must(fs.ReadFile(files, name))
		isTheGames := isInTheGamesPlacement(kind, data)
		counts[isTheGames]++
		for _, types := range []*typetable.Table{nil, table} {
			original := must(readHalf(kind, data, types))
			written := original.Write(entity.AsRead)
			if isTheGames {
				if !bytes.Equal(written, data) {
					t.Errorf("%s has changed", name)
				}
				continue
			}
			again := must(readHalf(kind, written, types))
			if diff := cmp.Diff(original, again, byValue); diff != "" {
				t.Errorf("%s reads back differently: %.2000s", name, diff)
			}
			if !isInTheGamesPlacement(kind, written) || !bytes.Equal(again.Write(entity.AsRead), written) {
				t.Errorf("%s is not written in the game's placement, or changes when it is written again", name)
			}
		}
		return nil
	})
	t.Logf("%d files are in the game's placement, and %d in another", counts[true], counts[false])
	if err != nil || counts[true] == 0 || counts[false] == 0 {
		t.Error("files of both placements are needed", err)
	}
}

func TestAnEditToARealBlueprintChangesOnlyWhatItNames(t *testing.T) {
	data := largeBlueprint(t)
	read := func(data []byte) *entity.Blueprint { return must(readHalf("TBLU", data, nil)).(*entity.Blueprint) }
	b := read(data)
	name := b.Entities[7].Name
	b.Entities[7].Name += ", with a longer name that moves all that follows it"
	edited := read(b.Write(entity.AsRead))
	if edited.Entities[7].Name != b.Entities[7].Name {
		t.Errorf("the name is %q", edited.Entities[7].Name)
	}
	edited.Entities[7].Name = name
	if !bytes.Equal(edited.Write(entity.AsRead), data) {
		t.Error("undoing the edit does not give the original")
	}
}

func TestMadeUpHalvesComeBackInEachLayout(t *testing.T) {
	for _, l := range []*entity.Layout{entity.Hitman2016, entity.Hitman2, entity.Hitman3, entity.FirstLight} {
		for kind, data := range map[string][]byte{
			"TEMP": entity.WriteTemplate(l, hall(), 0), "TBLU": entity.WriteBlueprint(l, hall()),
		} {
			if !bytes.Equal(must(readHalf(kind, data, nil)).Write(entity.AsRead), data) {
				t.Errorf("a %s has changed", kind)
			}
		}
	}
}

func FuzzReadAndWrite(f *testing.F) {
	template, blueprint := everything()
	f.Add(template.Write(entity.AsRead), true, true)
	f.Add(template.Write(entity.AsRead), true, false)
	f.Add(blueprint.Write(entity.AsRead), false, false)
	for _, l := range []*entity.Layout{entity.Hitman2016, entity.FirstLight} {
		f.Add(entity.WriteTemplate(l, hall(), 0), true, false)
		f.Add(entity.WriteBlueprint(l, hall()), false, false)
	}
	f.Fuzz(func(t *testing.T, data []byte, isTemplate, hasTypes bool) {
		r := codec.Of(1, map[bool]string{true: "TEMP", false: "TBLU"}[isTemplate], data)
		if hasTypes {
			r.Types = madeUpTypes
		}
		h, err := readHalf(r.Type, data, r.Types)
		if err != nil {
			return
		}
		h.Write(entity.AsRead)
		contents, err := entity.Codec.Read(t.Context(), r)
		if err != nil {
			t.Fatal("it can be read, and not shown:", err)
		}
		contents.Complete(&contents.View)
		for node := range contents.Outline.Nodes {
			contents.Outline.Fields(node)
		}
	})
}
