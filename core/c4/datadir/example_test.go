package datadir_test

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"log"
	"testing/fstest"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/c4/pak"
)

func Example() {
	ctx := context.Background()
	var pack bytes.Buffer
	if _, err := pak.Write(ctx, &pack, fstest.MapFS{"Forest/Wood.tex": {Data: []byte("packed")}},
		pak.WriteOptions{}); err != nil {
		log.Fatal(err)
	}
	data := fstest.MapFS{"Demo.pak": {Data: pack.Bytes()}, "Demo/Forest/Wood.tex": {Data: []byte("edited")}}

	dir, err := datadir.Open(ctx, data, datadir.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer dir.Close()
	path := dir.Find("forest/wood")[0]
	for _, link := range dir.Chain(path) {
		fmt.Println(link.Reason)
	}
	body, err := fs.ReadFile(dir.With(map[string]string{"Demo.pak": ""}), path)
	fmt.Println("Without the pack:", string(body), err)
	// Output:
	// Demo.pak wins over Demo: a pack is used in place of the folder of the same name.
	// Demo loses to Demo.pak: a pack is used in place of the folder of the same name.
	// Without the pack: edited <nil>
}
