package rpkg_test

import (
	"bytes"
	"fmt"
	"io"
	"log"

	"github.com/packice/packice/core/glacier/rpkg"
)

func Example() {
	file, err := rpkg.Build(rpkg.Header{Version: 2, Patch: true, PatchNumber: 10}, rpkg.Resource{
		Entry: rpkg.Entry{ID: 0x00123456789ABCDE, Type: rpkg.TypeOf("JSON"), Scrambled: true},
		Data:  []byte(`{"slots": 4}`), Compress: true,
	})
	if err != nil {
		log.Fatal(err)
	}

	r, err := rpkg.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		log.Fatal(err)
	}
	entry := r.Entry(0)
	decoded, err := r.Open(entry)
	if err != nil {
		log.Fatal(err)
	}
	data, err := io.ReadAll(decoded)
	fmt.Println(r.Patch, entry.ID, entry.Type, string(data), err)
	// Output: true 00123456789ABCDE JSON {"slots": 4} <nil>
}
