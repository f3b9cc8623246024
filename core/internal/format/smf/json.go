package smf

import (
	"encoding/json"
	"io/fs"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/jsontree"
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
	return jsontree.Explain(data, json.Unmarshal(data, into))
}
