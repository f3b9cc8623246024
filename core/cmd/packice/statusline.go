package main

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"
)

// statusLine is a line of standard error that is rewritten in place. It shows only on a terminal.
type statusLine struct {
	onTerminal bool
	width      int
}

func newStatusLine() *statusLine {
	return &statusLine{onTerminal: term.IsTerminal(int(os.Stderr.Fd()))}
}

// show prints the text. Any earlier text must have been erased first.
func (s *statusLine) show(text string) {
	if s.onTerminal {
		s.width, _ = fmt.Fprint(os.Stderr, "\r", text)
	}
}

func (s *statusLine) erase() {
	if s.width > 0 {
		fmt.Fprint(os.Stderr, "\r", strings.Repeat(" ", s.width), "\r")
		s.width = 0
	}
}

// keep leaves the line on the screen.
func (s *statusLine) keep() {
	if s.width > 0 {
		fmt.Fprintln(os.Stderr)
		s.width = 0
	}
}
