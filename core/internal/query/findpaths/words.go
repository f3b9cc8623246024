package findpaths

import (
	"github.com/packice/packice/core/glacier/pathfind"
	"github.com/packice/packice/core/internal/base/savedtext"
)

// MaxWordList is the longest file of words for a template.
const MaxWordList = 64 << 20

// ReadWords reads a file of words for a template. It refuses text that is not valid,
// because a word with a wrong byte in it would be tried in vain and nobody would know.
func ReadWords(data []byte) ([]string, error) {
	text, err := savedtext.Read(data)
	if err != nil {
		return nil, err
	}
	return pathfind.Words(text), nil
}
