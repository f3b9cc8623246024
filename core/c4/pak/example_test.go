package pak_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/packice/packice/core/c4/pak"
)

func Example() {
	folder := fstest.MapFS{"Forest/Wood.tex": {Data: []byte("grain")}, "README": {}}
	var file bytes.Buffer
	skipped, err := pak.Write(context.Background(), &file, folder, pak.WriteOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("skipped %s: %s\n", skipped[0].Path, skipped[0].Reason)

	pack, err := pak.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		log.Fatal(err)
	}
	for _, entry := range pack.Entries {
		fmt.Println(entry.Name, entry.Type, entry.Size)
	}
	// Output:
	// skipped README: it has no extension of 1 to 4 characters
	// Forest/Wood tex 5
}
