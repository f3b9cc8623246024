package smf

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"

	"github.com/titanous/json5"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/savedtext"
)

// Limits, far above any real mod's.
const (
	maxJSONSize = 128 << 20
	// maxNesting keeps the JSON5 decoder, which has no limit of its own, within its stack.
	maxNesting = 1000
)

func readBytes(files fs.FS, name string) ([]byte, error) {
	data, err := filetree.ReadAll(files, name, maxJSONSize)
	return savedtext.Unicode(data), err
}

func readText(files fs.FS, name string) (string, error) {
	data, err := readBytes(files, name)
	return string(data), err
}

func decodeJSON5(text string, into any) error {
	data := []byte(text)
	if nesting(data) > maxNesting {
		return fault.New(fault.ErrUnsupported, askAuthor, "it is nested more than %d levels deep", maxNesting)
	}
	err := json5.Unmarshal(data, into)
	if syntax, is := errors.AsType[*json5.SyntaxError](err); is {
		return mistakeAt(data, syntax.Offset, syntax.Error())
	}
	if mismatch, is := errors.AsType[*json5.UnmarshalTypeError](err); is {
		return mistakeAt(data, mismatch.Offset, "this "+mismatch.Value+" does not belong here")
	}
	return err
}

// nesting counts brackets inside strings too, which no real file has a thousand of.
func nesting(data []byte) (deepest int) {
	depth := 0
	for _, c := range data {
		switch c {
		case '[', '{':
			depth++
			deepest = max(deepest, depth)
		case ']', '}':
			depth = max(0, depth-1)
		}
	}
	return deepest
}

func decodeJSON(data []byte, into any) error {
	err := json.Unmarshal(data, into)
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		return mistakeAt(data, syntax.Offset, syntax.Error())
	}
	if mismatch, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		return mistakeAt(data, mismatch.Offset, "this "+mismatch.Value+" does not belong here")
	}
	return err
}

func mistakeAt(data []byte, offset int64, cause string) error {
	line := 1 + bytes.Count(data[:max(0, min(int(offset)-1, len(data)))], []byte("\n"))
	return fault.New(fault.ErrDamaged, "Correct that line, or get the file again.", "line %d: %s", line, cause)
}
