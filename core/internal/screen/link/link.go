// Package link writes and reads share links. A link is a URL's fragment, so it
// is never sent to a server, and every link ever written must keep opening.
//
// Version 1 is "v=1&key=value&…&end". The last word shows that a chat has not
// cut the link. Long fields become one, "z": the same text under zlib and base64url.
package link

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"strings"

	"github.com/packice/packice/core/fault"
)

const (
	version = 1
	endMark = "&end"
	// Up to here a link is left readable.
	readableLength = 400
	maxLength      = 64 << 10
	maxInflated    = 1 << 20
)

// State is all that a link can hold: typed text and view state.
type State struct {
	// Rule and Text belong to the hasher.
	Rule string `json:"rule,omitempty"`
	Text string `json:"text,omitempty"`
	// The rest describe a made-up game, and the resource and viewpoint chosen in it.
	System     string `json:"system,omitempty"`
	Show       string `json:"show,omitempty"`
	From       string `json:"from,omitempty"`
	Definition string `json:"definition,omitempty"`
	Contents   string `json:"contents,omitempty"`
}

type field struct {
	key   string
	value *string
}

func (s *State) fields() []field {
	return []field{
		{"rule", &s.Rule}, {"text", &s.Text}, {"system", &s.System}, {"show", &s.Show},
		{"from", &s.From}, {"definition", &s.Definition}, {"contents", &s.Contents},
	}
}

// These may stand in a fragment, and make a path readable. Parentheses would end a Markdown link.
var leftReadable = strings.NewReplacer("%2F", "/", "%3A", ":", "%5B", "[", "%5D", "]", "%2C", ",", "%40", "@")

// Write returns a fragment, without its "#".
func Write(_ context.Context, s State) (string, error) {
	var pairs []string
	for _, f := range s.fields() {
		if *f.value != "" {
			pairs = append(pairs, f.key+"="+leftReadable.Replace(url.QueryEscape(*f.value)))
		}
	}
	plain := strings.Join(pairs, "&")
	body := plain
	if len(plain) > readableLength {
		if packed := "z=" + deflate(plain); len(packed) < len(plain) {
			body = packed
		}
	}
	fragment := fmt.Sprintf("v=%d&%s%s", version, body, endMark)
	if len(fragment) > maxLength || len(plain) > maxInflated {
		return "",
			fault.New(fault.ErrUnsupported, "Shorten it, or share it as a file.", "the text is too long for a link")
	}
	return fragment, nil
}

func deflate(text string) string {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	// Writing to memory cannot fail.
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// Read opens a fragment, with or without its "#".
func Read(_ context.Context, fragment string) (State, error) {
	const askAgain = "Ask for the link again, and copy all of it."
	damaged := fault.New(fault.ErrDamaged, askAgain, "this link is damaged")
	oversized := fault.New(fault.ErrUnsupported, "Ask for the text as a file instead.",
		"this link is larger than any that Packice makes")
	fragment = strings.TrimPrefix(fragment, "#")
	head, body, _ := strings.Cut(fragment, "&")
	stated, err := strconv.Atoi(strings.TrimPrefix(head, "v="))
	// A sentence's punctuation often sticks to a link.
	body, whole := strings.CutSuffix(strings.TrimRight(body, ".,;:!?)"), endMark)
	switch {
	case err == nil && stated > version:
		return State{}, fault.New(fault.ErrUnsupported, "Reload the page and accept the update, "+
			"or open it on the site that it came from.", "this link was made by a newer Packice")
	case len(fragment) > maxLength:
		return State{}, oversized
	case !whole:
		return State{},
			fault.New(fault.ErrDamaged, askAgain+" A whole one ends in "+endMark+".", "this link is cut short")
	case stated != version:
		return State{}, damaged
	}
	if packed, ok := strings.CutPrefix(body, "z="); ok {
		body, err = inflate(packed)
		if err != nil {
			return State{}, damaged
		}
		if len(body) > maxInflated {
			return State{}, oversized
		}
	}
	values, err := url.ParseQuery(body)
	if err != nil {
		return State{}, damaged
	}
	var s State
	for _, f := range s.fields() {
		*f.value = values.Get(f.key)
	}
	return s, nil
}

func inflate(packed string) (string, error) {
	r, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(packed)))
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.LimitReader(r, maxInflated+1))
	return string(text), err
}
