package rrid_test

import (
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/property"
)

func TestParseTyped(t *testing.T) {
	for text, want := range map[string]rrid.ID{
		"24338303996784679":        0x0056778EFC29F027,
		`"24338303996784679"`:      0x0056778EFC29F027,
		"24338303996784679.GFXI":   0x0056778EFC29F027,
		"1234567890123456":         1234567890123456,
		"0012345678901234":         0x0012345678901234,
		"0x1234567890123456":       0x1234567890123456,
		"0x56778EFC29F027":         0x0156778EFC29F027,
		"4294967296":               1 << 32,
		"4294967295":               0,
		"024338303996784679":       0,
		"+24338303996784679":       0,
		"24338303996784679.":       0,
		"2.43383E+16":              0,
		"2433830399678467900":      0,
		"243383039967846790000000": 0,
	} {
		if id, ok := rrid.ParseTyped(text); id != want || ok != (want != 0) {
			t.Errorf("ParseTyped(%q) = %v, %t", text, id, ok)
		}
	}
}

func TestBothFormsOfAnIDReadTheSame(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		want := rrid.ID(rapid.Uint64Range(1<<32, 5<<56).Draw(t, "id"))
		for _, text := range []string{want.String(), strconv.FormatUint(uint64(want), 10)} {
			if got, ok := rrid.ParseTyped(text); !ok || got != want {
				t.Fatalf("%s was read as %v, %t", text, got, ok)
			}
		}
	})
}
