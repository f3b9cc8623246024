//go:build !wasm

package resourcedata

import "bytes"

func equal(a, b []byte) bool { return bytes.Equal(a, b) }
