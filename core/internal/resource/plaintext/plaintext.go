// Package plaintext shows resources that are UTF-8 text, such as JSON.
package plaintext

import (
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/packice/packice/core/internal/resource/codec"
)

// Codec is the viewer.
var Codec = codec.Codec{Matches: matches, View: view, Export: codec.Copy}

func matches(r codec.Resource, head []byte) bool {
	text := textOf(r, head)
	return text != "" && !strings.ContainsFunc(text, isNotText)
}

func isNotText(r rune) bool {
	return r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r)
}

func view(_ context.Context, r codec.Resource, limit int) (codec.View, error) {
	head, err := r.Head(limit)
	return codec.View{Kind: codec.Text, Text: textOf(r, head), Note: r.CutNote(len(head))}, err
}

// textOf leaves off padding, and a last character that may have been cut in two.
func textOf(r codec.Resource, head []byte) string {
	text := strings.TrimRight(string(head), "\x00")
	if int64(len(head)) == r.Size {
		return text
	}
	for range utf8.UTFMax - 1 {
		if last, size := utf8.DecodeLastRuneInString(text); last == utf8.RuneError {
			text = text[:len(text)-size]
		}
	}
	return text
}
