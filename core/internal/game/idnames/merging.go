package idnames

import (
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/rrid"
)

// Merge says what becomes of a hash list that is given when others may be in use already.
type Merge string

// The ways to take a list.
const (
	// Add keeps its new lines beside the names that are in use.
	Add Merge = "add"
	// AsMain makes it the main list of its game, which had none.
	AsMain Merge = "main"
	// Ask leaves it to the user, since it may be newer or older than the main list of its game.
	Ask Merge = "ask"
)

// maxSmallList is the size up to which a list is a mod's, or someone's finds, rather than the community's.
const maxSmallList = 8 << 20

// HowToMerge decides what becomes of a list, given the size of its plain text and whether its game has a main list.
func HowToMerge(size int64, hasMain bool) Merge {
	switch {
	case size <= maxSmallList:
		return Add
	case hasMain:
		return Ask
	}
	return AsMain
}

// GameOf tells a list's game by most of its IDs: only Hitman's begin with a zero byte.
func GameOf(list *hashlist.List) rrid.Game {
	ofHitman := 0
	for i := range list.Len() {
		if list.At(i).ID.Top() == 0 {
			ofHitman++
		}
	}
	if 2*ofHitman < list.Len() {
		return rrid.FirstLight
	}
	return rrid.Hitman
}
