//go:build js && wasm

// Command encoders is the WebAssembly module that serves [encoders.Table].
package main

import (
	"github.com/packice/packice/core/page/encoders"
	"github.com/packice/packice/wasm/internal/edge"
)

func main() { edge.Serve(encoders.Table(edge.Browser{})) }
