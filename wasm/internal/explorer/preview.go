package explorer

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/packice/packice/core/words"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/wasm/internal/host"
)

// What a preview may cost.
const (
	maxHexBytes   = 1 << 10
	maxTextBytes  = 32 << 10
	maxImageBytes = 8 << 20
	// An LZ4 block can only be decoded whole.
	maxDecodedBytes = 64 << 20
)

// PreviewRequest names a row.
type PreviewRequest struct {
	Handle int `json:"handle"`
}

// Preview is the start of a resource. Kind is text, hex, image or none; an image is the call's output.
type Preview struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
	Note string `json:"note"`
}

// Preview shows a bounded part of a Glacier resource. C4's are never shown.
func (s *Session) Preview(_ context.Context, request PreviewRequest) (Preview, error) {
	if err := s.needRow(request.Handle); err != nil {
		return Preview{}, err
	}
	if s.table.rootsOnly {
		return Preview{Kind: "none", Note: "A definition only names this resource. Open the game's packages to see it."}, nil
	}
	if s.open.Glacier == nil {
		return Preview{Kind: "none", Note: "Packice never shows what is inside C4 resources: the engine's vendor means packs to conceal it."}, nil
	}
	p, i := s.open.Glacier.Locate(mount.Copy(request.Handle))
	e := p.Entry(i)
	switch {
	case e.Size == 0:
		return Preview{Kind: "none", Note: "This resource is empty."}, nil
	case e.Compressed() && max(e.Size, e.CompressedSize) > maxDecodedBytes:
		return Preview{Kind: "none", Note: "This resource is too large to preview."}, nil
	}
	source, err := p.Open(e)
	if err != nil {
		return Preview{}, fault.In(p.File, err)
	}
	head := make([]byte, min(e.Size, maxTextBytes))
	if _, err := io.ReadFull(source, head); err != nil {
		return Preview{}, fault.In(p.File, err)
	}
	if isImage(head) && e.Size <= maxImageBytes {
		_, err := io.CopyBuffer(host.Output(s.host), io.MultiReader(bytes.NewReader(head), source), make([]byte, 1<<20))
		return Preview{Kind: "image"}, err
	}
	preview := Preview{Kind: "text", Text: strings.TrimRight(string(head), "\x00")}
	if !isText(preview.Text) {
		head = head[:min(len(head), maxHexBytes)]
		preview = Preview{Kind: "hex", Text: hexDump(head)}
	}
	if len(head) < int(e.Size) {
		preview.Note = "The first " + words.Number(len(head)) + " of " + words.Count(e.Size, "byte") + "."
	}
	return preview, nil
}

// isImage knows only formats that cannot carry a script.
func isImage(head []byte) bool {
	for _, signature := range []string{"\x89PNG\r\n", "\xff\xd8\xff", "GIF87a", "GIF89a"} {
		if bytes.HasPrefix(head, []byte(signature)) {
			return true
		}
	}
	return false
}

func isText(text string) bool {
	odd := strings.IndexFunc(text, func(r rune) bool { return r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r) })
	// The limit may have cut the last character in two.
	return text != "" && (odd < 0 || odd > maxTextBytes-utf8.UTFMax)
}

// hexDump has eight bytes a line, to fit a side pane.
func hexDump(data []byte) string {
	var out strings.Builder
	for at := 0; at < len(data); at += 8 {
		line := data[at:min(len(data), at+8)]
		shown := bytes.Clone(line)
		for i, c := range shown {
			if c < ' ' || c > '~' {
				shown[i] = '.'
			}
		}
		fmt.Fprintf(&out, "%04X  %-23s  %s\n", at, fmt.Sprintf("% X", line), shown)
	}
	return out.String()
}
