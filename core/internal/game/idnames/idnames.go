// Package idnames gives RRIDs their paths.
package idnames

import (
	"cmp"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/typetable"
)

// Names is all that is known of paths. The zero value knows none.
type Names struct {
	// List may be nil.
	List *hashlist.List
	// Own holds the paths that are known without a list. Each hashes to its ID.
	Own map[rrid.ID]string
	// Labels names the keys of strings, and properties, from lists. OwnLabels are a made-up game's. Either may be nil.
	Labels, OwnLabels map[uint32]string
	// Types is the user's type table, or nil.
	Types *typetable.Table
}

// LabelOf returns the name of a property or a string from the loaded lists, given its CRC-32, or "".
func (n Names) LabelOf(key uint32) string { return cmp.Or(n.OwnLabels[key], n.Labels[key]) }

// LabelOrCommon is [Names.LabelOf], but falls back on the common names that are built in.
func (n Names) LabelOrCommon(key uint32) string {
	return cmp.Or(n.OwnLabels[key], labels.Labels(n.Labels).Name(key))
}

// Name returns an RRID's path and true. If the path is not known, it returns a hint or "", and false.
func (n Names) Name(id rrid.ID) (text string, verified bool) {
	if path, known := n.Own[id]; known {
		return path, true
	}
	at := n.List.Find(id)
	if at < 0 {
		return "", false
	}
	entry := n.List.At(at)
	return entry.Text, entry.Verified()
}

// PathOrHint is [Names.Name] as two texts, of which at least one is empty.
func (n Names) PathOrHint(id rrid.ID) (path, hint string) {
	text, verified := n.Name(id)
	if verified {
		return text, ""
	}
	return "", text
}

// Path is the Resource ID behind an RRID, or "".
func (n Names) Path(id rrid.ID) string {
	path, _ := n.PathOrHint(id)
	return path
}

// Label returns a path, or else a hint with the mark that tells it from a path.
func Label(path, hint string) string {
	if hint != "" {
		return hashlist.HintMark + hint
	}
	return path
}
