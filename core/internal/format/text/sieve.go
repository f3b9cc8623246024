package text

import (
	"iter"
	"slices"

	"github.com/packice/packice/core/internal/base/crckey"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/labels"
)

type sieve struct {
	codec.Sought
	// table is used again for each resource.
	table Table
}

// NewSieve finds strings by their text in any language, and a LOCR's also by their names and keys.
func NewSieve(sought codec.Sought) codec.Sieve { return &sieve{Sought: sought} }

// Passes has to decipher the strings. A table that cannot be read passes, so that the search says why.
func (s *sieve) Passes(r codec.Resource, data []byte) bool {
	return s.table.Read(r.Type, data, r.FirstLight()) != nil || s.InBytes(s.table.plaintext) ||
		r.Type == "LOCR" && slices.ContainsFunc(s.table.Lines, func(line Line) bool { return s.Keys[line.Key] })
}

func (s *sieve) Hits(c codec.Contents) iter.Seq[codec.Hit] {
	return func(yield func(codec.Hit) bool) {
		for node, n := range c.Outline.Nodes {
			found := false
			for i, f := range c.Outline.Fields(node) {
				if !s.In(f.Text) {
					continue
				}
				found = true
				if !yield(c.Outline.HitAt(node, i, f)) {
					return
				}
			}
			if !found && s.hasKey(n.Key) && !yield(codec.Hit{Where: n.Label, Text: n.Note, Node: node + 1}) {
				return
			}
		}
	}
}

// hasKey is false for a subtitle, whose key is only its place and is shorter.
func (s *sieve) hasKey(text string) bool {
	keys := crckey.Typed("0x" + text)
	return len(text) == len(labels.KeyText(0)) && len(keys) > 0 && s.Keys[keys[0]]
}
