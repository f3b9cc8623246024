//go:build !wasm

package content

import "bytes"

func equal(a, b []byte) bool { return bytes.Equal(a, b) }
