package zipfs_test

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/zipfs"
)

var methods = map[string]uint16{"stored": zip.Store, "deflated": zip.Deflate}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func noise(size int) []byte {
	data := make([]byte, size)
	must(rand.NewChaCha8([32]byte{}).Read(data))
	return data
}

func deflate(data []byte) []byte {
	var out bytes.Buffer
	w := must(flate.NewWriter(&out, flate.BestCompression))
	must(w.Write(data))
	must(0, w.Close())
	return out.Bytes()
}

// member is written as it stands, so that its header may lie.
type member struct {
	zip.FileHeader
	raw []byte
}

func honest(name string, method uint16, data []byte) member {
	raw := data
	if method == zip.Deflate {
		raw = deflate(data)
	}
	return member{
		zip.FileHeader{Name: name, Method: method, CRC32: crc32.ChecksumIEEE(data), CompressedSize64: uint64(len(raw)),
			UncompressedSize64: uint64(len(data))}, raw,
	}
}

func archive(members ...member) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, m := range members {
		must(must(w.CreateRaw(&m.FileHeader)).Write(m.raw))
	}
	must(0, w.Close())
	return out.Bytes()
}

func open(data []byte) (fs.FS, error) {
	return zipfs.Open(filetree.New(filetree.Bytes("mod.zip", data)), "mod.zip")
}

func TestIsAFileSystem(t *testing.T) {
	fsys := must(open(archive(
		honest("a/stored", zip.Store, noise(300)), honest("a/b/deflated", zip.Deflate, noise(300)),
		honest("empty", zip.Deflate, nil),
		honest("a/empty folder/", zip.Store, nil), honest(`from windows\`, zip.Store, nil),
	)))
	if err := fstest.TestFS(fsys, "a/stored", "a/b/deflated", "empty", "a/empty folder", "from windows"); err != nil {
		t.Error(err)
	}
}

func TestNamesStayInsideTheArchive(t *testing.T) {
	var members []member
	for _, name := range []string{
		`win\dows`, "../../up", "/rooted", "./dot", "folder/", "__MACOSX/._dot", "caf\xe9", "..",
	} {
		members = append(members, honest(name, zip.Store, nil))
	}
	var got []string
	must(0, fs.WalkDir(must(open(archive(members...))), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			got = append(got, name)
		}
		return err
	}))
	if want := []string{"cafΘ", "dot", "rooted", "up", "win/dows"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestReadsInAnyOrder(t *testing.T) {
	data := bytes.Repeat(noise(20_011), 15)
	for name, method := range methods {
		t.Run(name, func(t *testing.T) {
			file, size, err := filetree.OpenAt(must(open(archive(honest("f", method, data)))), "f")
			if err != nil || size != int64(len(data)) {
				t.Fatalf("size %d, error %v", size, err)
			}
			defer file.Close()
			check := func(at int) {
				got := make([]byte, 1000)
				if _, err := file.ReadAt(got, int64(at)); err != nil || !bytes.Equal(got, data[at:at+len(got)]) {
					t.Errorf("wrong bytes at %d, error %v", at, err)
				}
			}
			for at := len(data) - 1000; at >= 0; at -= 23_000 {
				check(at)
			}
			var readers sync.WaitGroup
			for seed := range uint64(6) {
				readers.Go(func() {
					random := rand.New(rand.NewPCG(seed, 0))
					for range 20 {
						check(random.IntN(len(data) - 1000))
					}
				})
			}
			readers.Wait()
			if n, err := file.ReadAt(make([]byte, 10), size-4); n != 4 || !errors.Is(err, io.EOF) {
				t.Errorf("across the end: %d bytes, error %v", n, err)
			}
		})
	}
}

type metered struct {
	io.ReaderAt
	read int
}

func (m *metered) ReadAt(p []byte, at int64) (int, error) {
	m.read += len(p)
	return m.ReaderAt.ReadAt(p, at)
}

func TestForwardReadsInflateOnce(t *testing.T) {
	data := archive(honest("f", zip.Deflate, noise(2<<20)))
	meter := &metered{ReaderAt: bytes.NewReader(data)}
	disk := filetree.New(filetree.File{
		Path: "z", Size: int64(len(data)), Open: func() (io.ReaderAt, error) { return meter, nil },
	})
	file, size, err := filetree.OpenAt(must(zipfs.Open(disk, "z")), "f")
	must(0, err)
	defer file.Close()
	must(file.ReadAt(make([]byte, 100), 0))
	if meter.read > len(data)/4 {
		t.Errorf("read %d bytes for the first 100", meter.read)
	}
	for at := int64(100); at < size-100; at += 50_000 {
		must(file.ReadAt(make([]byte, 100), at))
	}
	if meter.read > len(data)*5/4 {
		t.Errorf("read %d bytes of an archive of %d", meter.read, len(data))
	}
}

func TestExpansionIsBoundedByTheStatedSize(t *testing.T) {
	zeros := honest("zeros", zip.Deflate, make([]byte, 4<<20))
	understated := zeros
	understated.Name, understated.UncompressedSize64, understated.CRC32 = "understated", 10, 0
	fsys := must(open(archive(zeros, understated)))
	for name, want := range map[string]int{"zeros": 4 << 20, "understated": 10} {
		if got, err := fs.ReadFile(fsys, name); len(got) != want || err != nil {
			t.Errorf("%s: %d bytes, error %v", name, len(got), err)
		}
	}
}

func TestABadMemberFailsAlone(t *testing.T) {
	for name, c := range map[string]struct {
		method uint16
		spoil  func(*member)
		want   error
	}{
		"password":           {zip.Store, func(m *member) { m.Flags = 1 }, fault.ErrUnsupported},
		"LZMA":               {zip.Store, func(m *member) { m.Method = 14 }, fault.ErrUnsupported},
		"bomb":               {zip.Deflate, func(m *member) { m.UncompressedSize64 = 1 << 40 }, fault.ErrDamaged},
		"negative size":      {zip.Deflate, func(m *member) { m.UncompressedSize64 = 1<<63 + 5 }, fault.ErrDamaged},
		"beyond the archive": {zip.Store, func(m *member) { m.CompressedSize64 = 1 << 30 }, fault.ErrDamaged},
		"bad block":          {zip.Deflate, func(m *member) { m.raw[0] = 0xFF }, fault.ErrDamaged},
		"cut stream":         {zip.Deflate, func(m *member) { m.CompressedSize64 /= 2 }, fault.ErrDamaged},
		"short stream":       {zip.Deflate, func(m *member) { m.UncompressedSize64 += 100 }, fault.ErrDamaged},
		"short stored data":  {zip.Store, func(m *member) { m.UncompressedSize64 += 100 }, fault.ErrDamaged},
	} {
		t.Run(name, func(t *testing.T) {
			bad := honest("bad", c.method, noise(1000))
			c.spoil(&bad)
			fsys := must(open(archive(bad, honest("good", zip.Deflate, []byte("fine")))))
			file, size, err := filetree.OpenAt(fsys, "bad")
			if err == nil {
				defer file.Close()
				_, err = file.ReadAt(make([]byte, 1), size-1)
			}
			if !errors.Is(err, c.want) {
				t.Errorf("got %v, want %v", err, c.want)
			}
			if got, err := fs.ReadFile(fsys, "good"); string(got) != "fine" {
				t.Errorf("the good member gave %q, error %v", got, err)
			}
		})
	}
}

func TestBrokenMemberHeader(t *testing.T) {
	data := archive(honest("f", zip.Store, noise(10)))
	data[0] = 0
	if _, err := fs.ReadFile(must(open(data)), "f"); !errors.Is(err, fault.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestCutArchive(t *testing.T) {
	data := archive(honest("f", zip.Deflate, noise(100)))
	for size := range data {
		if _, err := open(data[:size]); !errors.Is(err, fault.ErrDamaged) {
			t.Fatalf("cut to %d bytes: %v", size, err)
		}
	}
}

func TestAnUnreadableArchiveIsNotCalledDamaged(t *testing.T) {
	disk := filetree.New(filetree.File{
		Path: "locked", Size: 100, Open: func() (io.ReaderAt, error) { return nil, fs.ErrPermission },
	})
	for name, want := range map[string]error{"locked": fs.ErrPermission, "absent": fs.ErrNotExist} {
		if _, err := zipfs.Open(disk, name); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}

func TestAWrongChecksumIsNoticedAtTheEnd(t *testing.T) {
	for name, method := range methods {
		bad := honest("f", method, noise(1000))
		bad.CRC32++
		fsys := must(open(archive(bad)))
		if _, err := fs.ReadFile(fsys, "f"); !errors.Is(err, fault.ErrDamaged) {
			t.Errorf("%s, read whole: %v", name, err)
		}
		file, _, err := filetree.OpenAt(fsys, "f")
		must(0, err)
		must(file.ReadAt(make([]byte, 600), 0))
		// A deflated member passes through the gap; a stored one is seen only where it is read.
		at := map[uint16]int64{zip.Store: 500, zip.Deflate: 900}[method]
		if n, err := file.ReadAt(make([]byte, 1000-at), at); n != 0 || !errors.Is(err, fault.ErrDamaged) {
			t.Errorf("%s, read in parts: %d bytes, error %v", name, n, err)
		}
	}
}

func TestListingsPastALimitAreRefused(t *testing.T) {
	named := func(count int, name, comment string) (members []member) {
		for i := range count {
			members = append(members, member{FileHeader: zip.FileHeader{Name: fmt.Sprint(i, name), Comment: comment}})
		}
		return members
	}
	for want, members := range map[string][]member{
		"a path longer than 1024 bytes":       named(1, strings.Repeat("/a", 512), ""),
		"more than 250000 files and folders":  named(501, strings.Repeat("/a", 499), ""),
		"list of files is longer than 32 MiB": named(520, "", strings.Repeat("c", 65_000)),
	} {
		if _, err := open(archive(members...)); !errors.Is(err, fault.ErrUnsupported) ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(archive(honest("a/stored", zip.Store, noise(20)), honest(`a\b\deflated`, zip.Deflate, make([]byte, 300))))
	f.Add(archive(honest("../up", zip.Deflate, nil), honest("up/", zip.Store, nil), honest("up/x", zip.Store, nil)))
	f.Fuzz(func(t *testing.T, data []byte) {
		explained := func(err error) bool {
			if known := (*fault.Error)(nil); err != nil && !errors.As(err, &known) {
				t.Fatalf("an error has no fix: %v", err)
			}
			return err != nil
		}
		fsys, err := open(data)
		if explained(err) {
			return
		}
		must(0, fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			if got, err := fs.ReadFile(fsys, name); !explained(err) && int64(len(got)) != must(entry.Info()).Size() {
				t.Errorf("%q gave %d bytes, not its stated size", name, len(got))
			}
			return nil
		}))
	})
}
