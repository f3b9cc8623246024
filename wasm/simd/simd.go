// Package simd writes the WebAssembly SIMD module that the site uses for MD5 and
// for scanning text. Go emits no SIMD for WebAssembly, so the build emits these
// few kilobytes itself, with no other toolchain.
//
// Read it in this order: instructions.go names the instructions, as functions
// that nest like expressions; md5.go, message.go, sweep.go, sift.go and scan.go are the programs; module.go
// wraps them in the binary format. The module has no memory of its own. It
// imports Go's, so its pointers are Go's pointers.
package simd

// Module returns the module's bytes. It imports go.memory, and exports digest, sweep, sift, index and lineEnds.
func Module() []byte {
	return assemble(digestFunction(), sweepFunction(), siftFunction(), indexFunction(), lineEndsFunction())
}
