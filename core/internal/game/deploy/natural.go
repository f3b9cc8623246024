package deploy

import (
	"cmp"
	"strings"
)

// compareNaturally orders two paths as the framework does: without regard to case, and with digits taken as numbers.
func compareNaturally(a, b string) int {
	a, b = strings.ToLower(a), strings.ToLower(b)
	for a != "" && b != "" {
		x, y := leadingDigits(a), leadingDigits(b)
		if x == "" || y == "" {
			x, y = a[:1], b[:1]
		}
		a, b = a[len(x):], b[len(y):]
		if len(x) > 1 || len(y) > 1 {
			x, y = strings.TrimLeft(x, "0"), strings.TrimLeft(y, "0")
		}
		if order := cmp.Or(len(x)-len(y), cmp.Compare(x, y)); order != 0 {
			return order
		}
	}
	return len(a) - len(b)
}

func leadingDigits(text string) string {
	end := 0
	for end < len(text) && '0' <= text[end] && text[end] <= '9' {
		end++
	}
	return text[:end]
}
