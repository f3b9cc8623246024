package rpkg_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// smallPackages has one of each shape.
func smallPackages() [][]byte {
	var files [][]byte
	for _, h := range []rpkg.Header{
		{Version: 1, Layout: rpkg.Classic},
		{Version: 2, Layout: rpkg.Classic},
		{Version: 2, Layout: rpkg.FirstLight},
		{Version: 1, Layout: rpkg.Alpha},
	} {
		encoded := h.Layout != rpkg.Alpha
		references := rpkg.NewReferences(rpkg.FlagsFirst, rpkg.Reference{ID: 0x00B1B2B3B4B5B6B7, Flag: 0x1F})
		resources := []rpkg.Resource{
			{Entry: rpkg.Entry{ID: 0x00A1A2A3A4A5A6A7, Type: rpkg.TypeOf("TEMP"), References: references},
				Data: bytes.Repeat([]byte("crate "), 9), Compress: encoded},
			{Entry: rpkg.Entry{ID: 0x00B1B2B3B4B5B6B7, Type: rpkg.TypeOf("TBLU"), Scrambled: encoded},
				Data: []byte("barrel")},
		}
		files = append(files, must(rpkg.Build(h, resources...)))
		h.Patch, h.Deletions = true, []rrid.ID{0x00C1C2C3C4C5C6C7}
		files = append(files, must(rpkg.Build(h, resources...)), must(rpkg.Build(h)))
	}
	return files
}

func TestEveryCutIsNoticed(t *testing.T) {
	for n, file := range smallPackages() {
		whole := must(open(file))
		for length := range len(file) {
			want := fault.ErrDamaged
			switch {
			case length < 4:
				want = fault.ErrFormat
			case whole.Len() == 0 && length == countAt(whole.Header)+12, whole.Layout == rpkg.Alpha && length == 16:
				want = nil // What is left is a whole empty base.
			}
			if _, err := open(file[:length]); !errors.Is(err, want) {
				t.Errorf("package %d cut to %d bytes: got %v, want %v", n, length, err, want)
			}
		}
	}
}

func TestClaimsAreCheckedBeforeAllocating(t *testing.T) {
	const count, deletions, offset, sizeWord, chunkSize, size, references = 4, 16, 36, 44, 72, 80, 92
	for name, test := range map[string]struct {
		at    int
		claim uint32
	}{
		"resources":            {count, 0xFFFFFFFF},
		"deletions":            {deletions, 0xFFFFFFFF},
		"an offset":            {offset + 4, 0xFFFFFFFF},
		"a block's length":     {sizeWord, 0x7FFFFFFF},
		"a reference chunk":    {chunkSize, 0xFFFFFFFF},
		"references":           {references, 0xFFFFFFFF},
		"4 GiB of data":        {size, 0xFFFFFFFF},
		"more data than is in": {size, 55},
		"less data than is in": {size, 53},
	} {
		file := smallPackages()[1]
		le.PutUint32(file[test.at:], test.claim)
		r, err := open(file)
		if err == nil {
			_, err = content(r, 0)
		}
		if !errors.Is(err, fault.ErrDamaged) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestClaimsThatFitAHugeFileMeetALimit(t *testing.T) {
	head := rpkg.Header{Version: 1}.AppendTables(nil, nil)
	le.PutUint32(head[4:], 500_000_000)
	file := &sparse{pieces: map[int64][]byte{0: head}}
	if _, err := rpkg.NewReader(file, 36_000_000_000); !errors.Is(err, fault.ErrUnsupported) || file.read > 160<<10 {
		t.Errorf("got %v after reading %d bytes", err, file.read)
	}
}

type failing struct{ err error }

func (f failing) ReadAt([]byte, int64) (int, error) { return 0, f.err }

func TestReadErrorIsNotTakenForDamage(t *testing.T) {
	unplugged := errors.New("unplugged")
	if _, err := rpkg.NewReader(failing{unplugged}, 100); !errors.Is(err, unplugged) {
		t.Errorf("got %v", err)
	}
}

func FuzzReader(f *testing.F) {
	for _, file := range smallPackages() {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		r, err := open(file)
		if explained := (*fault.Error)(nil); err != nil {
			if !errors.As(err, &explained) || explained.Fix == "" {
				t.Fatalf("no fix is given for %v", err)
			}
			return
		}
		for i := range r.Len() {
			if refs := r.References(i); len(slices.Collect(refs.All())) != refs.Len() {
				t.Fatalf("entry %d miscounts its references", i)
			}
			if data, err := content(r, i); err == nil && len(data) != int(r.Size(i)) {
				t.Fatalf("entry %d gave %d bytes of %d", i, len(data), r.Size(i))
			}
		}
	})
}
