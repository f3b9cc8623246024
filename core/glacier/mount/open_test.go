package mount_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/base/realfiles"
)

func bytesOf(file filetree.File) []byte {
	return must(io.ReadAll(io.NewSectionReader(must(file.Open()), 0, file.Size)))
}

func TestOverflowContinuesTheFileBeforeIt(t *testing.T) {
	const text = "a crate that is cut into three"
	whole := bytesOf(files("", "chunk0"+adds+"type TEXT\ntext "+text)[0])
	for cut := 1; cut < len(whole)-9; cut++ {
		g := open(
			filetree.Bytes("chunk0.rpkg", whole[:cut]),
			filetree.Bytes("chunk0overflow0.rpkg", whole[cut:cut+9]),
			filetree.Bytes("chunk0overflow1.rpkg", whole[cut+9:]),
		)
		if len(g.Packages) != 1 || len(g.Problems) != 0 || g.Packages[0].FileSize != int64(len(whole)) {
			t.Fatalf("cut at %d: %d packages, problems %v", cut, len(g.Packages), g.Problems)
		}
		if data := must(io.ReadAll(must(g.Packages[0].Open(g.Entry(0))))); string(data) != text {
			t.Fatalf("cut at %d: read %q", cut, data)
		}
	}
}

func TestUnreadableFilesAreNamedAndTheRestMounts(t *testing.T) {
	g := open(append(files("", "chunk0"+adds),
		filetree.Bytes("chunk0patch1.rpkg", nil),
		filetree.Bytes("chunk1overflow0.rpkg", []byte("the rest of nothing")),
		filetree.Bytes("Mods/chunk0patch2.rpkg", nil),
		filetree.Bytes("readme.txt", nil),
	)...)
	var names []string
	for _, problem := range g.Problems {
		if errors.Is(problem, fault.ErrFormat) {
			names = append(names, problem.File)
		}
	}
	if got := strings.Join(names, " "); got != "chunk0patch1.rpkg chunk1overflow0.rpkg" || len(g.Packages) != 1 {
		t.Errorf("%d packages, problems %v", len(g.Packages), g.Problems)
	}
}

// handles counts the files that were opened, and those that still are.
type handles struct{ opened, open atomic.Int32 }

type handle struct {
	*bytes.Reader
	owner *handles
}

func (h handle) Close() error { h.owner.open.Add(-1); return nil }

func (h *handles) watch(files []filetree.File, modified time.Time) []filetree.File {
	for i, file := range files {
		files[i].ModTime = modified
		files[i].Open = func() (io.ReaderAt, error) {
			h.opened.Add(1)
			h.open.Add(1)
			return handle{bytes.NewReader(bytesOf(file)), h}, nil
		}
	}
	return files
}

func TestReuseReadsOnlyWhatMayHaveChanged(t *testing.T) {
	const before, after = "chunk0" + adds + "chunk0patch1" + adds, "chunk0" + adds + "chunk0patch2" + adds
	for name, test := range map[string]struct {
		first, second time.Time
		opened        int32
	}{
		"unchanged": {time.Unix(1, 0), time.Unix(1, 0), 3},
		"touched":   {time.Unix(1, 0), time.Unix(2, 0), 4},
		"no times":  {opened: 4},
	} {
		var h handles
		old := open(h.watch(files("", before), test.first)...)
		g := must(mount.Open(t.Context(), filetree.New(h.watch(files("", after), test.second)...),
			mount.Options{Reuse: old}))
		if chain, _ := story(g, ""); chain != "chunk0patch2 wins, chunk0 overridden" ||
			h.opened.Load() != test.opened || h.open.Load() != 2 {
			t.Errorf("%s: %s; %d files opened, %d open", name, chain, h.opened.Load(), h.open.Load())
		}
		if err := g.Close(); err != nil || h.open.Load() != 0 {
			t.Errorf("%s: %d files are open after Close, which gave %v", name, h.open.Load(), err)
		}
	}
}

func TestCancelClosesNewFilesAndKeepsLentOnes(t *testing.T) {
	var h handles
	folder := h.watch(files("", "chunk0"+adds+"chunk1"+adds+"chunk2"+adds+"damaged cut"), time.Unix(1, 0))
	old := open(folder[0])
	for cancelAt := int64(1); cancelAt <= 3; cancelAt++ {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := mount.Open(ctx, filetree.New(folder...), mount.Options{Reuse: old, Progress: func(done, _ int64) {
			if done == cancelAt {
				cancel()
			}
		}})
		cancel()
		if !errors.Is(err, context.Canceled) || h.open.Load() != 1 {
			t.Errorf("cancelled at %d: got %v with %d files open", cancelAt, err, h.open.Load())
		}
	}
}

func TestRealModLoadsWhole(t *testing.T) {
	g := must(mount.Open(t.Context(), os.DirFS(realfiles.Path(t, "hitman2-mod")), mount.Options{}))
	defer g.Close()
	if g.Definition == nil || len(g.Problems) != 0 || len(g.Packages) != 14 {
		t.Fatalf("%d packages, problems %v", len(g.Packages), g.Problems)
	}
	for _, p := range g.Packages {
		if p.Status != mount.Loaded {
			t.Errorf("%s: %s", p.File, p.WhyNotLoaded())
		}
	}
}
