//go:build !unix && !windows

package memory

// granted cannot ask a browser. There the page reports a worker that runs out, and starts another.
func granted(int64) bool { return true }
