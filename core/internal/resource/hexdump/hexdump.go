// Package hexdump shows the first bytes of any resource.
package hexdump

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/packice/packice/core/internal/resource/codec"
)

// Codec is the viewer.
var Codec = codec.Codec{Matches: func(codec.Resource, []byte) bool { return true }, View: view, Export: codec.Copy}

const (
	maxBytes = 1 << 10
	// lineBytes fit a side pane.
	lineBytes = 8
)

func view(_ context.Context, r codec.Resource, limit int) (codec.View, error) {
	data, err := r.Head(min(limit, maxBytes))
	if err != nil {
		return codec.View{}, err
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
	return codec.View{Kind: codec.Bytes, Hex: dump.String(), Note: r.CutNote(len(data))}, nil
}
