//go:build js && wasm

// Command hasher is the WebAssembly module that serves [hashes.Table].
package main

import (
	"github.com/packice/packice/core/page/hashes"
	"github.com/packice/packice/wasm/internal/edge"
)

func main() { edge.Serve(hashes.Table(edge.Browser{})) }
