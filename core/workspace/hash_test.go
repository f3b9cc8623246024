package workspace_test

import (
	"crypto/md5"
	"fmt"
	"testing"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/workspace"
)

func TestHash(t *testing.T) {
	for _, c := range []struct {
		typed, game, platform, hashed, top string
		wellFormed                         bool
	}{
		{` "[Assembly:/A.PRIM].pc_prim" `, "", "", "[assembly:/a.prim].pc_prim", "00", true},
		{"[assembly:/a.prim].prim", "", "", "[assembly:/a.prim].prim", "00", true},
		{"[assembly:/a.prim].prim", "hitman", "", "[assembly:/a.prim].pc_prim", "00", true},
		{"[assembly:/a.prim].pc_prim", "hitman", "ps5", "[assembly:/a.prim].ps5_prim", "00", true},
		{"[assembly:/a.prim].pc_prim", "first-light", "", "[assembly:/a.prim].prim", "01", true},
		{"[assembly:/a.prim", "", "", "[assembly:/a.prim", "00", false},
		{"", "", "", "", "00", false},
	} {
		var scheme *rrid.Scheme
		if c.game != "" {
			scheme = new(must(rrid.NewScheme(c.game, c.platform)))
		}
		h, digest := workspace.Hash(c.typed, scheme), md5.Sum([]byte(c.hashed))
		equal(t, c.typed+" "+c.game,
			[]any{h.Input, h.Hashed, h.ID.String(), h.WellFormed, h.Mistake == nil, h.Steps != nil},
			[]any{c.typed, c.hashed, fmt.Sprintf("%s%X", c.top, digest[1:8]), c.wellFormed, c.wellFormed, true})
	}
}

func TestHashGivesStepsFromTheInsideOut(t *testing.T) {
	h := workspace.Hash("[[assembly:/a.png].tex](small).pc_mipblock1", nil)
	equal(t, "parts", []string{h.Source, h.Platform, h.Steps[0].Extension, h.Steps[1].Extension}, []string{
		"assembly:/a.png", "pc", "tex", "mipblock1",
	})
}
