package main

import (
	"fmt"
	"os"
	"strings"
)

// statusLine is a line of standard error that is rewritten in place. It shows only on a terminal.
type statusLine struct {
	onTerminal bool
	width      int
}

func newStatusLine() *statusLine {
	info, err := os.Stderr.Stat()
	return &statusLine{onTerminal: err == nil && info.Mode()&os.ModeCharDevice != 0}
}

// show writes over the line, which must not have been longer.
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
