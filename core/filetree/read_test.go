package filetree_test

import (
	"errors"
	"fmt"
	"io/fs"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
)

// sequential hides ReadAt, as the files of a zip do.
type sequential struct{ fs.FS }

func (s sequential) Open(name string) (fs.File, error) {
	file, err := s.FS.Open(name)
	return struct{ fs.File }{file}, err
}

func TestHeadAndReadAll(t *testing.T) {
	shrunk := filetree.Bytes("shrunk", []byte("ab"))
	shrunk.Size = 6
	tree := filetree.New(filetree.Bytes("in/six", []byte("abcdef")), filetree.Bytes("empty", nil), shrunk)
	for _, test := range []struct {
		name string
		read func(fs.FS, string, int64) ([]byte, error)
		file string
		n    int64
		want string
		err  error
	}{
		{"head of a longer file", filetree.Head, "in/six", 4, "abcd", nil},
		{"head of a shorter file", filetree.Head, "in/six", 1 << 40, "abcdef", nil},
		{"head of an empty file", filetree.Head, "empty", 4, "", nil},
		{"head of a missing file", filetree.Head, "missing", 4, "", fs.ErrNotExist},
		{"all at the limit", filetree.ReadAll, "in/six", 6, "abcdef", nil},
		{"all above the limit", filetree.ReadAll, "in/six", 5, "", fault.ErrUnsupported},
		{"all of a missing file", filetree.ReadAll, "missing", 6, "", fs.ErrNotExist},
		{"all of a folder", filetree.ReadAll, "in", 6, "", fault.ErrUsage},
		{"all of a file that has shrunk", filetree.ReadAll, "shrunk", 6, "", fault.ErrDamaged},
	} {
		for _, fsys := range []fs.FS{tree, sequential{tree}} {
			if got, err := test.read(fsys, test.file, test.n); string(got) != test.want || !errors.Is(err, test.err) {
				t.Errorf("%s in a %T = %q, %v; want %q, %v", test.name, fsys, got, err, test.want, test.err)
			}
		}
	}
}

func ExampleHead() {
	folder := filetree.New(filetree.Bytes("chunk0.rpkg", []byte("GKPR and the rest")))
	signature, err := filetree.Head(folder, "chunk0.rpkg", 4)
	fmt.Println(string(signature), err)
	// Output: GKPR <nil>
}
