// Package memory asks whether there is room for something large. Go ends the program when an allocation fails.
package memory

import "github.com/packice/packice/core/fault"

const (
	// Below this there is no point in asking.
	small = 16 << 20
	// Go takes memory from the system in pieces of this size.
	piece = 64 << 20
)

// Need fails if the system would not give so many more bytes. what is the subject of the error's cause.
func Need(bytes int64, what string) error {
	if bytes < small || granted(bytes+piece) {
		return nil
	}
	return fault.New(fault.ErrUnsupported, "Close other programs, or use a smaller file.",
		"%s needs about %d MiB of memory, and that much is not free", what, bytes>>20)
}
