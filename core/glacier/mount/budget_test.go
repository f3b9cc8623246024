package mount_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
)

// padded is a file that goes on in zeros.
type padded []byte

func (h padded) ReadAt(p []byte, at int64) (int, error) {
	clear(p)
	_, _ = bytes.NewReader(h).ReadAt(p, at)
	return len(p), nil
}

// claiming is a version 1 package of a given size that begins with these words.
func claiming(name string, size uint32, words ...uint32) filetree.File {
	head := padded(must(binary.Append([]byte("GKPR"), binary.LittleEndian, words)))
	return filetree.File{Path: name, Size: int64(size), Open: func() (io.ReaderAt, error) { return head, nil }}
}

func withReferences(name string, count uint32) filetree.File {
	const headerAndOffsets, record = 36, 24
	chunk := 4 + 9*count
	size := headerAndOffsets + record + chunk
	return claiming(name, size, 1, 20, record+chunk, 0xFFFFFFFF, 0, size, 0, 0, 0, chunk, 0, 0, 0, 0, count|3<<30)
}

func refusedAlone(t *testing.T, g *mount.Game, packages int, says string) {
	t.Helper()
	if len(g.Packages) != packages || len(g.Problems) != 1 || !errors.Is(g.Problems[0], fault.ErrUnsupported) ||
		!strings.Contains(g.Problems[0].Error(), says) {
		t.Errorf("%d packages, problems %v", len(g.Packages), g.Problems)
	}
}

func TestTablesShareOneLimit(t *testing.T) {
	// The first is outsized and fits; the second would fit alone.
	g := open(append(files("", "chunk2"+adds), withReferences("chunk0.rpkg", 4_000_000),
		withReferences("chunk1.rpkg", 57_000_000))...)
	refusedAlone(t, g, 2, "chunk1.rpkg: opening it would take the packages' tables over the limit of 512 MiB")
}

func TestDeletionsShareOneLimit(t *testing.T) {
	const count = 1<<20 + 1
	patches := []filetree.File{
		claiming("chunk0patch1.rpkg", 20+8*count, 0, 0, 0, count),
		claiming("chunk0patch2.rpkg", 20+8*count, 0, 0, 0, count),
	}
	refusedAlone(t, open(slices.Concat(files("", "chunk0"+adds), patches)...), 2, "deletion lists over the limit")
}
