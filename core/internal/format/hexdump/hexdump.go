// Package hexdump shows the first bytes of any resource.
package hexdump

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/packice/packice/core/internal/format/codec"
)

const (
	maxBytes = 1 << 10
	// lineBytes fit a side pane.
	lineBytes = 8
)

// Read is the viewer of a resource that no codec reads.
func Read(r codec.Resource) (codec.Contents, error) {
	data, err := r.Head(maxBytes)
	if err != nil {
		return codec.Contents{}, err
	}
	var dump strings.Builder
	for at := 0; at < len(data); at += lineBytes {
		line := data[at:min(len(data), at+lineBytes)]
		shown := bytes.Clone(line)
		for i, c := range shown {
			if c < ' ' || c > '~' {
				shown[i] = '.'
			}
		}
		fmt.Fprintf(&dump, "%04X  %-23s  %s\n", at, fmt.Sprintf("% X", line), shown)
	}
	return codec.Contents{View: codec.View{Kind: codec.Bytes, Hex: dump.String(), Note: r.CutNote(len(data))}}, nil
}
