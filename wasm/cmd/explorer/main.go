//go:build js && wasm

// Command explorer is the WebAssembly module that serves [api.Explorer].
package main

import (
	"github.com/packice/packice/wasm/api"
	"github.com/packice/packice/wasm/internal/edge"
)

func main() { edge.Serve(api.Explorer(edge.Browser{})) }
