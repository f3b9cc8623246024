package build_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/packice/packice/core/internal/game/edit"
)

// beyondMemory is more than a stage keeps of edited bytes, and more than a package is put together in memory with.
const beyondMemory = 33 << 20

// watcher is called for each write, and keeps nothing.
type watcher func()

func (w watcher) Write(p []byte) (int, error) {
	w()
	return len(p), nil
}

func TestALargePackageHasTheSameBytesAsIfItWereWrittenInOnePass(t *testing.T) {
	var w workshop
	large := bytes.Repeat([]byte("a mesh "), beyondMemory/7)
	o := buildOf(t, w.stage(runtimeOf(t, small).open(t), layerOf("",
		w.replacing(edit.Target{ID: 3, Partition: "chunk0"}, nil), w.replacing(mesh, large),
		settingText(table, "A", "new"), edit.Whole(edit.Target{ID: 4, Partition: "chunk0"}, edit.Delete))), "")
	file := must(os.Create(filepath.Join(t.TempDir(), "one pass")))
	must(0, errors.Join(o.Packages[0].Write(t.Context(), file, nil), file.Close()))
	equal(t, "the same", bytes.Equal(runtime{}.with(t, o)[o.Files[0]], must(os.ReadFile(file.Name()))), true)

	// The first bytes are written between the two passes.
	changeTheFile := sync.OnceFunc(func() { _, _ = rand.NewChaCha8([32]byte{}).Read(large[:1<<16]) })
	err := o.Write(t.Context(), func(_ string, fill func(io.Writer) error) error {
		return fill(watcher(changeTheFile))
	}, nil)
	equal(t, fmt.Sprint(err), err != nil && strings.Contains(err.Error(), "changed while it was being built"), true)
}

func TestEditedBytesThatAreTooManyToKeepAreWorkedOutAgain(t *testing.T) {
	var w workshop
	long := strings.Repeat("x", beyondMemory/2)
	second := edit.Target{ID: 6, Partition: "chunk0"}
	files := runtimeOf(t, "chunk0.rpkg\nadds 0000000000000005\ntype LOCR\nsays A = a\n"+
		"adds 0000000000000006\ntype LOCR\nsays A = a\nsays B = b")
	layer := layerOf("", settingText(table, "A", long), settingText(second, "B", long))
	o := buildOf(t, w.stage(files.open(t), layer), "")
	g := files.with(t, o).open(t)
	for target, want := range map[edit.Target][]string{table: {long}, second: {"a", long}} {
		c, _ := g.Glacier.Winner(target.ID, nil)
		p, i := g.Glacier.Locate(c)
		got := textsIn(string(must(io.ReadAll(must(p.Open(p.Entry(i)))))))
		equal(t, target.ID.String(), slices.Equal(got, want), true)
	}
}
