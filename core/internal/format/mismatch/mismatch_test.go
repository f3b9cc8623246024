package mismatch_test

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/mismatch"
)

func TestOnlyWhatIsPlainlyAnotherKindIsAMismatch(t *testing.T) {
	const png, wave = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "RIFF\x24\x08\x00\x00WAVEfmt "
	for _, c := range []struct{ kind, head, want string }{
		{"TEXT", png, "a PNG picture"},
		{"TEXD", "DDS \x7C\x00\x00\x00", "a DDS texture"},
		{"GFXI", png, ""},
		{"GFXI", wave, "a WAV or WEM sound"},
		{"WWES", wave, ""},
		{"WWES", "OggS\x00\x02", "an Ogg sound"},
		{"WWES", `{"a": 1}`, "JSON text"},
		{"TEMP", "\ufeff{\r\n\t\"tempHash\": \"caf\xC3", "JSON text"},
		{"TEMP", "{}", "JSON text"},
		{"ORES", `[ {"Id": 1} ]`, "JSON text"},
		{"TEMP", "BIN1\x00\x08\x01\x00", ""},
		{"LOCR", "{\"ab\x00\x00\x00", ""},
		{"PRIM", "PK\x03\x04", "an archive"},
		{"JSON", `{"a": 1}`, ""},
		{"JSON", "<!DOCTYPE html>", "a web page"},
		{"ABCD", png, ""},
		{"TEXT", "", ""},
	} {
		if got := mismatch.Of(c.kind, []byte(c.head)); got != c.want {
			t.Errorf("%s that begins %q: got %q, want %q", c.kind, c.head, got, c.want)
		}
	}
}

func TestNoRealResourceIsAMismatch(t *testing.T) {
	files := os.DirFS(realfiles.Path(t, "."))
	judged := 0
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		stem, kind, _ := strings.Cut(path.Base(name), ".")
		if _, named := rrid.Parse(stem); err != nil || !named || entry.IsDir() || !mismatch.Judges(kind) {
			return err
		}
		judged++
		head, err := filetree.Head(files, name, mismatch.HeadSize)
		if got := mismatch.Of(kind, head); got != "" {
			t.Errorf("%s is called %s", name, got)
		}
		return err
	})
	if err != nil || judged == 0 {
		t.Fatalf("%d files were judged: %v", judged, err)
	}
	t.Log(judged, "files were judged")
}
