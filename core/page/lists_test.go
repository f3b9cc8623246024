package page_test

import (
	"bytes"
	"compress/gzip"
	"testing"

	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/page/lists"
)

func TestDecodeList(t *testing.T) {
	const list = "00123456789ABCDE.PRIM,crate\n"
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	must(w.Write([]byte(list)))
	must(0, w.Close())
	p := newBrowser(t, lists.Table)
	p.lent = [][]byte{packed.Bytes(), []byte("HMLA")}
	p.send(t.Context(), "decodeList", host.File{Path: "list.gz", Size: int64(packed.Len())})
	equal(t, "output", string(p.output), list)
	equal(t, "label", p.progress[0].Label, "Unpacking the hash list")
	refusal := p.refuses("decodeList", host.File{Handle: 1, Path: "tools/names.hmla", Size: 4}, "localisation")
	equal(t, "file", refusal[0].File, "names.hmla")
}
