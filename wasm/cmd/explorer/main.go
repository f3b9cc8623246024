//go:build js && wasm

// Command explorer is the WebAssembly module that serves [games.Table].
package main

import (
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/wasm/internal/edge"
)

func main() { edge.Serve(games.Table(edge.Browser{})) }
