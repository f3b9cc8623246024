// Package keynames is the part of the /hash/ page that turns the names of properties and strings into their CRC-32s,
// and back. It is served by the lists module, so that the hasher's own stays small.
package keynames

import (
	"context"
	"io"
	"maps"
	"strconv"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/crckey"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/words"
)

// Session holds the lists that have been loaded.
type Session struct {
	host   host.Host
	labels labels.Labels
}

// New returns a session with no list.
func New(h host.Host) *Session { return &Session{host: h, labels: labels.Labels{}} }

// Load adds a list of names. It reports false for any other file, such as the type table.
func (s *Session) Load(_ context.Context, file host.File) (bool, error) {
	const headSize = 4096
	head := make([]byte, min(file.Size, headSize))
	if _, err := s.host.ReadAt(file.Handle, head, 0); err != nil {
		return false, fault.In(file.Path, err)
	}
	if !labels.Sniff(head) {
		return false, nil
	}
	more, err := labels.ReadFile(file.Alone(s.host))
	if err != nil {
		return false, fault.In(file.Path, err)
	}
	maps.Copy(s.labels, more)
	return true, nil
}

// Write gives every name to the call's output, in the form that the hasher takes, and counts them.
func (s *Session) Write(_ context.Context, _ struct{}) (int, error) {
	keys := map[uint32]bool{}
	s.labels.Matching(keys, func(string) bool { return true })
	return host.Stream(s.host, func(out io.Writer) (int, error) {
		for key := range keys {
			_, _ = io.WriteString(out, crckey.Text(key)+","+s.labels.Name(key)+"\n") // out keeps its first error
		}
		return len(keys), nil
	})
}

// Keys is what is known of a typed name or CRC-32.
type Keys struct {
	Rows []KeyRow `json:"rows"`
	// Searched says where a CRC-32 was looked for, and is "" for a name.
	Searched string `json:"searched"`
}

// KeyRow is one CRC-32 in both its forms.
type KeyRow struct {
	Label   string `json:"label"`
	Name    string `json:"name"`
	Hex     string `json:"hex"`
	Decimal string `json:"decimal"`
}

func row(label, name string, key uint32) KeyRow {
	return KeyRow{label, name, labels.KeyText(key), strconv.FormatUint(uint64(key), 10)}
}

// Describe looks up a CRC-32, or gives those of a name.
func (s *Session) Describe(_ context.Context, text string) (Keys, error) {
	var found Keys
	for _, key := range crckey.Typed(text) {
		name, label := s.labels.Name(key), "Found"
		if name == "" {
			label = "Not found"
		}
		found.Rows = append(found.Rows, row(label, name, key))
	}
	switch {
	case found.Rows == nil:
		found.Rows = []KeyRow{
			row("As a property's name", text, labels.PropertyKey(text)),
			row("As a string's key", strings.ToUpper(text), labels.LineKey(text)),
		}
	case len(s.labels) == 0:
		found.Searched = "No list is loaded, so only the commonest properties were searched."
	default:
		found.Searched = "Searched " + words.Count(len(s.labels), "name") + " of strings and properties."
	}
	return found, nil
}
