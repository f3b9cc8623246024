package pak_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/packice/packice/core/c4/pak"
	"github.com/packice/packice/core/fault"
)

// layout spells out a file: a number is a word, and a string is its bytes.
func layout(order binary.AppendByteOrder, fields ...any) (data []byte) {
	for _, field := range fields {
		switch field := field.(type) {
		case int:
			data = order.AppendUint32(data, uint32(field))
		case string:
			data = append(data, field...)
		}
	}
	return data
}

func little(fields ...any) []byte { return layout(binary.LittleEndian, fields...) }

func zeros(n int) string { return strings.Repeat("\x00", n) }

const signature, tex = 0x43344334, 0x00746578

// woodPack holds Forest/Wood.tex, laid out without the writer's help.
func woodPack(order binary.AppendByteOrder) []byte {
	return layout(order, 1, 0, signature, 96,
		0, 0,
		0, 0, 0, 28, zeros(4), // 8: the root
		0, 0, 52, 0, "Forest", zeros(2), // 28
		0, 0, tex, 68, // 52
		0, 0, 0, 5, "Wood", zeros(8), // 68
		"grain", zeros(11))
}

// woodPackWith replaces the word at an offset from the start of the index.
func woodPackWith(at int, word uint32) []byte {
	data := woodPack(binary.LittleEndian)
	binary.LittleEndian.PutUint32(data[16+at:], word)
	return data
}

// nestedFolders is a pack of one chain of folders, each inside the last.
func nestedFolders(depth int, name string) []byte {
	index := little(0, 0, 0, 0, 0, 25, zeros(1))
	for i := range depth {
		next := len(index) + 16 + len(name) + 1
		if i == depth-1 {
			next = 0
		}
		index = append(index, little(0, 0, 0, next, name, zeros(1))...)
	}
	return append(little(1, 0, signature, len(index)), index...)
}

func read(data []byte) (*pak.Reader, error) {
	return pak.NewReader(bytes.NewReader(data), int64(len(data)))
}

func contents(t interface{ Fatal(...any) }, data []byte) map[string]string {
	r, err := read(data)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range r.Entries {
		body, err := io.ReadAll(r.Open(entry))
		if err != nil || int64(len(body)) != entry.Size {
			t.Fatal("short read of", entry.Path(), err)
		}
		files[entry.Path()] = string(body)
	}
	return files
}

func wantFault(t *testing.T, err, kind error, naming string) {
	t.Helper()
	var failure *fault.Error
	if !errors.As(err, &failure) || !errors.Is(err, kind) || !strings.Contains(err.Error(), naming) ||
		failure.Fix == "" {
		t.Errorf("got %v, want a fault of kind %q that says %q and has a fix", err, kind, naming)
	}
}

func TestReadsBothByteOrders(t *testing.T) {
	for order, bigEndian := range map[binary.AppendByteOrder]bool{binary.LittleEndian: false, binary.BigEndian: true} {
		data := woodPack(order)
		r, err := read(data)
		if err != nil {
			t.Fatal(err)
		}
		want := []pak.Entry{{Name: "Forest/Wood", Type: "tex", Offset: 112, Size: 5}}
		if !slices.Equal(r.Entries, want) || r.BigEndian != bigEndian || !pak.Sniff(data[:16]) {
			t.Errorf("%v: got %+v", order, r)
		}
		if got := contents(t, data)["Forest/Wood.tex"]; got != "grain" {
			t.Errorf("%v: read %q", order, got)
		}
	}
}

func TestZeroBytesInATypeAreIgnored(t *testing.T) {
	if diff := cmp.Diff(map[string]string{"Forest/Wood.tex": "grain"},
		contents(t, woodPackWith(60, tex<<8))); diff != "" {
		t.Error(diff)
	}
}

func TestALongUnalignedChainOfPeersIsReadAndSorted(t *testing.T) {
	const count = 50_000
	index := little(0, 0, 0, 0, 25, 0, zeros(1), 0, 0, tex, 41)
	for i := range count {
		next := len(index) + 18
		if i == count-1 {
			next = 0
		}
		index = append(index, little(next, 0, 0, 0, string("Ba"[i%2]), zeros(1))...)
	}
	r, err := read(append(little(1, 0, signature, len(index)), index...))
	if err != nil {
		t.Fatal(err)
	}
	if len(r.Entries) != count || r.Entries[0].Name != "a" || r.Entries[count-1].Name != "B" {
		t.Errorf("got %d entries, from %v", len(r.Entries), r.Entries[0])
	}
}

var damagedPacks = map[string]struct {
	data   []byte
	naming string
}{
	"header cut short":         {woodPack(binary.LittleEndian)[:13], "the header"},
	"index longer than file":   {little(1, 0, signature, -1), "the index's length"},
	"no room for the root":     {little(1, 0, signature, 16, zeros(16)), "root folder"},
	"root inside itself":       {woodPackWith(20, 8), "at byte 36: a link leads back"},
	"resource is its own peer": {woodPackWith(72, 68), "already in use"},
	"type shared by folders":   {woodPackWith(16, 52), "already in use"},
	"records overlap":          {woodPackWith(68, 72), "already in use"},
	"link past the index":      {woodPackWith(64, 0xFFFFFFFF), "outside the index"},
	"link before the root":     {woodPackWith(64, 4), "outside the index"},
	"name without an end":      {little(1, 0, signature, 28, zeros(24), "root"), "a name"},
	"position past the file":   {woodPackWith(76, 0xFFFFFFFF), "Forest/Wood.tex"},
	"size past the file":       {woodPackWith(80, 17), "Forest/Wood.tex"},
}

func TestDamageIsRefused(t *testing.T) {
	for name, c := range damagedPacks {
		t.Run(name, func(t *testing.T) {
			_, err := read(c.data)
			wantFault(t, err, fault.ErrDamaged, c.naming)
		})
	}
}

func TestEveryCutThatLosesDataIsRefused(t *testing.T) {
	whole := woodPack(binary.LittleEndian)
	for size := range 112 + len("grain") {
		if _, err := read(whole[:size]); err == nil {
			t.Errorf("accepted the first %d bytes", size)
		}
	}
	_, err := pak.NewReader(bytes.NewReader(whole[:50]), int64(len(whole)))
	wantFault(t, err, fault.ErrDamaged, "ends early")
}

func TestLimits(t *testing.T) {
	_, err := pak.NewReader(bytes.NewReader(little(1, 0, signature, 1<<30, zeros(64))), 2<<30)
	wantFault(t, err, fault.ErrUnsupported, "index")
	_, err = read(nestedFolders(600, strings.Repeat("x", 1000)))
	wantFault(t, err, fault.ErrUnsupported, "names")
}

func TestOtherFilesAreNamed(t *testing.T) {
	for _, c := range []struct {
		naming string
		kind   error
		data   []byte
	}{
		{"empty", fault.ErrFormat, nil},
		{"newer C4", fault.ErrUnsupported, little("SKMG", zeros(40))},
		{"Quake", fault.ErrUnsupported, little("PACK", 12, 0)},
		{"ZIP", fault.ErrUnsupported, little("PK\x03\x04")},
		{"Unreal", fault.ErrUnsupported, little(zeros(400), 0x5A6F12E1, zeros(40))},
		{"Larian", fault.ErrUnsupported, little("LSPK", zeros(40))},
		{"Larian", fault.ErrUnsupported, little(zeros(400), "LSPK")},
		{"Godot", fault.ErrUnsupported, little("GDPC")},
		{"RE Engine", fault.ErrUnsupported, little("KPKA")},
		{"Starbound", fault.ErrUnsupported, little("SBAsset6")},
		{"PopCap", fault.ErrUnsupported, little(0x4D37BD37)},
		{"Chromium", fault.ErrUnsupported, little(4, 1, zeros(3), 21, zeros(2), 22, "x")},
		{"Chromium", fault.ErrUnsupported, little(5, 1, 1, zeros(2), 24, zeros(2), 25, "x")},
		{"not a C4", fault.ErrFormat, little(5, zeros(60))},
		{"not a C4", fault.ErrFormat, little(0x5A6F12E1, zeros(400))},
		{"not a C4", fault.ErrFormat, little("x")},
	} {
		_, err := read(c.data)
		wantFault(t, err, c.kind, c.naming)
		if pak.Sniff(c.data) {
			t.Errorf("%s sniffs as a pack", c.naming)
		}
	}
}

type countedReads struct {
	io.ReaderAt
	count int
}

func (c *countedReads) ReadAt(p []byte, offset int64) (int, error) {
	c.count++
	return c.ReaderAt.ReadAt(p, offset)
}

func TestOpeningTakesTwoReads(t *testing.T) {
	data := nestedFolders(100, "deep")
	file := &countedReads{ReaderAt: bytes.NewReader(data)}
	if _, err := pak.NewReader(file, int64(len(data))); err != nil || file.count != 2 {
		t.Errorf("%d reads, error %v", file.count, err)
	}
}

func FuzzNewReader(f *testing.F) {
	f.Add(woodPack(binary.LittleEndian))
	f.Add(woodPack(binary.BigEndian))
	f.Add(little(4, 1, zeros(3), 21, zeros(7)))
	for _, c := range damagedPacks {
		f.Add(c.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var failure *fault.Error
		if _, err := read(data); err == nil {
			contents(t, data)
		} else if !errors.As(err, &failure) {
			t.Errorf("%v is no fault", err)
		}
	})
}
