//go:build js && wasm

// Command explorer is the WebAssembly module that serves [games.Table].
package main

import (
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/wasm/internal/edge"
)

func main() {
	games.FetchAssetsWith(edge.FetchAsset)
	edge.Serve(games.Table(edge.Browser{}))
}
