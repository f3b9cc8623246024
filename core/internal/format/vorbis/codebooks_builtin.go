//go:build !js

package vorbis

import _ "embed"

//go:embed codebooks.bin
var builtInTable []byte

func init() { ReadTable = func() ([]byte, error) { return builtInTable, nil } }
