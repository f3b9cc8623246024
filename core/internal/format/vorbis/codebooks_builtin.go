//go:build !site

package vorbis

// The site's modules are built with the tag "site", and fetch the table on first use instead.

import _ "embed"

//go:embed codebooks.bin
var builtInTable []byte

func init() { ReadTable = func() ([]byte, error) { return builtInTable, nil } }
