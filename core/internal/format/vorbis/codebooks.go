package vorbis

import (
	"bytes"
	"compress/zlib"
	"io"
	"sync"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/codec"
)

// bookCount is how many codebooks Wwise has. Every one is a book of libvorbis, whose notice is in LICENSE-libvorbis.
const bookCount = 598

// TableFile names the file of codebooks in this folder, which generate_test.go makes. It is a zlib stream that has, for
// each book in turn, a 32-bit count of bits and then the book as a standard setup holds it, filled up to a whole byte.
const TableFile = "codebooks.bin"

// ReadTable gives that file's bytes. The command has them built in. The page sets this to a function that fetches
// them, so that nobody downloads them who plays no sound.
var ReadTable func() ([]byte, error)

type book struct {
	data []byte
	bits int
}

var loaded struct {
	sync.Mutex
	table []book
}

// codebooks reads the table on first use. A failure is not kept, since the next download may work.
func codebooks() ([]book, error) {
	loaded.Lock()
	defer loaded.Unlock()
	if loaded.table != nil {
		return loaded.table, nil
	}
	file, err := ReadTable()
	if err == nil {
		loaded.table, err = parseTable(file)
	}
	if err != nil {
		return nil, fault.New(err, "Check the connection, and try again.",
			"the Vorbis codebooks could not be loaded (%v)", err)
	}
	return loaded.table, nil
}

// parseTable trusts a file whose checksum is right.
func parseTable(file []byte) ([]book, error) {
	in, err := zlib.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(in)
	if err != nil {
		return nil, err
	}
	c, table := codec.Cursor{Data: data}, make([]book, bookCount)
	for i := range table {
		bits := c.U32()
		table[i] = book{c.Take((bits + 7) / 8), bits}
	}
	return table, nil
}
