package workspace

import (
	"context"
	"io"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/textfile"
	"github.com/packice/packice/core/internal/query/hashing"
)

type (
	// Hashed is a path, its RRID, and the path's parts.
	Hashed = hashing.Hashed
	// Mistake is where a path stops being a Resource ID.
	Mistake = hashing.Mistake
	// TextFile is a packagedefinition.txt or thumbs.dat, encrypted or plain, open for editing.
	TextFile = textfile.File
	// LineChange is a run of lines that an edit replaces.
	LineChange = textfile.LineChange
)

// Hash hashes a path by a game's rule or, with a nil scheme, as it was typed.
func Hash(typed string, scheme *rrid.Scheme) Hashed { return hashing.Hash(typed, scheme) }

// HashLines writes an "ID,path" line for each line of a text that is not blank,
// with the IDs that [Hash] would give, and returns how many. progress may be nil.
func HashLines(ctx context.Context, out io.Writer, text []byte, scheme *rrid.Scheme, progress Progress) (int, error) {
	return hashing.Write(ctx, out, hashing.Pairs, text, hashing.Options{Scheme: scheme, Progress: progress})
}

// MaxTextFileSize is the longest definition or thumbs.dat that is read.
const MaxTextFileSize = textfile.MaxSize

// OpenText decrypts and decodes a file.
func OpenText(data []byte) (*TextFile, error) { return textfile.Open(data) }
