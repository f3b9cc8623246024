package resid

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/packice/packice/core/fault"
)

const (
	maxLength = 64 << 10
	maxLevels = 64

	bracketUnclosed     = `this "[" is never closed`
	parenthesisUnclosed = `this "(" is never closed`
	nestedTooDeeply     = "it is nested more than 64 levels deep"
)

// SyntaxError says where and why a text is not a Resource ID.
type SyntaxError struct {
	// Offset is the byte of the mistake, or the text's length if it ends too soon.
	Offset int
	// Cause is a clause in lower case with no full stop.
	Cause string
}

func (e *SyntaxError) Error() string { return e.Unwrap().Error() }

// Unwrap returns the same failure as a [*fault.Error].
func (e *SyntaxError) Unwrap() error {
	return fault.New(fault.ErrFormat, "Write it like [assembly:/folder/file.entity].pc_entitytype.",
		"not a Resource ID at byte %d: %s", e.Offset, e.Cause)
}

// Parse takes a Resource ID apart, keeping its letter case. The text may be up
// to 64 KiB long and 64 levels deep. Any error is a [*SyntaxError].
func Parse(text string) (ID, error) {
	if len(text) > maxLength {
		return ID{}, &SyntaxError{maxLength, "it is longer than 64 KiB"}
	}
	p := parser{text: text}
	return p.id()
}

type parser struct {
	text string
	at   int
}

func (p *parser) id() (ID, error) {
	for p.take('[') {
	}
	levels := p.at
	switch {
	case p.text == "":
		return ID{}, p.mistake("it is empty")
	case levels == 0:
		return ID{}, p.mistake(`it does not start with "["`)
	case levels > maxLevels:
		return ID{}, &SyntaxError{maxLevels, nestedTooDeeply}
	}
	if !p.skipPath() {
		return ID{}, &SyntaxError{levels - 1, bracketUnclosed}
	}
	if p.at == levels {
		return ID{}, p.mistake("there is no path between the brackets")
	}

	id := ID{Source: p.text[levels:p.at], Steps: make([]Step, 0, levels)}
	for bracket := levels - 1; bracket >= 0; bracket-- {
		if p.done() {
			return ID{}, &SyntaxError{bracket, bracketUnclosed}
		}
		if !p.take(']') {
			return ID{}, p.strayAfterExtension()
		}
		step, err := p.step()
		if err != nil {
			return ID{}, err
		}
		id.Steps = append(id.Steps, step)
	}
	if p.take(']') {
		return ID{}, &SyntaxError{p.at - 1, `this "]" has no matching "["`}
	}
	if !p.done() {
		return ID{}, p.strayAfterExtension()
	}

	outer := &id.Steps[levels-1]
	id.Platform, outer.Extension = cutPlatform(outer.Extension)
	if outer.Extension == "" {
		return ID{}, p.mistake("the extension is missing after the platform tag")
	}
	return id, nil
}

// step reads what follows a closing bracket.
func (p *parser) step() (Step, error) {
	parameters, err := p.parameters()
	if err != nil {
		return Step{}, err
	}
	if !p.take('.') {
		return Step{}, p.mistake(`a "." and an extension must come here`)
	}
	start := p.at
	for !p.done() && inExtension(p.text[p.at]) {
		p.at++
	}
	if p.at == start {
		return Step{}, p.mistake(`the extension is missing after the "."`)
	}
	return Step{Parameters: parameters, Extension: p.text[start:p.at]}, nil
}

// parameters reads a list in parentheses, if there is one.
func (p *parser) parameters() ([]string, error) {
	parameters := []string{}
	opening := p.at
	if !p.take('(') {
		return parameters, nil
	}
	start := p.at
	depth := 1
	for !p.done() && p.text[p.at] != ']' {
		switch {
		case p.text[p.at] == '[':
			if err := p.skipBrackets(); err != nil {
				return nil, err
			}
		case p.take('('):
			depth++
		case p.take(')'):
			depth--
			if depth == 0 {
				return append(parameters, p.text[start:p.at-1]), nil
			}
		case depth == 1 && p.take(','):
			parameters = append(parameters, p.text[start:p.at-1])
			start = p.at
		default:
			p.at++
		}
	}
	return nil, &SyntaxError{opening, parenthesisUnclosed}
}

// skipBrackets moves past the bracket that matches the one at hand. Commas and
// parentheses in between belong to an inner ID or to a file's name.
func (p *parser) skipBrackets() error {
	opening := p.at
	depth := 0
	for !p.done() {
		switch {
		case p.take('['):
			depth++
			if depth >= maxLevels {
				return &SyntaxError{p.at - 1, nestedTooDeeply}
			}
			if !strings.HasPrefix(p.text[p.at:], "[") && !p.skipPath() {
				return &SyntaxError{p.at - 1, bracketUnclosed}
			}
		case p.take(']'):
			depth--
			if depth == 0 {
				return nil
			}
		default:
			p.at++
		}
	}
	return &SyntaxError{opening, bracketUnclosed}
}

// skipPath moves to the bracket that ends a path, if there is one.
func (p *parser) skipPath() bool {
	length := strings.IndexByte(p.text[p.at:], ']')
	p.at += max(length, 0)
	return length >= 0
}

func (p *parser) done() bool { return p.at == len(p.text) }

func (p *parser) take(c byte) bool {
	if p.done() || p.text[p.at] != c {
		return false
	}
	p.at++
	return true
}

func (p *parser) mistake(cause string) error { return &SyntaxError{p.at, cause} }

func (p *parser) strayAfterExtension() error {
	stray, _ := utf8.DecodeRuneInString(p.text[p.at:])
	return p.mistake(fmt.Sprintf("%q cannot be part of an extension", string(stray)))
}

func inExtension(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-'
}

func cutPlatform(extension string) (tag, rest string) {
	tag, rest, found := strings.Cut(extension, "_")
	if found && slices.Contains(platforms[:], Lower(tag)) {
		return tag, rest
	}
	return "", extension
}
