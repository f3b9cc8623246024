package hashing

import (
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
)

// Identify reads an RRID, or hashes a Resource ID by a game's scheme or, with nil, as it is typed.
// Unlike [Hash], it refuses text that is neither.
func Identify(typed string, scheme *rrid.Scheme) (rrid.ID, error) {
	if id, ok := ParseID(typed, scheme); ok {
		return id, nil
	}
	h := Hash(typed, scheme)
	if !h.WellFormed {
		return 0, fault.New(fault.ErrUsage, "Give 16 hex digits, or a path such as [assembly:/a.prim].pc_prim.",
			"%q is neither an RRID nor a Resource ID: %s", typed, h.Mistake.Cause)
	}
	return h.ID, nil
}
