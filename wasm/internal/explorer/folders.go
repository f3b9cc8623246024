package explorer

import (
	"slices"
	"strings"
)

// noFolder is the number of the place where hints and unnamed rows lie.
const noFolder = 0

// folders numbers the folders that rows lie in, so that work on a million rows
// is done once for each folder.
type folders struct{ labels }

func newFolders() *folders {
	f := &folders{}
	// No path holds a NUL, and this sorts after all of them.
	f.number("\xff\x00")
	return f
}

// of is the folder of a lower-case name: a Resource ID's innermost path or, if plain is true, a C4 name.
func (f *folders) of(name string, plain bool) int {
	path := name
	if !plain {
		if path = sourcePath(name); len(path) == len(name) {
			return noFolder
		}
	}
	return f.number(path[:strings.LastIndexByte(path, '/')+1])
}

// ranks gives each folder's place in alphabetical order.
func (f *folders) ranks() []uint32 {
	ranks := make([]uint32, len(f.texts))
	for rank, text := range slices.Sorted(slices.Values(f.texts)) {
		ranks[f.numbers[text]] = uint32(rank)
	}
	return ranks
}

// folderNumbers returns each row's folder. It is worked out when it is first needed.
func (t *table) folderNumbers() []int32 {
	if t.folders == nil {
		t.folders = newFolders()
		t.folderOf = t.findFolders()
	}
	return t.folderOf
}
