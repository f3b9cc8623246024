package smf

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/savedtext"
)

// maxJSONSize is far above any real mod's.
const maxJSONSize = 128 << 20

// readText leaves bytes that are not valid text as they are, because the framework does not mind them either.
func readText(files fs.FS, name string) (string, error) {
	data, err := filetree.ReadAll(files, name, maxJSONSize)
	return string(savedtext.Unicode(data)), err
}

func decodeJSON5(text string, into any) error {
	data, err := json5ToJSON(text)
	if err != nil {
		return err
	}
	return decodeJSON(data, into)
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
