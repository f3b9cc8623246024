// Package fault is the error that every Packice reader and writer returns: it
// names the file, the cause and the fix.
package fault

import (
	"errors"
	"fmt"
	"io/fs"
)

// The kinds of failure, for errors.Is.
var (
	// ErrFormat means that the input is not in this format at all.
	ErrFormat = errors.New("not this format")
	// ErrUnsupported means a known variant, or a size, that Packice does not handle.
	ErrUnsupported = errors.New("not supported")
	// ErrDamaged means that the input is in this format, and broken.
	ErrDamaged = errors.New("damaged")
	// ErrUsage means that the request cannot be met as it was put.
	ErrUsage = errors.New("bad request")
)

// Error is a failure in words that a player can act on.
type Error struct {
	// File is empty until a caller that knows the name adds it with [In].
	File string `json:"file"`
	// Cause is a clause in lower case with no full stop: "the file is empty".
	Cause string `json:"cause"`
	// Fix is one or more whole sentences.
	Fix string `json:"fix"`

	kind error
}

// New returns an Error that matches kind under errors.Is. The format and its
// arguments give the cause.
func New(kind error, fix, format string, args ...any) *Error {
	return &Error{Cause: fmt.Sprintf(format, args...), Fix: fix, kind: kind}
}

// Damaged reports a broken field at a byte offset. The format and its
// arguments continue the sentence that the field's name begins.
func Damaged(offset int64, field, format string, args ...any) *Error {
	return New(ErrDamaged,
		"Download or copy the file again; for a game's own file, verify the install in its launcher.",
		"damaged at byte %d: %s %s", offset, field, fmt.Sprintf(format, args...))
}

// In returns err as an Error about the named file, unless it names one already.
// err must not be nil.
func In(file string, err error) *Error {
	var known *Error
	if !errors.As(err, &known) {
		known = fromSystem(err)
	}
	named := *known
	if named.File == "" {
		named.File = file
	}
	return &named
}

func fromSystem(err error) *Error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return New(err, "Check the spelling, and put quotes around a path that has spaces.", "no such file or folder")
	case errors.Is(err, fs.ErrPermission):
		return New(err, "Close any program that is using it, or work on a copy in a folder of your own.",
			"access was denied")
	}
	cause := err
	if onPath := (*fs.PathError)(nil); errors.As(err, &onPath) {
		cause = onPath.Err
	}
	return New(err, "Check that the drive is connected and has room, then try again.", "%v", cause)
}

func (e *Error) Error() string {
	text := e.Cause
	if e.File != "" {
		text = e.File + ": " + text
	}
	if e.Fix != "" {
		text += ". " + e.Fix
	}
	return text
}

// Unwrap returns the kind of failure, or the system's error behind it.
func (e *Error) Unwrap() error { return e.kind }
