package property_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/internal/base/property"
)

func TestCasesRepeat(t *testing.T) {
	if strings.Contains(strings.Join(os.Args, " "), "rapid.seed") {
		t.Skip("the command line chose the seed")
	}
	cases := func() (drawn []int) {
		property.Check(t, func(t *rapid.T) { drawn = append(drawn, rapid.Int().Draw(t, "n")) })
		return drawn
	}
	if first, second := cases(), cases(); len(first) == 0 || !slices.Equal(first, second) {
		t.Errorf("drew %v, then %v", first, second)
	}
}
