//go:build js && wasm

// Command workbooks is the WebAssembly module that serves [workbooks.Table].
package main

import (
	"github.com/packice/packice/core/page/workbooks"
	"github.com/packice/packice/wasm/internal/edge"
)

func main() { edge.Serve(workbooks.Table(edge.Browser{})) }
