package datadir

import (
	"cmp"
	"strings"

	"github.com/packice/packice/core/c4/internal/resource"
)

// compareLoadOrder is positive if a beats b. Only a what-if can give two
// sources one name; their real names then decide.
func compareLoadOrder(a, b *Source) int {
	switch {
	case a.Pack == b.Pack:
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.OnDisk, b.OnDisk))
	case a.Pack:
		return 1
	}
	return -1
}

// SurelySortsAfter reports whether s's name follows other's however the engine may compare names.
func (s *Source) SurelySortsAfter(other *Source) bool { return orderIsCertain(s.Name, other.Name) }

// orderIsCertain reports whether later would still sort after earlier if the
// engine ignored case, compared numbers by value, or both.
func orderIsCertain(later, earlier string) bool {
	// Try ignoring case both ways. The underscore sorts after capitals but before small letters, so they can disagree.
	for _, fold := range []func(string) string{strings.Clone, resource.Key, resource.Lower} {
		a, b := fold(later), fold(earlier)
		if a <= b || compareNumbersByValue(a, b) <= 0 {
			return false
		}
	}
	return true
}

func compareNumbersByValue(a, b string) int {
	for a != "" && b != "" {
		numberA, restA := cutNumber(a)
		numberB, restB := cutNumber(b)
		order := cmp.Compare(a[0], b[0])
		if restA != a && restB != b {
			order = cmp.Or(cmp.Compare(len(numberA), len(numberB)), strings.Compare(numberA, numberB))
			a, b = restA, restB
		} else {
			a, b = a[1:], b[1:]
		}
		if order != 0 {
			return order
		}
	}
	return strings.Compare(a, b)
}

// cutNumber splits off leading digits, and drops their leading zeros.
func cutNumber(text string) (number, rest string) {
	rest = strings.TrimLeft(text, "0123456789")
	return strings.TrimLeft(text[:len(text)-len(rest)], "0"), rest
}
