package patch

import (
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/format/mismatch"
)

// heads gives the first bytes of the resources that come from loose files. A step makes these functions once, and
// each remembers its answer, so that checking a draft again after an edit does not read all its files again.
type heads map[rrid.ID]func() []byte

func headsOf(folder *unpacked.Package) heads {
	all := make(heads, len(folder.Resources))
	for _, r := range folder.Resources {
		all[r.ID] = mismatch.RememberHead(r.Open)
	}
	return all
}

// of returns nil for a resource that is copied from an open package, since the game's own check judges that.
func (h heads) of(id rrid.ID) []byte {
	if head := h[id]; head != nil {
		return head()
	}
	return nil
}
