package hashing

// This file hashes a path that has no platform tag for the games that may have it, since none hashes it as it is.

import (
	"bytes"

	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
)

// likelySchemes has First Light first, because its paths are the ones that are written with no tag.
var likelySchemes = []rrid.Scheme{{Game: rrid.FirstLight}, {Game: rrid.Hitman}}

// forGames gives a line to each as it is or, if it is a path with no tag, once for each likely game.
func forGames(line Line, each func(Line)) {
	if line.Lookup != "" || !isUntagged(line.Text) {
		each(line)
		return
	}
	path := string(line.Text)
	for i := range likelySchemes {
		line.Scheme = &likelySchemes[i]
		text := line.Scheme.Text(path)
		line.ID, line.Text = rrid.Hash(text, line.Scheme.Top()), []byte(text)
		each(line)
	}
}

func isUntagged(path []byte) bool {
	// Parsing takes far longer than hashing, and most paths plainly have a tag.
	if bytes.HasPrefix(path[bytes.LastIndexByte(path, ']')+1:], []byte(".pc_")) {
		return false
	}
	id, err := resid.Parse(resid.Lower(string(path)))
	return err == nil && id.Platform == ""
}
