package unarchive_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/zipfs"
	"github.com/packice/packice/core/internal/format/unarchive"
)

// The 7z files were made by 7-Zip from a made-up mod. The RAR is version 4 and stored, written from the format's
// description.
func read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func convert(ctx context.Context, archive []byte) (*zip.Reader, error) {
	var out bytes.Buffer
	if err := unarchive.ToZip(ctx, &out, bytes.NewReader(archive), int64(len(archive)),
		func(_, _ int64) {}); err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len()))
}

func TestEachFormatBecomesAZip(t *testing.T) {
	for name, id := range map[string]string{"chair.7z": "a.Chair", "arsenal.rar": "b.Arsenal"} {
		archive, err := convert(t.Context(), read(t, name))
		if err != nil {
			t.Fatal(err)
		}
		manifest, err := fs.ReadFile(archive, id+"/manifest.json")
		content, _ := fs.Glob(archive, id+"/*/*/*")
		if err != nil || len(content) != 1 || !bytes.Contains(manifest, []byte(id)) {
			t.Errorf("%s: %d files, manifest %q, %v", name, len(archive.File), manifest, err)
		}
	}
}

// links.rar is version 5, written from the format's description. It has a.txt, then b.txt as a copy of that,
// c.txt as a hard link to b.txt, and an empty folder.
func TestLinksAndEmptyFoldersAreKept(t *testing.T) {
	for name, want := range map[string][]string{
		"links.rar":  {"mod/a.txt=same", "mod/b.txt=same", "mod/c.txt=same", "mod/empty/"},
		"folders.7z": {"mod/a.txt=same", "mod/empty/"},
	} {
		var out bytes.Buffer
		archive := read(t, name)
		err := unarchive.ToZip(t.Context(), &out, bytes.NewReader(archive), int64(len(archive)), func(_, _ int64) {})
		if err != nil {
			t.Fatal(name, err)
		}
		files, err := zipfs.Open(filetree.New(filetree.Bytes("z", out.Bytes())), "z")
		if err != nil {
			t.Fatal(name, err)
		}
		paths, _ := fs.Glob(files, "mod/*")
		for i, path := range paths {
			if data, err := fs.ReadFile(files, path); err == nil {
				paths[i] += "=" + string(data)
			} else if _, err := fs.ReadDir(files, path); err == nil {
				paths[i] += "/"
			}
		}
		if !slices.Equal(paths, want) {
			t.Errorf("%s holds %q, want %q", name, paths, want)
		}
	}
}

func TestProgressRisesToTheEnd(t *testing.T) {
	archive := read(t, "chair.7z")
	var done, total int64
	err := unarchive.ToZip(t.Context(), io.Discard, bytes.NewReader(archive), int64(len(archive)), func(now, of int64) {
		if now < done {
			t.Errorf("it fell from %d to %d", done, now)
		}
		done, total = now, of
	})
	if err != nil || done == 0 || done != total {
		t.Errorf("it ended at %d of %d, with %v", done, total, err)
	}
}

func TestWhatCannotBeUnpackedSaysWhy(t *testing.T) {
	spoiled := func(name string, at int) []byte {
		data := read(t, name)
		data[at] ^= 1
		return data
	}
	for _, c := range []struct {
		archive []byte
		says    string
	}{
		{read(t, "password.7z"), "password"}, {read(t, "hidden.7z"), "password"},
		{read(t, "chair.7z")[:200], "damaged"}, {spoiled("chair.7z", 60), "damaged"},
		{read(t, "arsenal.rar")[:150], "damaged"}, {spoiled("arsenal.rar", 120), "damaged"},
	} {
		if _, err := convert(t.Context(), c.archive); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("got %v, want %q", err, c.says)
		}
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := convert(stopped, read(t, "chair.7z")); !errors.Is(err, context.Canceled) {
		t.Errorf("a stop gives %v", err)
	}
}

func FuzzToZip(f *testing.F) {
	f.Add(read(f, "chair.7z"))
	f.Add(read(f, "arsenal.rar"))
	f.Add(read(f, "links.rar"))
	f.Fuzz(func(t *testing.T, archive []byte) {
		if _, err := convert(t.Context(), archive); err != nil && fault.In("", err).Fix == "" {
			t.Errorf("%v has no fix", err)
		}
	})
}
