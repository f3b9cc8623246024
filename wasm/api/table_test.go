package api_test

import (
	"testing"

	"github.com/packice/packice/wasm/api"
	"github.com/packice/packice/wasm/internal/explorer"
)

func TestBadCalls(t *testing.T) {
	p := newPage(t, api.Explorer)
	p.refuses("absent", nil, `no method "absent"`)
	p.refuses("rows", "not an object", "Packice failed")
	p.refuses("rows", nil, "nothing is open")
	p.refuses("detail", nil, "nothing is open")
	p.refuses("preview", nil, "no longer open")
	p.open(explorer.Drop{Sample: "modded"})
	for _, handle := range []int{-1, len(p.rows(explorer.Query{}))} {
		p.refuses("detail", explorer.DetailRequest{Handle: &handle}, "no longer open")
		p.refuses("preview", explorer.PreviewRequest{Handle: handle}, "no longer open")
	}
}

func TestAPanicBecomesAnError(t *testing.T) {
	p := newPage(t, api.Explorer)
	p.open(p.dropGame(glacier("chunk0.rpkg\nadds [assembly:/a.prim].prim")))
	p.lent = nil
	p.refuses("preview", explorer.PreviewRequest{}, "Packice failed (preview: ")
	equal(t, "rows afterwards", len(p.rows(explorer.Query{})), 1)
}
