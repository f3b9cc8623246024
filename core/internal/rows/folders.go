package rows

import (
	"slices"
	"strings"
)

// noFolder is the number of the place where hints and unnamed rows lie.
const noFolder = 0

// folders numbers the folders that rows lie in, so that work on a million rows is done once for each folder.
type folders struct {
	paths   []string
	numbers map[string]int32
}

func newFolders() *folders {
	f := &folders{numbers: map[string]int32{}}
	// No path holds a NUL, and this sorts after all of them.
	f.number("\xff\x00")
	return f
}

func (f *folders) number(path string) int32 {
	n, met := f.numbers[path]
	if !met {
		n = int32(len(f.paths))
		f.numbers[path] = n
		f.paths = append(f.paths, path)
	}
	return n
}

// of is the folder of a lower-case path.
func (f *folders) of(path string) int32 { return f.number(path[:strings.LastIndexByte(path, '/')+1]) }

// ofResourceID is the folder of its innermost path.
func (f *folders) ofResourceID(name string) int32 {
	path := sourcePath(name)
	if len(path) == len(name) {
		return noFolder
	}
	return f.of(path)
}

// ranks gives each folder's place in alphabetical order.
func (f *folders) ranks() []uint32 {
	ranks := make([]uint32, len(f.paths))
	for rank, path := range slices.Sorted(slices.Values(f.paths)) {
		ranks[f.numbers[path]] = uint32(rank)
	}
	return ranks
}

func eachFolder(c columns, folderOf func(name string) int32) []int32 {
	numbers := make([]int32, c.count())
	for row := range numbers {
		numbers[row] = folderOf(c.folded(row))
	}
	return numbers
}

// folderNumbers returns each row's folder. It is worked out when it is first needed.
func (t *Table) folderNumbers() []int32 {
	if t.folders == nil {
		t.folders = newFolders()
		t.folderOf = t.columns.numberFolders(t.folders)
	}
	return t.folderOf
}
