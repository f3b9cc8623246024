package unpacked_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
)

// manyJobs has more bytes than are ever in flight.
func manyJobs() *unpacked.Package {
	p := &unpacked.Package{}
	for i := range 60 {
		data := bytes.Repeat(fmt.Append(nil, i, "text"), i*3000)
		p.Resources = append(p.Resources, unpacked.NewResource(rrid.Hash(fmt.Sprint(i), 0),
			rpkg.TypeOf([]string{"PRIM", "TEMP", "WWEM"}[i%3]), uint32(len(data)), opener(data)))
	}
	p.NameAs("chunk0.rpkg")
	return p
}

func TestOutputIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	p := manyJobs()
	alone := build(p, "chunk0.rpkg")
	runtime.GOMAXPROCS(8)
	var together memory
	var last [2]int64
	must(0, p.Write(t.Context(), &together, func(done, total int64) { last = [2]int64{done, total} }))
	equal(t, "same bytes", bytes.Equal(alone, together), true)
	equal(t, "progress ends", last[0], last[1])
	built := reader(alone)
	for i, r := range p.Resources {
		equal(t, "same data", bytes.Equal(readAll(must(built.Open(built.Entry(i)))), readAll(must(r.Open()))), true)
	}
}

// forwardsOnly counts the reads that begin before the end of an earlier one.
type forwardsOnly struct {
	io.ReaderAt
	end, backwards atomic.Int64
}

func (f *forwardsOnly) ReadAt(p []byte, offset int64) (int, error) {
	if f.end.Swap(offset+int64(len(p))) > offset {
		f.backwards.Add(1)
	}
	return f.ReaderAt.ReadAt(p, offset)
}

// Each step back in a deflated ZIP member would inflate it again from its start.
func TestStoredResourcesAreReadInOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	original := build(manyJobs(), "chunk0.rpkg")
	file := &forwardsOnly{ReaderAt: bytes.NewReader(original)}
	source := must(rpkg.NewReader(file, int64(len(original))))
	p := &unpacked.Package{}
	for i := range source.Len() {
		p.Resources = append(p.Resources, unpacked.Resource{Entry: source.Entry(i), Stored: source})
	}
	p.NameAs("chunk0.rpkg")
	file.end.Store(0)
	file.backwards.Store(0)
	equal(t, "same bytes", bytes.Equal(build(p, "chunk0.rpkg"), original), true)
	equal(t, "reads that went back", file.backwards.Load(), 0)
}

func TestCancellingStopsEachDirection(t *testing.T) {
	p := manyJobs()
	ctx, cancel := context.WithCancel(t.Context())
	var out memory
	fails(t, p.Write(ctx, &out, func(done, total int64) {
		if done > total/2 {
			cancel()
		}
	}), context.Canceled)
	equal(t, "looks like a package", rpkg.Sniff(out), false)

	_, err := unpacked.Read(ctx, folderOf(crate, ""))
	fails(t, err, context.Canceled)

	ctx, cancel = context.WithCancel(t.Context())
	discard := unpacked.Output{Concurrent: true, Add: func(_ string, data io.Reader) error {
		_, err := io.Copy(io.Discard, data)
		return err
	}}
	_, err = planWhole(reader(build(p, "chunk0.rpkg")), "chunk0.rpkg", unpacked.ExtractOptions{}).Write(ctx, discard,
		func(int64, int64) { cancel() })
	fails(t, err, context.Canceled)
}

func TestAFileThatChangesSizeFails(t *testing.T) {
	for _, size := range []int{10, 2 << 20} {
		for _, change := range []int{-1, 1} {
			r := unpacked.NewResource(1, rpkg.TypeOf("WWEM"), uint32(size), opener(make([]byte, size+change)))
			r.File = "voice.wem"
			p := unpacked.Package{Header: classic, Resources: []unpacked.Resource{r}}
			fails(t, p.Write(t.Context(), &memory{}, nil), fault.ErrUsage, "voice.wem: its size changed")
		}
	}
}

func TestNameAs(t *testing.T) {
	p := &unpacked.Package{}
	for file, want := range map[string]rpkg.Header{
		"Chunk2Patch300.rpkg":   {Patch: true, Chunk: 2, PatchNumber: 44},
		"chunk4patch2 (1).rpkg": {Patch: true, Chunk: 4, PatchNumber: 2},
		"dlc7part1.rpkg":        {Chunk: 7},
		"my-patch.rpkg":         {Patch: true},
		"mod.rpkg":              {},
	} {
		want.Version, want.Layout = 2, rpkg.Classic
		p.NameAs(file)
		equal(t, file, p.Header, want)
	}
}
