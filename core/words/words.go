// Package words writes numbers and lists as Packice's messages do.
package words

import (
	"strconv"
	"strings"
)

type integer interface{ int | int64 | uint32 }

// Number writes 1234567 as "1,234,567". n is not negative.
func Number[N integer](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Count writes "1 package" or "2 packages".
func Count[N integer](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// List writes "a, b and c". Past five items it counts the rest.
func List(items []string) string {
	const most = 5
	if len(items) > most {
		items = append(items[:most-1:most-1], Number(len(items)-most+1)+" more")
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}
