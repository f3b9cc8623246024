package receipt_test

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/format/receipt"
)

func read(data string) (receipt.Receipt, error) {
	return receipt.Read(filetree.New(filetree.Bytes("r", []byte(data))), "r")
}

// Later releases must still read this.
const version1 = `{"version": 1, "name": "Red", "project": "p1", "files": [{"name": "a/b", "size": 3,
	"sha256": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"}]}`

func TestWhatIsWrittenReadsBack(t *testing.T) {
	var passed, out bytes.Buffer
	file, err := receipt.Describe("a/b", &passed, func(out io.Writer) error {
		_, err := io.WriteString(out, "abc")
		return err
	})
	want := receipt.Receipt{
		Version: 1, Build: receipt.Build{Name: "Red", Project: "p1"}, Files: []receipt.BuiltFile{file},
	}
	if err = errors.Join(err, receipt.Write(&out, want.Build, want.Files)); err != nil || passed.String() != "abc" {
		t.Fatalf("passed on %q: %v", passed.String(), err)
	}
	for _, text := range []string{out.String(), version1, "\uFEFF" + strings.ReplaceAll(version1, "\n", "\r\n")} {
		if got, err := read(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %v, %v", text, got, err)
		}
	}
}

func TestABadReceiptIsRefused(t *testing.T) {
	named := func(name string) string { return strings.Replace(version1, "a/b", name, 1) }
	for text, want := range map[string]error{
		"": fault.ErrDamaged, "{}": fault.ErrDamaged, version1[:50]: fault.ErrDamaged,
		`{"version": 2, "files": 7}`: fault.ErrUnsupported,
		named("../b"):                fault.ErrDamaged, named("/b"): fault.ErrDamaged,
		named(`a\\b`): fault.ErrDamaged, named("C:b"): fault.ErrDamaged, named(""): fault.ErrDamaged,
	} {
		if _, err := read(text); !errors.Is(err, want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func TestWhichBuildReplacesWhich(t *testing.T) {
	type build = receipt.Build
	for _, c := range []struct {
		later, earlier build
		want           bool
	}{
		{build{Name: "red"}, build{Name: "RED"}, true},
		{build{Name: "red"}, build{Name: "blue"}, false},
		{build{}, build{}, false},
		{build{Name: "red"}, build{Name: "red", Project: "1"}, true},
		{build{Name: "renamed", Project: "1"}, build{Name: "red", Project: "1"}, true},
		{build{Name: "red", Project: "2"}, build{Name: "red", Project: "1"}, false},
		{build{Name: "red", Project: "1"}, build{Name: "red"}, false},
	} {
		if c.later.Replaces(c.earlier) != c.want {
			t.Errorf("%v replaces %v: want %v", c.later, c.earlier, c.want)
		}
	}
}

func TestBuildsShareAFileNameOnlyIfOneReplacesTheOther(t *testing.T) {
	long := strings.Repeat("long ", 60)
	builds := []receipt.Build{{}, {Project: "a b"}}
	for _, name := range []string{
		"a b", "A B", "a-b", "ab", "a/b", "..", "Türkçe", "Trke", "日本", "中文", long, long + "er",
	} {
		builds = append(builds, receipt.Build{Name: name})
	}
	safe := regexp.MustCompile(`^[a-z0-9-]{1,60}\.packice\.json$`)
	for i, a := range builds {
		name := a.FileName("chunk0patch10.rpkg")
		if !safe.MatchString(name) || !receipt.IsName(name) {
			t.Errorf("%v is named %s", a, name)
		}
		for _, b := range builds[:i] {
			if (name == b.FileName("chunk0patch10.rpkg")) != a.Replaces(b) {
				t.Errorf("%v and %v: %s", a, b, name)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(version1)
	f.Fuzz(func(t *testing.T, text string) {
		r, err := read(text)
		if err != nil && fault.In("", err).Fix == "" {
			t.Errorf("%v has no fix", err)
		}
		for _, file := range r.Files {
			if !fs.ValidPath(file.Name) {
				t.Errorf("%q leads out of the folder", file.Name)
			}
		}
	})
}

func FuzzWrittenReceipt(f *testing.F) {
	f.Add("Red", "p1", "chunk0patch10.rpkg", int64(3))
	f.Fuzz(func(t *testing.T, name, project, file string, size int64) {
		if !utf8.ValidString(name+" "+project) || !fs.ValidPath(file) || strings.ContainsAny(file, `\:`) {
			return
		}
		build, files := receipt.Build{Name: name, Project: project}, []receipt.BuiltFile{{Name: file, Size: size}}
		var out bytes.Buffer
		writeErr := receipt.Write(&out, build, files)
		got, err := read(out.String())
		if err = errors.Join(writeErr, err); err != nil || got.Build != build || !reflect.DeepEqual(got.Files, files) {
			t.Errorf("%s gives %v, %v", out.String(), got, err)
		}
		if own := build.FileName(file); !receipt.IsName(own) || strings.ContainsAny(own, `/\:`) {
			t.Errorf("it is named %q", own)
		}
	})
}
