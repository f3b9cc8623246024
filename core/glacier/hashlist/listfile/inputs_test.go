package listfile_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/ulikunitz/xz/lzma"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// crates(100) is the hash_list.txt in testdata.
func crates(n int) string {
	var list strings.Builder
	list.WriteString("# Made up.\n")
	for i := range n {
		fmt.Fprintf(&list, "%016X.PRIM,crate %d\n", i, i)
	}
	return list.String()
}

// madeBy7Zip is an archive of made-up files, packed by 7-Zip itself.
func madeBy7Zip(name string) string { return string(must(os.ReadFile("testdata/" + name + ".7z"))) }

func through[W io.WriteCloser](newWriter func(io.Writer) W, text string) string {
	var out bytes.Buffer
	w := newWriter(&out)
	must(io.WriteString(w, text))
	must(0, w.Close())
	return out.String()
}

func gzipped(text string) string { return through(gzip.NewWriter, text) }

func zipped(members ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i, text := range members {
		must(io.WriteString(must(w.Create(fmt.Sprint("folder/", i))), text))
	}
	must(0, w.Close())
	return out.String()
}

// sml packs a Smile document that shares keys and values.
func sml(document string) string {
	return through(func(w io.Writer) *brotli.Writer { return brotli.NewWriterLevel(w, 2) }, ":)\n\x03"+document)
}

func key(name string) string { return string([]byte{0x7F + byte(len(name))}) + name }

func short(text string) string { return string([]byte{0x3F + byte(len(text))}) + text }

func sevenZip(packed, header string) string {
	le := binary.LittleEndian
	start := le.AppendUint64(le.AppendUint64([]byte("7z\xbc\xaf\x27\x1c\x00\x04\x00\x00\x00\x00"), uint64(len(packed))),
		uint64(len(header)))
	return string(le.AppendUint32(start, crc32.ChecksumIEEE([]byte(header)))) + packed + header
}

func number(n int) string { return string(binary.LittleEndian.AppendUint64([]byte{0xFF}, uint64(n))) }

// claiming is a 7z of text that claims this size, and a 4 GiB dictionary.
func claiming(text string, size int) string {
	packed := through(func(w io.Writer) *lzma.Writer2 { return must(lzma.NewWriter2(w)) }, text)
	return sevenZip(packed, "\x01\x04\x06\x00\x01\x09"+number(len(packed))+
		"\x00\x07\x0b\x01\x00\x01\x21\x21\x01\x28\x0c"+number(size)+"\x00\x00\x00")
}
