package mods_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/query/mods"
)

// countingReader adds up the bytes that are read.
type countingReader struct {
	data []byte
	read *atomic.Int64
}

func (r countingReader) ReadAt(p []byte, at int64) (int, error) {
	r.read.Add(int64(len(p)))
	return bytes.NewReader(r.data).ReadAt(p, at)
}

// zippedMod has the same resources whatever its patch number, in an order of its own.
// The first, which is too large for a batch, and the second end in that number.
func zippedMod(t *testing.T, patch int, read *atomic.Int64) filetree.File {
	noise := rand.NewChaCha8([32]byte{})
	resources := make([]rpkg.Resource, 200)
	for i := range resources {
		data := make([]byte, 100<<10)
		if i == 0 || i == 2 {
			data = make([]byte, 5<<20)
		}
		_, _ = noise.Read(data) // it never fails
		if i < 2 {
			data[len(data)-1] = byte(patch)
		}
		entry := rpkg.Entry{ID: rrid.ID(i + 1), Type: rpkg.TypeOf("TEST"), Scrambled: patch%2 == 0}
		resources[i] = rpkg.Resource{Entry: entry, Data: data}
	}
	rand.New(rand.NewPCG(uint64(patch), 0)).Shuffle(len(resources), func(i, j int) {
		resources[i], resources[j] = resources[j], resources[i]
	})
	data, err := rpkg.Build(rpkg.Header{Version: 2, Layout: rpkg.Classic, Patch: true}, resources...)
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	member := filetree.New(filetree.Bytes(fmt.Sprintf("chunk0patch%d.rpkg", patch), data))
	if err := errors.Join(err, archive.AddFS(member), archive.Close()); err != nil {
		t.Fatal(err)
	}
	open := func() (io.ReaderAt, error) { return countingReader{out.Bytes(), read}, nil }
	return filetree.File{Path: fmt.Sprint(patch, ".zip"), Size: int64(out.Len()), Open: open}
}

func TestZippedPackagesAreDecompressedOnce(t *testing.T) {
	var read atomic.Int64
	first, second := zippedMod(t, 10, &read), zippedMod(t, 11, &read)
	g, _, err := game.Open(t.Context(), game.Options{}, intake.Input{Files: filetree.New(first, second)})
	if err != nil {
		t.Fatal(err)
	}
	defer g.Close()
	judge := func(name string, differing []string, err error) {
		if want := []string{rrid.ID(1).String(), rrid.ID(2).String()}; err != nil || !slices.Equal(differing, want) {
			t.Errorf("%s: %v differ, with %v", name, differing, err)
		}
		if passes := float64(read.Swap(0)) / float64(first.Size+second.Size); passes > 1.2 {
			t.Errorf("%s read the archives %.1f times over", name, passes)
		}
	}

	var lost, contested []string
	report, err := mods.Analyse(t.Context(), g, nil)
	for _, overlap := range report.Overlaps {
		if overlap.Verdict != mods.Identical {
			lost = append(lost, overlap.ID.String())
		}
	}
	judge("mods", lost, err)

	conflicts, err := mods.FindConflicts(t.Context(), g, nil)
	for _, contest := range conflicts.Contests {
		if !contest.Identical {
			contested = append(contested, contest.Name)
		}
	}
	judge("conflicts", contested, err)
}
