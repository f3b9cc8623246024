//go:build js && wasm

// Command lists is the WebAssembly module that serves [lists.Table].
package main

import (
	"github.com/packice/packice/core/page/lists"
	"github.com/packice/packice/wasm/internal/edge"
)

func main() { edge.Serve(lists.Table(edge.Browser{})) }
