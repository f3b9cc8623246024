//go:build js && wasm

package kernel

import (
	"syscall/js"
	"testing"

	"github.com/packice/packice/core/glacier/bulk"
	"github.com/packice/packice/wasm/simd"
)

func TestKernelAgreesWithTheStandardLibrary(t *testing.T) {
	module := simd.Module()
	array := js.Global().Get("Uint8Array").New(len(module))
	js.CopyBytesToJS(array, module)
	// build/wasmtest.cjs offers this, and passes the calls on as the site's worker does.
	js.Global().Call("attachKernel", array)
	bulk.Use(SIMD{})
	checkAgainstOracles(t)
	// This hides Sweep.
	bulk.Use(struct{ bulk.Kernel }{SIMD{}})
	t.Run("endings through Digest", endingsAfterEveryPrefix)
}
