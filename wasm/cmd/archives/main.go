//go:build js && wasm

// Command archives is the WebAssembly module that serves [archives.Table].
package main

import (
	"github.com/packice/packice/core/page/archives"
	"github.com/packice/packice/wasm/internal/edge"
)

func main() { edge.Serve(archives.Table(edge.Browser{})) }
