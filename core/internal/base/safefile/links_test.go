//go:build unix

package safefile_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/safefile"
)

// writers are the two ways to put "new" at parent/folder/file.
var writers = map[string]func(t *testing.T, parent string, policy safefile.Policy) error{
	"one file": func(_ *testing.T, parent string, policy safefile.Policy) error {
		return safefile.Write(filepath.Join(parent, "folder", "file"), policy, func(file *os.File) error {
			_, err := file.WriteString("new")
			return err
		})
	},
	"a folder": func(t *testing.T, parent string, policy safefile.Policy) error {
		folders := safefile.Folders{Parent: parent, Names: []string{"folder"}, Policy: policy}
		return folders.Write(t.Context(), func(add func(string, io.Reader) error) error {
			return add("folder/file", strings.NewReader("new"))
		})
	},
}

// oldFile puts "old", with unusual permissions, at parent/folder/file or at the end of a link from there.
func oldFile(t *testing.T, linked bool) (parent, target string) {
	t.Helper()
	parent = t.TempDir()
	target = filepath.Join(parent, "folder", "file")
	err := os.Mkdir(filepath.Dir(target), 0o700)
	if linked {
		link := target
		target = filepath.Join(t.TempDir(), "elsewhere")
		err = errors.Join(err, os.Symlink(target, link))
	}
	if err := errors.Join(err, os.WriteFile(target, []byte("old"), 0o600), os.Chmod(target, 0o750)); err != nil {
		t.Fatal(err)
	}
	return parent, target
}

func TestAReplacedFileKeepsItsLinkAndItsPermissions(t *testing.T) {
	for name, write := range writers {
		for _, linked := range []bool{false, true} {
			parent, target := oldFile(t, linked)
			if err := write(t, parent, safefile.Policy{Force: true}); err != nil {
				t.Fatal(err)
			}
			data, _ := os.ReadFile(target)
			info, _ := os.Stat(target)
			if string(data) != "new" || info.Mode().Perm() != 0o750 {
				t.Errorf("%s, linked %t: the target holds %q, with mode %v", name, linked, data, info.Mode())
			}
			if link, _ := os.Lstat(filepath.Join(parent, "folder",
				"file")); (link.Mode()&fs.ModeSymlink != 0) != linked {
				t.Errorf("%s, linked %t: the output has mode %v", name, linked, link.Mode())
			}
			if beside, _ := os.ReadDir(filepath.Dir(target)); len(beside) != 1 {
				t.Errorf("%s, linked %t: %v were left beside the target", name, linked, beside)
			}
		}
	}
}

func TestAnInputIsNotReplacedUnderAnyName(t *testing.T) {
	for name, write := range writers {
		for _, linked := range []bool{false, true} {
			parent, target := oldFile(t, linked)
			for _, input := range []string{target, filepath.Dir(target)} {
				err := write(t, parent, safefile.Policy{Force: true, Inputs: []string{input}})
				if data, _ := os.ReadFile(target); !errors.Is(err, fault.ErrUsage) || string(data) != "old" {
					t.Errorf("%s, linked %t, input %s: got %v, and it holds %q", name, linked, input, err, data)
				}
			}
		}
	}
}
