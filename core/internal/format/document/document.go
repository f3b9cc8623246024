// Package document shows resources that are text: JSON, the repository, and any other UTF-8.
package document

import (
	"bytes"
	"context"
	"encoding/json"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/words"
)

// Codec is the viewer.
var Codec = codec.Codec{Matches: matches, Read: read}

const (
	// maxShown is the longest text that is shown whole. A longer one gets an outline to search.
	maxShown = 32 << 10
	// maxSize is five times the repository, which is the longest real text.
	maxSize = 64 << 20
)

func matches(r codec.Resource, head []byte) bool {
	text := textOf(r, head)
	return text != "" && !strings.ContainsFunc(text, isNotText)
}

func isNotText(r rune) bool {
	return r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r)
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

func read(_ context.Context, r codec.Resource) (codec.Contents, error) {
	if r.Size > maxSize {
		return codec.Contents{}, codec.Unreadable("it is a text of over %d MiB", maxSize>>20)
	}
	data, err := r.Bytes()
	if err != nil {
		return codec.Contents{}, err
	}
	return Of(r, bytes.TrimRight(data, "\x00"))
}

// Of shows a text that a resource holds.
func Of(r codec.Resource, data []byte) (contents codec.Contents, err error) {
	text := string(data)
	trimmed := bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\ufeff")))
	contents.View = codec.View{Kind: codec.Text, Text: text}
	contents.ChangesFrom = func(older codec.Contents) []codec.Change { return changes(older.Text, text) }
	itself := codec.Of(r.ID, r.Type, data)
	if !json.Valid(trimmed) {
		contents.Files = []codec.File{itself.AsItIs(".txt", "text")}
		if len(trimmed) > maxShown {
			contents.Outline, contents.Summary, err = linesOf(strings.TrimSpace(text))
		}
		return contents, err
	}
	contents.Files = []codec.File{itself.AsItIs(".json", "JSON")}
	if len(trimmed) > maxShown || r.Type == "REPO" {
		contents.Outline, contents.Summary, err = outlineOf(trimmed)
	}
	return contents, err
}

func linesOf(text string) (outline *codec.Outline, summary string, err error) {
	if strings.Count(text, "\n") >= codec.MaxItems {
		return nil, "", codec.TooMany(codec.MaxItems, "line")
	}
	var nodes []codec.Node
	for line := range strings.Lines(text) {
		nodes = append(nodes, codec.Node{Label: strconv.Itoa(len(nodes) + 1), Note: strings.TrimSpace(line)})
	}
	fields := func(node int) []codec.Field { return []codec.Field{codec.TextField("", nodes[node].Note)} }
	return &codec.Outline{Nodes: nodes, Fields: fields}, words.Count(len(nodes), "line"), nil
}
