// Package jsonout writes JSON for people and other tools to read, so it leaves <, > and & as they are.
package jsonout

import (
	"encoding/json"
	"io"
	"strings"
)

// NewEncoder writes each value on a line.
func NewEncoder(out io.Writer) *json.Encoder {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder
}

// Write writes one indented document.
func Write(out io.Writer, value any) error {
	encoder := NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// Text spells a string, or a value that was decoded from JSON, on one line.
func Text(value any) string {
	var text strings.Builder
	_ = NewEncoder(&text).Encode(value) // such a value can always be encoded
	return strings.TrimSuffix(text.String(), "\n")
}
