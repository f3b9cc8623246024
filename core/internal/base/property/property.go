// Package property runs property tests, on the same cases every time.
package property

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// The command line is parsed after this, so a seed given there wins.
func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}

// Check is [rapid.Check] with a fixed seed. -rapid.seed=0 tries new cases.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, property)
}
