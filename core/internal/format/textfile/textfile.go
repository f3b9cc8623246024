// Package textfile edits a packagedefinition.txt or thumbs.dat, encrypted or plain.
package textfile

import (
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/envelope"
	"github.com/packice/packice/core/internal/base/savedtext"
)

// MaxSize is the longest definition or thumbs.dat that is read.
const MaxSize = 16 << 20

// File is open for editing.
type File struct {
	// Key is what the file was encrypted with.
	Key envelope.Key
	// ChecksumOK is false when the stored checksum is not the text's. Saving puts that right.
	ChecksumOK bool

	original []byte
	document *savedtext.Document
}

// LineChange is a run of lines that an edit replaces.
type LineChange = savedtext.Change

// Open decrypts and decodes a file.
func Open(data []byte) (*File, error) {
	contents, err := envelope.Open(data)
	if err != nil {
		return nil, err
	}
	if !savedtext.IsText(contents.Text) {
		return nil, fault.New(fault.ErrFormat,
			"Give a packagedefinition.txt or a thumbs.dat. If you edited it, save it as UTF-8.",
			"it is neither text nor encrypted with a key that Packice knows")
	}
	return &File{
		Key: contents.Key, ChecksumOK: contents.ChecksumOK, original: data, document: savedtext.Parse(contents.Text),
	}, nil
}

// Text is the text as an editor shows it, with every line ending as "\n".
func (f *File) Text() string { return f.document.Text() }

// Encoding names the text's encoding, for people.
func (f *File) Encoding() string { return f.document.Encoding() }

// Changes lists the lines in which text differs from the file's.
func (f *File) Changes(text string) []LineChange { return f.document.Changes(text) }

// Save returns the file with this text, under this key. Every byte of the
// original that the edit does not touch is kept, line endings and encoding included.
func (f *File) Save(text string, key envelope.Key) ([]byte, error) {
	if key == f.Key && f.ChecksumOK && text == f.Text() {
		return f.original, nil
	}
	return envelope.Seal(f.document.Edit(text), key), nil
}
