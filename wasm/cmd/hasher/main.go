//go:build js && wasm

// Command hasher is the WebAssembly module that serves [api.Hasher].
package main

import (
	"github.com/packice/packice/wasm/api"
	"github.com/packice/packice/wasm/internal/edge"
)

func main() { edge.Serve(api.Hasher(edge.Browser{})) }
