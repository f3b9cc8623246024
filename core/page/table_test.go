package page_test

import (
	"testing"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/page/games"
)

func TestBadCalls(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.refuses("absent", nil, `no method "absent"`)
	p.refuses("rows", "not an object", "Packice failed")
	p.refuses("rows", nil, "nothing is open")
	p.refuses("detail", nil, "nothing is open")
	p.refuses("view", nil, "nothing is open")
	p.open(explorer.Drop{Sample: "modded"})
	for _, row := range []int{-1, 1, len(p.rows(rows.Query{})) + 1} {
		gone := game.Choice{Name: "00123456789ABCDE", Source: "chunk0.rpkg", Row: row}
		p.refuses("detail", gone, "has no copy")
		p.refuses("view", gone, "has no copy")
	}
}

func TestAPanicBecomesAnError(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.dropGame(glacier("chunk0.rpkg\nadds [assembly:/a.prim].prim")))
	p.lent = nil
	p.refuses("view", game.Choice{Name: "[assembly:/a.prim].prim"}, "Packice failed (view: ")
	equal(t, "rows afterwards", len(p.rows(rows.Query{})), 1)
}
