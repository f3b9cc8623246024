package listfile_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/hashlist/listfile"
	"github.com/packice/packice/core/internal/base/realfiles"
)

func decodeTo(w io.Writer, file string) error {
	return listfile.Decode(context.Background(), w, strings.NewReader(file), int64(len(file)), nil)
}

type form struct{ name, file, want string }

func forms() []form {
	list := crates(100)
	document := "\xfa" + key("version") + "\x24\x07\xb8" + key("entries") + "\xf8" +
		"\xfa" + key("hash") + short("00123456789ABCDE") + key("resourceType") + short("PRIM") +
		key("path") + "\xe0a,b\xfc" + key("hint") + short("unused") + key("gameFlags") +
		"\xf8\xc2\xfa\xfb\x23\xf9\xfb\xfa\x42" + short("00123456789ABCDF") + key("resource_type") +
		"\x02\x44\x20\x45\x84caf\n\xc3\xa9\xfb\xfa\x42" + short("00123456789ABCD0") + "\x43\x02\x44\x21\xfb\xf9\xfb"
	return []form{
		{"plain", "\ufeff" + list, "\ufeff" + list},
		{"gzip", gzipped(list), list},
		{"ZIP", zipped("Read me.", "", list), list},
		{"7z with LZMA2", madeBy7Zip("lzma2"), list},
		{"7z with LZMA", madeBy7Zip("lzma"), list},
		{"solid 7z", madeBy7Zip("solid"), list},
		{"7z of separate files", madeBy7Zip("separate"), list},
		{"7z with a needless dictionary", claiming(list, len(list)), list},
		{"SML", sml(document), "00123456789ABCDE.PRIM,a,b\n00123456789ABCDF.PRIM,caf é\n00123456789ABCD0.PRIM,\n"},
	}
}

func TestEveryForm(t *testing.T) {
	for _, test := range forms() {
		t.Run(test.name, func(t *testing.T) {
			var got strings.Builder
			if err := decodeTo(&got, test.file); err != nil || got.String() != test.want {
				t.Fatalf("got %.200q, %v", got.String(), err)
			}
			list, err := listfile.Read(t.Context(), strings.NewReader(test.file), int64(len(test.file)))
			if err != nil || list.Len() != strings.Count(test.want, ".PRIM,") {
				t.Errorf("Read gave %d entries, %v", list.Len(), err)
			}
		})
	}
}

func TestDamageNeverPassesForAList(t *testing.T) {
	for _, test := range forms()[1:] {
		for i := range len(test.file) {
			damaged := []string{test.file[:i]}
			if test.name != "SML" && !strings.Contains(test.name, "needless") { // these have no checksum
				damaged = append(damaged, test.file[:i]+string([]byte{^test.file[i]})+test.file[i+1:])
			}
			for _, file := range damaged {
				var got strings.Builder
				err, known := decodeTo(&got, file), (*fault.Error)(nil)
				if err == nil && got.String() != test.want || err != nil && !errors.As(err, &known) {
					t.Fatalf("%s, damaged at %d: %v", test.name, i, err)
				}
			}
		}
	}
}

func TestRefusalsAreEarlyAndNamed(t *testing.T) {
	zeros, list, entries := strings.Repeat("\x00", 4<<20), crates(5000), "\xfa"+key("entries")+"\xf8"
	for _, test := range []struct {
		name, file string
		kind       error
		says       string
	}{
		{"empty", "", fault.ErrFormat, "empty"},
		{"prose", "Read me first.\n", fault.ErrFormat, "not a hash list"},
		{"hmla", "HMLA\x01\x00", fault.ErrFormat, "localisation names, which has no RRIDs"},
		{"mod in a 7z", madeBy7Zip("mod"), fault.ErrFormat, "7z archive, probably a mod"},
		{"7z with a password", madeBy7Zip("password"), fault.ErrFormat, "Unpack it"},
		{"7z with a filter", madeBy7Zip("filtered"), fault.ErrFormat, "Unpack it"},
		{"mod in a ZIP", zipped("2KPR"), fault.ErrFormat, "ZIP archive with no hash list"},
		{"other Smile", sml("\xfa\xfb"), fault.ErrFormat, "not a hash list"},
		{"gzip bomb", strings.Repeat(gzipped(zeros), 500), fault.ErrFormat, "not a hash list"},
		{"ZIP bomb", zipped(zeros, zeros), fault.ErrFormat, "no hash list"},
		{"7z bomb", claiming(zeros, 1<<40), fault.ErrFormat, "no hash list"},
		{"7z too long", claiming(list, 1<<31), fault.ErrUnsupported, "longer than 1024 MiB"},
		{"7z dictionary", claiming(list, 1<<29), fault.ErrUnsupported, "dictionary"},
		{"7z of countless streams", sevenZip("", "\x01\x04\x06\x00"+number(1<<31)), fault.ErrFormat, "no hash list"},
		{"Smile nesting", sml(entries + "\xfa" + key("x") + strings.Repeat("\xf8", 1<<20)), fault.ErrDamaged,
			"damaged"},
		{"endless Smile string", sml(entries + "\xfa" + key("path") + "\xe0" + zeros), fault.ErrFormat,
			"not a hash list"},
		{"endless empty entries", sml(entries + strings.Repeat("\xfa\xfb", 1<<20)), fault.ErrFormat, "not a hash list"},
	} {
		var before, after runtime.MemStats
		var out tally
		runtime.ReadMemStats(&before)
		err := decodeTo(&out, test.file)
		runtime.ReadMemStats(&after)
		if !errors.Is(err, test.kind) || !strings.Contains(fmt.Sprint(err), test.says) {
			t.Errorf("%s: %v", test.name, err)
		}
		if allocated := after.TotalAlloc - before.TotalAlloc; out.bytes > 0 || allocated > 32<<20 {
			t.Errorf("%s: wrote %d bytes and allocated %d", test.name, out.bytes, allocated)
		}
	}
}

func TestOutputIsCapped(t *testing.T) {
	bomb := gzipped(crates(5000)) + strings.Repeat(gzipped(strings.Repeat("\n", 1<<22)), 257)
	for _, test := range []struct {
		file, says string
		most       int
	}{
		{bomb[:len(bomb)/16], "100 times its size", 32 << 20},
		{bomb + strings.Repeat("x", 11<<20), "longer than 1024 MiB", hashlist.MaxSize},
	} {
		var out tally
		if err := decodeTo(&out, test.file); !errors.Is(err, fault.ErrUnsupported) ||
			!strings.Contains(err.Error(), test.says) || out.bytes > test.most {
			t.Errorf("wrote %d bytes: %v", out.bytes, err)
		}
	}
}

func TestReadTakesAListThatIsLongerThanItSays(t *testing.T) {
	// gzip states the size of its last part only.
	file := gzipped(crates(100)) + gzipped(crates(1))
	if list, err := listfile.Read(t.Context(), strings.NewReader(file), int64(len(file))); err != nil ||
		list.Len() != 101 {
		t.Errorf("%d entries, %v", list.Len(), err)
	}
}

// tally counts the calls that a browser would pay for.
type tally struct {
	file                 string
	failure              error
	reads, writes, bytes int
}

func (c *tally) ReadAt(p []byte, at int64) (int, error) {
	c.reads++
	if c.failure != nil {
		return 0, c.failure
	}
	return strings.NewReader(c.file).ReadAt(p, at)
}

func (c *tally) Write(p []byte) (int, error) {
	c.writes, c.bytes = c.writes+1, c.bytes+len(p)
	return len(p), nil
}

func TestStopsAndFailedReadsAreNotDamage(t *testing.T) {
	c := &tally{file: gzipped(crates(100_000))}
	ctx, cancel := context.WithCancel(t.Context())
	if err := listfile.Decode(ctx, c, c, int64(len(c.file)), func(int64, int64) { cancel() }); !errors.Is(err,
		context.Canceled) || c.writes != 1 {
		t.Errorf("after %d writes: %v", c.writes, err)
	}
	c.failure = fs.ErrPermission
	if err := listfile.Decode(t.Context(), c, c, int64(len(c.file)), nil); !errors.Is(err, fs.ErrPermission) {
		t.Error(err)
	}
}

func TestRealLists(t *testing.T) {
	for _, name := range []string{"hitman.txt.gz", "first-light.txt.gz", "latest-hashes.7z", "hash_list.sml"} {
		c := &tally{file: string(must(os.ReadFile(realfiles.Path(t, "names/"+name))))}
		size, done := int64(len(c.file)), int64(0)
		must(0, listfile.Decode(t.Context(), c, c, size, func(n, _ int64) { done = n }))
		if c.reads > len(c.file)>>20+6 || c.writes > c.bytes>>20+1 || done != size {
			t.Errorf("%s: %d reads, %d writes, progress %d of %d", name, c.reads, c.writes, done, size)
		}
		list, verified := must(listfile.Read(t.Context(), c, size)), 0
		for i := range list.Len() {
			if list.At(i).Verified() {
				verified++
			}
		}
		if list.Len() < 50_000 || verified < list.Len()/10 {
			t.Errorf("%s: %d entries, %d verified", name, list.Len(), verified)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, test := range forms() {
		f.Add(test.file)
	}
	f.Add("\xfa" + key("entries") + "\xf8\xfa" + key("hash") + short("00123456789ABCDE") + "\xfb\xf9\xfb")
	f.Add("\x01\x04\x06\x00\x01\x09\x05\x00\x07\x0b\x01\x00\x01\x01\x00\x0c\x05\x00\x08\x0d\x02\x09\x01\x00\x00")
	f.Fuzz(func(t *testing.T, data string) {
		// Wrapping the data gets it past Brotli and 7z's checksum, to the parsers behind them.
		for _, file := range []string{data, sml(data), sevenZip("bytes", data)} {
			if err, known := decodeTo(io.Discard, file), (*fault.Error)(nil); err != nil && !errors.As(err, &known) {
				t.Fatal(err)
			}
		}
	})
}
