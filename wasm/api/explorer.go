package api

import (
	"github.com/packice/packice/wasm/internal/explorer"
	"github.com/packice/packice/wasm/internal/host"
)

// Explorer is the module that opens games.
func Explorer(h host.Host) Table {
	s := explorer.New(h)
	return Table{
		"open":    method(s.Open),
		"rows":    method(s.Rows),
		"detail":  method(s.Detail),
		"preview": method(s.Preview),
	}
}
