// Package listkind tells a hash list by its start. It is apart from package intake so that the
// hasher's module, which opens no games, links none of their readers.
package listkind

import (
	"bytes"
	"io/fs"
	"path"
	"strings"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/internal/base/signature"
)

// HeadSize is enough for the comments above a list's first entry.
const HeadSize = 16 << 10

// Of reports whether a file that begins with head may be a hash list, and whether only its decoder can tell.
func Of(name string, head []byte) (isList, packed bool) {
	if hashlist.Sniff(head) {
		return true, false
	}
	switch signature.Of(head) {
	case signature.Gzip, signature.SevenZip, signature.Zip:
		return true, true
	}
	// Brotli, which an .sml is, has no signature.
	packed = head != nil && strings.EqualFold(path.Ext(name), ".sml")
	return packed, packed
}

// OfNames is [Of] for the hasher, which takes a list of bare IDs for IDs to look up and not for a hash list. It reads
// the file's start, and takes one that cannot be read for no list.
func OfNames(fsys fs.FS, name string) (isList, packed bool) {
	head, _ := filetree.Head(fsys, name, HeadSize)
	isList, packed = Of(name, head)
	return packed || isList && bytes.Contains(head, []byte(",")), packed
}
