package api

import (
	"github.com/packice/packice/wasm/internal/hasher"
	"github.com/packice/packice/wasm/internal/host"
)

// Hasher is the small module behind /hash/, which must download fast.
func Hasher(h host.Host) Table {
	s := hasher.New(h)
	return merged(links(), Table{
		"hash":    method(s.Hash),
		"hashAll": method(s.HashAll),
	})
}
