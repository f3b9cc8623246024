package savedtext_test

import (
	"flag"
	"testing"
)

// TestMain makes the property tests repeatable. -rapid.seed=0 tries new cases.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}
