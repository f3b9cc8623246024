package mount_test

import (
	"fmt"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// largeGame has as many copies as Hitman 3, a third of them shared between packages.
func largeGame() []filetree.File {
	const packages, each = 150, 10_000
	var folder []filetree.File
	for n := range packages {
		resources := make([]rpkg.Resource, each)
		for i := range resources {
			resources[i].ID = rrid.ID(i)
			if i%3 != 0 {
				resources[i].ID += rrid.ID(n * each)
			}
		}
		name := fmt.Sprintf("chunk%dpatch%d.rpkg", n/5, 1+n%5)
		folder = append(folder, filetree.Bytes(name, must(rpkg.Build(rpkg.Header{Version: 1}, resources...))))
	}
	return folder
}

func BenchmarkOpen(b *testing.B) {
	folder := largeGame()
	for b.Loop() {
		open(folder...)
	}
}

func BenchmarkWith(b *testing.B) {
	g := open(largeGame()...)
	for b.Loop() {
		g.With(mount.Changes{Rename: map[string]string{"chunk0patch1.rpkg": "chunk0patch9.rpkg"}})
	}
}
