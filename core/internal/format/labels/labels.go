// Package labels gives names to the CRC-32s inside resources: the keys of strings, and entities' properties.
package labels

import (
	"bytes"
	"cmp"
	"compress/gzip"
	_ "embed"
	"hash/crc32"
	"io"
	"io/fs"
	"strings"
	"sync"
	"unicode"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/crckey"
	"github.com/packice/packice/core/internal/base/savedtext"
	"github.com/packice/packice/core/internal/base/signature"
	"github.com/packice/packice/core/internal/format/codec"
)

// MaxSize is some fifty times the largest list there is.
const MaxSize = 64 << 20

// Labels maps a CRC-32 to its name.
type Labels map[uint32]string

// Add takes a name as it is written, which is how a property's is hashed.
func (l Labels) Add(name string) { l[PropertyKey(name)] = name }

// KeyText is how a key is spelled where it has no name.
func KeyText(key uint32) string { return crckey.Text(key) }

// Common names the commonest properties, with no list. It is "" for any other key.
func Common(key uint32) string { return commonLabels()[key] }

func isOutsideWords(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// OfWords takes each word of a text for the name of a property or a string. The CRC tells which are.
func OfWords(text string) Labels {
	l := Labels{}
	for name := range strings.FieldsFuncSeq(text, isOutsideWords) {
		if unicode.IsDigit(rune(name[0])) {
			continue
		}
		l[LineKey(name)] = cmp.Or(l[LineKey(name)], name)
		l.Add(name)
	}
	return l
}

// LineKey is the key of the string with a name, which is hashed in upper case.
func LineKey(name string) uint32 { return crckey.OfString(name) }

// common has the hundred commonest property names in the entity files of twelve published mods.
//
//go:embed common.txt
var common string

var commonLabels = sync.OnceValue(func() Labels { return ofLines(common) })

func ofLines(text string) Labels {
	l := Labels{}
	for line := range strings.Lines(text) {
		if name := strings.TrimSpace(line); name != "" {
			l.Add(name)
		}
	}
	return l
}

// Sniff reports whether a file that begins with head is an .hmla, or a list of property names, gzipped or not.
func Sniff(head []byte) bool {
	head, _ = unpacked(head) // a head is cut short
	if signature.Of(head) == signature.HMLA {
		return true
	}
	// Most properties' names begin with m_, though a sorted list opens with those that do not.
	const fewest = 3
	text := "\n" + string(savedtext.Unicode(head))
	return strings.Count(text, "\nm_") >= min(fewest, strings.Count(strings.TrimRight(text, "\r\n"), "\n")) &&
		strings.Contains(text, "\nm_") && !strings.ContainsAny(text, "{;=")
}

func unpacked(data []byte) ([]byte, error) {
	if signature.Of(data) != signature.Gzip {
		return data, nil
	}
	in, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(in, MaxSize+1))
}

// ReadFile takes one that [Sniff] knows.
func ReadFile(folder fs.FS, name string) (Labels, error) {
	data, err := filetree.ReadAll(folder, name, MaxSize)
	if err != nil {
		return nil, err
	}
	data, err = unpacked(data)
	switch {
	case err != nil:
		return nil, fault.New(fault.ErrDamaged, "Download it again.", "the gzip file is incomplete or damaged")
	case len(data) > MaxSize:
		return nil,
			fault.New(fault.ErrUnsupported, "Use the list of one game.", "the list is longer than %d MiB", MaxSize>>20)
	case signature.Of(data) == signature.HMLA:
		return readHMLA(data)
	}
	text, err := savedtext.Read(data)
	if err != nil {
		return nil, err
	}
	return ofLines(string(text)), nil
}

// readHMLA reads HMLanguages' list: sound tags, cases and lines.
func readHMLA(data []byte) (Labels, error) {
	c := &codec.Cursor{Data: data}
	c.Take(8)
	whole := uint32(c.U32()) == crc32.ChecksumIEEE(data[c.At:])
	l := Labels{}
	for range 3 {
		for range c.Count(5) {
			key := uint32(c.U32())
			l[key] = string(c.Take(bytes.IndexByte(data[c.At:], 0)))
			c.Take(1)
		}
	}
	if c.Short || !whole {
		return nil,
			fault.New(fault.ErrDamaged, "Download it again.",
				"the .hmla list of localisation names is incomplete or damaged")
	}
	return l, nil
}
