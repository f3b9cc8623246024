package rpkg_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/property"
)

var le = binary.LittleEndian

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(file []byte) (*rpkg.Reader, error) {
	return rpkg.NewReader(bytes.NewReader(file), int64(len(file)))
}

func content(r *rpkg.Reader, i int) ([]byte, error) {
	decoded, err := r.Open(r.Entry(i))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(decoded)
}

func anyID(layout rpkg.Layout) *rapid.Generator[rrid.ID] {
	return rapid.Map(rapid.Uint64Max(1<<56-1), func(n uint64) rrid.ID {
		if layout == rpkg.FirstLight {
			n |= 1 << 56
		}
		return rrid.ID(n)
	})
}

var anyData = rapid.OneOf(
	rapid.SliceOfN(rapid.Byte(), 0, 20),
	rapid.Map(rapid.IntRange(0, 70_000), func(n int) []byte { return make([]byte, n) }),
	rapid.Map(rapid.IntRange(0, 3000), func(n int) []byte {
		noise := make([]byte, n)
		must(rand.NewChaCha8([32]byte{}).Read(noise))
		return noise
	}),
)

func drawPackage(t *rapid.T) (rpkg.Header, []rpkg.Resource) {
	layout := rapid.SampledFrom([]rpkg.Layout{rpkg.Classic, rpkg.FirstLight, rpkg.Alpha}).Draw(t, "layout")
	h := rpkg.Header{Version: 1, Layout: layout, Patch: rapid.Bool().Draw(t, "patch")}
	if layout != rpkg.Alpha && rapid.Bool().Draw(t, "version 2") {
		h.Version, h.Chunk, h.Addon, h.PatchNumber = 2, rapid.Byte().Draw(t, "chunk"), rapid.Bool().Draw(t, "addon"),
			rapid.Byte().Draw(t, "number")
	}
	if h.Patch {
		h.Deletions = rapid.SliceOfN(anyID(layout), 0, 4).Draw(t, "deletions")
	}
	resources := make([]rpkg.Resource, rapid.IntRange(0, 5).Draw(t, "count"))
	for i := range resources {
		var references []rpkg.Reference
		for _, id := range rapid.SliceOfN(anyID(layout), 0, 3).Draw(t, "references") {
			references = append(references, rpkg.Reference{ID: id, Flag: rapid.Byte().Draw(t, "flag")})
		}
		resources[i] = rpkg.Resource{
			Data: anyData.Draw(t, "data"), Compress: layout != rpkg.Alpha && rapid.Bool().Draw(t, "compress"),
			Entry: rpkg.Entry{
				ID:           anyID(layout).Draw(t, "id"),
				Type:         rpkg.TypeOf(rapid.SampledFrom([]string{"TEMP", "wem"}).Draw(t, "type")),
				Scrambled:    layout != rpkg.Alpha && rapid.Bool().Draw(t, "scramble"),
				SystemMemory: rapid.Uint32().Draw(t, "system"), VideoMemory: rapid.Uint32().Draw(t, "video"),
				References: rpkg.NewReferences(rapid.SampledFrom([]rpkg.Form{rpkg.FlagsFirst, rpkg.IDsFirst}).Draw(t,
					"form"), references...),
			},
		}
	}
	return h, resources
}

func describe(e rpkg.Entry) string {
	return fmt.Sprint(e.ID, e.Type, e.Scrambled, e.SystemMemory, e.VideoMemory, e.References.Form(),
		slices.Collect(e.References.All()))
}

func checkReadsBack(t *rapid.T, file []byte, h rpkg.Header, resources []rpkg.Resource) *rpkg.Reader {
	r, err := open(file)
	if err != nil {
		t.Fatal(err)
	}
	if h.Layout == rpkg.FirstLight && len(resources)+len(h.Deletions) == 0 {
		h.Layout = rpkg.Classic // Nothing is left to tell them apart.
	}
	if fmt.Sprint(r.Header) != fmt.Sprint(h) || r.Len() != len(resources) {
		t.Fatalf("read %v with %d entries, wrote %v with %d", r.Header, r.Len(), h, len(resources))
	}
	for i, want := range resources {
		if e := r.Entry(i); describe(e) != describe(want.Entry) || e.Compressed() != want.Compress ||
			int(r.Size(i)) != len(want.Data) {
			t.Fatalf("read %v, wrote %v", e, want.Entry)
		}
		if data, err := content(r, i); err != nil || !bytes.Equal(data, want.Data) {
			t.Fatalf("entry %d has other data, or %v", i, err)
		}
	}
	return r
}

func TestRoundTrip(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		h, resources := drawPackage(t)
		if checkReadsBack(t, must(rpkg.Build(h, resources...)), h, resources).TableSizesWrong {
			t.Fatal("the table sizes are said to be wrong")
		}
	})
}

// countAt is the offset of the header's count, which the two table sizes follow.
func countAt(h rpkg.Header) int {
	h.Patch = false
	return len(h.AppendTables(nil, nil)) - 12
}

func TestWrongTableSizesAreWalkedByCount(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		h, resources := drawPackage(t)
		file := must(rpkg.Build(h, resources...))
		size := file[countAt(h)+4*rapid.IntRange(1, 2).Draw(t, "table"):]
		change := rapid.OneOf(rapid.Int32Range(-60, 60), rapid.Int32()).Filter(func(n int32) bool { return n != 0 })
		le.PutUint32(size, le.Uint32(size)+uint32(change.Draw(t, "change")))
		if !checkReadsBack(t, file, h, resources).TableSizesWrong {
			t.Fatal("the wrong size went unnoticed")
		}
	})
}

func TestScrambleKeepsItsPlaceBetweenReads(t *testing.T) {
	want := bytes.Repeat([]byte{0xDC, 0x45, 0xA6, 0x9C, 0xD3, 0x72, 0x4C, 0xAB}, 9)
	for _, pace := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.HalfReader} {
		if err := iotest.TestReader(rpkg.Scramble(pace(bytes.NewReader(make([]byte, len(want))))), want); err != nil {
			t.Error(err)
		}
	}
}

func TestFlags(t *testing.T) {
	for form, kinds := range map[rpkg.Form]map[byte]rpkg.Kind{
		rpkg.FlagsFirst: {0x1F: rpkg.Install, 0x3F: rpkg.Install, 0x5F: rpkg.Normal, 0x9F: rpkg.Weak, 0x81: rpkg.Weak},
		rpkg.IDsFirst:   {0x80: rpkg.Install, 0x00: rpkg.Normal, 0x02: rpkg.Normal, 0x04: rpkg.Weak},
	} {
		for flag, want := range kinds {
			if form.Kind(flag) != want || form.Kind(form.Flag(want)) != want {
				t.Errorf("form %X, flag %02X: want %s", form, flag, want)
			}
		}
	}
}

func TestBuildRefusesWhatNoPackageCanHold(t *testing.T) {
	for name, h := range map[string]rpkg.Header{
		"version 3":           {Version: 3},
		"alpha in version 2":  {Version: 2, Layout: rpkg.Alpha},
		"compressed alpha":    {Version: 1, Layout: rpkg.Alpha},
		"a base that deletes": {Version: 1, Deletions: []rrid.ID{1}},
	} {
		if _, err := rpkg.Build(h, rpkg.Resource{Data: []byte("data"), Compress: true}); !errors.Is(err,
			fault.ErrUsage) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
