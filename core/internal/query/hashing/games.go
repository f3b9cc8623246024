package hashing

// This file handles a path with no platform tag. No game hashes such a path as it is, so it is hashed once for each
// game that it may be from.

import (
	"bytes"

	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
)

// likelySchemes has First Light first, because its paths are the ones that are written with no tag.
var likelySchemes = []rrid.Scheme{{Game: rrid.FirstLight}, {Game: rrid.Hitman}}

// emitForGames passes a line on as it is or, if it is a path with no tag, once for each likely game.
func emitForGames(line Line, each func(Line)) {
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
