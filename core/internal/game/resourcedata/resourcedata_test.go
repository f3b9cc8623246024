package resourcedata_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// disk is a package's bytes, which counts the reads of them.
type disk struct {
	data  []byte
	reads int
	*mount.Package
}

func (d *disk) ReadAt(p []byte, offset int64) (int, error) {
	d.reads++
	return bytes.NewReader(d.data).ReadAt(p, offset)
}

func (d *disk) at(i int) resourcedata.Resource {
	return resourcedata.Resource{Package: d.Package, Index: i}
}

func write(t *testing.T, resources ...rpkg.Resource) *disk {
	t.Helper()
	for i := range resources {
		resources[i].ID, resources[i].Type = rrid.ID(i+1), rpkg.TypeOf("TEST")
	}
	data, err := rpkg.Build(rpkg.Header{Version: 2, Layout: rpkg.Classic}, resources...)
	if err != nil {
		t.Fatal(err)
	}
	d := &disk{data: data}
	file := filetree.File{
		Path: "chunk0.rpkg", Size: int64(len(data)), Open: func() (io.ReaderAt, error) { return d, nil },
	}
	g, err := mount.Open(t.Context(), filetree.New(file), mount.Options{})
	if err != nil || len(g.Problems) > 0 {
		t.Fatal(err, g)
	}
	d.Package, d.reads = g.Packages[0], 0
	return d
}

type verdicts struct {
	Same       []bool
	Unreadable map[int]*fault.Error
}

func compareAll(ctx context.Context, pairs []resourcedata.Pair) (v verdicts, err error) {
	v = verdicts{make([]bool, len(pairs)), map[int]*fault.Error{}}
	c := resourcedata.NewComparison(pairs, func(pair int, same bool, unreadable *fault.Error) {
		v.Same[pair] = same
		if unreadable != nil {
			v.Unreadable[pair] = unreadable
		}
	})
	for c.Unread() > 0 && err == nil {
		err = c.Step(ctx)
	}
	return v, err
}

func everyStorage(text string) (resources []rpkg.Resource) {
	for way := range 4 {
		resources = append(resources, rpkg.Resource{
			Entry: rpkg.Entry{Scrambled: way&1 != 0}, Compress: way&2 != 0, Data: []byte(text),
		})
	}
	return resources
}

func TestStorageMakesNoDifference(t *testing.T) {
	for _, size := range []int{1, 100, 3<<20 + 5} {
		text := strings.Repeat("a", size)
		a, b := write(t, everyStorage(text+"1")...),
			write(t, append(everyStorage(text+"1"), everyStorage(text+"2")...)...)
		var pairs []resourcedata.Pair
		for n := range 4 * 8 {
			pairs = append(pairs, resourcedata.Pair{A: a.at(n / 8), B: b.at(n % 8)})
		}
		verdicts, err := compareAll(t.Context(), pairs)
		if err != nil || len(verdicts.Unreadable) > 0 {
			t.Fatal(err, verdicts.Unreadable)
		}
		for n, pair := range pairs {
			same, err := resourcedata.Same(t.Context(), pair.A, pair.B)
			if want := n%8 < 4; err != nil || same != want || verdicts.Same[n] != want {
				t.Errorf("size %d, pair %d: Same gave %v, %v and Compare %v", size, n, same, err, verdicts.Same[n])
			}
		}
	}
}

func TestDifferentSizesNeedNoReading(t *testing.T) {
	d := write(t, rpkg.Resource{Data: []byte("one")}, rpkg.Resource{Data: []byte("three")})
	if same, err := resourcedata.Same(t.Context(), d.at(0), d.at(1)); same || err != nil || d.reads > 0 {
		t.Errorf("got %v, %v after %d reads", same, err, d.reads)
	}
}

func twins(t *testing.T, count int) (a, b *disk, pairs []resourcedata.Pair) {
	resources := make([]rpkg.Resource, count)
	for i := range resources {
		resources[i] = rpkg.Resource{Data: fmt.Appendf(nil, "%01000d", i), Compress: i%2 == 0}
	}
	a, b = write(t, resources...), write(t, resources...)
	for i := range count {
		pairs = append(pairs, resourcedata.Pair{A: a.at(count - 1 - i), B: b.at(count - 1 - i)})
	}
	return a, b, pairs
}

func TestNeighboursAreReadTogether(t *testing.T) {
	a, b, pairs := twins(t, 10_000)
	if _, err := compareAll(t.Context(), pairs); err != nil || a.reads+b.reads > 4 {
		t.Errorf("got %v after %d reads", err, a.reads+b.reads)
	}
}

func TestAnUnreadableResourceSparesItsNeighbours(t *testing.T) {
	_, b, pairs := twins(t, 4)
	b.data = b.data[:len(b.data)-1]
	b.data[b.Entry(0).Offset] = 0xFF
	verdicts, err := compareAll(t.Context(), pairs)
	if got := fmt.Sprint(verdicts.Same); err != nil || got != "[false true true false]" {
		t.Fatal(got, err)
	}
	for pair, want := range map[int]string{
		0: "0000000000000004 runs past the end", 3: "0000000000000001 does not decompress",
	} {
		if got := verdicts.Unreadable[pair]; got.File != "chunk0.rpkg" || !strings.Contains(got.Cause, want) {
			t.Errorf("got %v, want %q", got, want)
		}
	}
}

func TestCompareStopsWhenCancelled(t *testing.T) {
	a, _, pairs := twins(t, 4)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := compareAll(ctx, pairs); !errors.Is(err, context.Canceled) || a.reads > 0 {
		t.Errorf("got %v after %d reads", err, a.reads)
	}
}
