// Package resid reads and writes Resource IDs, the paths by which Glacier names
// its resources:
//
//	[[assembly:/ui/icons/map.jpg](thumbnail).png].pc_gif
//
// Each pair of brackets derives a resource from a source file or from another
// resource. Only the outermost extension carries a platform tag.
package resid

import (
	"slices"
	"strings"
)

// Step is one derivation: (parameters).extension.
type Step struct {
	// Parameters are as written, and never nil. "()" is one empty parameter.
	Parameters []string `json:"parameters"`
	// Extension has neither the dot nor the platform tag.
	Extension string `json:"extension"`
}

// ID is a Resource ID taken apart. Its methods never change the receiver.
type ID struct {
	// Source is the path in the innermost brackets.
	Source string
	// Steps run from the inside out.
	Steps []Step
	// Platform is the tag as written, without its underscore, or empty.
	Platform string
}

var platforms = [...]string{"pc", "macos", "ios", "orbis", "ps5", "durango", "xb1", "scarlett", "izumo", "ounce"}

// Platforms returns the known platform tags.
func Platforms() []string { return slices.Clone(platforms[:]) }

// String returns the ID as text. It is the inverse of [Parse].
func (id ID) String() string {
	var text strings.Builder
	text.Grow(len(id.Source) + 32*len(id.Steps))
	for range id.Steps {
		text.WriteByte('[')
	}
	text.WriteString(id.Source)
	for i, step := range id.Steps {
		text.WriteByte(']')
		if len(step.Parameters) > 0 {
			text.WriteByte('(')
			text.WriteString(strings.Join(step.Parameters, ","))
			text.WriteByte(')')
		}
		text.WriteByte('.')
		if i == len(id.Steps)-1 && id.Platform != "" {
			text.WriteString(id.Platform)
			text.WriteByte('_')
		}
		text.WriteString(step.Extension)
	}
	return text.String()
}

// Derive returns the ID of a resource made from this one. The platform tag
// moves to the new extension.
func (id ID) Derive(extension string, parameters ...string) ID {
	step := Step{Parameters: append([]string{}, parameters...), Extension: extension}
	id.Steps = append(slices.Clip(id.Steps), step)
	return id
}

// WithPlatform returns the ID with another platform tag, or with none for "".
func (id ID) WithPlatform(tag string) ID {
	id.Platform = tag
	return id
}

// WithExtension returns the ID with another outermost extension. A bare source
// gains its first step.
func (id ID) WithExtension(ext string) ID {
	if len(id.Steps) == 0 {
		return id.Derive(ext)
	}
	id.Steps = slices.Clone(id.Steps)
	id.Steps[len(id.Steps)-1].Extension = ext
	return id
}
