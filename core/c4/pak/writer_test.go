package pak_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/packice/packice/core/c4/pak"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/property"
)

func folderOf(files map[string]string) fstest.MapFS {
	folder := fstest.MapFS{}
	for path, body := range files {
		folder[path] = &fstest.MapFile{Data: []byte(body)}
	}
	return folder
}

func write(t interface{ Fatal(...any) }, folder fs.FS, options pak.WriteOptions) []byte {
	var out bytes.Buffer
	if _, err := pak.Write(context.Background(), &out, folder, options); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestWritesTheDocumentedBytes(t *testing.T) {
	folder := folderOf(map[string]string{"Forest/Wood.tex": "grain"})
	for order, bigEndian := range map[binary.AppendByteOrder]bool{binary.LittleEndian: false, binary.BigEndian: true} {
		if diff := cmp.Diff(woodPack(order), write(t, folder, pak.WriteOptions{BigEndian: bigEndian})); diff != "" {
			t.Errorf("%v: %s", order, diff)
		}
	}
}

func TestRoundTrip(t *testing.T) {
	paths := rapid.StringMatching(`([A-C _é]{1,2}/){0,3}[a-z][a-z0-9 .]{0,5}\.[a-z0-9]{1,4}`)
	property.Check(t, func(t *rapid.T) {
		files := rapid.MapOf(paths, rapid.String()).Draw(t, "files")
		options := pak.WriteOptions{BigEndian: rapid.Bool().Draw(t, "bigEndian")}
		data := write(t, folderOf(files), options)
		if diff := cmp.Diff(files, contents(t, data)); diff != "" {
			t.Fatal(diff)
		}
		if !bytes.Equal(data, write(t, folderOf(files), options)) {
			t.Fatal("a second pack of the same files differs")
		}
	})
}

func TestPeersFormABalancedSearchTree(t *testing.T) {
	files := map[string]string{}
	for i := range 127 {
		files[fmt.Sprintf("%c%d.tex", "aB_"[i%3], i)] = ""
	}
	index := write(t, folderOf(files), pak.WriteOptions{})[16:]
	word := func(at uint32) uint32 { return binary.LittleEndian.Uint32(index[at:]) }
	firstResource := word(word(8+8) + 12)
	for path := range files {
		want := strings.ToUpper(strings.TrimSuffix(path, ".tex"))
		for at, depth := firstResource, 1; ; depth++ {
			if at == 0 || at%4 != 0 || depth > 7 {
				t.Fatalf("the search for %s reached link %d at depth %d", path, at, depth)
			}
			name, _, _ := strings.Cut(strings.ToUpper(string(index[at+16:])), "\x00")
			if want == name {
				break
			}
			if want > name {
				at += 4
			}
			at = word(at)
		}
	}
}

func TestFoldersAndTypesThatDifferInCaseMerge(t *testing.T) {
	data := write(t, folderOf(map[string]string{"Forest/A.TEX": "a", "forest/b.tex": "b"}), pak.WriteOptions{})
	if diff := cmp.Diff(map[string]string{"Forest/A.tex": "a", "Forest/b.tex": "b"}, contents(t, data)); diff != "" {
		t.Error(diff)
	}
}

func TestSkippedFilesAreNamed(t *testing.T) {
	folder := folderOf(map[string]string{
		".git/a.idx": "", "README": "", "Wood.tex": "a", "a.blend": "", "b.": "", "v1.0/x": "", "v1.0/Desktop.ini": "",
	})
	folder["link.tex"] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte("Wood.tex")}
	folder["loop"] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte("v1.0")}
	folder["pipe.tex"] = &fstest.MapFile{Mode: fs.ModeNamedPipe}
	var out bytes.Buffer
	skipped, err := pak.Write(t.Context(), &out, folder, pak.WriteOptions{})
	if err != nil {
		t.Fatal(err)
	}
	const hidden, untyped = "it is hidden", "it has no extension of 1 to 4 characters"
	want := []pak.Skipped{
		{".git", hidden}, {"README", untyped}, {"a.blend", untyped}, {"b.", untyped},
		{"loop", "it is a link to a folder"},
		{"pipe.tex", "it is not an ordinary file"}, {"v1.0/Desktop.ini", hidden}, {"v1.0/x", untyped},
	}
	if diff := cmp.Diff(want, skipped) +
		cmp.Diff(map[string]string{"Wood.tex": "a", "link.tex": "a"}, contents(t, out.Bytes())); diff != "" {
		t.Error(diff)
	}
}

func TestWhatCannotBePackedIsRefusedBeforeWriting(t *testing.T) {
	var overfull []filetree.File
	for i := range 17 {
		overfull = append(overfull, filetree.File{Path: fmt.Sprintf("%02d.mov", i), Size: 1<<32 - 1})
	}
	for _, c := range []struct {
		naming string
		kind   error
		folder fs.FS
	}{
		{"a/wood.TEX: its name differs from A/Wood.tex", fault.ErrUsage,
			folderOf(map[string]string{"A/Wood.tex": "", "a/wood.TEX": ""})},
		{"Intro.mov: a pack cannot hold", fault.ErrUnsupported,
			filetree.New(filetree.File{Path: "Intro.mov", Size: 1 << 32})},
		{"16.mov: the files before it", fault.ErrUnsupported, filetree.New(overfull...)},
		{"Gone.tex", fs.ErrNotExist, fstest.MapFS{"Gone.tex": {Mode: fs.ModeSymlink, Data: []byte("nowhere")}}},
	} {
		var out bytes.Buffer
		_, err := pak.Write(t.Context(), &out, c.folder, pak.WriteOptions{})
		wantFault(t, err, c.kind, c.naming)
		if out.Len() > 0 {
			t.Errorf("%s: wrote %d bytes", c.naming, out.Len())
		}
	}
}

func TestAFileThatChangesSizeIsNamed(t *testing.T) {
	for _, edited := range []string{"", "gr", "grainier"} {
		folder := folderOf(map[string]string{"Wood.tex": "grain"})
		edit := func(_, _ int64) { folder["Wood.tex"].Data = []byte(edited) }
		_, err := pak.Write(t.Context(), io.Discard, folder, pak.WriteOptions{Progress: edit})
		wantFault(t, err, fault.ErrUsage, "Wood.tex: its size changed")
	}
}

func TestProgressAndCancelling(t *testing.T) {
	folder := folderOf(map[string]string{"Big.mov": strings.Repeat("x", 2<<20+1)})
	var seen []int64
	write(t, folder, pak.WriteOptions{Progress: func(done, total int64) { seen = append(seen, total-done) }})
	if diff := cmp.Diff([]int64{2<<20 + 1, 1<<20 + 1, 1, 0}, seen); diff != "" {
		t.Error(diff)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := pak.Write(ctx, io.Discard, folder, pak.WriteOptions{Progress: func(_, _ int64) { cancel() }})
	wantFault(t, err, context.Canceled, "stopped")
}

func TestAFailedWriteIsReported(t *testing.T) {
	reader, writer := io.Pipe()
	_ = reader.Close()
	_, err := pak.Write(t.Context(), writer, fstest.MapFS{}, pak.WriteOptions{})
	wantFault(t, err, io.ErrClosedPipe, "closed")
}
