package labels

import (
	"cmp"

	"github.com/packice/packice/core/internal/base/crckey"
)

// PropertyKey is the key of the property with a name, which is hashed as it is written.
func PropertyKey(name string) uint32 { return crckey.OfProperty(name) }

// Name is a key's name in the list or among the common ones, or "".
func (l Labels) Name(key uint32) string { return cmp.Or(l[key], Common(key)) }

// Matching adds to a set the keys whose names, in the list or among the common ones, pass a test.
func (l Labels) Matching(keys map[uint32]bool, passes func(name string) bool) {
	for _, list := range []Labels{l, commonLabels()} {
		for key, name := range list {
			if passes(name) {
				keys[key] = true
			}
		}
	}
}
