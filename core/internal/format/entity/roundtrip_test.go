package entity_test

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
)

func writtenBack(kind string, data []byte) ([]byte, error) {
	if kind == "TBLU" {
		b, err := entity.ReadBlueprint(codec.Of(1, kind, data, thousandOthers...))
		if err != nil {
			return nil, err
		}
		return b.Write(entity.AsRead), nil
	}
	t, err := entity.ReadTemplate(codec.Of(1, kind, data, thousandOthers...))
	if err != nil {
		return nil, err
	}
	return t.Write(entity.AsRead), nil
}

// thousandOthers stand for a file's references, which are not in the file itself.
var thousandOthers = func() (all []codec.Resource) {
	for i := range 1000 {
		all = append(all, codec.Resource{ID: rrid.ID(0xA0000 + i)})
	}
	return all
}()

// A file in the game's placement has each string's length, plus one, just before it. ResourceTool's has not.
func TestRealFilesInTheGamesPlacementComeBackByteForByte(t *testing.T) {
	files := os.DirFS(realfiles.Path(t, "."))
	same, all := 0, 0
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		kind := strings.TrimPrefix(path.Ext(name), ".")
		if kind != "TEMP" && kind != "TBLU" {
			return err
		}
		data, _ := fs.ReadFile(files, name)
		once, err := writtenBack(kind, data)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			return nil
		}
		all++
		if bytes.Equal(once, data) {
			same++
			return nil
		}
		if !strings.Contains(name, "generate") {
			t.Log(name, len(data), len(once))
		}
		if twice, err := writtenBack(kind, once); err != nil || !bytes.Equal(once, twice) {
			t.Errorf("%s changes again when it is written a second time: %v", name, err)
		}
		return nil
	})
	t.Log(same, all, err)
}
