package api

import (
	"github.com/packice/packice/wasm/internal/hasher"
	"github.com/packice/packice/wasm/internal/host"
	"github.com/packice/packice/wasm/internal/names"
)

// Hasher is the small module behind /hash/, which must download fast.
func Hasher(h host.Host) Table { return hashing(h, names.New(h)) }

func hashing(h host.Host, store *names.Store) Table {
	s := hasher.New(h, store)
	return merged(links(), Table{
		"hash":        method(s.Hash),
		"hashAll":     method(s.HashAll),
		"hashFile":    method(s.HashFile),
		"findLists":   method(store.Find),
		"loadNames":   method(store.Load),
		"forgetNames": method(store.Forget),
	})
}
