package loosefile_test

import (
	"testing"
	"testing/fstest"

	"github.com/packice/packice/core/internal/format/loosefile"
)

func TestAResourceIsReadWithItsOwnSideFileOnly(t *testing.T) {
	const sideFile = `{"hash_reference_data": [{"hash": "0011111111111111", "flag": "1F"}]}`
	for _, name := range []string{"dub/00962CB9FEA57C86.WWES", "dub/00962CB9FEA57C86.WWES.wem"} {
		folder := fstest.MapFS{
			name: {Data: []byte("sound")}, name + ".meta.json": {Data: []byte(sideFile)},
			"dub/0022222222222222.TEMP": {}, "dub/0022222222222222.TEMP.meta": {Data: []byte("damaged")},
		}
		read, err := loosefile.Read(t.Context(), folder, name, name+".meta", name+".meta.json")
		if err != nil || len(read) != 1 || read[0].Type.String() != "WWES" || read[0].References.Len() != 1 {
			t.Errorf("%s is read as %+v, %v", name, read, err)
		}
	}
}
