package simd_test

import (
	"fmt"

	"github.com/packice/packice/wasm/simd"
)

// What the module computes is tested under js/wasm, in wasm/internal/kernel.
func ExampleModule() {
	fmt.Printf("%q\n", simd.Module()[:4])
	// Output: "\x00asm"
}
