package listfile_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"

	"github.com/packice/packice/core/glacier/hashlist/listfile"
)

func ExampleRead() {
	data, err := os.ReadFile("testdata/lzma2.7z")
	if err != nil {
		log.Fatal(err)
	}
	list, err := listfile.Read(context.Background(), bytes.NewReader(data), int64(len(data)))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(list.Len(), list.At(10))
	// Output: 100 000000000000000A.PRIM,crate 10
}
