//go:build js && wasm

package edge

import (
	"runtime"
	"runtime/debug"
)

const (
	memoryLimit = 3 << 30
	// WebAssembly memory never shrinks, so garbage is kept to a tenth of the heap.
	// On a small heap that would mean forty collections while a game opens.
	leastGarbage = 32 << 20
	leastPercent = 10
)

var percent = 100

// paceCollector sets the collector so that garbage is a tenth of the heap, or leastGarbage if that is more.
func paceCollector() {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	// The percentage applies to what survived the last collection.
	survived := max(stats.NextGC*100/uint64(100+percent), 4<<20)
	percent = max(leastPercent, int(100*leastGarbage/survived))
	debug.SetGCPercent(percent)
}
