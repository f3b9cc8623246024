//go:build js && wasm

// Command explorer is the WebAssembly module that serves [games.Table].
package main

import (
	"runtime"

	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/wasm/internal/edge"
)

// loadRest is called only by the stubs that the build adds when it cuts this module in two.
//
//go:wasmimport packice loadRest
func loadRest()

// keptImport refers to loadRest, because the linker leaves out an import that nothing refers to.
var keptImport = loadRest

func main() {
	runtime.KeepAlive(keptImport)
	games.FetchAssetsWith(edge.FetchAsset)
	edge.Serve(games.Table(edge.Browser{}))
}
