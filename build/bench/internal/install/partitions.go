package install

import (
	"fmt"
	"slices"
	"strings"
)

const (
	noParent          = -1
	rootsPerPartition = 3
	// patchLevel is raised, as a mod manager would, so that the mods load.
	patchLevel = 10000
)

// parents holds each partition's parent, which always comes before it.
var parents = slices.Concat(
	[]int{noParent, 0, 1}, slices.Repeat([]int{2}, 5),
	[]int{1, 8}, slices.Repeat([]int{9}, 11),
	[]int{8}, slices.Repeat([]int{21}, 6),
	slices.Repeat([]int{2}, 3),
)

// mods is the number of mods in a partition. As in real installs, half are in the first.
func mods(chunk int) int {
	if chunk == 0 {
		return 30
	}
	return 1
}

func partitionName(chunk int) string {
	return fmt.Sprintf("%s_%d", places[chunk%len(places)], chunk)
}

// fullBaseSize is the number of entries in a partition's base package at scale 1.
func fullBaseSize(chunk int) int {
	switch chunk {
	case 0:
		return 300_000
	case 1:
		return 100_000
	}
	return 31_500
}

// gamePatches is the number of patches that came with the game. The newest partitions have had fewest.
func gamePatches(chunk int) int {
	switch {
	case chunk < 28:
		return 4
	case chunk < 30:
		return 1
	}
	return 0
}

func definition() string {
	var text strings.Builder
	for chunk, parent := range parents {
		parentName := "none"
		if parent != noParent {
			parentName = partitionName(parent)
		}
		fmt.Fprintf(&text, "@partition name=%s parent=%s type=standard patchlevel=%d\r\n", partitionName(chunk),
			parentName, patchLevel)
		for number := range rootsPerPartition {
			text.WriteString(rootPath(chunk, number) + "\r\n")
		}
	}
	return text.String()
}
